"""Best play at a real table. States within a turn were dropped, so they are worked out again."""

import ctypes
import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dsl.diagnostics import Error
from interpreter.machine import nodes as n
from interpreter.native.jit import Library
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function, Module
from interpreter.solver import outcomes as o
from interpreter.solver.best_play import TIE
from interpreter.solver.budget import Numbers
from interpreter.solver.policy_lookup import Lookup, decisions_of, write_key
from interpreter.solver.turns.figures import FLIP, GAINS, WISH
from interpreter.solver.turns.pattern import Pattern, Unsuitable
from interpreter.solver.turns.solver import TurnSolver

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 4)


class _Move(NamedTuple):
    status: int
    key: Numbers
    label: Numbers


class TurnLookup(Lookup):
    """One thread at a time uses the solver's tables. Simulated games call back into Python."""

    def __init__(self, solver: TurnSolver) -> None:
        self.solver, self.model, self.stepper = solver, solver.model, solver.stepper
        self.decisions, self._lock = decisions_of(self.model), threading.Lock()
        solver.budget.go_on_quietly()
        module = Module()
        code = module.function("keys", arrays=3, numbers=1)
        flat, plain, turned = code.arrays
        you = flat[self.model.machine.you.base]
        for key, turn in ((plain, code.number(0)), (turned, you * self.model.turns)):
            write_key(code, self.model, code.numbers[0], flat, key, turn)
        code.give()
        self._keys, self._callback = Library(module).function("keys"), _CALLBACK(self._answer)
        self._patterns: dict[tuple[int, ...], Pattern] = {}
        self._carried: object = None  # In the latest turn,
        self._worth: dict[int, float] = {}  # and the worth of its states.

    def best(self, decision: n.Choosing, flat: Numbers) -> list[int]:
        return self._best(self.decisions[decision.offers[0]], flat)

    def ask(self, code: Function, decision: n.Choosing, flat: Array, found: Array) -> Value:
        address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        return code.call(address, code.room, flat, found, self.decisions[decision.offers[0]])

    def _answer(self, room: int, flat: int, found: int, stop: int) -> int:
        best = self._best(stop, flat)
        (ctypes.c_int64 * len(best)).from_address(found)[:] = [*best]
        return len(best)

    def _best(self, stop: int, flat: Numbers | int) -> list[int]:
        solver, stepper = self.solver, self.stepper
        with self._lock:
            plain, turned = np.zeros((2, stepper.longest_key), np.int64)
            self._keys(flat, plain, turned, stop)
            moves = list(self._moves(plain))
            if wins := [index for index, move in enumerate(moves) if move.status == o.WON]:
                return wins
            try:
                if any(move.status == o.FAILED for move in moves):
                    raise Unsuitable
                keys = [move.key for move in moves]
                if stop in solver.patterns.stretch.stops:
                    worth = self._within(turned[: stepper.lengths[stop]], keys)
                else:
                    worth = solver.worth_of([solver.kept.number(key) for key in keys])
            except (Unsuitable, Error):  # Only where a person has led play off its course.
                return list(range(len(moves)))
            labels = [solver.labels.number(move.label) for move in moves]
            solver.note_new_labels()
            flip, wish, gain = solver.label_rows[labels][:, [FLIP, WISH, GAINS]].T
            worth = (worth * flip + gain) * wish
            tie = TIE * max(solver.largest[0], abs(worth.max()))
            best: list[int] = np.flatnonzero(worth >= worth.max() - tie).tolist()
            return best

    def _moves(self, key: Numbers) -> Iterator[_Move]:
        stepper, done = self.stepper, 0
        lengths = (stepper.trail_length, stepper.longest_key, stepper.report_length)
        trail, next_key, report = (np.zeros(length, np.int64) for length in lengths)
        places = [array.ctypes.data for array in (key, trail, next_key, report)]
        while not done or done < trail[2]:  # The choice is the trail's one fork.
            trail[1], done = done, done + 1
            status = stepper.follow(*places)
            label = report[o.TURN : o.TURN + report[o.LABEL_LENGTH]]
            yield _Move(status, next_key[: report[o.KEY_LENGTH]].copy(), label.copy())

    def _within(self, here: Numbers, keys: list[Numbers]) -> Numbers:
        solver, patterns = self.solver, self.solver.patterns
        states, carried = list(map(patterns.state_of, keys)), patterns.carried(here)
        if carried != self._carried or not self._worth.keys() >= set(states):
            if (name := (int(here[0]), *states)) not in self._patterns:
                self._patterns[name] = patterns.of(int(here[0]), states)
            pattern = self._patterns[name]
            outcomes = solver.exits.follow(pattern.filled(here), solver.kept)
            solver.worth_of(np.unique(outcomes.edges[:, 0]).tolist())
            size = solver.work_out(pattern, outcomes)
            self._worth = dict(zip(pattern.states, solver.worth[:size].tolist(), strict=True))
            self._carried = carried
        return np.array([self._worth[state] for state in states])
