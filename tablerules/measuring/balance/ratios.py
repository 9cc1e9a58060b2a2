"""A mean over trials of which one game gives several.

Trials of one game are related, so the spread is that of whole games about the overall ratio. As in
Wilson's interval, some made-up games at the far end are added, and so a few trials that happen to
agree give no narrow interval.
"""

from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

from interpreter.simulation.totals import Totals
from tablerules.measuring.balance.trials import SUMS
from tablerules.measuring.intervals import RISK
from tablerules.results import Figure

_MANY = 1000  # From here on Student's t is as good as normal.


class Ratio(NamedTuple):
    """Sums over games of their trials and gains. A gain is counted in so many `parts`."""

    games: int
    trials: int
    gain: int
    gain_squares: int
    products: int
    trial_squares: int
    parts: int

    @classmethod
    def of(cls, totals: Totals, subject: int | str, parts: int) -> "Ratio":
        games, trials, gain, squares, products, more = (totals.sums[name, subject] for name in SUMS)
        return cls(games, trials, gain, squares, products, more, parts)

    @property
    def value(self) -> float:
        return self.gain / self.trials / self.parts if self.trials else 0.0

    @property
    def _spread(self) -> float:
        """The sum over games of the squared distance from what their trials should have gained."""
        _, trials, gain, gain_squares, products, trial_squares, parts = self
        whole = gain_squares * trials**2 - 2 * products * gain * trials + trial_squares * gain**2
        return whole / (trials * parts) ** 2 * self.games / max(self.games - 1, 1)

    def reach(self, risk: float = RISK) -> float:
        if self.games < 2:
            return inf
        factor = normal = NormalDist().inv_cdf(1 - risk / 2)
        if self.games < _MANY:
            from scipy.special import stdtrit

            factor = float(stdtrit(self.games - 1, 1 - risk / 2))
        return sqrt(factor**2 * self._spread / self.trials**2 + (normal**2 / self.games) ** 2)

    def times_as_many(self, reach: float, risk: float) -> float:
        """By how much the games would have to grow for the interval to reach only so far."""
        squared = NormalDist().inv_cdf(1 - risk / 2) ** 2
        seen = squared * (self._spread / self.trials**2 if self.games > 1 else 1 / 4)
        unseen = (squared / self.games) ** 2
        return (seen + sqrt(seen**2 + 4 * reach**2 * unseen)) / (2 * reach**2)

    def figure(self, unit: float, least: float, most: float) -> Figure:
        """`least` and `most` are what it can be, before it is multiplied by the `unit`."""
        low, high = max(self.value - self.reach(), least), min(self.value + self.reach(), most)
        if high - low == inf:
            return Figure(self.value * unit, None, None)
        return Figure(self.value * unit, low * unit, high * unit)


def rounded_up(games: float) -> int:
    """To two digits, since it is an estimate."""
    step: int = 10 ** max(len(str(int(games))) - 2, 0)
    return (int(games) // step + 1) * step
