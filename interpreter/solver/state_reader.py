"""Read the states that have been found: who has won, what a measure comes to, the whole table."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from interpreter.machine import nodes as n
from interpreter.native.jit import Library
from interpreter.native.state import State
from interpreter.native.terms import Terms
from interpreter.native.values import Array
from interpreter.native.writer import Function, Module
from interpreter.play.errors import GameError
from interpreter.play.wording import Wording
from interpreter.solver.budget import Numbers
from interpreter.solver.key_table import KeyTable, key_of
from interpreter.solver.keys import START, KeyPacker
from interpreter.solver.model import Model

_WINNERS = -1  # In place of a measure's number.


class StateReader:
    def __init__(self, model: Model, states: KeyTable) -> None:
        self.model, self.machine, self.states = model, model.machine, states
        self.ends = {at: end for at, end in enumerate(self.machine.nodes) if isinstance(end, n.End)}

    def _unpack(self, state: State, key: Array, stops: Iterable[int]) -> None:
        keys = KeyPacker(state, self.model)
        for stop in stops:
            with state.code.when(key[0].equals(stop)):
                keys.unpack(stop, key)

    @cached_property
    def _judge(self) -> Callable[..., int]:
        module = Module()
        self._write_judge(module.function("judge", arrays=4, numbers=2))
        return Library(module).function("judge")

    def _write_judge(self, code: Function) -> None:
        (states, which, counters, out), (count, measure) = code.arrays, code.numbers
        terms, seats = Terms(State(code, self.machine)), self.machine.players
        self._failures, code.is_compact = terms.failures, True
        terms.counters.copy(counters, len(self.machine.counters))
        for row in code.range(0, count):
            key = key_of(states, which[row])
            self._unpack(terms.state, key, self.ends)
            terms.work.set(0)
            for number, shown in enumerate(self.machine.measures.values()):
                with code.when(measure.equals(number)):
                    out[row] = terms.value(shown.term)
            for at, end in self.ends.items():
                with code.when(measure.equals(_WINNERS) & key[0].equals(at)):
                    for seat in code.range(0, seats if end.outcome != "draw" else 0):
                        named = terms.state.words[end.named][seat]
                        out[row * seats + seat] = named.equals(end.outcome != "loser")
            with code.block() as judged:
                code.jump(judged)
                code.mark(terms.failed)
                out[0], out[1] = terms.failure, terms.culprit
                code.give(row + 1)
        code.give()

    def _ask(self, ends: Numbers, question: int, counters: Sequence[int], width: int) -> Numbers:
        out, given = self.states.budget.zeros(len(ends) * width + 2), np.array([*counters, 0])
        if failed := self._judge(self.states.header, ends, given, out, len(ends), question):
            raise self.placed(self._failures[out[0]](int(out[1])), ends[failed - 1])
        return out[:-2]

    def winners(self, ends: Numbers) -> Numbers:
        """A row of flags for each of these final states."""
        seats, counters = self.machine.players, [0] * len(self.machine.counters)
        return self._ask(ends, _WINNERS, counters, seats).reshape(-1, seats)

    def measure(self, name: str, ends: Numbers, counters: Sequence[int]) -> Numbers:
        return self._ask(ends, list(self.machine.measures).index(name), counters, 1)

    @cached_property
    def _flatten(self) -> Callable[..., int]:
        module = Module()
        code = module.function("flatten", arrays=3, numbers=1)
        state, (states, which, flat) = State(code, self.machine), code.arrays
        for row in code.range(0, code.numbers[0]):
            state.clear()
            self._unpack(state, key_of(states, which[row]), self.model.stops)
            state.write_flat(flat.at(row * self.machine.size))
        code.give()
        return Library(module).function("flatten")

    def flat(self, which: Numbers) -> Numbers:
        """A row for each state, in the machine's own layout. What is dead is 0."""
        rows = self.states.budget.zeros((len(which), self.machine.size))
        self._flatten(self.states.header, which, rows, len(which))
        return rows

    def placed(self, error: GameError, state: int) -> GameError:
        """With what is live of the state from which the failing step sets out."""
        node, wording = int(self.states.key(state)[0]), Wording(self.machine)
        if node != START:
            flat = self.flat(np.array([state]))[0].tolist()
            live = {storage for storage, _ in self.model.liveness.needs[node]}
            error.table = {
                a: held for a, held in wording.position(flat).items() if a.storage in live
            }
            error.phase = self.machine.nodes[node].origin.part
            error.turn = flat[self.machine.you.base]
        return error
