"""What is aimed for, and how far a result is from it.

A **miss** is in units of what an aim allows: up to 1 reaches it. So aims of any kind can be weighed
against each other, and the ends of a figure's interval give the ends of its miss.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean
from typing import Any, NamedTuple

from tablerules.results import Figure, Result, Subject

_POINTS = 0.02  # A chance may be off by this much, unless the aim says otherwise.
_OF_A_CHANCE = 0.2  # But by no more than this share of a small one.
_OF_A_MEAN, _LEAST_FOR_A_MEAN = 0.05, 0.01
_OF_THE_SCORES, _LEAST_FOR_SCORES = 0.02, 0.1  # Scores may well add up to 0.
_DIGITS = 7  # Solved figures that are equal but for rounding are to tie.


class Miss(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def verdict(self) -> str:
        return "reached" if self.high <= 1 else "missed" if self.low > 1 else "unknown"


@dataclass(frozen=True)
class Band:
    """The values that reach an aim. Without a `target`, one of them is as good as another."""

    least: float
    most: float
    target: float | None = None

    @classmethod
    def around(cls, target: float, within: float) -> "Band":
        return cls(target - within, target + within, target)

    def miss(self, value: float) -> float:
        if self.target is not None:
            return round(abs(value - self.target) / (self.most - self.target), _DIGITS)
        edge = min(max(value, self.least), self.most)
        unit = max(_OF_A_MEAN * abs(edge), _LEAST_FOR_A_MEAN) if abs(edge) < inf else 1
        return 0 if edge == value else 1 + max(round(abs(value - edge) / unit, _DIGITS), 1e-7)


@dataclass(frozen=True)
class Reading:
    """The figure that an aim goes by, in one case. `is_share` if it is a chance."""

    aim: str
    about: Subject
    figure: Figure
    band: Band
    is_share: bool
    seats: tuple[int, ...] = ()  # If they are to be even, the `sides` of each.

    @property
    def sides(self) -> tuple[int, ...]:
        """1 for a figure that is surely too high, -1 for one too low, and otherwise 0."""
        too_high = self.figure.value > self.band.most
        return self.seats or ((1 if too_high else -1) * (self.miss.verdict == "missed"),)

    @property
    def miss(self) -> Miss:
        figure, band = self.figure, self.band
        low = -inf if figure.low is None else figure.low
        high = inf if figure.high is None else figure.high
        ideal = band.least if band.target is None else band.target
        nearest = min(max(ideal, low), high)
        ends = (band.miss(end) if abs(end) < inf else inf for end in (low, high))
        return Miss(band.miss(figure.value), band.miss(nearest), max(ends))

    def games_to_settle(self, games: int) -> float:
        """About how many would put the whole interval on one side of the band's edge."""
        edges = (self.band.least, self.band.most)
        gap = min(abs(self.figure.value - edge) for edge in edges)
        return 2 * games * (self.figure.margin / gap) ** 2 if gap else inf

    def to_dict(self) -> dict[str, Any]:
        band = {name: n for name, n in vars(self.band).items() if n is not None and abs(n) < inf}
        return {"aim": self.aim, **self.figure.to_dict(), **band, "verdict": self.miss.verdict}


class Unreadable(Exception):
    """A result lacks what an aim goes by. The text says why."""


@dataclass(frozen=True)
class Even:
    """Each seat, or each place in the turn order, does as well as their mean."""

    counting: str  # seat or order
    by_score: bool
    within: float | None = None

    @property
    def text(self) -> str:
        return "even seats" if self.counting == "seat" else "even turn order"

    def read(self, result: Result) -> Reading:
        seats = result.seats if self.counting == "seat" else result.order
        figures = [_settled(s.score if self.by_score else s.win, result, "score") for s in seats]
        mean = fmean(figure.value for figure in figures)
        # Or a setting under which nearly every game is drawn would pass for even.
        decided = 1 if self.by_score else 1 - result.drawn.value - result.endless.value
        if decided < 1e-9:
            raise Unreadable("Nobody wins any game.")
        least_margin = fmean(figure.margin for figure in figures)  # The mean is in doubt too.
        gaps = [(abs(one.value - mean), max(one.margin, least_margin)) for one in figures]
        value, low, high = (
            round(max(0.0, *ends) / decided, 10)
            for ends in zip(
                *((gap, gap - margin, gap + margin) for gap, margin in gaps), strict=True
            )
        )
        usual = max(_OF_THE_SCORES * abs(mean), _LEAST_FOR_SCORES) if self.by_score else _POINTS
        band = Band.around(0, self.within or usual)
        figure = Figure(value, low, high) if high < inf else Figure(value, None, None)
        about = Subject("uneven", self.counting)
        sides = tuple(
            (1 if one.value > mean else -1) * (gap - margin > band.most * decided)
            for one, (gap, margin) in zip(figures, gaps, strict=True)
        )
        return Reading(self.text, about, figure, band, not self.by_score, sides)


@dataclass(frozen=True)
class Target:
    """One figure lies in a band."""

    text: str
    about: Subject
    band: Band
    is_share: bool

    def read(self, result: Result) -> Reading:
        figure = _settled(result.figures().get(self.about), result, self.about.of or "length")
        return Reading(self.text, self.about, figure, self.band, self.is_share)


def usual_room(target: float, is_share: bool) -> float:
    """How far from a target will do, where the aim does not say."""
    if is_share:
        return min(_POINTS, _OF_A_CHANCE * min(target, 1 - target)) or _POINTS
    return max(_OF_A_MEAN * abs(target), _LEAST_FOR_A_MEAN)


def lies_between(one: Reading, other: Reading) -> bool:
    """Whether an aim is missed on one side in one case, and on the other in the other."""
    return any(side * opposite < 0 for side, opposite in zip(one.sides, other.sides, strict=True))


def miss_of_all(readings: Sequence[Reading]) -> Miss:
    """The worst one, if all are reached. Otherwise each counts with what it has above 1, so that
    an aim which is out of reach does not hide how the others stand."""

    def joined(misses: Sequence[float]) -> float:
        return min(max(misses), 1) + sum(max(miss - 1, 0) for miss in misses)

    return Miss(*map(joined, zip(*(reading.miss for reading in readings), strict=True)))


def _settled(figure: Figure | None, result: Result, name: str) -> Figure:
    """A solved figure loses its error bound, which would leave a tie in doubt for ever."""
    if figure is None:
        raise Unreadable(f"There is no figure for `{name}`.")
    if result.engine != "exact":
        return figure
    value = float(f"{round(figure.value, 12):.10g}")
    return Figure(value, value, value)
