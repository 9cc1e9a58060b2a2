"""Numbers, words and names as people type them, brought to one spelling."""

import re
import unicodedata

Atom = int | str
"""A face, an attribute or a key: a number or a word. True and false count as numbers here."""

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,40}")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff]")

RESERVED = frozenset(
    {"and", "or", "not", "if", "then", "else", "for", "each", "where"}
    | {"in", "to", "from", "by", "of", "among", "with"}
)
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
"""What may be typed for an option that is true or false. In a rule file, only the first of each."""


def clean(text: str) -> str:
    """Drop the direction marks that editors add unseen, and compose accented letters."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def atom(text: str) -> Atom:
    """A whole number if the text is one, in decimal digits of any script; else the text."""
    signed = text.replace("\u2212", "-")
    return int(signed) if _WHOLE_NUMBER.fullmatch(signed) else text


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
