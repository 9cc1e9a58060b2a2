"""Compile the experiment's code for one table, and run it from Python with arrays.

Nothing of a game is kept but its number. A job finds its moment by playing that game again.
"""

import ctypes
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dsl.model.ruleset import BotSpec
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.experiment import layout as at
from interpreter.experiment.kernel import Kernel, Setting, after_forks
from interpreter.experiment.subjects import Subjects
from interpreter.experiment.watching import Book
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.terms import Attempt
from interpreter.native.body import for_native_code
from interpreter.native.jit import Library
from interpreter.native.seeded_body import Policy
from interpreter.native.state import State
from interpreter.native.stream import Stream, mix
from interpreter.native.terms import Terms
from interpreter.native.threads import PerThread
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function, Module
from interpreter.play.halting import Halted
from interpreter.rewrites.editor import Editor
from interpreter.search.features import Features

Whole = NDArray[np.int64]

_NEVER = -1  # As the tick at which to pause, and as the node of a game that has not begun.
_LOG_ROWS = 3 * at.MOST_ROWS


class Records(NamedTuple):
    """One row for each game or job."""

    rows: Whole
    players: int

    def column(self, number: int) -> Whole:
        return self.rows[:, number]

    def where(self, chosen: NDArray[np.bool_]) -> "Records":
        return Records(self.rows[chosen], self.players)

    @property
    def ended(self) -> NDArray[np.bool_]:
        ended: NDArray[np.bool_] = self.column(at.STATUS) == at.ENDED
        return ended

    @property
    def shares(self) -> NDArray[np.float64]:
        """Of the win, of which rivals who share it or draw each have a part."""
        return self.rows.view(np.float64)[:, at.SEATS : at.SEATS + self.players]

    @property
    def winners(self) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = (self.shares > 0) & (self.column(at.DRAWN)[:, None] == 0)
        return won

    @property
    def scores(self) -> Whole:
        return self.rows[:, at.SEATS + self.players :]


class Laboratory:
    """`policy` plays for the seats that a bench gives it, and `bots` for the others."""

    def __init__(
        self, played: Machine, flow: SecretFlow, bots: Sequence[BotSpec], policy: Policy | None
    ) -> None:
        edit = Editor(for_native_code(played, bots))
        seat, other = edit.local(), edit.local()
        self.machine = machine = edit.machine()
        self.subjects = Subjects(played)
        self.layout = at.Layout(machine, len(self.subjects.all))
        features = Features(machine, flow, seat, other)
        self._setting = Setting(played, machine, bots, policy, features, self.subjects, self.layout)
        module = Module()
        self._play = module.function("play", arrays=5, numbers=3)
        self._words = Kernel(self._play, self._setting).state.size
        self._write_games(module.function("games", arrays=5, numbers=2))
        self._write_jobs(module.function("jobs", arrays=5, numbers=2))
        self.library, self._benches = Library(module), PerThread[Bench]()

    def _begin(self, code: Function, state: Array, seed: Value, game: Value) -> None:
        stream = Stream(code)
        stream.start(seed, game)
        state.clear(self._words + at.TAIL)
        state[self._words + at.AT], state[self._words + at.STREAM] = _NEVER, stream.position

    def _write_games(self, code: Function) -> None:
        """Gives how many it has played, which is fewer if the log may not hold another."""
        numbers, memory, log, records, halted = code.arrays
        (seed, count), book = code.numbers, Book(self.layout, memory)
        state = code.array(self._words + at.TAIL)
        for done in code.range(0, count):
            with code.when(book["rows"] + at.MOST_ROWS > _LOG_ROWS):
                code.give(done)
            self._begin(code, state, seed, numbers[done])
            book["game"].set(numbers[done])
            book["salt"].set(mix(mix(state[self._words + at.STREAM]) + 1))
            book["last_row"].set(book["rows"] + at.MOST_ROWS)
            arrays = (state, memory, log, records.at(done * self.layout.record), halted)
            code.call(self._play, code.room, *arrays, _NEVER, 0, at.OWN_CHOICE)
        code.give(count)

    def _write_jobs(self, code: Function) -> None:
        jobs, memory, log, records, halted = code.arrays
        (seed, count), size = code.numbers, self._words + at.TAIL
        real, copy, game = code.array(size), code.array(size), code.slot()
        terms = Terms(State(code, self.machine, real))
        for done in code.range(0, count):
            job, record = jobs.at(done * at.JOB), records.at(done * self.layout.record)
            with code.when(job[at.JOB_GAME].differs(game)):
                game.set(job[at.JOB_GAME])
                self._begin(code, real, seed, game.now)
            rest = (memory, log, record, halted)
            status = code.call(
                self._play, code.room, real, *rest, job[at.JOB_TICK], 0, at.OWN_CHOICE
            )
            with code.when(status.differs(at.PAUSED)):
                code.give(done)
            with code.when(job[at.JOB_START].equals(at.SCORES_ONLY)):
                self._write_scores(terms, record.at(at.SEATS + self.machine.players))
            with code.when(job[at.JOB_START].differs(at.SCORES_ONLY)):
                copy.copy(real, size)
                copy[self._words + at.STREAM] = mix(
                    mix(real[self._words + at.STREAM]) + job[at.JOB_LUCK]
                )
                code.call(self._play, code.room, copy, *rest, _NEVER, 1, job[at.JOB_START])
        code.give(count)
        code.mark(terms.failed)
        code.give(0)

    def _write_scores(self, terms: Terms, scores: Array) -> None:
        ends = (node for node in self.machine.nodes if isinstance(node, n.End))
        if scoring := next((node.scoring for node in ends), None):
            for seat in terms.code.range(0, self.machine.players):
                terms.locals[scoring.seat] = seat
                terms.work.set(0)
                scores[seat] = terms.value(Attempt(scoring.value, 0))

    @property
    def bench(self) -> "Bench":
        return self._benches.get(lambda: Bench(self))

    def reached(self, marked: set[int]) -> list[n.Node]:
        """All the nodes that play has passed, given those that it marked."""
        nodes, forks, found = self.machine.nodes, after_forks(self.machine), set(marked)
        for number in marked:
            while len(nodes[number].exits) == 1 and (number := nodes[number].exits[0]) not in found:
                if number in forks:
                    break
                found.add(number)
        return [nodes[number] for number in sorted(found)]


class Bench:
    """For one thread. `fields` are those of its book, which the caller sets and reads."""

    def __init__(self, laboratory: Laboratory) -> None:
        layout, library = laboratory.layout, laboratory.library
        self._record, self._players = layout.record, laboratory.machine.players
        self._games, self._jobs = library.function("games"), library.function("jobs")
        self._book, self._log = (
            np.zeros(layout.size, np.int64),
            np.zeros((_LOG_ROWS, at.ROW), np.int64),
        )
        self.fields = {
            name: self._book[start : start + layout.lengths[name]]
            for name, start in layout.starts.items()
        }

    def games(
        self, seed: int, numbers: Whole, halted: ctypes.c_int64, watching: bool = True
    ) -> tuple[Records, Whole]:
        """With the log. There may be fewer records than numbers, but there is one."""
        for name in ("rows", "offered", "taken", "made", "reached"):
            self.fields[name][:] = 0
        self.fields["watching"][0] = watching
        rows, numbers = np.zeros((len(numbers), self._record), np.int64), numbers.copy()
        done = self._games(numbers, self._book, self._log, rows, halted, seed, len(numbers))
        if halted.value:
            raise Halted
        return Records(rows[:done], self._players), self._log[: self.fields["rows"][0]].copy()

    def jobs(self, seed: int, jobs: Whole, halted: ctypes.c_int64) -> Records:
        """They stand in the order of their games and ticks, and each game reaches its tick."""
        self.fields["watching"][0] = False
        rows, jobs = np.zeros((len(jobs), self._record), np.int64), np.ascontiguousarray(jobs)
        done = self._jobs(jobs, self._book, self._log, rows, halted, seed, len(jobs))
        if halted.value:
            raise Halted
        assert done == len(jobs), "A game went another way the second time."
        return Records(rows, self._players)
