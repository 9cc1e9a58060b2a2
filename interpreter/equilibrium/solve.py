"""From a machine and its bots to the strategies of the `optimal` seats, and to exact figures."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dsl.model.ruleset import BotSpec
from interpreter.analysis.sides import sides
from interpreter.equilibrium.graph import Graph
from interpreter.equilibrium.histories import Histories
from interpreter.equilibrium.regret import Payoffs, equilibrium
from interpreter.equilibrium.steps import Steps
from interpreter.equilibrium.tree import Tree
from interpreter.machine.machine import Machine
from interpreter.play.events import Ended
from interpreter.play.knowledge import Knowledge
from interpreter.play.program import Program
from interpreter.simulation.totals import endings
from interpreter.solver.answers import Answer, Question
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.goal import Goal
from interpreter.solver.measures import counters_in


class Equilibrium:
    """For each of `goal.seats`, `weights` say how often each of its sequences is chosen.

    With one seat they are a best response to the other bots, and the `exploitability` is 0.
    """

    rounding = 1e-12  # Of a mean, in proportion to the largest value.

    def __init__(
        self, machine: Machine, bots: Sequence[BotSpec], goal: Goal, target: float, budget: Budget
    ) -> None:
        self.machine, self.goal, self.budget = machine, goal, budget
        self.program = program = Program(machine)
        self.histories = Histories(knowledge := Knowledge(program))
        self.graph = Graph(Steps(program, knowledge, bots, goal.seats, budget), self.histories)
        self.tree = tree = Tree(self.graph)
        ends, self._end_of = np.unique(tree.leaves.positions, return_inverse=True)
        self._games = [self.graph.games[end] for end in ends.tolist()]
        self._ends: list[Ended] = [game.result for game in self._games if game.result]
        seats, last = range(machine.players), tree.leaves.sequences
        self._wins = np.array([[seat in end.winners for seat in seats] for end in self._ends])
        self._scores = np.array([end.scores for end in self._ends], np.int64)
        # Where one's score is the other's loss, a lead in the score is twice the score itself.
        unit = sum(map(abs, goal.weights)) if goal.for_score else 1
        worth = (self._scores if goal.for_score else self._wins) @ np.array(goal.weights) / unit
        payoffs = worth[self._end_of] * tree.leaves.chances
        if goal.duel:
            both = Payoffs(tree.sequences, last, payoffs)
            self.weights, self.exploitability = equilibrium(both, target, budget)
        else:
            (seat,) = tree.sequences
            _, is_best = seat.best_response(np.bincount(last[:, 0], payoffs, seat.count))
            self.weights, self.exploitability = [is_best.astype(np.int64)], 0.0

    @property
    def states(self) -> int:
        return self.graph.tree_size

    @property
    def information_sets(self) -> int:
        return sum(len(seat.sets) for seat in self.tree.sequences)

    @cached_property
    def _chances(self) -> Numbers:
        """Of each leaf."""
        leaves, chances = self.tree.leaves, self.tree.leaves.chances
        for seat, weights, last in zip(
            self.tree.sequences, self.weights, leaves.sequences.T, strict=True
        ):
            chances = chances * seat.plan(seat.mix(weights))[last]
        return chances

    def _mean(self, values: Numbers, played_for: bool = False) -> Answer:
        """Of a value for each leaf. What is `played_for` is only as sure as the equilibrium."""
        error = self.rounding * float(np.abs(values.astype(np.float64)).max())
        error += 2 * self.exploitability * played_for
        return Answer(float((self._chances * values).sum()), error)

    def _by_seat(self, name: str, values: Numbers, played_for: bool) -> dict[Question, Answer]:
        starters, found = np.array([game.starter for game in self._games]), dict[Question, Answer]()
        for seat in range(count := self.machine.players):
            in_order = values[np.arange(len(values)), (starters + seat) % count]
            for asked, column in ((name, values[:, seat]), (f"{name} in order", in_order)):
                found[asked, seat] = self._mean(column[self._end_of], played_for)
        return found

    def answers(self) -> dict[Question, Answer]:
        """As `Solver.answers` and `Solver.scores` have them."""
        machine, ends, counts = self.machine, self._ends, self.tree.leaves.counts
        of_ends: dict[Question, Numbers] = {
            ("shared", ""): self._wins[:, sides(machine)].sum(axis=1) > 1,
            ("drawn", ""): np.array([not (end.winners or end.losers) for end in ends]),
        }
        for name in endings(machine):
            of_ends["ending", name] = np.array([end.ending == name for end in ends])
        found = {asked: self._mean(values[self._end_of]) for asked, values in of_ends.items()}
        found |= {("ends", ""): Answer(1.0, 0), ("length", ""): self._mean(counts[:, 0])}
        found |= {("tiebreak", c): self._mean(counts[:, 1 + c]) for c in machine.tiebreaks}
        found |= {("measure", name): self._mean(self._measure(name)) for name in machine.measures}
        if self._scores.size:
            found |= self._by_seat("score", self._scores, self.goal.for_score)
        return found | self._by_seat("win", self._wins, not self.goal.for_score)

    def _measure(self, name: str) -> Numbers:
        """For each leaf. One final position may be reached with different counters."""
        terms, term = self.program.terms, self.machine.measures[name].term
        counters, which = counters_in(term), self._end_of
        counts = self.tree.leaves.counts[:, 1:]
        for counter in counters:
            joined = which * (counts[:, counter].max() + 1) + counts[:, counter]
            which = np.unique(joined, return_inverse=True)[1]
        values = []
        for leaf in np.unique(which, return_index=True)[1].tolist():
            game = self._games[self._end_of[leaf]]
            game.state[terms.counters : terms.work + 1] = [*counts[leaf].tolist(), 0]
            with game.placing_errors():
                values.append(int(terms.reader(term)(game.state)))
        return np.array(values, np.int64)[which]

    def spread(self, measure: str | None) -> dict[int, float]:
        """Of a measure, or else of the length."""
        each = self.tree.leaves.counts[:, 0] if measure is None else self._measure(measure)
        values, which = np.unique(each, return_inverse=True)
        return dict(zip(values.tolist(), np.bincount(which, self._chances).tolist(), strict=True))
