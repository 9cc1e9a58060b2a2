"""The labels that native code has met, and what they mean."""

from math import comb

import numpy as np

from interpreter.solver import outcomes as o
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.graph import Labels
from interpreter.solver.key_table import KeyTable
from interpreter.solver.points import MOST_GAIN, MustBeKept
from interpreter.solver.stepper import Stepper

LABEL_WORK = 2_000


class LabelTable(KeyTable):
    def __init__(self, stepper: Stepper, budget: Budget) -> None:
        super().__init__(budget, stepper.report_length)
        self._model, self._fixed = stepper.model, stepper.outcomes.factors - o.TURN
        self._chances: dict[bytes, tuple[int, int]] = {}

    def read(self, start: int = 0) -> Labels:
        """Those from that number on."""
        model, numbers, cells = self._model, np.arange(start, len(self)), self._model.points.cells
        self.budget.allow((200 + 24 * self._fixed) * len(numbers))
        self.budget.spend(LABEL_WORK * len(numbers))
        rows = self.budget.keep(self.words(numbers, slice(0, self._fixed)))
        points, seats = rows[:, self._fixed - len(cells) :], model.machine.players * model.scores
        sizes = np.array([max(map(abs, (1, *c.measures, *c.scores))) for c in cells], float)
        if (np.abs(points) @ sizes).max(initial=0) > MOST_GAIN:
            raise MustBeKept
        weights = np.array([cell.scores for cell in cells], np.int64).reshape(len(cells), seats)
        scores, chances = self.budget.keep(points @ weights), []
        for row, number in enumerate(numbers.tolist()):
            factors = self.key(number)[self._fixed :]
            if seats and len(factors) and factors[-1] == o.SCORED:  # Its points are among them.
                factors, scores[row] = factors[: -seats - 1], factors[-seats - 1 : -1]
            if (name := factors.tobytes()) not in self._chances:
                self._chances[name] = _chance(factors)
            chances.append(self._chances[name])
        return Labels(chances, rows[:, 0].copy(), rows[:, 1].copy(), rows[:, 2:], scores)


def _chance(factors: Numbers) -> tuple[int, int]:
    ways = among = 1
    for dice, showing, sides, of in factors.reshape(-1, o.FACTOR).tolist():
        ways *= comb(dice, showing) * sides**showing * (of - sides) ** (dice - showing)
        among *= of**dice
    return ways, among
