"""What players read, in their language: whole sentences from gettext catalogues.

A sentence is written in English where it is used, with `{named}` placeholders, and that text is
its key in `catalogues/CODE/*.po`. English therefore loads nothing, not even Babel.
`tools/catalogues.py` finds the sentences in the source, and says which lack a translation.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = ("en", *sorted(folder.name for folder in CATALOGUES.iterdir() if folder.is_dir()))

PLACEHOLDER = re.compile(r"\{(\w+)\}")
ISOLATE, END_ISOLATE = "\u2068", "\u2069"  # Text between them has a direction of its own.
_LEFT_TO_RIGHT = "\u200e"
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")  # Of plurals, in CLDR's order.

# A sentence, or its forms by plural category.
Translation = str | Mapping[str, str]


def _english_category(count: float) -> str:
    return "one" if abs(count) == 1 else "other"


@dataclass(frozen=True, eq=False)
class Language:
    """Get one from `language`. What its catalogue lacks is said in English."""

    code: str
    name: str  # In the language itself.
    rtl: bool = False
    category: Callable[[float], str] = _english_category  # The plural category of a count.
    messages: Mapping[str, Translation] = field(default_factory=dict, repr=False)

    def text(self, message: str, /, **values: object) -> str:
        found = self.messages.get(message, message)
        return self.filled(found if isinstance(found, str) else message, values)

    def text_for(self, context: str, message: str, /, **values: object) -> str:
        """For English words that are translated in more than one way, such as `Play`."""
        found = self.messages.get(key(message, context), message)
        return self.filled(found if isinstance(found, str) else message, values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that goes with `count`, which also fills `{count}`."""
        forms = self.messages.get(one)
        if forms is None or isinstance(forms, str):
            form = one if abs(count) == 1 else many
        else:
            form = forms[self.category(count)]
        return self.filled(form, {"count": count, **values})

    def filled(self, sentence: str, values: Mapping[str, object]) -> str:
        """Numbers get this language's digits. Braces in a value stay as they are."""
        if not values:
            return sentence
        if self.messages:
            values = {name: self.inserted(value) for name, value in values.items()}
        return _template(sentence) % values

    def inserted(self, value: object) -> str:
        """As a value stands in a sentence. A name in Latin letters must not reorder Persian."""
        if isinstance(value, (int, float)):
            return self.number(value)
        text = str(value)
        return f"{ISOLATE}{text}{END_ISOLATE}" if self.rtl and runs_left_to_right(text) else text

    def number(self, number: float, decimals: int | None = None) -> str:
        text = str(number) if decimals is None else f"{round(number, decimals) + 0:.{decimals}f}"
        if not self.messages:
            return text
        text = self.digits(text).replace(".", self.text_for("decimal point", "."))
        return _LEFT_TO_RIGHT + text if self.rtl and text.startswith("-") else text

    def grouped(self, number: int) -> str:
        """Such as `100,000`."""
        return self.digits(f"{number:,}").replace(",", self.text_for("between thousands", ","))

    def digits(self, text: str) -> str:
        return text.translate(self._digits) if self.messages else text

    @cached_property
    def _digits(self) -> dict[int, int]:
        return str.maketrans("0123456789", self.text_for("digits", "0123456789"))

    def listed(self, items: Iterable[object]) -> str:
        """Such as `Ana, Bo, Cy`."""
        return self._comma.join(map(self.inserted, items))

    @cached_property
    def _comma(self) -> str:
        return self.text_for("between the items of a list", ", ")

    def clauses(self, items: Iterable[object]) -> str:
        """Such as `hand: 1, 2; score: 3`."""
        return self.text_for("between lists", "; ").join(map(self.inserted, items))

    def joined(self, items: Iterable[object]) -> str:
        """Such as `Ana, Bo and Cy`."""
        *others, last = [*items] or [""]
        if not others:
            return self.inserted(last)
        return self.text("{others} and {last}", others=self.listed(others), last=last)

    def either(self, items: Iterable[object]) -> str:
        """Such as `Ana, Bo or Cy`."""
        *others, last = [*items] or [""]
        if not others:
            return self.inserted(last)
        return self.text("{others} or {last}", others=self.listed(others), last=last)

    def as_json(self) -> dict[str, Any]:
        """For a browser, whose `Intl.PluralRules` gives the same categories."""
        return {
            "code": self.code,
            "name": self.name,
            "rtl": self.rtl,
            "digits": self.digits("0123456789"),
            "messages": dict(self.messages),
        }


ENGLISH = Language("en", "English")


def translatable(message: str) -> str:
    """Marks a sentence for the catalogues, where it is kept to be given to `text` later."""
    return message


def key(message: str, context: str | None = None) -> str:
    return f"{context}\x04{message}" if context else message


def without_marks(text: str) -> str:
    """Without the invisible marks of direction that a `Language` adds."""
    return re.sub(f"[{ISOLATE}{END_ISOLATE}{_LEFT_TO_RIGHT}]", "", text)


def known_code(tag: str) -> str | None:
    """Which of `LANGUAGES` a tag such as `fa-IR` or `ro_RO.UTF-8` asks for."""
    code = re.split("[-_.]", tag.strip().lower())[0]
    return code if code in LANGUAGES else None


@cache
def language(code: str) -> Language:
    """One of `LANGUAGES`. It is read once."""
    if code not in LANGUAGES:
        raise ValueError(f"There is no catalogue for the language {code!r}.")
    if code == "en":
        return ENGLISH
    from babel import Locale

    locale, categories = Locale.parse(code), plural_categories(code)
    messages: dict[str, Translation] = {}
    for file in sorted((CATALOGUES / code).glob("*.po")):
        for entry in read_catalogue(file):
            forms = forms_of(entry.string)
            if entry.id and all(forms) and not entry.fuzzy:
                found = dict(zip(categories, forms, strict=False)) if entry.pluralizable else None
                messages[key_of(entry)] = found or forms[0]
    name = locale.get_display_name() or code
    rtl = locale.text_direction == "rtl"
    return Language(code, name[:1].upper() + name[1:], rtl, locale.plural_form, messages)


def plural_categories(code: str) -> list[str]:
    """In the order of `msgstr[0]`, `msgstr[1]` and so on."""
    from babel import Locale

    used = {*Locale.parse(code).plural_form.tags, "other"}
    return [category for category in _CATEGORIES if category in used]


def read_catalogue(file: Path) -> "Catalog":
    from babel.messages.pofile import read_po

    with file.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def forms_of(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """Babel gives one string, or one for each plural form."""
    return (text or "",) if isinstance(text, str | None) else tuple(text)


def key_of(entry: "Message") -> str:
    return key(forms_of(entry.id)[0], entry.context)


@lru_cache(maxsize=4096)
def _template(sentence: str) -> str:
    """Unlike `str.format`, the operator `%` cannot reach into a value."""
    return PLACEHOLDER.sub(r"%(\1)s", sentence.replace("%", "%%"))


def runs_left_to_right(text: str) -> bool:
    """Whether its first letter does, leaving aside what is isolated already."""
    depth = 0
    for char in text:
        depth += (char == ISOLATE) - (char == END_ISOLATE)
        if not depth and (direction := unicodedata.bidirectional(char)) in ("L", "R", "AL"):
            return direction == "L"
    return False
