"""One kind of message for every mistake, whether in YAML, a statement, a type or a card list."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from typing import Literal

from dsl.source import Span

Severity = Literal["error", "warning"]

_LEADS_THERE = "This use leads to it."


class Suggestion(str):
    """A hint that knows which word to replace, so that an editor can make the repair."""

    wrong: str
    right: str


@dataclass(frozen=True, slots=True)
class Note:
    """A second place that explains a mistake, such as the first of two equal keys."""

    span: Span
    message: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    span: Span
    message: str
    hint: str = ""
    note: Note | None = None
    severity: Severity = "error"
    variant: str = ""  # Set when the mistake shows only with this variant applied.

    @property
    def identity(self) -> tuple[str, int, str]:
        """What makes two reports the same mistake, even from separate readings of a file."""
        source = self.span.source
        return (source.name + source.sheet, self.span.start, self.message)

    @property
    def repair(self) -> tuple[Span, str] | None:
        """The text to replace, and what to put there."""
        if not isinstance(self.hint, Suggestion):
            return None
        source, word = self.span.source, re.compile(rf"(?<!\w){re.escape(self.hint.wrong)}(?!\w)")
        found = word.search(source.text, self.span.start, self.span.end)
        return (Span(source, *found.span()), self.hint.right) if found else None

    def __str__(self) -> str:
        return f"{self.span}: {self.severity}: {self.message} {self.hint}".rstrip()


class Error(Exception):
    """What every error of tablerules is, so that one `except` catches them all."""

    def __reduce__(self) -> tuple[object, ...]:
        """Python would unpickle it by calling its class with the message, which few accept."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class RulesetError(Error):
    """The ruleset cannot be played. `diagnostics` says why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__("\n".join(map(str, diagnostics)))
        self.diagnostics = diagnostics


class UsageError(Error):
    """The ruleset is fine, but what was asked of it is not: an unknown variant, say."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".rstrip())
        self.message, self.hint = message, hint


class Problems:
    """Collects diagnostics, so that checking carries on after a mistake."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, str], Diagnostic] = {}
        self.failed = False
        self.causes: dict[str, Note] = {}  # To go with each error that names one of these.
        self.replaced: Note | None = None  # The first list of steps that an edit has thrown away.
        self._caller: Note | None = None

    @contextmanager
    def called_from(self, span: Span) -> Iterator[None]:
        """A library may be at fault for one use alone, so what is found there points to that."""
        outer = self._caller
        self._caller = outer if span.source.used_at else Note(span, _LEADS_THERE)
        try:
            yield
        finally:
            self._caller = outer

    def add(self, *diagnostics: Diagnostic) -> None:
        for diagnostic in diagnostics:
            if self._caller and diagnostic.span.source.used_at and not diagnostic.note:
                diagnostic = replace(diagnostic, note=self._caller)
            unexplained = not diagnostic.note or diagnostic.note.message == _LEADS_THERE
            if self.causes and unexplained and diagnostic.severity == "error":
                named = filter(None, map(self.causes.get, diagnostic.message.split("`")[1::2]))
                diagnostic = replace(diagnostic, note=next(named, diagnostic.note))
            self._found.setdefault(diagnostic.identity, diagnostic)
            self.failed |= diagnostic.severity == "error"

    def error(self, span: Span, message: str, hint: str = "", note: Note | None = None) -> None:
        self.add(Diagnostic(span, message, hint, note))

    def warn(self, span: Span, message: str, hint: str = "", note: Note | None = None) -> None:
        self.add(Diagnostic(span, message, hint, note, "warning"))

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(sorted(self._found.values(), key=lambda found: found.identity[:2]))

    def raise_if_failed(self) -> None:
        if self.failed:
            raise RulesetError(*self)


def closest(name: str, known: Iterable[object]) -> str | None:
    # Bounded, so that a file of nothing but mistakes is still checked in linear time.
    by_case = {str(other).casefold(): str(other) for other in islice(known, 300)}
    wanted = name.casefold()[:80]
    # The full measure is slow, so it is kept for those that have the most letters in common.
    letters = set(wanted)
    likely = sorted(by_case, key=lambda other: len(letters.symmetric_difference(other)))[:20]
    near = get_close_matches(wanted, likely, n=1, cutoff=0.7)
    # In a short word, two swapped letters leave too little for that measure to go by.
    near = near or [other for other in by_case if _swapped(name.casefold(), other)]
    return by_case[near[0]] if near else None


def _swapped(one: str, other: str) -> bool:
    return len(one) == len(other) == 3 and other in (one[0] + one[:0:-1], one[1::-1] + one[2])


def suggest(name: str, known: Iterable[object], otherwise: str | None = None) -> str:
    """The likely repair for an unknown name: the nearest one, else `otherwise`, else a list."""
    candidates = list(islice(known, 300))
    if near := closest(name, candidates):
        return did_you_mean(name, near)
    if otherwise is not None:
        return otherwise
    return f"Choose from {listing(candidates, 'or')}." if candidates else "There are none."


def did_you_mean(wrong: str, right: str) -> Suggestion:
    by_case = wrong != right and wrong.casefold() == right.casefold()
    hint = Suggestion(f"Did you mean `{right}`?" + " Capital letters count." * by_case)
    hint.wrong, hint.right = wrong, right
    return hint


def joined(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = [*map(str, items)] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def listing(items: Iterable[object], joiner: str = "and", most: int = 12) -> str:
    quoted = [f"`{item}`" for item in islice(items, most + 1)]
    if len(quoted) > most:
        quoted[most] = "others"
    return joined(quoted, joiner)
