"""Which settings to try: all of them, or else a coarse grid that gets finer around the best."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import ceil, prod

from dsl.diagnostics import UsageError
from tablerules.measuring.tuning.axes import Axis

ALL_UP_TO = 128  # Each setting is compiled, which takes from 0.05 s to a second.
_COARSE = 64
_DIAGONALS_UP_TO = 3  # Axes. With more, a point would have 80 neighbours.

Point = tuple[int, ...]  # For each axis, the place of a value.
Strides = tuple[int, ...]  # For each axis, how many places away a neighbour is. 0 is nowhere.


class Grid:
    def __init__(self, axes: Sequence[Axis]) -> None:
        self.sizes = [len(axis.values) for axis in axes]
        self.size = prod(self.sizes)
        counts = self.sizes if self.size <= ALL_UP_TO else _coarse(axes)
        pairs = list(zip(self.sizes, counts, strict=True))
        self.first: list[Point] = list(product(*(_spread(size, count) for size, count in pairs)))
        self.strides: Strides = tuple(
            ceil((size - 1) / (count - 1) / 2) if count < size else int(size > 1)
            for size, count in pairs
        )

    def around(self, point: Point, strides: Strides) -> list[Point]:
        moving = sum(map(bool, strides))
        steps = product(*((-stride, 0, stride) if stride else (0,) for stride in strides))
        near = (
            tuple(
                min(max(place + by, 0), size - 1)
                for place, by, size in zip(point, step, self.sizes, strict=True)
            )
            for step in steps
            if moving <= _DIAGONALS_UP_TO or sum(map(bool, step)) == 1
        )
        return [other for other in dict.fromkeys(near) if other != point]


def finer(strides: Strides) -> Strides:
    return tuple(ceil(stride / 2) for stride in strides)


def gaps_beside(point: Point, tried: Collection[Point]) -> Iterator[tuple[Point, Point]]:
    """The nearest tried point each way along each axis, with an untried one halfway to it."""
    for at, place in enumerate(point):
        before, after = point[:at], point[at + 1 :]
        line = [other[at] for other in tried if (other[:at], other[at + 1 :]) == (before, after)]
        below = max((other for other in line if other < place), default=place)
        above = min((other for other in line if other > place), default=place)
        for other in (below, above):
            if abs(other - place) > 1:
                yield (*before, other, *after), (*before, (place + other) // 2, *after)


def _coarse(axes: Sequence[Axis]) -> list[int]:
    """How many values of each. Words have nothing between them, so all of those are tried."""
    sizes = [len(axis.values) for axis in axes]
    counts = [min(n, 2) if axis.is_numeric else n for axis, n in zip(axes, sizes, strict=True)]
    if prod(counts) > ALL_UP_TO:
        raise UsageError(
            f"Even a coarse search has {prod(counts):,} settings to start with, more than the "
            f"limit of {ALL_UP_TO}.",
            "Tune fewer options at once.",
        )
    while growing := [
        at
        for at, count in enumerate(counts)
        if count < sizes[at] and prod(counts) // count * (count + 1) <= _COARSE
    ]:
        counts[min(growing, key=counts.__getitem__)] += 1
    return counts


def _spread(size: int, count: int) -> list[int]:
    return [round(at * (size - 1) / max(count - 1, 1)) for at in range(count)]
