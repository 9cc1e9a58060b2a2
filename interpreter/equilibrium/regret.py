"""An equilibrium of two seats by discounted counterfactual regret minimisation.

The seats are updated in turn. After round t positive regrets are scaled by t^1.5 / (t^1.5 + 1) and
negative ones are halved, and the answer is the mean of the plans, weighted by t^2 (Brown and
Sandholm 2019). It uses only sums in a fixed order, products, quotients and square roots, so every
machine finds the same strategy, and a seed gives the same game.
"""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from interpreter.equilibrium.sequences import Sequences
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.limits import TooLarge

_LEVEL_WORK, _SEQUENCE_WORK, _PAYOFF_WORK = 10_000, 20, 4  # In each round.
_FEWEST_DIGITS, _MOST_DIGITS = 3, 15


class Payoffs:
    """The first seat's, for each pair of last moves, times the chance of getting there."""

    def __init__(self, seats: Sequence[Sequences], last: Numbers, payoffs: Numbers) -> None:
        self.seats = seats
        pairs, which = np.unique(last[:, 0] * seats[1].count + last[:, 1], return_inverse=True)
        values = np.bincount(which, payoffs)
        self.last = np.divmod(pairs[values != 0], seats[1].count)
        self.values = values[values != 0], -values[values != 0]

    def gains(self, place: int, rivals_plan: Numbers) -> Numbers:
        each = self.values[place] * rivals_plan[self.last[1 - place]]
        return np.bincount(self.last[place], each, self.seats[place].count).astype(np.float64)

    def exploitability(self, weights: Sequence[Numbers]) -> float:
        """The mean of what the two seats would gain by their best responses."""
        plans = [seat.plan(seat.mix(one)) for seat, one in zip(self.seats, weights, strict=True)]
        best = (self.seats[k].best_response(self.gains(k, plans[1 - k]))[0] for k in (0, 1))
        return max(sum(best) / 2, 0.0)


class _Learner:
    def __init__(self, seat: Sequences) -> None:
        self.seat = seat
        self.regrets = [np.zeros(len(level.moves)) for level in seat.levels]
        self.mix = seat.mix(np.ones(seat.count))
        self.plan, self.total = seat.plan(self.mix), np.zeros(seat.count)

    def learn(self, worth: Numbers, turn: int) -> None:
        kept = 1 - 1 / (turn * math.sqrt(turn) + 1)
        for level, regrets in zip(self.seat.levels[::-1], self.regrets[::-1], strict=True):
            values = worth[level.moves]
            means = level.sums(values * self.mix[level.moves])
            np.add.at(worth, level.parents, means)
            regrets += values - means[level.owners]
            regrets *= np.where(regrets > 0, kept, 0.5)
            self.mix[level.moves] = level.in_proportion(np.maximum(regrets, 0))
        self.plan = self.seat.plan(self.mix)
        self.total += self.plan * (turn * turn)


def equilibrium(payoffs: Payoffs, target: float, budget: Budget) -> tuple[list[Numbers], float]:
    """Each seat's weights, in as few digits as meet the target, and their exploitability."""
    seats, next_look, first, found = payoffs.seats, 1, 0.0, math.inf
    learners = [_Learner(seat) for seat in seats]
    work = _PAYOFF_WORK * len(payoffs.values[0])
    work += sum(
        _SEQUENCE_WORK * seat.count + _LEVEL_WORK * (len(seat.levels) + 1) for seat in seats
    )
    for turn in count(1):
        try:
            budget.spend(work)
        except TooLarge as error:
            more = f"The exploitability is still {found:.2g}, and {target:g} is asked for."
            raise TooLarge(error.limit, f"{error} {more}") from None
        for place, learner in enumerate(learners):
            learner.learn(payoffs.gains(place, learners[1 - place].plan), turn)
        if turn < next_look:
            continue
        next_look = turn + 5 + turn // 20
        found = payoffs.exploitability([learner.total for learner in learners])
        if found <= target / 2:  # The other half is for rounding.
            break
        first = max(first, found)
        share = math.log(first / found) / math.log(2 * first / target)
        budget.progress("Equilibrium", int(1000 * share), 1000)
    mixes = [seat.mix(learner.total) for seat, learner in zip(seats, learners, strict=True)]
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        weights = [seat.rounded(mix, 10**digits) for seat, mix in zip(seats, mixes, strict=True)]
        if (found := payoffs.exploitability(weights)) <= target:
            break
    return weights, found
