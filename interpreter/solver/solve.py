"""From a machine and its bots to exact figures: explore, settle best play, solve, read off."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from interpreter.analysis.sides import sides
from interpreter.machine import nodes as n
from interpreter.solver import iteration
from interpreter.solver.answers import Answer, Question
from interpreter.solver.best_play import BestPlay
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.distribution import Level, spread
from interpreter.solver.equations import Equations
from interpreter.solver.explorer import Explorer
from interpreter.solver.graph import Components
from interpreter.solver.limits import TooLarge
from interpreter.solver.measures import counters_in, factors
from interpreter.solver.model import Model
from interpreter.solver.policy_lookup import PolicyLookup

Settle = Callable[[Equations, Numbers, Numbers, Budget], None]


class Solver:
    def __init__(self, model: Model, budget: Budget) -> None:
        self.model, self.machine, self.budget = model, model.machine, budget
        self.explorer = Explorer(model, budget)
        self.state_reader = self.explorer.state_reader
        self.graph = graph = self.explorer.explore()
        self.ends = np.flatnonzero(np.diff(graph.first) == 0)
        self.winners = self.state_reader.winners(self.ends)
        results = self._final_scores() if model.for_score else self.winners
        self.best = model.goal and BestPlay(graph, model.goal, self.ends, results, budget)

    def _final_scores(self) -> Numbers:
        """Only where best play is for the score do final states hold it."""
        return self.explorer.states.tails(self.ends, self.machine.players)

    def policy_lookup(self) -> PolicyLookup:
        assert self.best
        return PolicyLookup(self.explorer, self.best.worth)

    @cached_property
    def equations(self) -> Equations:
        graph = self.best.played() if self.best else self.graph
        parts, ones = Components(graph, self.budget), np.ones(len(graph))
        return Equations(graph, parts, self.machine.players, graph.labels.turn, ones, ones)

    def _questions(self) -> dict[Question, tuple[Any, Any]]:
        """For each, its worth in the final states and its gain on each label."""
        counts, at = self.equations.graph.labels.counts, self.graph.nodes[self.ends]
        found: dict[Question, tuple[Any, Any]] = {
            ("ends", ""): (1, 0),
            ("shared", ""): (self.winners[:, sides(self.machine)].sum(axis=1) > 1, 0),
            ("drawn", ""): (0, 0),
            ("length", ""): (0, counts[:, 0]),
        }
        for node, end in self.state_reader.ends.items():
            for question in [("ending", end.ending)] + [("drawn", "")] * (end.outcome == "draw"):
                found[question] = (found.get(question, (0,))[0] + (at == node), 0)
        found |= {("tiebreak", c): (0, counts[:, 1 + c]) for c in self.machine.tiebreaks}
        for name in self.machine.measures:
            if (gains := self._gains(name)) is not None:
                found["measure", name] = (self._base(name, self.ends), gains)
        return found

    def _gains(self, measure: str) -> Numbers | None:
        counts, added = (
            self.equations.graph.labels.counts,
            factors(self.machine.measures[measure].term),
        )
        if added is None:
            return None
        gains: Numbers = counts[:, 1:] @ np.array(
            [added[c] for c in range(counts.shape[1] - 1)], np.int64
        )
        return gains

    def _base(self, measure: str, ends: Numbers) -> Numbers:
        return self.state_reader.measure(measure, ends, [0] * len(self.machine.counters))

    def answers(self, exact: bool) -> dict[Question, Answer]:
        """Also `("win", seat)` and `("win in order", place)`. Some measures need `spread`."""
        seats, labels = self.machine.players, len(self.equations.turn)
        columns: dict[Hashable, int] = {}
        column_of, finals, gains = {}, [*self.winners.T], [np.zeros(labels, np.int64)] * seats
        for question, (final, gain) in self._questions().items():
            final, gain = np.zeros(len(self.ends), np.int64) + final, gains[0] + gain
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
        todo = np.flatnonzero(equations.components.has_exit)
        settle(equations, worth, todo, self.budget)
        if endless := len(todo) + len(self.ends) < equations.components.count:
            # Gains count only in games that end, and the chance of that is known only now.
            errors += 0 if exact else _errors(worth, worth[:, -1].max())
            equations = replace(equations, ending=worth[:, column_of["ends", ""]].copy())
            settle(equations, worth, todo, self.budget)
        self.can_end = equations.ending != 0
        errors += 0 if exact else _errors(worth, worth[0, -1])
        self.rounding = 1e-12 if exact else float(errors[0])  # Of a chance, along a whole game.
        errors[:seats] += 0 if self.model.for_score else self._regret(worth, exact)
        column_of |= {("win", seat): seat for seat in range(seats)}
        found = {asked: _answer(worth[0, at], errors[at]) for asked, at in column_of.items()}
        if not endless:
            found["ends", ""] = _answer(Fraction(1) if exact else 1.0, 0)
        self._count_from_starter(equations, worth, settle)
        return found | {("win in order", k): _answer(worth[0, k], errors[k]) for k in range(seats)}

    def scores(self, exact: bool) -> dict[Question, Answer]:
        """`("score", seat)` and `("score in order", place)`. They are solved apart from the rest,
        whose figures and limits are thus the same with them as without."""
        seats, gains = self.machine.players, self.equations.graph.labels.scores
        worth = self.budget.zeros((len(self.graph), seats + 1), object if exact else np.float64)
        ending = np.ones(len(worth), worth.dtype)  # All gains lead straight to an end.
        equations = replace(self.equations, gains=np.pad(gains, ((0, 0), (0, 1))), ending=ending)
        settle = _method(exact)
        settle(equations, worth, np.flatnonzero(equations.components.has_exit), self.budget)
        largest = int(np.abs(gains).max(initial=0))
        error = 0 if exact else 1.01 * iteration.TOLERANCE * float(worth[0, -1]) * largest
        if self.model.for_score:
            worth[self.ends, :seats] = self._final_scores().astype(worth.dtype)
            error += self._regret(worth, exact)
            worth[self.ends] = 0
        found: dict[Question, Answer] = {
            ("score", seat): _answer(worth[0, seat], error) for seat in range(seats)
        }
        self._count_from_starter(equations, worth, settle)
        return found | {("score in order", k): _answer(worth[0, k], error) for k in range(seats)}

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
        gains = graph.labels.counts[:, 0] if measure is None else self._gains(measure)
        adds_up = gains is not None and gains.min(initial=0) >= 0
        read = [] if measure is None else counters_in(self.machine.measures[measure].term)

        def worth(level: Level, ends: Numbers) -> Numbers:
            if measure is None or adds_up:
                base = np.zeros_like(ends) if measure is None else self._base(measure, ends)
                return base + level[0]
            for counter, count in zip(read, level, strict=True):
                counters[counter] = count
            return self.state_reader.measure(measure, ends, counters)

        rises = (
            gains[:, None] if adds_up and gains is not None else graph.labels.counts[:, 1:][:, read]
        )
        return spread(graph, self.equations.components, self.can_end, rises, worth, self.budget)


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
