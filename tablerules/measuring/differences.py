"""Which differences between figures are larger than chance.

Cases that share a seed are not independent. Game 7 may favour seat 1 in both, or in one exactly
when it does not in the other, and the error of their difference is then smaller or larger than
their intervals suggest. So each case is cut into the same blocks of games. Blocks are independent
of each other, and the error is estimated from the differences block by block, as in a paired
t-test. A block that only the longer of two runs has counts with that run alone.
"""

from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise, zip_longest
from math import fsum, hypot, sqrt
from statistics import NormalDist
from typing import TypeVar

from tablerules.measuring.intervals import RISK, Sample, Z
from tablerules.results import Figure

Key = TypeVar("Key", bound=Hashable)

_BLOCKS = 100  # Student's t is then within about 2% of normal, so more would gain little.
_GROWTH = 32  # Past the games that are sure to be played, a block is this fraction of all so far.


def block_ends(sure: int) -> Iterator[int]:
    """For runs of at least `sure` games. They do not depend on where a run stops."""
    end = 0
    while True:
        end += max(sure // _BLOCKS if end < sure else end // _GROWTH, 1)
        yield end


class Blocks:
    """A sample, and how far each block of its games pulls its mean."""

    def __init__(self, sample: Sample, running: Sequence[tuple[int, int]]) -> None:
        """`running` has the count of games and their total at the end of each block."""
        blocks = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise([(0, 0), *running])]
        games, total = sample.games, sample.total
        self.sample = sample
        self.pulls = array("d", ((part * games - total * n) / games**2 for n, part in blocks))
        self.freedom = games**2 / sum(n * n for n, _ in blocks) - 1  # Satterthwaite's degrees.


def paired_apart(pairs: Mapping[Key, tuple[Blocks, Blocks]]) -> set[Key]:
    """The pairs that differ, of cases that were played from one seed."""
    return _holm({key: paired_chance(*pair) for key, pair in pairs.items()}, RISK)


def paired_chance(one: Blocks, other: Blocks) -> float:
    """The chance of so large a gap between two means that are in truth equal."""
    from scipy.special import stdtr

    low, high = sorted((one.sample, other.sample), key=lambda sample: sample.mean)
    freedom = min(one.freedom, other.freedom)
    gap = high.mean - low.mean - 0.5 / min(low.games, high.games)  # Totals move in whole steps.
    if gap <= 0 or freedom < 1:
        return 1.0
    pulls = zip_longest(one.pulls, other.pulls, fillvalue=0.0)
    seen = fsum((a - b) ** 2 for a, b in pulls) * (freedom + 1) / freedom
    # The gap may be a few far games that one case lacks by luck, which would have added this.
    lacking = gap * max(max(low.above, 1) / low.games, max(high.below, 1) / high.games)
    rare = low.has_rare_games or high.has_rare_games
    variance = seen + lacking if rare else max(seen, lacking)
    return 2 * float(stdtr(freedom, -gap / sqrt(variance)))


def apart(pairs: Mapping[Key, tuple[Figure, Figure]], exact: bool, risk: float = RISK) -> set[Key]:
    """The pairs that differ, of figures that are solved, or else independent of each other."""
    if exact:
        return {key for key, (one, other) in pairs.items() if _surely_apart(one, other)}
    return _holm({key: _independent_chance(*pair) for key, pair in pairs.items()}, risk)


def _holm(chances: Mapping[Key, float], risk: float) -> set[Key]:
    """By Holm's method, `risk` is that of any false alarm at all."""
    found = set()
    for rank, key in enumerate(sorted(chances, key=chances.__getitem__)):
        if chances[key] > risk / (len(chances) - rank):
            break
        found.add(key)
    return found


def _surely_apart(one: Figure, other: Figure) -> bool:
    if one.fraction is not None and other.fraction is not None:
        return one.fraction != other.fraction
    return abs(one.value - other.value) > one.margin + other.margin


def _independent_chance(one: Figure, other: Figure) -> float:
    gap, error = abs(one.value - other.value), hypot(one.margin, other.margin) / Z
    return 2 * NormalDist().cdf(-gap / error) if error else float(gap == 0)
