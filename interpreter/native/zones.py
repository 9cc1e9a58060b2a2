"""How native code keeps one zone: the most compact of three forms that its pieces allow."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from interpreter.machine.storage import Zone
from interpreter.native.values import BYTES, Array, Number, Value
from interpreter.native.writer import Function, narrowest


class Shape:
    """`field` is the bits for each count if a heap fits one word, and otherwise 0."""

    def __init__(self, zone: Zone, capacity: int, unique: bool) -> None:
        self.zone = zone
        self.capacity = capacity
        self.counts_size = not (unique and zone.varieties <= 64)
        field = max(capacity.bit_length(), 1) if self.counts_size else 1
        fits = (zone.varieties + self.counts_size) * field <= 64
        self.field = field if fits and not zone.stack else 0
        self.element = narrowest(capacity, zone.first + zone.varieties if zone.stack else 0)
        self.words = 1 if self.field else -(-zone.stride * BYTES[self.element] // 8)

    def at(self, code: Function, words: Array) -> "Pieces":
        form = Stack if self.zone.stack else PackedHeap if self.field else CountedHeap
        return form(code, self, words)


class Pieces(ABC):
    """One zone of one owner."""

    def __init__(self, code: Function, shape: Shape, words: Array) -> None:
        self.code = code
        self.shape = shape
        self.words = words
        self.cells = words.of(shape.element)
        self.first = shape.zone.first

    def size(self) -> Value:
        return self.cells[0]

    def clear(self) -> None:
        self.words.clear(self.shape.words)

    @abstractmethod
    def add(self, variety: Number, count: Number) -> None:
        """On top of a stack. A heap also takes a negative count."""


class Heap(Pieces):
    @abstractmethod
    def copies(self, variety: Number) -> Value: ...

    def present(self) -> Iterator[Value]:
        """The varieties of which there is at least one, in their order."""
        return self.scanned()

    def scanned(self) -> Iterator[Value]:
        """The same by a look at each variety, which LLVM can unroll and free of branches."""
        for variety in self.code.range(self.first, self.first + self.shape.zone.varieties):
            with self.code.when(self.copies(variety)):
                yield variety


class CountedHeap(Heap):
    """A size, then a count for each variety."""

    def _index(self, variety: Number) -> Value:
        return self.code.number(variety) + (1 - self.first)

    def copies(self, variety: Number) -> Value:
        return self.cells[self._index(variety)]

    def add(self, variety: Number, count: Number) -> None:
        self.cells[self._index(variety)] += count
        self.cells[0] += count


class PackedHeap(Heap):
    """The same in the fields of one word. Unique cards take a bit each, and need no size."""

    def _shift(self, variety: Number) -> Value:
        shape = self.shape
        return (self.code.number(variety) + (shape.counts_size - self.first)) * shape.field

    def size(self) -> Value:
        word = self.words[0]
        return word & (1 << self.shape.field) - 1 if self.shape.counts_size else word.bits_set()

    def copies(self, variety: Number) -> Value:
        return self.words[0] >> self._shift(variety) & (1 << self.shape.field) - 1

    def one_of(self, variety: int) -> int:
        """What adding one piece adds to the word."""
        shape = self.shape
        return (1 << (variety - self.first + shape.counts_size) * shape.field) + shape.counts_size

    def add(self, variety: Number, count: Number) -> None:
        one = (self.code.number(1) << self._shift(variety)) + self.shape.counts_size
        self.words[0] += one * count

    def present(self) -> Iterator[Value]:
        code, field = self.code, self.shape.field
        rest = code.slot(self.words[0] >> field * self.shape.counts_size)
        with code.loop() as done:
            code.jump_unless(rest, done)
            index = rest.zeros("trailing").quotient(field)
            rest.set(rest & (rest - 1 if field == 1 else code.number(-(2**field)) << index * field))
            yield index + self.first


class Stack(Pieces):
    """A size, then the pieces from the bottom up. Cells above the top hold anything."""

    def at(self, depth: Number) -> Value:
        return self.cells[self.size() - depth]

    def add(self, variety: Number, count: Number) -> None:
        size = self.size()
        for index in self.code.range(0, count):
            self.cells[size + index + 1] = variety
        self.cells[0] = size + count

    def add_under(self, variety: Number, count: Number) -> None:
        size = self.size()
        self.cells.at(self.code.number(count) + 1).copy(self.cells.at(1), size)
        for index in self.code.range(0, count):
            self.cells[index + 1] = variety
        self.cells[0] = size + count

    def remove(self, depth: Value) -> None:
        size = self.size()
        self.cells.at(size - depth).copy(self.cells.at(size - depth + 1), depth)
        self.cells[0] = size - 1
