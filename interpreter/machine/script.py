"""What is said while a machine runs. It lies beside the nodes, and only a game for people reads it.

A cue hangs on the way from one node to the next. Its terms read the machine's state and change
nothing, so the nodes, the state and every engine's code are the same with or without words.
"""

from collections.abc import Mapping
from typing import NamedTuple

from dsl.model.types import Type
from dsl.source import Span
from interpreter.machine.terms import ONE, Domain, Local, Show, Term

START = (-1, 0)  # The way into the first node.


class Listed(NamedTuple):
    """The members of a group: `copies` of `item` for each of the domain that passes `test`."""

    local: Local
    domain: Domain
    test: Term
    copies: Term
    item: Term
    type: Type


class Saying(NamedTuple):
    """A text by its name, or without one the facts for a generated sentence.

    A value without a term is a remembered one. One that is `unasked` is not the author's, so it
    counts only where everyone could work it out.
    """

    name: str
    span: Span
    test: Term = ONE
    values: tuple[tuple[str, Show | Listed | None], ...] = ()
    unasked: bool = False


class Cue(NamedTuple):
    """The first of its sayings counts that applies and can be worked out."""

    role: str
    you: Term
    sayings: tuple[Saying, ...]
    test: Term = ONE
    to: Listed | None = None
    hold: bool = False


class Total(NamedTuple):
    name: str
    seat: Local | None  # If each player has one.
    value: Show | Listed


class Script(NamedTuple):
    """`locals` and `words` go on from the machine's own. `nodes` is how many it had."""

    cues: Mapping[tuple[int, int], tuple[Cue, ...]] = {}  # By a node and the number of its exit.
    offers: Mapping[int, tuple[dict[str, Cue], ...]] = {}  # For each offer of a node, by role.
    totals: tuple[Total, ...] = ()
    locals: int = 0
    words: tuple[str, ...] = ()
    nodes: int = 0
