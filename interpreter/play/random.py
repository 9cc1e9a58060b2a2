"""The one random generator, SplitMix64. docs/data.md gives the order of draws."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
MIXERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_BATCH_LIMIT = 2**48  # The outcomes that one word stands for, so that few words are rejected.


def mix(word: int) -> int:
    word = (word ^ word >> 30) * MIXERS[0] & MASK
    word = (word ^ word >> 27) * MIXERS[1] & MASK
    return word ^ word >> 31


@cache
def dice_per_word(sides: int) -> int:
    return next(count for count in range(1, 50) if sides ** (count + 1) > _BATCH_LIMIT)


class Stream:
    """The random numbers of one game. `position` is all of its state."""

    def __init__(self, seed: int, game: int = 1) -> None:
        self.position = mix(mix(seed + GAMMA & MASK) + game * GAMMA & MASK)

    def word(self) -> int:
        self.position = self.position + GAMMA & MASK
        return mix(self.position)

    def fair_word(self, outcomes: int) -> int:
        """A word whose product with `outcomes` has an unbiased high half (Lemire's method)."""
        while (word := self.word()) * outcomes & MASK < 2**64 % outcomes:
            pass
        return word

    def below(self, limit: int) -> int:
        return self.fair_word(limit) * limit >> 64 if limit > 1 else 0

    def happens(self, threshold: int) -> bool:
        """True with a chance of `threshold` out of 2**32."""
        return threshold > 0 and self.word() >> 32 < threshold

    def weighted(self, weights: Sequence[int]) -> int:
        if len(weights) == 1:
            return 0
        totals = list(accumulate(weights))
        return bisect_right(totals, self.below(totals[-1]))

    def dice(self, weights: Sequence[int], count: int) -> list[int]:
        """For each die, the index of its face. They are the leading digits of one fair word."""
        totals = list(accumulate(weights))
        sides, faces, word = totals[-1], [], 0
        for number in range(count):
            if sides > 1 and number % dice_per_word(sides) == 0:
                word = self.fair_word(sides ** dice_per_word(sides))
            digit, word = divmod(word * sides, 2**64)
            faces.append(bisect_right(totals, digit))
        return faces

    def shuffled(self, pieces: Sequence[int]) -> list[int]:
        order = list(pieces)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
