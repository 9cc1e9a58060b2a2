"""The random generator as native code. It makes the draws of `play.random`, in the same order."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, product

from interpreter.machine.storage import Kind
from interpreter.native.effects import PieceRuns
from interpreter.native.values import Number, Value
from interpreter.native.writer import Function
from interpreter.native.zones import Heap, PackedHeap, Stack
from interpreter.play.random import GAMMA, MIXERS, dice_per_word

_MOST_TABULATED = 256  # Outcomes, so that the table stays in the nearest cache.
_MOST_LOOK_UPS = 3


def mix(word: Value) -> Value:
    word = (word ^ word >> 30) * MIXERS[0]
    word = (word ^ word >> 27) * MIXERS[1]
    return word ^ word >> 31


class Stream:
    def __init__(self, code: Function) -> None:
        self.code = code
        self.position = code.slot()

    def start(self, seed: Value, game: Value) -> None:
        self.position.set(mix(mix(seed + GAMMA) + game * GAMMA))

    def word(self, needed: Number = True) -> Value:
        """A word that is not needed is not used up, which saves a branch."""
        ahead = self.position + GAMMA
        self.position.set(self.code.number(needed).pick(ahead, self.position))
        return mix(ahead)

    def fair_word(self, outcomes: Value) -> Value:
        code = self.code
        word = code.slot(self.word(outcomes > 1))
        with code.when((word * outcomes).within(outcomes), rarely=True), code.loop() as fair:
            code.jump_unless((word * outcomes).within((outcomes * -1).remainder(outcomes)), fair)
            word.set(self.word())
        return word.now

    def below(self, limit: Value) -> Value:
        return self.fair_word(limit).high_product(limit)

    def happens(self, threshold: Value) -> Value:
        return self.word(threshold > 0) >> 32 < threshold

    def weighted(self, members: PieceRuns) -> Value:
        code = self.code
        total, index = code.slot(), code.slot()
        with code.when(members.length > 1):
            for _, weight in members.runs():
                total.add(weight)
            rest = code.slot(self.below(total.now))
            for _, weight in members.runs():
                rest.set(rest - weight)
                index.add(rest >= 0)
        return index.now

    def one_of(self, weights: Sequence[Value]) -> Value:
        """As `weighted` does, without a branch. A weight that is all there is needs no word."""
        *totals, whole = accumulate(weights)
        alone = reduce(Value.__or__, (weight.equals(whole) for weight in weights))
        drawn = self.below(alone.pick(1, whole))
        return sum((total <= drawn for total in totals), self.code.number(0))

    def shuffle(self, stack: Stack) -> None:
        size, cells = stack.size(), stack.cells.at(1)
        for done in self.code.range(1, size):
            last = size - done
            other = self.below(last + 1)
            cells[last], cells[other] = cells[other], cells[last]

    def _dice_word(self, sides: int) -> Value:
        return self.fair_word(self.code.number(sides ** dice_per_word(sides) if sides > 1 else 1))

    def _variety(self, kind: Kind, digit: Value) -> Value:
        code = self.code
        if set(kind.weights[1:]) == {1}:
            return digit + (kind.first + 1)
        if sum(kind.weights) <= _MOST_TABULATED:
            return code.entry(_sides(kind), digit)
        variety, totals = code.slot(kind.first), code.table(list(accumulate(kind.weights)))
        for face in code.range(0, len(kind.weights)):
            variety.add(totals[face] <= digit)
        return variety.now

    def toss(self, kind: Kind) -> Value:
        sides = sum(kind.weights)
        return self._variety(kind, self._dice_word(sides).high_product(sides))

    def throw(self, kind: Kind, count: Value, heap: Heap) -> None:
        code, sides = self.code, sum(kind.weights)
        per_word = dice_per_word(max(sides, 2))
        with code.block() as landed:
            if isinstance(heap, PackedHeap) and 1 < sides**2 <= _MOST_TABULATED:
                self._land_a_few(kind, count, heap, landed)
            left = code.slot(count)
            with code.loop() as done:
                code.jump_unless(left > 0, done)
                self._land(kind, left.min(per_word), heap)
                left.add(-per_word)

    def _land(self, kind: Kind, dice: Value, heap: Heap) -> None:
        sides = sum(kind.weights)
        rest = self.code.slot(self._dice_word(sides))
        for _ in self.code.range(0, dice):
            heap.add(self._variety(kind, rest.high_product(sides)), 1)
            rest.set(rest * sides)

    def _land_a_few(self, kind: Kind, dice: Value, heap: PackedHeap, landed: str) -> None:
        """All are first taken to show the first side, and a table has what several digits change.

        More look-ups, even of no dice, are cheaper than a bad guess at how many there are.
        """
        code, ones = self.code, [heap.one_of(variety) for variety in _sides(kind)]
        sides = len(ones)
        digits = max(n for n in range(1, 9) if sides**n <= _MOST_TABULATED)
        most = min(heap.shape.capacity, digits * _MOST_LOOK_UPS, dice_per_word(sides))
        changes = code.table(
            [sum(roll) - digits * ones[0] for roll in product(ones, repeat=digits)]
        )
        with code.block() as too_many:
            with code.when(dice > most, rarely=True):
                code.jump(too_many)
            rest, total = self._dice_word(sides), dice * ones[0]
            for done in range(0, most, digits):
                taken = (min(max(count - done, 0), digits) for count in range(most + 1))
                outcomes = code.entry([sides**count for count in taken], dice)
                total += changes[rest.high_product(outcomes)]
                rest *= outcomes
            heap.words[0] += total
            code.jump(landed)


def _sides(kind: Kind) -> list[int]:
    return [v for v, weight in enumerate(kind.weights, kind.first) for _ in range(weight)]
