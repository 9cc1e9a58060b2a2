"""95% intervals from the totals of a sample.

A share gets Wilson's interval and a mean Student's. Student's goes by the spread that the games
showed, which is too small if it comes from a rare payout that was seen a few times or never. So a
mean counts the games that it rests on: how many like its farthest one would make up its spread.
If they are rare, each end of the interval is tested with the spread that the games would have if
the mean lay at that end, because more of them were far ones. That is Wilson's reasoning,
and for a measure with two values it comes close to his interval.
"""

from dataclasses import dataclass, replace
from math import sqrt
from statistics import NormalDist

from tablerules.results import Figure

RISK = 0.05
Z = NormalDist().inv_cdf(1 - RISK / 2)
_MANY = 1000  # From here on Student's t is as good as normal, and scipy need not be loaded.
_HANDFUL = 10  # Games. With a payout that was seen less often, Student's interval is far off.
_RARE = 100  # Far games are rare if fewer than one in so many make up the spread.
_VERY_RARE = 1000  # The same, where even more than a handful leave the interval too short.
_OUT_OF_SIGHT = 10  # A prize is unseen if it is over this many times the largest value that was.


@dataclass(frozen=True)
class Sample:
    """One whole number from each of some games. `prize` is the largest that the rules name."""

    games: int
    total: int
    squares: int
    least: int
    most: int
    prize: int = 0

    @classmethod
    def of_truths(cls, count: int, games: int) -> "Sample":
        return cls(games, count, count, 0, 1)

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def spread(self) -> float:
        """The sum of the squared distances from the mean."""
        return (self.squares * self.games - self.total**2) / self.games

    @property
    def unseen(self) -> int:
        """The prize, if no game came near it, and otherwise 0."""
        return self.prize if self.prize > _OUT_OF_SIGHT * max(self.most, -self.least) else 0

    @property
    def above(self) -> float:
        """How far above the mean a game is known to be able to lie."""
        return max(self.most - self.mean, self.unseen)

    @property
    def below(self) -> float:
        return max(self.mean - self.least, self.unseen)

    @property
    def rests_on(self) -> float:
        """How many games like the farthest one would make up the whole spread."""
        return self.spread / max(self.above, self.below) ** 2 if self.spread else 0

    @property
    def has_rare_games(self) -> bool:
        return bool(self.above or self.below) and self.rests_on < self.games / _RARE


def share(count: int, games: int) -> Figure:
    """With Wilson's interval."""
    value, pull = count / games, Z**2 / games
    centre = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Figure(value, centre - reach if count else 0.0, centre + reach if count < games else 1.0)


def mean_of_truths(count: int, games: int) -> Figure:
    """A share, which says so if only a handful of games went the rarer way."""
    rarer = min(count, games - count)
    return replace(share(count, games), rests_on=rarer if rarer < _HANDFUL else None)


def mean(sample: Sample) -> Figure:
    value, games, factor = sample.mean, sample.games, Z
    if games == 1:
        return Figure(value, None, None)
    if games < _MANY:
        from scipy.special import stdtrit

        factor = float(stdtrit(games - 1, 1 - RISK / 2))
    reach = factor * sqrt((sample.squares * games - sample.total**2) / (games**2 * (games - 1)))
    few = sample.rests_on < _HANDFUL
    skewed = sample.has_rare_games and (few or sample.rests_on < games / _VERY_RARE)

    def widened(far: float) -> float:
        """Solves w² = reach² + factor² × w × far / games for w."""
        half = factor**2 * far / games / 2
        return half + sqrt(half**2 + reach**2) if skewed else reach

    figure = Figure(value, value - widened(sample.below), value + widened(sample.above))
    rests_on = max(int(sample.rests_on), 1) if sample.spread else 0
    unseen = sample.unseen if sample.unseen > 1 else None  # 1 is any count's step, and no prize.
    return replace(figure, rests_on=rests_on, unseen=unseen) if few else figure
