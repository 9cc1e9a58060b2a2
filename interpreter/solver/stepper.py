"""A model's native code: it follows the outcomes of states, and numbers what they lead to."""

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function, Module
from interpreter.play.errors import GameError
from interpreter.solver import outcomes as o
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.key_table import COUNT, KeyTable, key_of, write_lookup, write_rehash
from interpreter.solver.keys import START
from interpreter.solver.model import Model

STATE, EDGES, WORK, _ONLY_WINS = range(4)  # A cursor: where a search stands between two calls.
NO_CAP = 2**63 - 1
_EDGE_WORK = 40
_BURST = 50_000_000  # Work in one call, after which Ctrl-C and the progress bar get their turn.


class Stepper:
    """`search` takes the states of a table in turn, and enters what they lead to in the same table.

    `expand` does the same for rows of keys. Both stop after so many outcomes, as the caller has to
    make room for them, and give whether a run-time error has stopped them sooner.
    """

    def __init__(self, model: Model) -> None:
        self.model, self.module = model, Module()
        self._follow = self.module.function("follow", arrays=4)
        self.outcomes = o.Outcomes(self._follow, model)
        self.longest_key = self.outcomes.longest_key
        self.report_length = self.outcomes.factors + o.FACTOR * self.outcomes.most_forks
        self.report_length += (model.machine.players + 1) * model.scores
        self.trail_length = 1 + 2 * self.outcomes.most_forks
        self.words = {stop: self.outcomes.keys.words(stop) for stop in sorted(model.stops)}
        self.lengths = {START: 1} | {stop: self.outcomes.keys.length(stop) for stop in self.words}
        self._first_caps, caps = [0] * (len(model.machine.nodes) + 1), 0
        for stop, length in self.lengths.items():
            self._first_caps[stop + 1], caps = caps, caps + length
        self._lookup = write_lookup(self.module)
        write_rehash(self.module)
        self._write_search(self.module.function("search", arrays=8, numbers=1))
        self._write_expand(self.module.function("expand", arrays=8, numbers=2))
        self.library = Library(self.module)
        self.search, self.expand, self.lookup, self.rehash, self.follow = map(
            self.library.function, ("search", "expand", "lookup", "rehash", "follow")
        )

    def no_caps(self) -> Numbers:
        """The largest size of each word of each stop's key. `search` passes over a larger one."""
        return np.full(sum(self.lengths.values()), NO_CAP)

    def caps_at(self, stop: int, caps: Numbers) -> Numbers:
        first = self._first_caps[stop + 1]
        return caps[first : first + self.lengths[stop]]

    def table(self, budget: Budget) -> KeyTable:
        return KeyTable(budget, self.longest_key, self.rehash)

    def number(self, table: KeyTable, key: Numbers) -> int:
        """The key is entered if it is new."""
        table.make_room(1)
        return self.lookup(table.header, key, len(key), True)

    def failure(self, report: Numbers) -> GameError:
        return self.outcomes.terms.failures[int(report[o.FAILURE])](int(report[o.CULPRIT]))

    def _write_search(self, code: Function) -> None:
        states, _, cursor, _, _, _, _, caps = code.arrays
        until = cursor[WORK] + _BURST
        with code.block() as pause:
            for _ in code.range(0, code.numbers[0]):
                code.jump_if(cursor[STATE].equals(states[COUNT]) | (cursor[WORK] > until), pause)
                key = key_of(states, cursor[STATE])
                with code.block() as stepped:
                    with code.when(self._is_past(code, key, caps)):
                        self._write_next_state(code)
                        code.jump(stepped)
                    self._write_step(code, key)
        code.give(False)

    def _is_past(self, code: Function, key: Array, caps: Array) -> Value:
        past, own = code.slot(False), caps.at(code.table(self._first_caps)[key[0] + 1])
        for word in code.range(0, code.arrays[3][0].pick(0, key[-1])):  # Before its first outcome.
            past.set(past | (key[word].max(key[word] * -1) > own[word]))
        return past.now

    def _write_expand(self, code: Function) -> None:
        cursor, keys, (steps, count) = code.arrays[2], code.arrays[7], code.numbers
        until = cursor[WORK] + _BURST
        with code.block() as pause:
            for _ in code.range(0, steps):
                code.jump_if(cursor[STATE].equals(count) | (cursor[WORK] > until), pause)
                self._write_step(code, keys.at(cursor[STATE] * self.longest_key))
        code.give(False)

    def _write_step(self, code: Function, key: Array) -> None:
        states, labels, cursor, trail, report, _, edges = code.arrays[:7]
        next_key = code.array(self.longest_key)
        here = (key, trail, next_key, report)
        if self.model.goal and not self.model.for_score:
            with code.when(trail[0].equals(0)):
                cursor[_ONLY_WINS] = can_win(code, self._follow, *here)
        status = code.call(self._follow, code.room, *here)
        with code.when(status.equals(o.FAILED)):
            code.give(True)
        wanted = status.equals(o.WON) | status.equals(cursor[_ONLY_WINS].pick(-1, o.ARRIVED))
        with code.when(wanted):
            found = (
                (states, next_key, report[o.KEY_LENGTH]),
                (labels, report.at(o.TURN), report[o.LABEL_LENGTH]),
            )
            for column, entry in enumerate(found):
                number = code.call(self._lookup, code.room, *entry, True)
                edges.of("i32")[cursor[EDGES] * 2 + column] = number
            cursor[EDGES] += 1
            cursor[WORK] += report[o.EFFORT] + report[o.KEY_LENGTH] * 2 + _EDGE_WORK
        with code.when(o.next_trail(code, trail).equals(0)):
            self._write_next_state(code)

    def _write_next_state(self, code: Function) -> None:
        cursor, first = code.arrays[2], code.arrays[5]
        cursor[STATE] += 1
        first[cursor[STATE]] = cursor[EDGES]


def can_win(code: Function, follow: Function | int, key: Array, trail: Array, *out: Array) -> Value:
    """Whether an `optimal` bot chooses here, and one of its moves wins at once.

    Then no other move is looked at, which is what ends a game such as "roll on for ever" too.
    """
    found = code.slot(False)
    with code.loop() as done:
        status = code.call(follow, code.room, key, trail, *out)
        found.set(status.equals(o.WON))
        code.jump_if(status.differs(o.ARRIVED) | (out[1][o.CHOOSER] < 0), done)
        code.jump_unless(o.next_trail(code, trail), done)
    trail[0] = 0
    return found.now
