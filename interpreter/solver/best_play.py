"""The worth of every state under best play, by value iteration, and the moves that keep it."""

import numpy as np

from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.goal import Goal
from interpreter.solver.graph import Components, Graph, Labels
from interpreter.solver.points import MustBeKept
from interpreter.solver.value_iteration import Aim, iterate, without_gains

TIE = 1e-13  # Moves that differ by less are equally good, and one of them is drawn at random.
_SETTLED = 1e-15


def payoff(goal: Goal, rows: Numbers) -> Numbers:
    """From rows that start with each seat's wins, or its score if that is the goal."""
    found: Numbers = np.zeros(len(rows), rows.dtype)
    for seat, weight in enumerate(goal.weights):
        found += rows[:, seat] * weight if weight else 0
    return found


def sides_of(goal: Goal, labels: Labels) -> tuple[Numbers, Numbers, Numbers]:
    """By label: the sign of the next state's worth, the chooser's wish, and the gain."""
    flip = np.where(goal.duel & (labels.turn == 1), -1, 1)
    wish = np.where(goal.duel & (labels.chooser == 1), -1, 1) * (labels.chooser >= 0)
    return flip, wish, payoff(goal, labels.scores) if goal.for_score else 0 * flip


class BestPlay:
    """In a duel, worth is that of a state's first seat, so it changes sign as the table turns.

    A score is gained on the way, so a state is worth what is yet to come. That is counted in
    `unit`s of the largest gain.
    """

    def __init__(
        self, graph: Graph, parts: Components, goal: Goal, worth: Numbers, budget: Budget
    ) -> None:
        """`worth` is filled in for the final states."""
        self.graph, self.goal, self.budget, self.worth = graph, goal, budget, worth
        self.flip, self.wish, self.gain = sides_of(goal, graph.labels)
        self.unit, chances = int(np.abs(self.gain).max(initial=1)), graph.labels.chances
        if parts.inner.any() and self.gain.any():
            self._check_that_gains_count(parts)
        aim = Aim(chances * self.flip, chances * self.gain / self.unit, self.wish)
        iterate(graph, parts, aim, worth, _SETTLED, budget)
        self.tie = TIE * max(float(worth.max()), -float(worth.min()), 1)
        budget.allow(64 * len(graph.edges))
        self.choices = np.flatnonzero(self.wish[graph.edges[:, 1]])  # The edges that are moves.
        self.choosers = np.searchsorted(graph.first, self.choices, "right") - 1

    def _check_that_gains_count(self, parts: Components) -> None:
        """A game that never ends scores 0. So if one can, the points so far bear on best play."""
        graph, budget = self.graph, self.budget
        ending = budget.keep((np.diff(graph.first) == 0).astype(np.float64))
        budget.allow(32 * len(graph.edges))
        if (ending[graph.edges[self.gain[graph.edges[:, 1]] != 0, 0]] == 0).any():
            iterate(graph, parts, without_gains(graph, -1), ending, _SETTLED, budget)
            if ending.min() < 0.5:
                raise MustBeKept

    def _advantages(self, worth: Numbers, gain: Numbers) -> Numbers:
        """For each move, what its player gains by it over the worth of the state."""
        targets, labels = self.graph.edges[self.choices].T
        lead = self.flip[labels] * worth[targets] + gain[labels] - worth[self.choosers]
        advantages: Numbers = lead * self.wish[labels]
        return advantages

    def regret(self, worth: Numbers) -> float:
        """The most that any one move improves on play that has these means for each seat."""
        most = self._advantages(payoff(self.goal, worth), self.gain).max(initial=0)
        return max(float(most), 5e-324) if most > 0 else 0.0

    def played(self) -> Graph:
        """The graph in which each best move is equally likely, and the others are gone."""
        graph, labels = self.graph, self.graph.labels
        gains = self._advantages(self.worth, self.gain / self.unit)
        best = np.full(len(graph), -np.inf)
        np.maximum.at(best, self.choosers, gains)
        good = gains >= best[self.choosers] - self.tie
        ties = np.bincount(self.choosers[good], minlength=len(graph))
        pairs = (
            graph.edges[self.choices[good], 1].astype(np.int64) << 32 | ties[self.choosers[good]]
        )
        kinds, which = np.unique(pairs, return_inverse=True)
        edges = graph.edges.copy()
        edges[self.choices[good], 1] = which + len(labels.fractions)
        edges = self.budget.keep(np.delete(edges, self.choices[~good], axis=0))
        first = graph.first - np.searchsorted(self.choices[~good], graph.first)
        rows = np.concatenate([np.arange(len(labels.fractions)), kinds >> 32])
        fractions = labels.fractions + [(1, among) for among in (kinds & 2**32 - 1).tolist()]
        kept = (labels.turn, labels.chooser, labels.counts, labels.scores)
        more = Labels(fractions, *(column[rows] for column in kept))
        return Graph(graph.nodes, first, edges, more)
