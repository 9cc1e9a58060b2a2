"""The equations of a graph: a state's worth is the mean over its outcomes of what they lead to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from interpreter.solver.budget import Numbers
from interpreter.solver.graph import Components, Graph


class System(NamedTuple):
    """The unknowns of some columns within one component, and the edges that tie them together.

    With `turned` there is an unknown for each state and seat, and otherwise one for each state.
    """

    columns: slice
    turned: bool
    size: int
    rows: Numbers
    targets: Numbers
    labels: Numbers


@dataclass(frozen=True)
class Equations:
    """Worth has a column for each seat, which turns with the table, and then ones that do not."""

    graph: Graph
    components: Components
    seats: int
    turn: Numbers  # By label.
    gains: Numbers  # By label, for each column. They count only in games that end.
    ending: Numbers  # By state, the chance that the game ends.

    def within(self, component: int) -> tuple[Numbers, Numbers, Numbers]:
        """Of each edge that stays in it: which members it leaves and reaches, and its label."""
        graph, members = self.graph, self.components.members(component)
        inner, by_number = self.components.inner[members], np.argsort(members)
        rows = np.repeat(np.arange(len(members)), inner)
        starts = graph.first[members] - (np.cumsum(inner) - inner)
        targets, labels = graph.edges[starts[rows] + np.arange(len(rows))].T
        return rows, by_number[np.searchsorted(members, targets, sorter=by_number)], labels

    def systems(self, component: int) -> Iterator[System]:
        members, seats = self.components.members(component), self.seats
        rows, targets, labels = self.within(component)
        if not self.turn[labels].any():
            yield System(slice(0, None), False, len(members), rows, targets, labels)
            return
        seat = np.arange(seats)[:, None]
        unknowns = (rows * seats + seat, targets * seats + (seat - self.turn[labels]) % seats)
        flat = (*map(np.ravel, unknowns), np.tile(labels, seats))
        yield System(slice(0, seats), True, len(members) * seats, *flat)
        yield System(slice(seats, None), False, len(members), rows, targets, labels)
