"""Games played and added up by native code.

One function plays a range of games, and adds each to an array of 64-bit columns and a histogram of
lengths. Python sees only those, once for each range, and makes `Totals` of them. A measure whose
spread is asked for can have any value, so each game's is written down, and counted afterwards.
"""

import ctypes
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, Protocol, cast

from dsl.limits import MAX_MOVES
from interpreter.analysis.sides import sides
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.native import jit
from interpreter.native.body import for_native_code
from interpreter.native.jit import Library
from interpreter.native.seeded_body import Policy
from interpreter.native.values import Array, Number, Value
from interpreter.native.writer import Function, Module
from interpreter.play.bots import Bot
from interpreter.play.halting import Halted
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.histogram import Histogram
from interpreter.simulation.lanes import Counting, Lanes, in_lockstep
from interpreter.simulation.totals import (
    EXACT_BITS,
    Column,
    Extreme,
    Totals,
    numeric_measures,
    score_names,
)

_POLL = 1024  # Phases between two looks at whether to halt.
_HALTED = -1
_PHASES_BEFORE_LANES = 15_000_000  # They take about as long as compiling the lanes does.
_NOTED = 2**16  # Games whose measures are written down before they are counted.
_BINS_PER_DOUBLING = 1 << EXACT_BITS - 1
_SQUARE_PARTS = {"squares": 0, "squares high": 32, "squares higher": 64}  # So no sum overflows.
_SMALL = 2**19  # The squares of the largest chunk of such numbers fit into one column.
_BOUNDS = ("least", "most", "least small", "span of small")


class PolicyLookup(Protocol):
    """The `optimal` bot's side of a native game."""

    def ask(self, code: Function, decision: n.Choosing, flat: Array, found: Array) -> Value:
        """Lists in `found` the best of the legal moves, by their indexes. Gives how many."""


class Compiled(Engine):
    def __init__(
        self,
        machine: Machine,
        bots: Sequence[Bot],
        max_steps: int,
        spread: Sequence[str] = (),
        policy: Policy | None = None,
    ) -> None:
        super().__init__(spread)
        self.bots, self.policy = bots, policy  # The code has the addresses of their tables.
        self.machine, self.max_steps = for_native_code(machine, [b.spec for b in bots]), max_steps
        self.bins = _bin(max_steps) + 1
        self.threads, self._one_at_a_time = threading.local(), threading.Lock()
        self._phases_before_lanes = _PHASES_BEFORE_LANES
        self._compile(Module(), None)

    def _compile(self, module: Module, phases: Function | None) -> None:
        games = _Games(module.function("play", arrays=4, numbers=3), self, phases)
        self.columns, self.numeric = games.columns, games.numeric
        self.library = Library(module)

    def use_lanes(self) -> bool:
        """Compiles the game again to play in lanes, if it suits them."""
        module, specs = Module(), [bot.spec for bot in self.bots]
        phases = None if self.policy else in_lockstep(module, self.machine, specs)
        if phases:
            self._compile(module, phases)
        return phases is not None

    def _has_played(self, phases: int) -> None:
        """A short run does not wait for the lanes to be compiled."""
        with self._one_at_a_time:
            due = 0 < self._phases_before_lanes <= phases
            self._phases_before_lanes -= phases
        if due and jit.has_wide_vectors():
            self.use_lanes()

    def play(self, seed: int, games: range) -> Totals:
        if not self.spread:
            return self._play(seed, games, (ctypes.c_int64 * 1)())
        import numpy as np

        totals, rows = Totals(), np.empty((min(len(games), _NOTED), len(self.spread)), np.int64)
        for first in range(0, len(games), _NOTED):
            some = self._play(seed, games[first : first + _NOTED], rows)
            for name, column in zip(self.spread, rows[: some.finished].T, strict=True):
                values, counts = (found.tolist() for found in np.unique(column, return_counts=True))
                some.histograms[name] = Histogram(Counter(dict(zip(values, counts, strict=True))))
            totals.add(some)
        return totals

    def _play(self, seed: int, games: range, noted: Any) -> Totals:
        if getattr(self.threads, "library", None) is not (library := self.library):
            self.threads.library, self.threads.play = library, library.function("play")
        sums, bins = (ctypes.c_int64 * len(self.columns))(), (ctypes.c_int64 * self.bins)()
        for name in self.numeric:
            sums[self.columns["least", name]], sums[self.columns["most", name]] = 2**62, -(2**62)
        given = (sums, bins, self.halted, noted, seed, games.start, games.stop)
        if failed := self.threads.play(*given):
            raise Halted if failed == _HALTED else GameFailed(failed)
        found, totals = dict(zip(self.columns, sums, strict=True)), Totals(len(games))
        totals.checksum = found.pop(("checksum", "")) % 2**64
        shortest, longest = (
            Extreme(found.pop((which, "length")), found.pop((which, "game")))
            for which in ("shortest", "longest")
        )
        bounds = {name: [found.pop((what, name)) for what in _BOUNDS] for name in self.numeric}
        for (what, which), count in found.items():
            shift = _SQUARE_PARTS.get(what, 0)
            totals.sums["squares" if shift else what, which] += count << shift
        if shortest.game:
            totals.shortest, totals.longest = shortest, longest
            totals.bounds = {name: (least, most) for name, (least, most, *_) in bounds.items()}
            used = range(_bin(shortest.length), _bin(longest.length) + 1)
            totals.lengths = Counter({_length(index): bins[index] for index in used if bins[index]})
        self._has_played(totals.sums["sum", ""])
        return totals


def _bin(length: int) -> int:
    dropped = max(length.bit_length() - EXACT_BITS, 0)
    return dropped * _BINS_PER_DOUBLING + (length >> dropped)


def _length(index: int) -> int:
    dropped = max(index // _BINS_PER_DOUBLING - 1, 0)
    return index - dropped * _BINS_PER_DOUBLING << dropped


def _carry_square(column: Callable[[str], Array], value: Value) -> None:
    """Moves the upper bits of the square just counted to their own columns."""
    size = value.max(value * -1)
    column("squares")[0] -= size * size >> 32 << 32
    column("squares high")[0] += size * size >> 32
    column("squares higher")[0] += size.high_product(size)


class _Games(Counting):
    """Gives 0, or the number of the first game that fails."""

    def __init__(self, code: Function, engine: Compiled, phases: Function | None) -> None:
        machine, bots = engine.machine, engine.bots
        super().__init__(code, machine, [bot.spec for bot in bots], engine.policy)
        self.policy_lookup = cast(
            PolicyLookup, next((bot.prefer for bot in bots if bot.prefer), None)
        )
        self.max_steps, self.numeric = engine.max_steps, numeric_measures(machine)
        self.scores = score_names(machine)
        listed: list[Column] = [
            *product(("shortest", "longest"), ("length", "game")),
            *product(("win", "lose", "win in order", "lose in order"), range(machine.players)),
            *product(("sum", *_SQUARE_PARTS, *_BOUNDS), self.scores),
        ]
        self.columns = {column: index for index, column in enumerate(listed)}
        self.sums, self.bins, self.halted, self.noted = code.arrays
        self.spread, self.notes = engine.spread, code.slot()
        self.game, self.starter, self.game_over = code.slot(), code.slot(), code.label()
        self._column("longest", "length")[0] = -1
        self._column("shortest", "length")[0] = 2**63 - 1
        self.lanes = phases and Lanes(self, phases, self.game, self.starter)
        self._play(*code.numbers)

    def _play(self, seed: Value, first: Value, stop: Value) -> None:
        """After a failure the earlier games are played out, since one of them may fail too."""
        code = self.code
        following, failed, new_game = code.slot(first), code.slot(stop), code.label()
        with code.block() as done:
            if self.lanes:
                self.lanes.take_next(done)
            code.mark(new_game)
            with code.when(following >= failed, rarely=True):
                self.lanes.close() if self.lanes else code.jump(done)
            self.game.set(following)
            following.add(1)
            self.stream.start(seed, self.game)
            self.state.clear()
            self.terms.counters.clear(len(self.machine.counters))
            self.steps.set(0)
            self.next_look.set(min(_POLL, self.max_steps))
            self.terms.work.set(0)
            self._halt_if_asked()
            self.write()
            code.mark(self.terms.failed)
            failed.set(failed.min(self.game))
            code.mark(self.game_over)
            self._count("checksum", "", self.stream.position)
            code.jump(new_game)
        code.give((failed < stop).pick(failed, 0))

    def _halt_if_asked(self) -> None:
        with self.code.when(self.halted.polled(), rarely=True):
            self.code.give(_HALTED)

    def best(self, player: Value, moves: Value) -> Value:
        code, decision = self.code, self.machine.nodes[self.at]
        assert isinstance(decision, n.Decision)
        flat, found = code.array(self.machine.size), code.array(MAX_MOVES * len(decision.offers))
        self.state.write_flat(flat)
        return found[self.below(self.policy_lookup.ask(code, decision, flat, found))]

    def special(self, node: n.Node) -> None:
        match node:
            case n.Enter():
                self._enter()
            case n.Begin():
                self.starter.set(self.you)
            case n.Shuffle():
                self.stream.shuffle(self.terms.stack(node.place))
            case _:
                assert isinstance(node, n.End)
                self._end(node)

    def _enter(self) -> None:
        code, steps = self.code, self.steps
        if self.lanes:
            self.lanes.put_back(self.at)
        with code.when(steps >= self.next_look, rarely=True):
            code.jump_if(steps >= self.max_steps, self.game_over)
            self._halt_if_asked()
            self.next_look.set((steps + _POLL).min(self.max_steps))
        steps.add(1)
        self.terms.work.set(0)

    def _column(self, what: str, which: int | str) -> Array:
        return self.sums.at(self.columns.setdefault((what, which), len(self.columns)))

    def _count(self, what: str, which: int | str, amount: Number) -> None:
        self._column(what, which)[0] += amount

    def _end(self, node: n.End) -> None:
        code, seats = self.code, self.machine.players
        measures = {name: self.terms.value(m.term) for name, m in self.machine.measures.items()}
        for name, value in [*measures.items(), ("", self.steps.now)]:
            self._count_value(name, value)
        for name in self.spread:
            self.noted[self.notes.now] = measures[name]
            self.notes.add(1)
        if node.scoring:
            self._count_scores(node.scoring)
        self._count("ending", node.ending, 1)
        self._count("drawn", "", node.outcome == "draw")
        for counter in self.machine.tiebreaks:
            self._count("tiebreak", counter, self.terms.counters[counter])
        winners, firsts = code.slot(), sides(self.machine)
        is_first = [seat in firsts for seat in range(seats)]
        for seat in code.range(0, seats if node.outcome != "draw" else 0):
            wins = self.state.words[node.named][seat].equals(node.outcome != "loser")
            place = self._place(seat)
            winners.add(wins if all(is_first) else wins & code.entry(is_first, seat))
            for what, counted in (("win", wins), ("lose", wins ^ 1)):
                self._column(what, 0)[seat] += counted
                self._column(f"{what} in order", 0)[place] += counted
        self._count("shared", "", winners > 1)
        self._note_length()
        code.jump(self.game_over)

    def _place(self, seat: Value) -> Value:
        """In the turn order."""
        return (seat < self.starter).pick(seat + self.machine.players, seat) - self.starter

    def _count_scores(self, scoring: n.Scoring) -> None:
        seats = self.machine.players
        for seat in self.code.range(0, seats):
            self.terms.locals[scoring.seat] = seat
            score = self.terms.value(scoring.value)
            for further in (seat, self._place(seat) + seats):
                self._count_value(self.scores[0], score, further)

    def _count_value(self, name: str, value: Value, further: Number = 0) -> None:
        """Of a measure or one so many `further` on, or without a name of the length.

        Nearly every value is small and within the bounds so far, and one test shows both.
        """

        def column(what: str) -> Array:
            return self._column(what, name).at(further)

        column("sum")[0] += value
        if name and name not in self.numeric:  # A truth, whose count says all.
            return
        column("squares")[0] += value * value
        if name:
            least, most, usual, span = map(column, _BOUNDS)
            with self.code.when((value - usual[0]).within(span[0]).equals(0), rarely=True):
                least[0], most[0] = value.min(least[0]), value.max(most[0])
                usual[0] = least[0].max(-_SMALL)
                span[0] = (most[0].min(_SMALL) - usual[0] + 1).max(0)
                _carry_square(column, value)
        elif self.max_steps > _SMALL:
            _carry_square(column, value)

    def _note_length(self) -> None:
        code, steps = self.code, self.steps.now
        dropped = (code.number(64 - EXACT_BITS) - (steps | 1).zeros("leading")).max(0)
        self.bins[dropped * _BINS_PER_DOUBLING + (steps >> dropped)] += 1
        for which, beats in (("shortest", Value.__lt__), ("longest", Value.__gt__)):
            length, game = self._column(which, "length"), self._column(which, "game")
            is_earlier = steps.equals(length[0]) & (self.game < game[0])  # Lanes end in any order.
            with code.when(beats(steps, length[0]) | is_earlier, rarely=True):
                length[0], game[0] = steps, self.game
