"""95% intervals from the totals of a sample, and which differences are larger than chance."""

from collections.abc import Hashable, Mapping
from math import hypot, sqrt
from statistics import NormalDist
from typing import TypeVar

from tablerules.results import Figure

Key = TypeVar("Key", bound=Hashable)

_RISK = 0.05
_Z = NormalDist().inv_cdf(1 - _RISK / 2)
_MANY = 1000  # From here on Student's t is as good as normal, and scipy need not be loaded.


def share(count: int, games: int) -> Figure:
    """With Wilson's interval."""
    value, pull = count / games, _Z**2 / games
    centre = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Figure(value, centre - reach if count else 0.0, centre + reach if count < games else 1.0)


def mean(total: int, squares: int, games: int) -> Figure:
    value, factor = total / games, _Z
    if games == 1:
        return Figure(value, None, None)
    if games < _MANY:
        from scipy.special import stdtrit

        factor = float(stdtrit(games - 1, 1 - _RISK / 2))
    reach = factor * sqrt((squares * games - total**2) / (games**2 * (games - 1)))
    return Figure(value, value - reach, value + reach)


def apart(pairs: Mapping[Key, tuple[Figure, Figure]], exact: bool, risk: float = _RISK) -> set[Key]:
    """The pairs that differ. By Holm's method, `risk` is that of any false alarm at all."""
    if exact:
        return {key for key, (one, other) in pairs.items() if _surely_apart(one, other)}
    chances = {key: _chance_of_gap(*pair) for key, pair in pairs.items()}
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


def _chance_of_gap(one: Figure, other: Figure) -> float:
    gap, error = abs(one.value - other.value), hypot(one.margin, other.margin) / _Z
    return 2 * NormalDist().cdf(-gap / error) if error else float(gap == 0)
