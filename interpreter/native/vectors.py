"""Short vectors of floats in the code being written.

Each operation is plain IEEE arithmetic in a fixed order, so every processor gives the same bits.
"""

from collections.abc import Sequence

from interpreter.native.values import REAL, Array, Number, Value, spelled
from interpreter.native.writer import Function


class Vector:
    def __init__(self, code: Function, text: str, lanes: int) -> None:
        self.code, self.text, self.lanes = code, text, lanes
        self.kind = f"<{lanes} x float>"

    @classmethod
    def of(cls, code: Function, numbers: Sequence[Number]) -> "Vector":
        vector = cls(code, "zeroinitializer", len(numbers))
        for lane, number in enumerate(numbers):
            vector = vector.with_lane(lane, number)
        return vector

    @classmethod
    def load(cls, code: Function, rows: Array, row: Number, lanes: int) -> "Vector":
        address = _address(code, rows, row, lanes)
        return cls(code, code.named(f"load <{lanes} x float>, ptr {address}, align 4"), lanes)

    def store(self, rows: Array, row: Number) -> None:
        address = _address(self.code, rows, row, self.lanes)
        self.code.emit(f"store {self.kind} {self.text}, ptr {address}, align 4")

    def _made(self, instruction: str) -> "Vector":
        return Vector(self.code, self.code.named(instruction), self.lanes)

    def with_lane(self, lane: int, number: Number) -> "Vector":
        narrow = self.code.named(f"fptrunc double {spelled(number, REAL)} to float")
        return self._made(f"insertelement {self.kind} {self.text}, float {narrow}, i32 {lane}")

    def _shuffled(self, lanes: Sequence[int]) -> "Vector":
        mask = f"<{len(lanes)} x i32> <{', '.join(f'i32 {lane}' for lane in lanes)}>"
        text = self.code.named(f"shufflevector {self.kind} {self.text}, {self.kind} poison, {mask}")
        return Vector(self.code, text, len(lanes))

    def _other(self, other: "Vector | Number") -> "Vector":
        if isinstance(other, Vector):
            return other
        return (
            Vector(self.code, "poison", self.lanes).with_lane(0, other)._shuffled([0] * self.lanes)
        )

    def _join(self, verb: str, other: "Vector | Number") -> "Vector":
        return self._made(f"{verb} {self.kind} {self.text}, {self._other(other).text}")

    def __add__(self, other: "Vector | Number") -> "Vector":
        return self._join("fadd", other)

    def __sub__(self, other: "Vector | Number") -> "Vector":
        return self._join("fsub", other)

    def __mul__(self, other: "Vector | Number") -> "Vector":
        return self._join("fmul", other)

    def __truediv__(self, other: "Vector | Number") -> "Vector":
        return self._join("fdiv", other)

    def root(self) -> "Vector":
        name = f"@llvm.sqrt.v{self.lanes}f32"
        self.code.declare(f"{self.kind} {name}({self.kind})")
        return self._made(f"call {self.kind} {name}({self.kind} {self.text})")

    def clipped(self, limit: float) -> "Vector":
        vector = self
        for sign, bound in (("olt", limit), ("ogt", -limit)):
            edge = self._other(bound).text
            inside = self.code.named(f"fcmp {sign} {self.kind} {vector.text}, {edge}")
            both = f"{self.kind} {vector.text}, {self.kind} {edge}"
            vector = self._made(f"select <{self.lanes} x i1> {inside}, {both}")
        return vector

    def total(self) -> Value:
        """By halves. The number of lanes is a power of two."""
        vector = self
        while (half := vector.lanes // 2) >= 1:
            vector = vector._shuffled(range(half)) + vector._shuffled(range(half, 2 * half))
        first = self.code.named(f"extractelement {vector.kind} {vector.text}, i32 0")
        return Value(self.code, self.code.named(f"fpext float {first} to double"), REAL)


def _address(code: Function, rows: Array, row: Number, lanes: int) -> str:
    return rows.of("i32").at(code.number(row) * lanes).address


def quotient(code: Function, above: Number, below: Number) -> Value:
    return Value(
        code, code.named(f"fdiv double {spelled(above, REAL)}, {spelled(below, REAL)}"), REAL
    )


def root(code: Function, number: Number) -> Value:
    code.declare("double @llvm.sqrt.f64(double)")
    text = code.named(f"call double @llvm.sqrt.f64(double {spelled(number, REAL)})")
    return Value(code, text, REAL)


def exponential(power: Value) -> Value:
    """Of a number up to 0, closely enough for a chance, and without the system's own library."""
    result = power.max(-40.0) * (1 / 1024) + 1.0
    for _ in range(10):
        result = result * result
    return result
