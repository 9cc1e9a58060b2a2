"""A model's native code: it follows the outcomes of states, and numbers what they lead to."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function, Module
from interpreter.play.errors import GameError
from interpreter.solver import outcomes as o
from interpreter.solver.budget import Numbers
from interpreter.solver.key_table import BATCH, COUNT, key_of, library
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
        self.tables = library()  # Its code lasts for as long as this code may call it.
        follow = self.module.function("follow", arrays=4)
        self.outcomes = o.Outcomes(follow, model)
        self.longest_key = self.outcomes.longest_key
        self.report_length = self.outcomes.factors + o.FACTOR * self.outcomes.most_forks
        self.report_length += (model.machine.players + 1) * model.scores
        self.trail_length = 1 + 2 * self.outcomes.most_forks
        self.words = {stop: self.outcomes.keys.words(stop) for stop in sorted(model.stops)}
        self.lengths = {START: 1} | {stop: self.outcomes.keys.length(stop) for stop in self.words}
        self._first_caps, caps = [0] * (len(model.machine.nodes) + 1), 0
        for stop, length in self.lengths.items():
            self._first_caps[stop + 1], caps = caps, caps + length
        self._write_search(self.module.function("search", arrays=8, numbers=1), follow)
        self.library = Library(self.module)
        self.search, self.follow = map(self.library.function, ("search", "follow"))

    def no_caps(self) -> Numbers:
        """The largest size of each word of each stop's key. `search` passes over a larger one."""
        return np.full(sum(self.lengths.values()), NO_CAP)

    def caps_at(self, stop: int, caps: Numbers) -> Numbers:
        first = self._first_caps[stop + 1]
        return caps[first : first + self.lengths[stop]]

    def failure(self, report: Numbers) -> GameError:
        return self.outcomes.terms.failures[int(report[o.FAILURE])](int(report[o.CULPRIT]))

    @cached_property
    def expand(self) -> Callable[..., int]:
        module = Module()
        module.room = self.module.room  # It lends this code the start of its own.
        code = module.function("expand", arrays=8, numbers=2)
        steps = _Steps(code, self, self.library.address("follow"))
        for state in steps.states(lambda: code.numbers[1]):
            steps.take(code.arrays[7].at(state * self.longest_key))
        return Library(module).function("expand")

    def _write_search(self, code: Function, follow: Function) -> None:
        steps, caps = _Steps(code, self, follow), code.arrays[7]
        for state in steps.states(lambda: steps.targets[COUNT]):
            key, past = key_of(steps.targets, state), code.slot(False)
            with code.when(steps.trail[0].equals(0)):
                own = caps.at(code.table(self._first_caps)[key[0] + 1])
                for word in code.range(0, key[-1]):
                    past.set(past | (key[word].max(key[word] * -1) > own[word]))
            with code.block() as stepped:
                with code.when(past):
                    steps.end_state()
                    code.jump(stepped)
                steps.take(key)


class _Steps:
    """The loop of `search` and `expand`. Keys are looked up in batches, which hides slow memory."""

    def __init__(self, code: Function, stepper: Stepper, follow: Function | int) -> None:
        code.is_compact = True
        self.code, self.model, self.longest = code, stepper.model, stepper.longest_key
        self.enter_all = stepper.tables.address("enter_all")
        self.follow, self.report_length = follow, stepper.report_length
        self.targets, self.labels, self.cursor, self.trail, self.report = code.arrays[:5]
        self.first, self.edges = code.arrays[5], code.arrays[6].of("i32")
        self.keys, self.batched = code.array(BATCH * self.longest), code.slot()
        self.reports = code.array(BATCH * self.report_length)
        self.key_lengths, self.label_lengths = code.array(BATCH), code.array(BATCH)

    def states(self, count: Callable[[], Value]) -> Iterator[Value]:
        """Once for each outcome, of as many as the function's first number allows."""
        code, cursor = self.code, self.cursor
        until, left = cursor[WORK] + _BURST, code.slot(code.numbers[0])
        with code.loop() as pause:
            code.jump_if(cursor[STATE].equals(count()) | left.equals(0), pause)
            code.jump_if(cursor[WORK] > until, pause)
            with code.block() as full:
                for _ in code.range(0, left.min(BATCH)):
                    code.jump_if(cursor[STATE].equals(count()), full)
                    left.add(-1)
                    yield cursor[STATE]
            self._look_up()
        code.give(False)

    def _look_up(self) -> None:
        code, count = self.code, self.batched.now
        edges = self.edges.at((self.cursor[EDGES] - count) * 2)
        states = (self.targets, self.keys, self.key_lengths, edges, count, self.longest)
        labels = (self.reports.at(o.TURN), self.label_lengths, edges.at(1), count)
        code.call(self.enter_all, code.room, *states)
        code.call(self.enter_all, code.room, self.labels, *labels, self.report_length)
        self.batched.set(0)

    def take(self, key: Array) -> None:
        code, cursor, batched = self.code, self.cursor, self.batched
        report = self.reports.at(batched * self.report_length)
        here = (key, self.trail, self.keys.at(batched * self.longest), report)
        if self.model.goal and not self.model.for_score:
            with code.when(self.trail[0].equals(0)):
                cursor[_ONLY_WINS] = can_win(code, self.follow, *here)
        status = code.call(self.follow, code.room, *here)
        with code.when(status.equals(o.FAILED)):
            self.report.copy(report, o.TURN)
            code.give(True)
        wanted = status.equals(o.WON) | status.equals(cursor[_ONLY_WINS].pick(-1, o.ARRIVED))
        with code.when(wanted):
            self.key_lengths[batched] = report[o.KEY_LENGTH]
            self.label_lengths[batched] = report[o.LABEL_LENGTH]
            batched.add(1)
            cursor[EDGES] += 1
            cursor[WORK] += report[o.EFFORT] + report[o.KEY_LENGTH] * 2 + _EDGE_WORK
        with code.when(o.next_trail(code, self.trail).equals(0)):
            self.end_state()

    def end_state(self) -> None:
        self.cursor[STATE] += 1
        self.first[self.cursor[STATE]] = self.cursor[EDGES]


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
