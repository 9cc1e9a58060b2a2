"""From the graph of a game's states to exact figures: settle best play, solve, read off."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from interpreter.machine import nodes as n
from interpreter.solver import iteration, questions
from interpreter.solver.answers import Answer, Question
from interpreter.solver.best_play import BestPlay, payoff
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.cutoff import Cut
from interpreter.solver.distribution import Level, spread
from interpreter.solver.equations import Equations
from interpreter.solver.explorer import Explorer
from interpreter.solver.graph import Components, Graph
from interpreter.solver.limits import TooLarge
from interpreter.solver.measures import counters_in
from interpreter.solver.policy_lookup import PolicyLookup

Settle = Callable[[Equations, Numbers, Numbers, Budget], None]
_RANGE = MAX_NUMBER - MIN_NUMBER  # The most by which a game that is cut off is taken to differ.
_UNCUT = Cut(np.zeros(0, np.int64), 0.0, ())


class Solver:
    def __init__(
        self,
        explorer: Explorer,
        graph: Graph,
        budget: Budget,
        cut: Cut = _UNCUT,
        parts: Components | None = None,
    ) -> None:
        self.explorer, self.graph, self.budget, self.cut = explorer, graph, budget, cut
        self.model, self.machine = explorer.model, explorer.model.machine
        self.state_reader, self.states = explorer.state_reader, len(graph)
        self.ends = np.flatnonzero(np.isin(graph.nodes, list(self.state_reader.ends)))
        self.winners = self.state_reader.winners(self.ends)
        self.best: BestPlay | None = None
        self._ending: Numbers | None = None  # By state, the chance that the game ends.
        self._parts = None if self.model.goal else parts
        if goal := self.model.goal:
            worth = budget.zeros(len(graph), np.float64)
            worth[self.ends] = 0 if goal.for_score else payoff(goal, self.winners)
            self.best = BestPlay(graph, parts or Components(graph, budget), goal, worth, budget)

    def policy_lookup(self) -> PolicyLookup:
        assert self.best
        return PolicyLookup(self.explorer, self.best)

    @cached_property
    def equations(self) -> Equations:
        graph = self.best.played() if self.best else self.graph
        parts, ones = self._parts or Components(graph, self.budget), np.ones(len(graph))
        return Equations(graph, parts, self.machine.players, graph.labels.turn, ones, ones)

    def answers(self, exact: bool) -> dict[Question, Answer]:
        """Also `("win", seat)` and `("win in order", place)`. Some measures need `spread`."""
        seats, labels = self.machine.players, len(self.equations.turn)
        columns: dict[Hashable, int] = {}
        column_of, finals, gains = {}, [*self.winners.T], [np.zeros(labels, np.int64)] * seats
        at_ends = questions.finals(self.state_reader, self.ends, self.winners)
        on_labels = questions.gains(self.model, self.equations.graph.labels)
        for question, final in at_ends.items():
            gain = on_labels.get(question, gains[0])
            column_of[question] = columns.setdefault((final.tobytes(), gain.tobytes()), len(finals))
            if column_of[question] == len(finals):  # Many questions are the same in a given game.
                finals, gains = [*finals, final], [*gains, gain]
        worth = self.budget.zeros(
            (len(self.graph), len(finals) + 1), object if exact else np.float64
        )
        worth[self.ends, :-1] = np.stack(finals, axis=1).astype(worth.dtype)
        ending = np.ones(len(worth), worth.dtype)
        equations = replace(
            self.equations, gains=np.stack([*gains, gains[0]], axis=1), ending=ending
        )
        settle, errors = _method(exact), np.zeros(worth.shape[1])
        todo = np.flatnonzero((parts := equations.components).has_exit)
        settle(equations, worth, todo, self.budget)
        if endless := len(todo) + len(self.ends) + len(self.cut.states) < parts.count:
            # Gains count only in games that end, and the chance of that is known only now.
            errors += 0 if exact else _errors(worth, worth[:, -1].max())
            equations = replace(equations, ending=worth[:, column_of["ends", ""]].copy())
            settle(equations, worth, todo, self.budget)
        self._ending, self.can_end = equations.ending, equations.ending != 0
        errors += 0 if exact else _errors(worth, worth[0, -1])
        self.rounding = 1e-12 if exact else float(errors[0])  # Of a chance, along a whole game.
        self.rounding += self.cut.chance * _RANGE
        errors += self.cut.chance
        for question in filter(questions.is_a_mean, column_of):
            errors[column_of[question]] += self.cut.chance * _RANGE
        errors[:seats] += 0 if self.model.for_score else self._regret(worth, exact)
        column_of |= {("win", seat): seat for seat in range(seats)}
        found = {asked: _answer(worth[0, at], errors[at]) for asked, at in column_of.items()}
        if not endless:
            found["ends", ""] = _answer(Fraction(1) if exact else 1.0, self.cut.chance)
        self._count_from_starter(equations, worth, settle)
        return found | {("win in order", k): _answer(worth[0, k], errors[k]) for k in range(seats)}

    def scores(self, exact: bool) -> dict[Question, Answer]:
        """`("score", seat)` and `("score in order", place)`. They are solved apart from the rest,
        whose figures and limits are thus the same with them as without."""
        seats, gains = self.machine.players, self.equations.graph.labels.scores
        worth = self.budget.zeros((len(self.graph), seats + 1), object if exact else np.float64)
        ending = self._ending_for_points(exact)
        equations = replace(self.equations, gains=np.pad(gains, ((0, 0), (0, 1))), ending=ending)
        settle = _method(exact)
        settle(equations, worth, np.flatnonzero(equations.components.has_exit), self.budget)
        error = self._regret(worth, exact) if self.model.for_score else 0
        if not exact:
            largest = max(np.abs(gains).max(initial=0), worth[:, :-1].max(), -worth.min())
            steps = worth[0, -1] if ending.all() else worth[:, -1].max() ** 2
            error += 1.01 * iteration.TOLERANCE * steps * largest + self.cut.chance * _RANGE
        found: dict[Question, Answer] = {
            ("score", seat): _answer(worth[0, seat], error) for seat in range(seats)
        }
        self._count_from_starter(equations, worth, settle)
        return found | {("score in order", k): _answer(worth[0, k], error) for k in range(seats)}

    def _ending_for_points(self, exact: bool) -> Numbers:
        """Points count only in games that end. Any other score is gained on the way into an end."""
        if not any(any(cell.scores) for cell in self.model.points.cells):
            return np.ones(self.states, object if exact else np.float64)
        if self._ending is None:
            self.answers(exact)
        assert self._ending is not None
        return self._ending

    def _regret(self, worth: Numbers, exact: bool) -> float:
        """How far best play may be from the play that has been solved for."""
        if not self.best:
            return 0
        regret = self.best.regret(worth)
        if exact and regret:
            raise TooLarge("", "Two moves are too close to rank, so best play has no fraction.")
        return regret * float(worth[:, -1].max())

    def _count_from_starter(self, equations: Equations, worth: Numbers, settle: Settle) -> None:
        """Solves the setup again, with the seats of each start of play counted from `you`."""
        nodes, seats, parts = self.graph.nodes, self.machine.players, equations.components
        begins = [at for at, node in enumerate(self.machine.nodes) if isinstance(node, n.Begin)]
        for state in np.flatnonzero(np.isin(nodes, begins)).tolist():
            starter = self.explorer.states.key(state)[1]  # A key holds `you` first.
            worth[state, :seats] = np.roll(worth[state, :seats], -starter)
        setup = np.unique(parts.of[np.isin(nodes, list(self.model.setup)) | (nodes < 0)])
        todo = setup[parts.has_exit[setup]].astype(np.int64)
        settle(replace(equations, turn=0 * equations.turn), worth, todo, self.budget)

    def spread(self, measure: str | None) -> dict[int, float]:
        """Of a measure, or else of the length. `answers` has been called."""
        graph, counters = self.equations.graph, [0] * len(self.machine.counters)
        gains = questions.gains(self.model, graph.labels).get(
            ("length", "") if measure is None else ("measure", measure)
        )
        adds_up = gains is not None and gains.min(initial=0) >= 0
        read = [] if measure is None else counters_in(self.machine.measures[measure].term)

        def worth(level: Level, ends: Numbers) -> Numbers:
            if measure is None or adds_up:
                base = self.state_reader.measure(measure, ends, counters) if measure else 0 * ends
                return base + level[0]
            for counter, count in zip(read, level, strict=True):
                counters[counter] = count
            return self.state_reader.measure(measure, ends, counters)

        rises = (
            gains[:, None] if adds_up and gains is not None else graph.labels.counts[:, 1:][:, read]
        )
        parts = self.equations.components
        return spread(graph, parts, self.ends, self.can_end, rises, worth, self.budget)


def _method(exact: bool) -> Settle:
    if not exact:
        return iteration.settle
    from interpreter.solver.exact import settle

    return settle


def _errors(worth: Numbers, steps: float) -> Numbers:
    largest = np.maximum(worth.max(axis=0), -worth.min(axis=0))
    errors: Numbers = 1.01 * iteration.TOLERANCE * steps * np.maximum(largest, largest > 0)
    return errors


def _answer(value: Any, error: float) -> Answer:
    if isinstance(value, float):
        return Answer(float(value), float(error))
    return Answer(Fraction(int(value.numerator), int(value.denominator)), 0.0)
