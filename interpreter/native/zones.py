"""How native code keeps one zone: the quickest of five forms that its pieces allow."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from interpreter.machine.storage import Zone
from interpreter.native.bits import chosen, places_of
from interpreter.native.values import BYTES, Array, Number, Value
from interpreter.native.writer import Function, narrowest

_MOST_SCANNED = 16  # Varieties. A look at each costs less than keeping track of which are there.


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
        self.is_bits = not (zone.stack or self.counts_size)
        marked = not (zone.stack or self.field) and zone.varieties > _MOST_SCANNED
        self.marks = -(-zone.varieties // 64) if marked else 0  # Words, after the counts.
        self.has_mask = self.is_bits or self.marks == 1
        self.only_marks = unique and self.marks > 0
        cells = 1 if self.only_marks else zone.stride
        self.words = 1 if self.field else -(-cells * BYTES[self.element] // 8) + self.marks

    def at(self, code: Function, words: Array) -> "Pieces":
        marked = WideHeap if self.only_marks else MarkedHeap
        heap = PackedHeap if self.field else marked if self.marks else CountedHeap
        return (Stack if self.zone.stack else heap)(code, self, words)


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

    def different(self) -> Value:
        if self.shape.is_bits:
            return self.size()
        count = self.code.slot()
        for _ in self.present():
            count.add(1)
        return count.now

    def mask(self) -> Value:
        """A bit for each variety that is there, if the shape `has_mask`."""
        return self.words[self.shape.words - 1]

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


class MarkedHeap(CountedHeap):
    """After the counts, a bit for each variety that is there, so that few are quickly found."""

    def _marks(self) -> Array:
        return self.words.at(self.shape.words - self.shape.marks)

    def add(self, variety: Number, count: Number) -> None:
        super().add(variety, count)
        index = self.code.number(variety) - self.first
        word = self._marks().at(index >> 6 if self.shape.marks > 1 else 0)
        bit = self.code.number(1) << (index & 63)
        word[0] = word[0] & (bit ^ -1) | self.copies(variety).pick(bit, 0)

    def different(self) -> Value:
        count = self.code.slot()
        for index in self.code.range(0, self.shape.marks):
            count.add(self._marks()[index].bits_set())
        return count.now

    def nth(self, number: Value) -> Value:
        """The variety that has so many others before it among those that are there."""
        code, marks = self.code, self._marks()
        word, passed, so_far = code.slot(), code.slot(), code.slot()
        for index in code.range(0, self.shape.marks - 1):
            so_far.add(marks[index].bits_set())
            word.add(so_far <= number)
            passed.set((so_far <= number).pick(so_far, passed))
        bit = chosen(code, marks[word], code.number(1) << number - passed)
        return word * 64 + bit.zeros("trailing") + self.first

    def present(self) -> Iterator[Value]:
        """One loop serves up to 64 words, so that there is only one end to guess."""
        code, count = self.code, self.shape.marks
        if count == 1:
            yield from (index + self.first for index in places_of(code, self.mask()))
            return
        for group in code.range(0, -(-count // 64)):
            marks, filled = self._marks().at(group * 64), code.slot()
            for index in code.range(0, (group * -64 + count).min(64)):
                filled.set(filled | marks[index].differs(0) << index)
            given = code.slot()  # The bits of the first filled word that have had their turn.
            with code.loop() as done:
                code.jump_unless(filled, done)
                index = filled.zeros("trailing")
                rest = marks[index] ^ given
                later = rest & rest - 1
                given.set(later.pick(marks[index] ^ later, 0))
                filled.set(later.pick(filled, filled & filled - 1))
                yield (group * 64 + index) * 64 + rest.zeros("trailing") + self.first


class WideHeap(MarkedHeap):
    """Unique cards that are too many for one word: a size, and the marks without the counts."""

    def copies(self, variety: Number) -> Value:
        index = self.code.number(variety) - self.first
        return self._marks()[index >> 6] >> (index & 63) & 1

    def add(self, variety: Number, count: Number) -> None:
        index = self.code.number(variety) - self.first
        self._marks().at(index >> 6)[0] += self.code.number(count) << (index & 63)
        self.cells[0] += count

    def different(self) -> Value:
        return self.size()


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
