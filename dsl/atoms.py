"""Numbers, words and names as people type them, brought to one spelling."""

import re
import unicodedata
from collections.abc import Collection

Atom = int | str
"""A face, an attribute or a key: a number or a word. True and false count as numbers here."""

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,40}")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff]")
_STRAIGHT = str.maketrans("‘’ʼ“”‐‑–—", "'''\"\"----")

RESERVED = frozenset(
    {"and", "or", "not", "if", "then", "else", "for", "each", "where"}
    | {"in", "to", "from", "by", "of", "among", "with"}
)
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
"""What may be typed for an option that is true or false. In a rule file, only the first of each."""

_YES = frozenset({"true", "yes", "y", "t", "x", "✓", "✔", "☑", "wahr", "ja", "vrai", "oui", "vero"})
_YES |= {"verdadero", "verdadeiro", "sí", "si", "sì", "sim", "waar", "adevărat", "adevarat", "da"}
_YES |= {"prawda", "tak", "doğru", "evet", "истина", "да", "بله", "بلی", "آری", "درست", "نعم"}
_NO = frozenset({"false", "no", "n", "f", "✗", "✘", "☐", "falsch", "nein", "faux", "non", "falso"})
_NO |= {"não", "onwaar", "nee", "fals", "nu", "fałsz", "nie", "yanlış", "hayır", "ложь", "нет"}
_NO |= {"خیر", "نه", "نادرست", "لا"}


def clean(text: str) -> str:
    """Drop the direction marks that editors add unseen, and compose accented letters."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def as_typed(text: str) -> str:
    """Without case, and with a keyboard's quotes and dashes for those that spreadsheets put in."""
    return text.lower() if text.isascii() else clean(text).casefold().translate(_STRAIGHT)


def meant_by(typed: str, names: Collection[str]) -> str:
    """The one name that is typed so, with a space or `_`. Otherwise the text as it is."""
    if typed in names:
        return typed
    wanted = as_typed(typed).replace("_", " ")
    alike = {name for name in names if as_typed(name).replace("_", " ") == wanted}
    return alike.pop() if len(alike) == 1 else typed


def atom(text: str) -> Atom:
    """A whole number if the text is one, in decimal digits of any script; else the text."""
    signed = text.replace("\u2212", "-")
    return int(signed) if _WHOLE_NUMBER.fullmatch(signed) else text


def is_blank(text: str) -> bool:
    """Whether a cell says that there is nothing: it is empty, a dash or N/A."""
    return not text.strip("-–—−") or text.lower() in ("n/a", "n.a.")


def truth_in(word: Atom) -> bool | None:
    """What a word such as `Y`, `WAHR` or `nu` says in a column of yes and no, if it is one."""
    text = str(word).lower()
    return True if text in _YES else False if text in _NO or is_blank(text) else None


def is_name_letter(letter: str) -> bool:
    # Vowel marks and the joiners are part of ordinary words in Persian and in Indic scripts.
    return letter in "_\u200c\u200d" or unicodedata.category(letter)[0] in "LMN"


def is_name(text: str) -> bool:
    return bool(text) and not text[0].isdecimal() and all(map(is_name_letter, text))


def spelled(value: object) -> str:
    """A value as an author would write it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return "nobody" if value is None else str(value)
