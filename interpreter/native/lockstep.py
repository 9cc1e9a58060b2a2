"""A function whose every number is a vector, with a lane for each of several games.

The same Python that writes ordinary code writes this. Nothing branches: all the code runs, and a
mask says for which lanes it counts. A jump hands the mask on to its label. A variable is just the
latest vector that was stored in it, and an array is a few of those.

A lane that comes to anything rare, such as an error or an ending, is no longer `sound`. It goes on
as if nothing had happened, which keeps the masks simple, but the caller keeps that game as it was
and leaves it to ordinary code. What cannot be written in this way at all, such as a loop of unknown
length, raises `NotInLockstep`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from interpreter.native.values import INTEGER, TRUTH, Array, Number, Slot, Value, kind_of, spelled
from interpreter.native.writer import Function, Module

LANES = 16
_WIDE = {kind: f"<{LANES} x {kind}>" for kind in (INTEGER, TRUTH)}
_MOST_CELLS = 12  # In an array, each of which is looked at for an index that is not known.
_MOST_STEPS = 8  # Changes of value along a table. So many comparisons cost as much as a gather.
_PLAIN = re.compile(
    r"(add|sub|mul|and|or|xor|shl|lshr|icmp|select|zext|freeze) |[us](div|rem) .* [1-9]\d*$"
)
_LOW_HALF = 2**32 - 1


class NotInLockstep(Exception):
    pass


class Lockstep(Function):
    """It takes one array, with a row of `LANES` words for each word of a game."""

    def __init__(self, module: Module, name: str) -> None:
        super().__init__(module, name, arrays=1, numbers=0)
        self.sound = Value(self, "1", TRUTH)
        self.mask: Value | None = self.sound  # None where no lane can be.
        self._waiting: dict[str, Value] = {}
        self._passed: set[str] = set()

    def named(self, instruction: str) -> str:
        if self.mask is None:
            return "0"
        if not _PLAIN.match(instruction) or "double" in instruction:
            raise NotInLockstep
        words, kind = [], INTEGER
        for word in instruction.partition(", !")[0].replace(",", " ,").split():
            kind = word if word in _WIDE else kind
            words.append(_WIDE.get(word) or _operand(word, kind))
        return super().named(" ".join(words))

    def emit(self, instruction: str) -> None:
        if self.mask is not None:
            raise NotInLockstep

    def unwrite(self, written: int) -> None:
        raise NotInLockstep

    def high_product(self, left: Value, right: Number) -> Value:
        """By halves, as no processor has it for vectors."""
        other = self.number(right)
        (a, b), (c, d) = ((one >> 32, one & _LOW_HALF) for one in (left, other))
        middle = a * d + (b * d >> 32)
        return a * c + (middle >> 32) + (b * c + (middle & _LOW_HALF) >> 32)

    # Rows

    def row(self, number: int) -> Value:
        address = self._row_address(number)
        return Value(self, super().named(f"load {_WIDE[INTEGER]}, ptr {address}, align 8"))

    def set_row(self, number: int, value: Value) -> None:
        address = self._row_address(number)
        super().emit(f"store {_WIDE[INTEGER]} {_operand(value.text)}, ptr {address}, align 8")

    def _row_address(self, number: int) -> str:
        rows = self.arrays[0].address
        return super().named(f"getelementptr {_WIDE[INTEGER]}, ptr {rows}, i64 {number}")

    def give_lanes(self, mask: Value) -> None:
        """Returns a bit for each lane."""
        bits = super().named(f"bitcast {_WIDE[TRUTH]} {mask.text} to i{LANES}")
        self._leave(f"ret i64 {super().named(f'zext i{LANES} {bits} to i64')}")

    # Data

    def array(self, length: int, kind: str = INTEGER, lasting: bool = False) -> Array:
        return _Cells(self, [None] * min(length, _MOST_CELLS + 1), 0, kind)

    def slot(self, start: Number = 0) -> Slot:
        slot = Slot(self.array(1, kind_of(start)))
        slot.set(start)
        return slot

    def table(self, entries: Sequence[int]) -> Array:
        return _Table(self, entries)

    def looked_up(self, entries: Sequence[int], index: Value) -> Value:
        steps = [at for at, pair in enumerate(pairwise(entries), 1) if len(set(pair)) > 1]
        if len(steps) <= _MOST_STEPS or self.mask is None:
            found = self.number(entries[0])
            for at in steps[:_MOST_STEPS]:
                found = (index >= at).pick(entries[at], found)
            return found
        table, wide = super().table(entries), _WIDE[INTEGER]
        narrow, pointers = f"<{LANES} x {table.kind}>", f"<{LANES} x ptr>"
        name = f"@llvm.masked.gather.v{LANES}{table.kind}.v{LANES}p0"
        self.declare(f"{narrow} {name}({pointers}, i32, {_WIDE[TRUTH]}, {narrow})")
        where = super().named(
            f"getelementptr {table.kind}, ptr {table.address}, {wide} {_operand(spelled(index))}"
        )
        lanes = f"{_WIDE[TRUTH]} {(self.mask & self.sound).text}"
        text = super().named(
            f"call {narrow} {name}({pointers} {where}, i32 1, {lanes}, {narrow} zeroinitializer)"
        )
        return Value(
            self, text if narrow == wide else super().named(f"sext {narrow} {text} to {wide}")
        )

    # Flow

    def mark(self, label: str) -> None:
        self._passed.add(label)
        if (arriving := self._waiting.pop(label, None)) is not None:
            before, self.mask = self.mask, arriving
            self.mask = arriving if before is None else before | arriving

    def may_cut(self) -> None:
        pass

    def _send(self, lanes: Value, label: str) -> None:
        if label in self._passed:
            raise NotInLockstep
        self._waiting[label] = self._waiting[label] | lanes if label in self._waiting else lanes

    def _split(self, test: Number) -> tuple[Value, Value]:
        """The test is frozen, as in a lane that does not count it may have no defined value."""
        assert self.mask is not None
        holds = Value(self, self.named(f"freeze i1 {spelled(test, TRUTH)}"), TRUTH)
        return self.mask & holds, self.mask & holds.equals(0)

    def jump(self, label: str) -> None:
        if self.mask is not None:
            self._send(self.mask, label)
        self.mask = None

    def jump_if(self, test: Number, label: str) -> None:
        if self.mask is not None:
            leaving, self.mask = self._split(test)
            self._send(leaving, label)

    def jump_unless(self, test: Number, label: str, rarely: bool = False) -> None:
        if self.mask is not None:
            staying, leaving = self._split(test)
            self._send(self.mask if rarely else leaving, label)
            if rarely:
                self.sound &= staying.equals(0)
            self.mask = None if rarely else staying

    def switch(self, key: Value, labels: Mapping[int, str]) -> None:
        for case, label in labels.items():
            self.jump_if(key.equals(case), label)

    def give(self, result: Number = 0) -> None:
        if self.mask is not None:
            self.sound &= self.mask.equals(0)
        self.mask = None

    def range(self, start: Number, stop: Number) -> Iterator[Value]:
        if self.mask is None:
            yield self.number(0)
        elif isinstance(start, int) and isinstance(stop, int) and stop - start <= _MOST_CELLS:
            yield from map(self.number, range(start, stop))
        else:
            raise NotInLockstep


def _operand(word: str, kind: str = INTEGER) -> str:
    return f"splat ({kind} {word})" if word.lstrip("-").isdigit() else word


class _Cells(Array):
    """A cell is None until something is stored in it."""

    def __init__(self, code: Lockstep, cells: list[Value | None], start: Number, kind: str) -> None:
        super().__init__(code, "", kind)
        self.code, self.cells, self.start = code, cells, start

    def at(self, index: Number) -> Array:
        start = index + self.start if isinstance(index, Value) else self.start + index
        return _Cells(self.code, self.cells, start, self.kind)

    def of(self, kind: str) -> Array:
        return _Cells(self.code, self.cells, self.start, kind)

    def _reached(self, index: Number) -> Iterator[tuple[int, Value | None]]:
        """Each cell that this may be, and in which lanes it is, unless that is sure."""
        if self.code.mask is None:
            return
        if self.kind != INTEGER or len(self.cells) > _MOST_CELLS:
            raise NotInLockstep
        where = index + self.start if isinstance(index, Value) else self.start + index
        if not isinstance(where, Value) or len(self.cells) == 1:
            yield 0 if isinstance(where, Value) else int(where), None
        else:
            yield from ((at, where.equals(at)) for at in range(len(self.cells)))

    def __getitem__(self, index: Number) -> Value:
        found = None
        for at, is_it in self._reached(index):
            if (held := self.cells[at]) is not None:
                found = held if found is None or is_it is None else is_it.pick(held, found)
        return self.code.number(0) if found is None else found

    def __setitem__(self, index: Number, number: Number) -> None:
        value = self.code.number(number)
        for at, is_it in self._reached(index):
            assert self.code.mask is not None
            lanes, held = (
                self.code.mask if is_it is None else self.code.mask & is_it,
                self.cells[at],
            )
            self.cells[at] = value if held is None else lanes.pick(value, held)

    def clear(self, length: Value | int) -> None:
        for index in self.code.range(0, length):
            self[index] = 0

    def copy(self, source: Array, length: Value | int) -> None:
        for index, value in [(index, source[index]) for index in self.code.range(0, length)]:
            self[index] = value


class _Table(Array):
    def __init__(self, code: Lockstep, entries: Sequence[int]) -> None:
        super().__init__(code, "")
        self.code, self.entries = code, entries

    def __getitem__(self, index: Number) -> Value:
        return self.code.looked_up(self.entries, self.code.number(index))
