"""Work out the figures of one turn, back from the kept states that it leads to.

A row of figures has the worth for best play, then blocks with a column for each seat, which turn
with the table, then columns that do not, and last the number of roundings on the way to an end.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import REAL, Array, Number, Value
from interpreter.native.writer import Function, Module
from interpreter.solver.best_play import TIE
from interpreter.solver.iteration import ratio

CHANCE, FLIP, WISH, TURN, GAINS = range(5)  # A label's row. Its gains are a row of figures.


class Shape(NamedTuple):
    seats: int
    blocks: int
    columns: int
    steady: frozenset[int]  # The columns in which nothing is gained on the way.


def compiled(shape: Shape) -> Callable[..., int]:
    module = Module()
    _Writer(module.function("work_out", arrays=10, numbers=2), shape).write()
    return Library(module).function("work_out")


class _Part(NamedTuple):
    """The exits, whose edges lead to kept states, or else the other states of the pattern."""

    first: Array
    edges: Array
    start: Number
    stop: Value
    worth: Callable[[Value], Value]
    figures: Array
    turns: bool


class _Writer:
    """Finds each state's worth, then marks where best play can go, and gives only those figures."""

    def __init__(self, code: Function, shape: Shape) -> None:
        self.code, self.shape, (exits, size) = code, shape, code.numbers
        exit_first, exit_edges, first, edges, self.marks = code.arrays[:5]
        reals = (array.of(REAL) for array in code.arrays[5:])
        self.labels, kept, self.worth, self.figures, self.largest = reals
        self.exits = _Part(
            exit_first,
            exit_edges.of("i32"),
            0,
            exits,
            lambda to: kept[to * shape.columns],
            kept,
            True,
        )
        self.inner = _Part(
            first, edges.of("i32"), exits, size, self.worth.__getitem__, self.figures, False
        )

    def write(self) -> None:
        code, size = self.code, self.inner.stop
        for part in (self.exits, self.inner):
            for state in code.range(part.start, part.stop):
                self._weigh(part, state)
        self.largest[0] = self.largest[0].max(self.worth[size - 1].abs())
        self.marks.clear(size)
        self.marks[size - 1] = True
        for done in code.range(0, size - self.inner.start):
            with code.when(self.marks[state := size - 1 - done]):
                for target, _ in self._played(self.inner, state):
                    self.marks[target] = True
        for part in (self.exits, self.inner):
            for state in code.range(part.start, part.stop):
                with code.when(self.marks[state]):
                    self._add_up(part, state)
        code.give()

    def _edges(self, part: _Part, state: Value) -> Iterator[tuple[Value, Array]]:
        """The target of each, and its label's row."""
        first = part.first.at(state - part.start)
        for edge in self.code.range(first[0], first[1]):
            yield part.edges[edge * 2], self._label(part, edge)

    def _label(self, part: _Part, edge: Value) -> Array:
        return self.labels.at(part.edges[edge * 2 + 1] * (GAINS + self.shape.columns))

    def _wish(self, part: _Part, state: Value) -> Value:
        return self._label(part, part.first[state - part.start])[WISH]

    def _worth(self, part: _Part, target: Value, label: Array) -> Value:
        worth = part.worth(target)
        return (worth * label[FLIP] if part.turns else worth) + label[GAINS]

    def _weigh(self, part: _Part, state: Value) -> None:
        code, wish = self.code, self._wish(part, state)
        with code.block() as weighed:
            with code.when(wish.equals(0.0)):
                mean = code.slot(0.0)
                for target, label in self._edges(part, state):
                    mean.add(self._worth(part, target, label) * label[CHANCE])
                self.worth[state] = mean
                code.jump(weighed)
            best = code.slot(-np.inf)
            for target, label in self._edges(part, state):
                best.set(best.max(self._worth(part, target, label) * wish))
            self.worth[state] = best * wish

    def _played(self, part: _Part, state: Value) -> Iterator[tuple[Value, Array]]:
        """Any outcome of luck, and the best moves."""
        wish, worth = self._wish(part, state), self.worth[state]
        tie = self.largest[0].max(worth.abs()) * TIE
        for target, label in self._edges(part, state):
            with self.code.when((worth - self._worth(part, target, label)) * wish <= tie):
                yield target, label

    def _add_up(self, part: _Part, state: Value) -> None:
        code, (seats, blocks, columns, steady) = self.code, self.shape
        totals, count = [code.slot(0.0) for _ in range(1, columns)], code.slot()
        for target, label in self._played(part, state):
            there, chance = part.figures.at(target * columns), label[CHANCE]
            back = label.of("i64")[TURN] * -1 if part.turns else code.number(0)
            count.add(1)
            for column, total in enumerate(totals, 1):
                block, seat = divmod(column - 1, seats)
                at = (back + seat < 0).pick(seats, 0) + back + column if block < blocks else column
                found = there[at] if column in steady else there[at] + label[GAINS + column]
                total.add(chance * found)
        among = self._wish(part, state).equals(0.0).pick(1, count) * 1.0
        row = self.figures.at(state * columns)
        row[0] = self.worth[state]
        for column, total in enumerate(totals, 1):
            row[column] = ratio(total, among)
        row[columns - 1] += count + 4.0
