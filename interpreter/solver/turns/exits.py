"""Follow the outcomes of some states that are in no table themselves."""

from typing import NamedTuple

import numpy as np

from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.key_table import KeyTable
from interpreter.solver.label_table import LabelTable
from interpreter.solver.state_reader import StateReader
from interpreter.solver.stepper import EDGES, STATE, WORK, Stepper

_MOST_WORDS = 2**18  # That one call may add to a table.


class Outcomes(NamedTuple):
    """As in a graph."""

    first: Numbers
    edges: Numbers


class Exits:
    def __init__(self, stepper: Stepper, labels: LabelTable, budget: Budget) -> None:
        self.stepper, self.labels, self.budget = stepper, labels, budget
        lengths = (4, stepper.trail_length, stepper.report_length)
        self._cursor, self._trail, self._report = map(budget.zeros, lengths)
        self._edges = budget.zeros((1, 2), np.int32)
        self._steps = max(_MOST_WORDS // max(stepper.longest_key, labels.longest), 1)

    def follow(self, keys: Numbers, targets: KeyTable) -> Outcomes:
        """What they lead to is entered in `targets`."""
        cursor, steps, first = self._cursor, self._steps, np.zeros(len(keys) + 1, np.int64)
        cursor[:] = 0
        while cursor[STATE] < len(keys):
            targets.make_room(steps)
            self.labels.make_room(steps)
            self.budget.grow(self._edges, int(cursor[EDGES]) + steps)
            tables = (targets.header, self.labels.header, cursor, self._trail, self._report)
            if self.stepper.expand(*tables, first, self._edges, keys, steps, len(keys)):
                self._fail(keys[cursor[STATE]])
            self.budget.spend(int(cursor[WORK]))
            cursor[WORK] = 0
        return Outcomes(first, self.budget.keep(self._edges[: cursor[EDGES]].copy()))

    def _fail(self, key: Numbers) -> None:
        stepper, table = self.stepper, KeyTable(self.budget, self.stepper.longest_key)
        state = table.number(key[: stepper.lengths[key[0]]])
        raise StateReader(stepper.model, table).placed(stepper.failure(self._report), state)
