"""The one writer of LLVM's text. It invents every identifier, so no rule text gets into it.

Python runs the body of a `with code.when(...)` or a `for ... in code.range(...)` once, to write it.
Variables are slots on the stack, which LLVM turns into registers. Arrays that are too large for the
stack go in the "room": scratch memory that the caller passes as each function's first argument.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

from interpreter.native.sections import Declared, in_sections
from interpreter.native.values import (
    BYTES,
    INTEGER,
    TRUTH,
    Array,
    Number,
    Slot,
    Value,
    kind_of,
    spelled,
)

_MOST_STACK = 32 * 1024  # Bytes in a function's frame. Some systems give threads little.
_MOST_WHOLE = 20_000  # Lines. A longer function is cut into sections.
_RARE = '!0 = !{!"branch_weights", i32 1, i32 100000}'


def narrowest(*numbers: int) -> str:
    """The smallest type of element that holds these."""
    bits = max((~n if n < 0 else n for n in numbers), default=0).bit_length()
    return next(kind for kind, size in BYTES.items() if bits < 8 * size)


def _in_words(length: int, kind: str) -> int:
    """The bytes of an array, rounded up."""
    return -(-length * BYTES[kind] // 8) * 8


class Module:
    """Functions and constant tables. `room` is the scratch memory that a call needs, in bytes."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.declarations: dict[str, None] = {}
        self.tables: dict[tuple[int, ...], tuple[str, str]] = {}
        self.room = 8

    def function(self, name: str, arrays: int = 0, numbers: int = 0) -> "Function":
        self.functions.append(Function(self, name, arrays, numbers))
        return self.functions[-1]

    def text(self) -> str:
        tables = (
            f"{name} = private unnamed_addr constant [{len(entries)} x {kind}] "
            f"[{', '.join(f'{kind} {entry}' for entry in entries)}]"
            for entries, (name, kind) in self.tables.items()
        )
        declared = (f"declare {declaration}" for declaration in self.declarations)
        return "\n".join([*tables, *declared, *(f.text() for f in self.functions), _RARE])


class Function:
    """Takes the room, then arrays that do not overlap, then integers. Returns an integer."""

    def __init__(self, module: Module, name: str, arrays: int, numbers: int) -> None:
        self.module = module
        self.name = name
        self.is_compact = False  # Its loops are not unrolled, so that it compiles sooner.
        self.room = Array(self, "%room", "i8")
        self.arrays = [Array(self, f"%array{n}") for n in range(arrays)]
        self.numbers = [Value(self, f"%number{n}") for n in range(numbers)]
        self._names = count()
        self._frame: dict[str, Declared] = {}
        self._frame_size = 0
        self._room_used = module.room  # Above what the functions that it may call use.
        self._lines: list[str] = []
        self._cuts: list[int] = []
        self._is_borrowing = False

    def text(self) -> str:
        parameters = [f"ptr noalias {array.address}" for array in (self.room, *self.arrays)]
        parameters += [f"i64 {number.text}" for number in self.numbers]
        if len(self._lines) > _MOST_WHOLE:
            cut = in_sections(self.name, parameters, self._frame, self._lines, self._cuts)
            return "\n".join(cut)
        frame = (f"{name} = {declared.instruction}" for name, declared in self._frame.items())
        size = " optsize" * self.is_compact
        head = f"define i64 @{self.name}({', '.join(parameters)}) nounwind{size} {{"
        return "\n".join([head, *frame, *self._lines, "unreachable", "}"])

    def emit(self, instruction: str) -> None:
        self._lines.append(instruction)

    def named(self, instruction: str) -> str:
        name = f"%v{next(self._names)}"
        self._lines.append(f"{name} = {instruction}")
        return name

    def declare(self, declaration: str) -> None:
        self.module.declarations[declaration] = None

    def high_product(self, left: Value, right: Number) -> Value:
        one, other = (self.named(f"zext i64 {spelled(n)} to i128") for n in (left, right))
        upper = self.named(f"lshr i128 {self.named(f'mul i128 {one}, {other}')}, 64")
        return Value(self, self.named(f"trunc i128 {upper} to i64"))

    def written(self) -> int:
        return len(self._lines)

    def unwrite(self, written: int) -> None:
        """Takes back all that came after that point."""
        del self._lines[written:]

    # Data

    def number(self, number: Number) -> Value:
        """A constant as a value, or what a slot holds now."""
        return Value(self, spelled(number, kind_of(number)), kind_of(number))

    def slot(self, start: Number = 0) -> Slot:
        slot = Slot(self._on_stack(1, kind_of(start)))
        slot.set(start)
        return slot

    def array(self, length: int, kind: str = INTEGER, lasting: bool = False) -> Array:
        """Not cleared. Small ones go on the stack, where LLVM can tell them apart.

        A `lasting` one, which has to be small, outlives any `borrowing`.
        """
        size = _in_words(length, kind)
        if lasting or size <= 64 or self._frame_size + size <= _MOST_STACK:
            self._frame_size += size
            return self._on_stack(length, kind, lasting)
        name = f"%v{next(self._names)}"
        self._frame[name] = Declared(f"getelementptr i8, ptr %room, i64 {self._room_used}")
        self._room_used += size
        self.module.room = max(self.module.room, self._room_used)
        return Array(self, name, kind)

    def vector_rows(self, length: int) -> Array:
        """A small array that starts on a cache line, so that no vector lies across two."""
        self._frame_size += _in_words(length, INTEGER)
        return self._on_stack(length, INTEGER, align=64)

    def _on_stack(self, length: int, kind: str, lasting: bool = False, align: int = 8) -> Array:
        name = f"%v{next(self._names)}"
        length = max(length, 1)
        shared = _in_words(length, kind) if lasting or not self._is_borrowing else 0
        self._frame[name] = Declared(f"alloca [{length} x {kind}], align {align}", shared)
        return Array(self, name, kind)

    @contextmanager
    def borrowing(self) -> Iterator[None]:
        """Slots and arrays made within this hold nothing after it, and give their room back."""
        before, self._is_borrowing = (self._room_used, self._is_borrowing), True
        yield
        self._room_used, self._is_borrowing = before

    def table(self, entries: Sequence[int]) -> Array:
        signed = tuple(int(spelled(entry)) for entry in entries)
        tables = self.module.tables
        name, kind = tables.setdefault(signed, (f"@table{len(tables)}", narrowest(*signed)))
        return Array(self, name, kind)

    def entry(self, entries: Sequence[int], index: Number) -> Value:
        return self.number(entries[0]) if len(set(entries)) == 1 else self.table(entries)[index]

    # Flow

    def label(self) -> str:
        return f"at{next(self._names)}"

    def mark(self, label: str) -> None:
        """Go on writing at a label, which what was written last runs into."""
        self._lines += [f"br label %{label}", f"{label}:"]

    def may_cut(self) -> None:
        """If the function gets long, a section of it may start at the label just marked."""
        self._cuts.append(len(self._lines) - 1)

    def _leave(self, instruction: str, following: str = "") -> None:
        self._lines += [instruction, f"{following or self.label()}:"]

    def jump(self, label: str) -> None:
        self._leave(f"br label %{label}")

    def jump_if(self, test: Number, label: str) -> None:
        """LLVM is told not to split the test into several branches, each hard to guess."""
        following = self.label()
        branch = f"br i1 {spelled(test, TRUTH)}, label %{label}, label %{following}"
        self._leave(f"{branch}, !unpredictable !{{}}", following)

    def jump_unless(self, test: Number, label: str, rarely: bool = False) -> None:
        """`rarely` says that the test seldom holds."""
        following, odds = self.label(), ", !prof !0" * rarely
        branch = f"br i1 {spelled(test, TRUTH)}, label %{following}, label %{label}{odds}"
        self._leave(branch, following)

    def switch(self, key: Value, labels: Mapping[int, str]) -> None:
        """Runs on if the key has no label."""
        following = self.label()
        cases = " ".join(f"i64 {case}, label %{label}" for case, label in labels.items())
        self._leave(f"switch i64 {spelled(key)}, label %{following} [{cases}]", following)

    def give(self, result: Number = 0) -> None:
        self._leave(f"ret i64 {spelled(result)}")

    @contextmanager
    def when(self, test: Number, rarely: bool = False) -> Iterator[None]:
        after = self.label()
        self.jump_unless(test, after, rarely)
        yield
        self.mark(after)

    @contextmanager
    def block(self) -> Iterator[str]:
        """Gives the label of its own end."""
        after = self.label()
        yield after
        self.mark(after)

    @contextmanager
    def loop(self) -> Iterator[str]:
        """Goes round until a jump to the label that it gives."""
        top = self.label()
        self.mark(top)
        with self.block() as after:
            yield after
            self.jump(top)

    def range(self, start: Number, stop: Number) -> Iterator[Value]:
        index, stop = self.slot(start), self.number(stop)
        with self.loop() as done:
            self.jump_unless(index < stop, done)
            yield index.now
            index.add(1)

    def call(self, function: "Function | int", room: Array, *given: Array | Number) -> Value:
        """A function of this module, or the one at an address."""
        name = (
            f"inttoptr (i64 {function} to ptr)"
            if isinstance(function, int)
            else f"@{function.name}"
        )
        arguments = (
            f"ptr {one.address}" if isinstance(one, Array) else f"i64 {spelled(one)}"
            for one in (room, *given)
        )
        return Value(self, self.named(f"call i64 {name}({', '.join(arguments)})"))
