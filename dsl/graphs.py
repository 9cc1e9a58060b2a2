"""What can be reached in a graph that is given by a function."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Point = TypeVar("Point", bound=Hashable)


def reachable(starts: Iterable[Point], following: Callable[[Point], Iterable[Point]]) -> set[Point]:
    """The starts, and all that follows from them. `following` is asked once about each."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        fresh = set(following(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return found
