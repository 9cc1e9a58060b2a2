"""An author's words: what is said, and when. Nothing here has any bearing on play.

Texts go by names such as `lines.verdict` or `labels.pile`, so that each can be looked up in any
language. The rest says when a text applies and which values fill it, in no language at all.
"""

import re
from dataclasses import field
from functools import lru_cache
from typing import NamedTuple

from dsl.atoms import Atom
from dsl.frozen import frozen
from dsl.model.expressions import Binder, Expr
from dsl.model.steps import Step
from dsl.source import Span

HOW_TO_PLAY = "how to play"
CAUSE = "the cause"  # The value that says which line of `next` has led to an ending.
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


class Placeholder(NamedTuple):
    """What stands in curly brackets: a value, or with `|` the plural forms of some words."""

    text: str  # With single spaces, as values are named in an event.
    start: int
    end: int

    @property
    def forms(self) -> list[str]:
        return forms_in(self.text) if "|" in self.text else []


def is_numbered(name: str) -> bool:
    """Whether it is a paragraph of a list, which is replaced and translated only as a whole."""
    return name.startswith(f"{HOW_TO_PLAY}.#")


def forms_in(label: str) -> list[str]:
    return [form.strip() for form in label.split("|")]


@lru_cache(maxsize=4096)
def parts_of(text: str) -> tuple[str | Placeholder, ...]:
    """A doubled bracket stands for itself."""
    parts: list[str | Placeholder] = []
    at = 0
    for found in _BRACES.finditer(text):
        parts.append(text[at : found.start()])
        inner, at = found[1], found.end()
        is_sign = inner is None
        parts.append(
            found[0][0] if is_sign else Placeholder(" ".join(inner.split()), *found.span())
        )
    return tuple(filter(None, (*parts, text[at:])))


def values_in(text: str) -> list[Placeholder]:
    return [part for part in parts_of(text) if isinstance(part, Placeholder) and not part.forms]


def stray_bracket(text: str) -> int | None:
    """Where a curly bracket stands that has no partner."""
    stray = re.search("[{}]", _BRACES.sub(lambda found: " " * len(found[0]), text))
    return stray.start() if stray else None


class Case(NamedTuple):
    """One text with the values that fill it. A value without an expression is a remembered one."""

    name: str
    span: Span
    test: Expr | None
    values: dict[str, Expr | None]


Cases = tuple[Case, ...]  # The first counts whose test holds and whose values can be worked out.


class Line(NamedTuple):
    """Its `role` is that of the event. With `remember`, it is kept under its name and not said."""

    role: str
    cases: Cases
    test: Expr | None = None
    to: Expr | None = None
    hold: bool = False


class MoveWords(NamedTuple):
    """`binders` stand for the picks. The cases are under `ask`, `say`, `wrong` and so on."""

    binders: tuple[Binder, ...]
    cases: dict[str, Cases]


class EndingWords(NamedTuple):
    winners: Binder
    losers: Binder
    cases: Cases


class Total(NamedTuple):
    player: Binder | None  # If each player has one.
    value: Expr


@frozen
class Words:
    language: str = "en"
    texts: dict[str, str] = field(default_factory=dict)
    paragraphs: dict[str, bool] = field(default_factory=dict)  # Each with whether it is an example.
    amended: bool = False  # The rules have been edited since those were written.
    lines: dict[tuple[str, Step], list[Line]] = field(default_factory=dict)  # `before` or `after`.
    moves: dict[str, MoveWords] = field(default_factory=dict)
    endings: dict[str, EndingWords] = field(default_factory=dict)
    quiet: set[str] = field(default_factory=set)  # The steps that a line is said instead of.
    tokens: dict[str, str] = field(default_factory=dict)  # Moves, each with the zone it lies in.
    hidden: set[str] = field(default_factory=set)  # An attribute stands after its kind and a dot.
    empty: dict[str, Atom] = field(default_factory=dict)  # What a value is while its box is empty.
    totals: dict[str, Total] = field(default_factory=dict)
    sheet_rows: list[Atom] = field(default_factory=list)

    def hidden_on(self, kind: str) -> set[str]:
        """The attributes of these cards that players are not shown."""
        parts = (name.partition(".") for name in self.hidden)
        return {attribute for owner, _, attribute in parts if owner == kind and attribute}
