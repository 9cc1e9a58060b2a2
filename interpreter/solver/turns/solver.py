"""Solve the states between turns depth first, each after all that it leads to."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, NoReturn

import numpy as np

from interpreter.machine import nodes as n
from interpreter.solver import questions
from interpreter.solver.answers import Answer, Question
from interpreter.solver.best_play import payoff, sides_of
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.key_table import KeyTable
from interpreter.solver.keys import START
from interpreter.solver.limits import TooLarge
from interpreter.solver.policy_lookup import Lookup
from interpreter.solver.refusals import explained
from interpreter.solver.state_reader import StateReader
from interpreter.solver.stepper import Stepper
from interpreter.solver.survey import survey
from interpreter.solver.turns import figures
from interpreter.solver.turns.exits import Exits, Outcomes
from interpreter.solver.turns.pattern import Pattern, Patterns, Unsuitable
from interpreter.solver.turns.stretch import Stretch, stretches

_NEW, _OPEN, _SOLVED = range(3)
_MOST_TRIED = 3  # Stretches.
_LONGEST = 2_000  # Turns in a game.
_TURN_WORK = 15_000  # For what is done in Python.
_TRIAL, _LEAST_DROPPED = 100, 100  # After so many turns, they have to have so many states each.
_BEFORE_SURVEY = 10**9  # Work.
_ROUNDING = 2.0**-53


def by_turns(stepper: Stepper, budget: Budget) -> "TurnSolver | None":
    for stretch in stretches(stepper.model)[:_MOST_TRIED]:
        with suppress(Unsuitable):
            return TurnSolver(stepper, stretch, budget)
    return None


class _Turn(NamedTuple):
    pattern: Pattern
    outcomes: Outcomes


class TurnSolver:
    """Solves at once. `states` are those that it keeps, and `dropped` those within turns."""

    def __init__(self, stepper: Stepper, stretch: Stretch, budget: Budget) -> None:
        self.stepper, self.model, self.budget = stepper, stepper.model, budget
        self.patterns, self.kept = (
            Patterns(stepper, stretch, budget),
            KeyTable(budget, stepper.longest_key),
        )
        self.labels, self.reader = self.patterns.explorer.labels, StateReader(self.model, self.kept)
        self.exits = Exits(stepper, self.labels, budget)
        self._lay_out()
        self.rows = budget.zeros((1, self._width), np.float64)
        self.label_rows = budget.zeros((1, figures.GAINS + self._width), np.float64)
        self._stands, self._labels_read = budget.zeros(1, np.int8), 0
        self._marks, self.worth = budget.zeros(1), budget.zeros(1, np.float64)
        self._figures, self.largest = budget.zeros((1, self._width), np.float64), np.ones(1)
        self.states = self.dropped = self._turns = 0
        self.kept.number(np.array([START]))
        self._stops, self._is_surveyed = {START}, False
        with explained(stepper, self.kept, self._stops):
            self.worth_of([0])

    def _lay_out(self) -> None:
        """Figures in turn order are those by seat, counted afresh where play begins."""
        model, seats, none = self.model, self.model.machine.players, np.zeros(0, np.int64)
        counted = ["win", "score"][: 1 + model.scores]
        blocks = [*counted, *(f"{name} in order" for name in counted)]
        asked: list[Question] = [(name, seat) for name in blocks for seat in range(seats)]
        asked += questions.finals(self.reader, none, none.reshape(0, seats))
        self._columns = {question: column for column, question in enumerate(asked, 1)}
        self._width, self._by_seat = len(asked) + 2, seats * len(counted)
        gained = self._gains(len(self.labels))
        steady = frozenset(range(self._width)) - {self._columns[question] for question in gained}
        self._shape = figures.Shape(seats, len(counted), self._width, steady)
        nodes = model.machine.nodes
        self._begins = {at for at, node in enumerate(nodes) if isinstance(node, n.Begin)}
        self._is_end = np.array([isinstance(node, n.End) for node in nodes] + [False])

    @cached_property
    def _work_out(self) -> Callable[..., int]:
        return figures.compiled(self._shape)

    def _gains(self, start: int) -> dict[Question, Numbers]:
        self._new_labels = labels = self.labels.read(start)
        found = questions.gains(self.model, labels)
        for seat, gains in enumerate(labels.scores.T):
            found["score", seat] = found["score in order", seat] = gains
        return found

    def note_new_labels(self) -> None:
        if (start := self._labels_read) == len(self.labels):
            return
        self._labels_read = len(self.labels)
        self.budget.grow(self.label_rows, len(self.labels))
        rows = self.label_rows[start : len(self.labels)]
        for question, gains in self._gains(start).items():
            rows[:, figures.GAINS + self._columns[question]] = gains
        labels = self._new_labels
        rows[:, figures.CHANCE], rows.view(np.int64)[:, figures.TURN] = labels.chances, labels.turn
        if self.model.goal:
            sides = sides_of(self.model.goal, labels)
            rows[:, [figures.FLIP, figures.WISH, figures.GAINS]] = np.stack(sides, axis=1)

    def _note_new_states(self) -> None:
        if self.states == len(self.kept):
            return
        new, self.states = np.arange(self.states, len(self.kept)), len(self.kept)
        self.budget.count(self.states)
        for array in (self.rows, self._stands):
            self.budget.grow(array, self.states)
        if len(ends := new[self._is_end[self.kept.words(new, slice(0, 1))[:, 0]]]):
            winners, goal = self.reader.winners(ends), self.model.goal
            found = questions.finals(self.reader, ends, winners)
            for seat, wins in enumerate(winners.T):
                found["win", seat] = found["win in order", seat] = wins
            for question, worth in found.items():
                self.rows[ends, self._columns[question]] = worth
            self.rows[ends, 0] = payoff(goal, winners) if goal and not goal.for_score else 0
            self._stands[ends] = _SOLVED

    def worth_of(self, states: list[int]) -> Numbers:
        """Solves any that are new."""
        self._note_new_states()
        waiting, begun = states.copy(), dict[int, _Turn]()
        while waiting:
            if self._stands[state := waiting[-1]] == _SOLVED:
                waiting.pop()
            elif state in begun:
                self._finish(state, begun.pop(state))
            else:
                begun[state] = turn = self._begin(state)
                targets = turn.outcomes.edges[:, 0]
                if len(unsolved := targets[self._stands[targets] != _SOLVED]):
                    if self._stands[unsolved].any() or len(begun) > _LONGEST:
                        raise Unsuitable  # Play can come back to a position, or has no end.
                    waiting += set(unsolved.tolist())
        return self.rows[states, 0]

    def _begin(self, state: int) -> _Turn:
        self._stands[state], key = _OPEN, self.kept.key(state).copy()
        pattern = self.patterns.starting_at(key)
        self._stops.add(int(key[0]))
        outcomes = self.exits.follow(pattern.filled(key), self.kept)
        self._note_new_states()
        self._turns += 1
        self.dropped += len(pattern.exits) + len(pattern.first) - 2
        if self._turns >= _TRIAL and self.dropped < self._turns * _LEAST_DROPPED:
            raise Unsuitable
        self.budget.spend(_TURN_WORK + len(pattern.edges) + len(outcomes.edges))
        self.budget.progress("Solving turns", self._turns, self.states)
        if not self._is_surveyed and self.budget.work > _BEFORE_SURVEY and self._turns >= _TRIAL:
            self._look_ahead()
        return _Turn(pattern, outcomes)

    def _look_ahead(self) -> None:
        """Depth first, the number of states would show only once nearly all were solved."""
        budget, self._is_surveyed = self.budget, True
        each = budget.work // self._turns
        enough = min(budget.limits.work // each, budget.limits.states) + 1
        states = survey(self.stepper, 100 * enough, _BEFORE_SURVEY // 2, self._stops).states
        states //= 2  # Lest luck refuse a game that would just fit.
        budget.count(states)
        budget.spend(0, ahead=(states - self._turns) * each)

    def _finish(self, state: int, turn: _Turn) -> None:
        row, seats = self.rows[state], self.model.machine.players
        row[:] = self._figures[self.work_out(*turn) - 1]
        self._stands[state] = _SOLVED
        if (key := self.kept.key(state))[0] in self._begins:
            by_seat = row[1 : 1 + self._by_seat].reshape(-1, seats)
            in_order = np.roll(by_seat, -key[1], axis=1)  # A key holds `you` first.
            row[1 + self._by_seat : 1 + 2 * self._by_seat] = in_order.ravel()

    def work_out(self, pattern: Pattern, outcomes: Outcomes) -> int:
        """Leaves the `worth` of each of the pattern's states, and gives how many they are."""
        self.note_new_labels()
        size = len(pattern.exits) + len(pattern.first) - 1
        scratch = (self.worth, self._figures)
        for array in (self._marks, *scratch):
            self.budget.grow(array, size)
        graph = (*outcomes, pattern.first, pattern.edges, self._marks, self.label_rows, self.rows)
        self._work_out(*graph, *scratch, self.largest, len(pattern.exits), size)
        return size

    def answers(self, exact: bool) -> dict[Question, Answer]:
        assert not exact
        row, rows, goal = self.rows[0], self.rows[: self.states], self.model.goal
        largest = np.maximum(rows.max(axis=0), -rows.min(axis=0))
        largest += np.abs(self.label_rows[:, figures.GAINS :]).max(axis=0)
        errors = dict(enumerate((largest * self.rounding).tolist()))
        found = {asked: Answer(float(row[at]), errors[at]) for asked, at in self._columns.items()}
        if goal:  # Moves that are all but as good have been taken for equal.
            name, seats = "score" if goal.for_score else "win", range(len(goal.weights))
            played = sum(goal.weights[seat] * found[name, seat].value for seat in seats)
            regret = abs(float(row[0] - played)) + errors[0]
            for asked in (asked for asked in found if asked[0].startswith(name)):
                found[asked] = Answer(found[asked].value, found[asked].error + regret)
        return found | {("ends", ""): Answer(1.0, 0.0)}

    scores = answers

    @property
    def rounding(self) -> float:
        """Of a chance, along a whole game."""
        return 1.01 * _ROUNDING * float(self.rows[0, -1])

    def spread(self, measure: str | None) -> NoReturn:
        raise TooLarge("", "A distribution needs every state at once.")

    def policy_lookup(self) -> Lookup:
        from interpreter.solver.turns.lookup import TurnLookup

        return TurnLookup(self)
