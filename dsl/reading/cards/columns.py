"""A column of a card list: the name that rules know it by, and what its cells come to."""

import re
from functools import cached_property
from unicodedata import normalize

from dsl.atoms import Atom, is_blank, is_name_letter, spelled, truth_in
from dsl.diagnostics import Diagnostic, Note
from dsl.limits import MAX_NUMBER, MIN_NUMBER, MOST_COMPLAINTS
from dsl.reading.cards.cells import (
    amount_in,
    is_failed_formula,
    is_spoilt,
    number_in,
    shortened,
    value_of,
)
from dsl.reading.cards.vocabulary import is_for_remarks
from dsl.reading.decode import CONTROL, control_character
from dsl.reading.tree import Scalar
from dsl.source import Span

_SIGNS = {"+": "plus", "-": "minus", "−": "minus", "%": "percent", "#": "number"}
_MEND_FORMULA = "Mend its formula, and save the list from a spreadsheet program."


def attribute_name(heading: str, with_signs: bool = False) -> str:
    """In lower case, with `_` for spaces and signs. It is empty if there are only signs."""
    if (number := number_in(heading)) is not None:
        return f"n{number}".replace("-", "_minus_")
    letters = (
        letter if is_name_letter(letter) else f" {_SIGNS.get(letter, '') * with_signs} "
        for letter in heading.lower()
    )
    return "_".join("".join(letters).split())


def cell(value: Atom, span: Span) -> Scalar:
    return Scalar(span, spelled(value), value)


class Column:
    """What is wrong with a column matters only if a rule reads it, so its faults are kept here."""

    def __init__(self, heading: Scalar, name: str, texts: list[str], spans: list[Span]) -> None:
        self.heading = heading
        self.name = name
        self.texts = texts
        self.spans = spans
        self.twin: Column | None = None  # A later column under the same heading.
        self.broken: dict[int, str] = {}  # The cells of several lines. `texts` has them on one.
        self.values = [value_of(CONTROL.sub("\ufffd", text)) for text in texts]
        self.words = [at for at, value in enumerate(self.values) if isinstance(value, str)]

    @property
    def title(self) -> str:
        return self.heading.text or self.name

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds numbers or truths, among which some cells may be blank or spoilt."""
        words = {self.texts[at] for at in self.words}
        has_numbers = len(self.words) < len(self.texts) or any(re.search(r"\d", w) for w in words)
        return has_numbers and all(is_blank(word) or is_spoilt(word) for word in words)

    @cached_property
    def nothing(self) -> Atom:
        """What a blank cell stands for."""
        return False if any(isinstance(value, bool) for value in self.values) else 0

    @cached_property
    def blanks(self) -> int:
        return sum(is_blank(self.texts[at]) for at in self.words)

    @cached_property
    def spoilt(self) -> list[int]:
        return [at for at in self.words if self.is_numeric and not is_blank(self.texts[at])]

    @cached_property
    def too_large(self) -> bool:
        return any(isinstance(n, int) and not MIN_NUMBER <= n <= MAX_NUMBER for n in self.values)

    @cached_property
    def as_words(self) -> list[Scalar]:
        """Each cell as it is by itself."""
        return list(map(cell, self.values, self.spans))

    @cached_property
    def as_shown(self) -> list[Scalar]:
        """For players alone, who have no use for the last digits of a fraction."""
        cells = list(self.as_words)
        for at in self.words:
            if (short := shortened(self.texts[at])) != self.texts[at]:
                cells[at] = cell(value_of(short), self.spans[at])
        return cells

    @cached_property
    def looks_private(self) -> bool:
        """Like a designer's notes, or like a formula that divides or has failed."""
        if is_for_remarks(self.heading.text):
            return self.blanks < len(self.texts)
        odd = (self.texts[at] for at in self.spoilt)
        return any(text.startswith("#") or shortened(text) != text for text in odd)

    @cached_property
    def as_steps(self) -> list[Scalar]:
        """As effects, in which a line break ends a step."""
        cells = list(self.as_words)
        for at, lines in self.broken.items():
            cells[at] = cell(CONTROL.sub("\ufffd", lines), self.spans[at])
        return cells

    @cached_property
    def as_numbers(self) -> list[Scalar] | None:
        """With blanks as 0 and prices as their amounts; None if it has other words."""
        cells = list(self.as_words)
        for at in self.words:
            if (number := self.nothing if self.is_numeric else amount_in(self.texts[at])) is None:
                return None
            cells[at] = cell(number, self.spans[at])
        return cells

    @property
    def may_be_either(self) -> bool:
        """Prices, or nothing but blanks: these are words unless a rule needs numbers."""
        return not self.is_numeric and self.as_numbers is not None

    @cached_property
    def faults(self) -> list[Diagnostic]:
        """The errors that there are if a rule reads it."""
        usual = "true or false" if self.nothing is False else "a plain whole number"
        found = []
        for at in self.spoilt[:MOST_COMPLAINTS]:
            hint = "Write it with digits alone, such as `1200` or `-3`." * (
                self.nothing is not False
            )
            if self.texts[at].startswith("#"):
                hint = _MEND_FORMULA
            message = f"`{self.texts[at]}` under `{self.name}` is not {usual}."
            found.append(Diagnostic(self.spans[at], message, hint))
        return found + self.text_faults

    @cached_property
    def text_faults(self) -> list[Diagnostic]:
        """Those of its faults that matter even where no number is needed."""
        controls = ((at, CONTROL.search(self.texts[at])) for at in self.words)
        found = [control_character(one[0], self.spans[at]) for at, one in controls if one][:1]
        failed = [at for at in self.words if is_failed_formula(self.texts[at])]
        for at in () if self.is_numeric else failed[:MOST_COMPLAINTS]:
            message = f"`{self.texts[at]}` stands for a formula without a result."
            found.append(Diagnostic(self.spans[at], message, _MEND_FORMULA, severity="warning"))
        if self.twin:
            first = Note(self.heading.span, "The first is here.")
            message = f"Two columns are called `{self.name}`."
            found.append(Diagnostic(self.twin.heading.span, message, "Rename one.", first))
        return found

    @cached_property
    def odd_word(self) -> Diagnostic | None:
        """One slip makes a column of numbers into words, which never equal a number."""
        words = [at for at in self.words if not is_blank(self.texts[at])]
        if self.is_numeric or len(words) != 1 or len(self.texts) - self.blanks < 4:
            return None
        if not re.search(r"\d", text := self.texts[words[0]]):
            return None
        message = f"`{text}` is read as a word, but all else under `{self.name}` is a number."
        hint = "If it is a number, write it with digits alone."
        return Diagnostic(self.spans[words[0]], message, hint, severity="warning")

    @cached_property
    def odd_spelling(self) -> Diagnostic | None:
        """`Beast` is not `beast` to a rule. Single letters may well differ by case on purpose."""
        firsts: dict[str, int] = {}
        for at in self.words:
            if 2 < len(text := self.texts[at]) < 40:
                first = firsts.setdefault(normalize("NFKC", text).casefold().rstrip("."), at)
                if self.texts[first] != text:
                    message = f"To a rule, `{text}` is not the same as `{self.texts[first]}`."
                    note = Note(self.spans[first], "That is here.")
                    return Diagnostic(self.spans[at], message, "Write them alike.", note, "warning")
        return None

    @property
    def doubts(self) -> list[Diagnostic]:
        """The warnings that there are if a rule reads it."""
        is_condition = all(truth_in(value) is not None for value in self.values)
        found = [self.odd_word, self.lost_sign, None if is_condition else self.odd_spelling]
        return list(filter(None, found))

    @cached_property
    def lost_sign(self) -> Diagnostic | None:
        """`+2` is the number 2, but beside a plain `2` it is most likely another card."""
        numbers = [at for at, value in enumerate(self.values) if type(value) is int and value]
        plain = {self.values[at]: at for at in reversed(numbers) if "+" not in self.texts[at][:3]}
        for at in numbers:
            if "+" in self.texts[at][:3] and (value := self.values[at]) in plain:
                message = (
                    f"`{self.texts[at]}` is the number {value}, so it is the same as `{value}`."
                )
                hint = f"If they differ, call this `plus{value}`. If not, write them alike."
                note = Note(self.spans[plain[value]], "That is here.")
                return Diagnostic(self.spans[at], message, hint, note, "warning")
        return None
