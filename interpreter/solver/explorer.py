"""Find every state that play can reach, breadth first, and the outcomes that lead between them."""

import math

import numpy as np

from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.graph import Graph
from interpreter.solver.key_table import KeyTable
from interpreter.solver.keys import START
from interpreter.solver.label_table import LABEL_WORK, LabelTable
from interpreter.solver.state_reader import StateReader
from interpreter.solver.stepper import EDGES, STATE, WORK, Stepper


class Explorer:
    """A state that is past its `caps` is found, but not what follows it."""

    def __init__(self, stepper: Stepper, budget: Budget, caps: Numbers | None = None) -> None:
        self.stepper, self.model, self.budget = stepper, stepper.model, budget
        self.caps = stepper.no_caps() if caps is None else caps
        self.states, self.labels = (
            KeyTable(budget, stepper.longest_key),
            LabelTable(stepper, budget),
        )
        self.state_reader = StateReader(self.model, self.states)
        self.cursor, self._trail, self._report = map(
            budget.zeros, (4, stepper.trail_length, stepper.report_length)
        )
        self.first, self.edges = budget.zeros(2), budget.zeros((1, 2), np.int32)
        self._widest = max(self.states.longest, self.labels.longest)

    def start(self) -> "Explorer":
        self.states.number(np.array([START]))
        return self

    def explore(self, most_states: float = math.inf, most_edges: float = math.inf) -> bool:
        """Whether it has finished. If it has passed one of these numbers instead, it can go on."""
        budget, states, cursor = self.budget, self.states, self.cursor
        while True:
            if len(states) > most_states or cursor[EDGES] > most_edges:
                return False
            budget.count(len(states))
            if (done := int(cursor[STATE])) == len(states):
                return True
            steps = max(min(1024 + len(states), 2**22 // self._widest), 1)
            for table in (states, self.labels):
                table.make_room(steps)
            budget.grow(self.first, len(states) + steps + 1)
            budget.grow(self.edges, int(cursor[EDGES]) + steps)
            before, tables = int(cursor[WORK]), (states.header, self.labels.header)
            given = (cursor, self._trail, self._report, self.first, self.edges, self.caps)
            if self.stepper.search(*tables, *given, steps):
                error = self.stepper.failure(self._report)
                raise self.state_reader.placed(error, int(cursor[STATE]))
            # The states that wait are taken to cost at least a quarter of those before them.
            waiting = min(len(states), budget.limits.states) - done
            is_sure = done > 10_000 and most_states == math.inf
            ahead = LABEL_WORK * len(self.labels) + (
                waiting * before // (4 * done) if is_sure else 0
            )
            budget.spend(int(cursor[WORK]) - before, ahead)
            budget.progress("Exploring", done, len(states))

    def left_out(self) -> Numbers:
        """The states so far that were past a cap."""
        idle = np.flatnonzero(np.diff(self.first[: self.cursor[STATE] + 1]) == 0)
        nodes = self.states.words(idle, slice(0, 1))[:, 0]
        left: Numbers = idle[~np.isin(nodes, list(self.state_reader.ends))]
        return left

    def graph(self) -> Graph:
        self.explore()
        first, edges = self.first[: len(self.states) + 1], self.edges[: self.cursor[EDGES]]
        return Graph(self.states.column(0), first, edges, self.labels.read())
