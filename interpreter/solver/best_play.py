"""The worth of every state under best play, by value iteration, and the moves that keep it."""

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import REAL
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.goal import Goal
from interpreter.solver.graph import Components, Graph, Labels

TIE = 1e-13  # Moves that differ by less are equally good, and one of them is drawn at random.
_SETTLED = 1e-15
_BURST = 100_000_000


def _payoff(goal: Goal, rows: Numbers) -> Numbers:
    """From rows that start with each seat's wins, or its score if that is the goal."""
    found: Numbers = np.zeros(len(rows), rows.dtype)
    for seat, weight in enumerate(goal.weights):
        found += rows[:, seat] * weight if weight else 0
    return found


class BestPlay:
    """In a duel, worth is that of a state's first seat, so it changes sign as the table turns.

    It is counted in `unit`s, so that it lies from -1 to 1 for scores as for wins.
    """

    def __init__(
        self, graph: Graph, goal: Goal, ends: Numbers, results: Numbers, budget: Budget
    ) -> None:
        self.graph, self.goal, self.budget = graph, goal, budget
        labels = graph.labels
        self.flip = np.where(goal.duel & (labels.turn == 1), -1, 1)
        self.wish = np.where(goal.duel & (labels.chooser == 1), -1, 1) * (labels.chooser >= 0)
        self.worth = budget.zeros(len(graph), np.float64)
        payoffs = _payoff(goal, results)
        self.unit = int(np.abs(payoffs).max(initial=1))
        self.worth[ends] = payoffs / self.unit
        self._iterate(Components(graph, budget))
        budget.allow(64 * len(graph.edges))
        self.choices = np.flatnonzero(self.wish[graph.edges[:, 1]])  # The edges that are moves.
        self.choosers = np.searchsorted(graph.first, self.choices, "right") - 1

    def _iterate(self, parts: Components) -> None:
        module, graph = Module(), self.graph
        _write_iteration(module.function("iterate", arrays=9, numbers=1))
        iterate, stand = Library(module).function("iterate"), np.zeros(2, np.int64)
        given = (graph.first, graph.edges, parts.states, parts.bounds, parts.inner)
        shares = graph.labels.chances * self.flip
        while stand[0] < parts.count:
            iterate(*given, shares, self.wish, self.worth, stand, parts.count)
            self.budget.spend(2 * int(stand[1]))
            self.budget.progress("Best play", int(parts.bounds[stand[0]]), len(graph))

    def _advantages(self, worth: Numbers) -> Numbers:
        """For each move, what its player gains by it over the worth of the state."""
        targets, labels = self.graph.edges[self.choices].T
        gain: Numbers = (self.flip[labels] * worth[targets] - worth[self.choosers]) * self.wish[
            labels
        ]
        return gain

    def regret(self, worth: Numbers) -> float:
        """The most that any one move improves on play that has these means for each seat."""
        most = self._advantages(_payoff(self.goal, worth)).max(initial=0)
        return max(float(most), 5e-324) if most > 0 else 0.0

    def played(self) -> Graph:
        """The graph in which each best move is equally likely, and the others are gone."""
        graph, labels = self.graph, self.graph.labels
        gains, best = self._advantages(self.worth), np.full(len(graph), -np.inf)
        np.maximum.at(best, self.choosers, gains)
        good = gains >= best[self.choosers] - TIE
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


def _write_iteration(code: Function) -> None:
    first, edges, states, bounds, inner, shares, wishes, worth, stand = code.arrays
    edges, states, inner = (array.of("i32") for array in (edges, states, inner))
    shares, worth = shares.of(REAL), worth.of(REAL)
    stand[1] = 0
    for component in code.range(stand[0], code.numbers[0]):
        with code.loop() as settled:
            moved = code.slot(False)
            for place in code.range(bounds[component], bounds[component + 1]):
                state = states[place]
                with code.when(first[state] < first[state + 1]):
                    wish = wishes[edges[first[state] * 2 + 1]]
                    mean, best = code.slot(0.0), code.slot(-1.0)
                    for edge in code.range(first[state], first[state + 1]):
                        share = shares[edges[edge * 2 + 1]] * worth[edges[edge * 2]]
                        mean.add(share)
                        best.set(best.max(share * wish))
                    found = wish.pick(best * wish, mean)
                    moved.set(moved | ((found - worth[state]).abs() > _SETTLED))
                    worth[state] = found
                    stand[1] += first[state + 1] - first[state] + 1
            code.jump_unless(moved & (inner[states[bounds[component]]] > 0), settled)
            with code.when(stand[1] > _BURST):
                code.give()
        stand[0] = component + 1
    code.give()
