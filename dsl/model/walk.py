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


class _IsPart(dict[type, bool]):
    """Walks take much of the time to load a game, and a look-up is quicker than `isinstance`."""

    def __missing__(self, kind: type) -> bool:
        return self.setdefault(kind, issubclass(kind, _PARTS))


_IS_PART = _IsPart()


def children(part: object) -> list[object]:
    found: list[object] = []
    if isinstance(part, (Kind, Table)):
        return found
    for field in vars(part).values():
        if _IS_PART[kind := type(field)]:
            found.append(field)
        elif kind is tuple or kind is dict:
            items = field.values() if kind is dict else field
            found += [item for item in items if _IS_PART[type(item)]]
    return found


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
            waiting += reversed(children(part))


def is_act(part: object) -> bool:
    return isinstance(part, Rolled | Chosen) or (isinstance(part, Apply) and part.name == "random")


def acts(part: object) -> bool:
    """Whether it holds a roll, a random pick or a choice."""
    return any(map(is_act, find(Expr, part, within=False)))
