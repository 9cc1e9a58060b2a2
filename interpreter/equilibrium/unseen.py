"""Shuffles that are settled only as far as anyone looks.

A position lists the cells of its stacks that are shuffled and still unseen. While a step runs, each
of those holds an `Unseen`, which raises `Needed` if anything is done with it but to shift it. The
step is then run again for each piece that the cell could hold. The event of a move names its
pieces, so none leaves its stack unseen. Between steps the cells hold their pieces in sorted order,
so that a position is a whole state, and equal positions are equal.
"""

from collections import Counter
from typing import Any, NamedTuple, NoReturn

from interpreter.play.zones import State


class Pool(NamedTuple):
    """The unseen `cells` of the stack that starts `at`."""

    at: int
    cells: tuple[int, ...]


Pools = tuple[Pool, ...]


class Needed(Exception):
    """It names the cell as it was before the step."""

    def __init__(self, cell: int) -> None:
        self.cell = cell


class Unseen:
    __slots__ = ("cell",)

    def __init__(self, cell: int) -> None:
        self.cell = cell

    def _look(self, *_: object) -> NoReturn:
        raise Needed(self.cell)

    __index__ = __int__ = __bool__ = __hash__ = __iter__ = __neg__ = _look
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _look
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _look
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __lshift__ = __rlshift__ = _look


def shuffled(state: State, pools: Pools, at: int) -> Pools:
    whole = Pool(at, tuple(range(at + 1, at + 1 + state[at])))
    return tuple(sorted([whole, *(pool for pool in pools if pool.at != at)]))


def covered(state: State, pools: Pools) -> State:
    """A copy to run a step in."""
    copy: list[Any] = list(state)
    for pool in pools:
        for cell in pool.cells:
            copy[cell] = Unseen(cell)
    return copy


def uncover(after: State, before: State, pools: Pools) -> Pools:
    """Puts pieces back for the `Unseen`, which may have shifted but have not left their stacks."""
    found = []
    for at, were in pools:
        lying = range(at + 1, at + 1 + after[at])
        cells = tuple(cell for cell in lying if type(after[cell]) is not int)
        # There are none if the stack has been emptied.
        for cell, piece in zip(cells, sorted(before[cell] for cell in were), strict=False):
            after[cell] = piece
        found += [Pool(at, cells)] if cells[1:] else []
    return tuple(found)


def draws(state: State, pools: Pools, cell: int) -> list[tuple[float, State, Pools]]:
    """Each piece that a cell can hold: its chance, and the position with that settled."""
    (pool,) = (pool for pool in pools if cell in pool.cells)
    rest = Pool(pool.at, tuple(other for other in pool.cells if other != cell))
    left = tuple(rest if one is pool else one for one in pools if one is not pool or rest.cells[1:])
    lies_at = {state[other]: other for other in pool.cells}
    found = []
    for piece, copies in sorted(Counter(state[other] for other in pool.cells).items()):
        settled = list(state)
        settled[lies_at[piece]], settled[cell] = state[cell], piece
        found.append((copies / len(pool.cells), settled, left))
    return found
