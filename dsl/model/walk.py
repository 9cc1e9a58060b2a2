"""Visit everything beneath a part of a checked ruleset."""

from collections.abc import Iterator
from typing import TypeVar

from dsl.model.expressions import Apply, Chosen, Definition, Expr, Pick, Rolled, Throw
from dsl.model.ruleset import Advice, Declared, Kind, Ruleset, Score, Table, Tiebreak, Transition
from dsl.model.steps import Step

T = TypeVar("T")
_PARTS = (
    Expr,
    Step,
    Throw,
    Pick,
    Definition,
    Declared,
    Transition,
    Tiebreak,
    Advice,
    Ruleset,
    Score,
)


def children(part: object) -> Iterator[object]:
    if isinstance(part, Kind | Table):
        return
    for field in vars(part).values():
        if isinstance(field, _PARTS):
            yield field
        elif isinstance(field, tuple | dict):
            items = field.values() if isinstance(field, dict) else field
            yield from (item for item in items if isinstance(item, _PARTS))


def find(wanted: type[T], *parts: object, within: bool = True) -> Iterator[T]:
    """Each `wanted` at or beneath the parts, once, in the order written.

    `within` says whether to look inside the definitions that they use.
    """
    waiting = [part for part in reversed(parts) if part is not None]
    seen = set()
    while waiting:
        part = waiting.pop()
        if part not in seen and (within or not isinstance(part, Definition)):
            seen.add(part)
            if isinstance(part, wanted):
                yield part
            waiting += reversed(list(children(part)))


def is_act(part: object) -> bool:
    return isinstance(part, Rolled | Chosen) or (isinstance(part, Apply) and part.name == "random")


def acts(part: object) -> bool:
    """Whether it holds a roll, a random pick or a choice."""
    return any(map(is_act, find(Expr, part, within=False)))
