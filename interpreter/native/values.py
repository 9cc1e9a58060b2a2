"""Numbers and arrays of the code being written. Python's operators on them write instructions."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Protocol, TypeAlias

INTEGER, TRUTH, REAL = "i64", "i1", "double"
BYTES = {"i8": 1, "i16": 2, "i32": 4, INTEGER: 8, REAL: 8}


class Page(Protocol):
    """Where instructions go."""

    def emit(self, instruction: str) -> None: ...

    def named(self, instruction: str) -> str: ...

    def declare(self, declaration: str) -> None: ...

    def high_product(self, left: Value, right: Number) -> Value: ...


def spelled(number: Number, kind: str = INTEGER) -> str:
    """A number as an operand of that type."""
    if not isinstance(number, Value):
        if kind == REAL:
            return f"0x{struct.pack('>d', number).hex()}"
        return str(int(bool(number)) if kind == TRUTH else (int(number) + 2**63) % 2**64 - 2**63)
    page, text = number.page, number.text
    if number.kind == kind:
        return text
    if kind == TRUTH:
        return page.named(f"icmp ne i64 {text}, 0")
    return page.named(f"{'sitofp' if kind == REAL else 'zext'} {number.kind} {text} to {kind}")


def kind_of(*numbers: Number) -> str:
    real = any(n.kind == REAL if isinstance(n, Value) else isinstance(n, float) for n in numbers)
    return REAL if real else INTEGER


class Value:
    """A signed 64-bit integer that wraps, a truth, or a double."""

    def __init__(self, page: Page, text: str, kind: str = INTEGER) -> None:
        self.page = page
        self._text = text
        self.kind = kind

    @property
    def text(self) -> str:
        return self._text

    def __bool__(self) -> bool:
        raise TypeError("A native value is known only when the code runs.")

    def _made(self, instruction: str, kind: str = INTEGER) -> Value:
        return Value(self.page, self.page.named(instruction), kind)

    def _join(self, verb: str, other: Number, real_verb: str = "") -> Value:
        kind = kind_of(self, other)
        if verb in ("and", "or") and isinstance(other, Value) and self.kind == other.kind:
            kind = self.kind
        operands = f"{kind} {spelled(self, kind)}, {spelled(other, kind)}"
        result = TRUTH if verb.startswith("icmp") else kind
        return self._made(f"{real_verb if kind == REAL else verb} {operands}", result)

    def __add__(self, other: Number) -> Value:
        return self._join("add", other, "fadd")

    def __sub__(self, other: Number) -> Value:
        return self._join("sub", other, "fsub")

    def __mul__(self, other: Number) -> Value:
        return self._join("mul", other, "fmul")

    def __and__(self, other: Number) -> Value:
        return self._join("and", other)

    def __or__(self, other: Number) -> Value:
        return self._join("or", other)

    def __xor__(self, other: Number) -> Value:
        return self._join("xor", other)

    def __lshift__(self, other: Number) -> Value:
        return self._join("shl", other)

    def __rshift__(self, other: Number) -> Value:
        """Without sign, as for a word of bits."""
        return self._join("lshr", other)

    def __lt__(self, other: Number) -> Value:
        return self._join("icmp slt", other, "fcmp olt")

    def __le__(self, other: Number) -> Value:
        return self._join("icmp sle", other, "fcmp ole")

    def __gt__(self, other: Number) -> Value:
        return self._join("icmp sgt", other, "fcmp ogt")

    def __ge__(self, other: Number) -> Value:
        return self._join("icmp sge", other, "fcmp oge")

    def equals(self, other: Number) -> Value:
        return self._join("icmp eq", other, "fcmp oeq")

    def differs(self, other: Number) -> Value:
        return self._join("icmp ne", other, "fcmp une")

    def within(self, limit: Number) -> Value:
        """Whether it is below the limit, both taken without sign."""
        return self._join("icmp ult", limit)

    def quotient(self, other: Number) -> Value:
        """Without sign."""
        return self._join("udiv", other)

    def remainder(self, other: Number) -> Value:
        """Without sign."""
        return self._join("urem", other)

    def __divmod__(self, other: Value) -> tuple[Value, Value]:
        """Rounding down, as Python does."""
        whole, rest = self._join("sdiv", other), self._join("srem", other)
        over = rest.differs(0) & ((rest ^ other) < 0)
        return whole - over, rest + over.pick(other, 0)

    def pick(self, then: Number, otherwise: Number) -> Value:
        """One of two numbers, by this truth, without a branch."""
        kind = kind_of(then, otherwise)
        both = f"{kind} {spelled(then, kind)}, {kind} {spelled(otherwise, kind)}"
        return self._made(f"select i1 {spelled(self, TRUTH)}, {both}", kind)

    def min(self, other: Number) -> Value:
        return (self < other).pick(self, other)

    def max(self, other: Number) -> Value:
        return (self > other).pick(self, other)

    def abs(self) -> Value:
        self.page.declare("double @llvm.fabs.f64(double)")
        return self._made(f"call double @llvm.fabs.f64(double {self.text})", REAL)

    def high_product(self, other: Number) -> Value:
        """The upper half of the unsigned 128-bit product."""
        return self.page.high_product(self, other)

    def bits_set(self) -> Value:
        self.page.declare("i64 @llvm.ctpop.i64(i64)")
        return self._made(f"call i64 @llvm.ctpop.i64(i64 {spelled(self)})")

    def zeros(self, side: str) -> Value:
        """How many zero bits are `leading` or `trailing`, in a word that is not 0."""
        name = f"@llvm.ct{side[0]}z.i64"
        self.page.declare(f"i64 {name}(i64, i1)")
        return self._made(f"call i64 {name}(i64 {self.text}, i1 1)")


Number: TypeAlias = Value | int | float

CALCULATED: dict[str, Callable[[Value, Value], Value]] = {
    "+": Value.__add__,
    "-": Value.__sub__,
    "*": Value.__mul__,
    "/": lambda left, right: divmod(left, right)[0],
    "%": lambda left, right: divmod(left, right)[1],
    "min": Value.min,
    "max": Value.max,
    "==": Value.equals,
    "!=": Value.differs,
    "<": Value.__lt__,
    "<=": Value.__le__,
}


class Array:
    """Memory from an address on. Elements narrower than 64 bits are read with their sign."""

    def __init__(self, page: Page, address: str, kind: str = INTEGER) -> None:
        self.page = page
        self.address = address
        self.kind = kind

    def at(self, index: Number) -> Array:
        if isinstance(index, int) and index == 0:
            return self
        step = f"getelementptr inbounds {self.kind}, ptr {self.address}, i64 {spelled(index)}"
        return Array(self.page, self.page.named(step), self.kind)

    def of(self, kind: str) -> Array:
        return Array(self.page, self.address, kind)

    def pointed(self, index: Number, kind: str = INTEGER) -> Array:
        """The array whose address is an element of this one."""
        return Array(self.page, self.page.named(f"load ptr, ptr {self.at(index).address}"), kind)

    def __getitem__(self, index: Number) -> Value:
        text = self.page.named(f"load {self.kind}, ptr {self.at(index).address}")
        if BYTES[self.kind] == 8:
            return Value(self.page, text, self.kind)
        return Value(self.page, self.page.named(f"sext {self.kind} {text} to i64"))

    def __setitem__(self, index: Number, number: Number) -> None:
        if BYTES[self.kind] == 8:
            text = spelled(number, self.kind)
        else:
            text = self.page.named(f"trunc i64 {spelled(number)} to {self.kind}")
        self.page.emit(f"store {self.kind} {text}, ptr {self.at(index).address}")

    def polled(self) -> Value:
        """The first element, read afresh each time, since another thread may set it."""
        return Value(self.page, self.page.named(f"load volatile i64, ptr {self.address}"))

    def clear(self, length: Value | int) -> None:
        self.page.declare("void @llvm.memset.p0.i64(ptr, i8, i64, i1)")
        size = spelled(length * BYTES[self.kind])
        self.page.emit(f"call void @llvm.memset.p0.i64(ptr {self.address}, i8 0, i64 {size}, i1 0)")

    def copy(self, source: Array, length: Value | int) -> None:
        """The two may overlap."""
        name, size = "@llvm.memmove.p0.p0.i64", spelled(length * BYTES[self.kind])
        self.page.declare(f"void {name}(ptr, ptr, i64, i1)")
        self.page.emit(
            f"call void {name}(ptr {self.address}, ptr {source.address}, i64 {size}, i1 0)"
        )


class Slot(Value):
    """A variable. Each use reads what it holds at that point."""

    def __init__(self, cell: Array) -> None:
        super().__init__(cell.page, "", REAL if cell.kind == REAL else INTEGER)
        self.cell = cell

    @property
    def text(self) -> str:
        return self.now.text

    @property
    def now(self) -> Value:
        return self.cell[0]

    def set(self, number: Number) -> None:
        self.cell[0] = number

    def add(self, number: Number) -> None:
        self.set(self + number)
