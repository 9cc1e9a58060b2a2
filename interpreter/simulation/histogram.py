"""How often a measure had each value, in bounded memory."""

from collections import Counter
from dataclasses import dataclass, field

MAX_VALUES = 20_000


@dataclass
class Histogram:
    """Past `MAX_VALUES` different values, all are rounded down to a multiple of `step`.

    That is the least power of ten that will do, so it does not depend on the order of adding.
    """

    counts: Counter[int] = field(default_factory=Counter)
    step: int = 1

    def add(self, other: "Histogram") -> None:
        self._round(other.step)
        self.counts.update(
            _rounded(other.counts, self.step) if other.step < self.step else other.counts
        )
        while len(self.counts) > MAX_VALUES:
            self._round(self.step * 10)

    def _round(self, step: int) -> None:
        if step > self.step:
            self.counts, self.step = _rounded(self.counts, step), step


def _rounded(counts: Counter[int], step: int) -> Counter[int]:
    found = Counter[int]()
    for value, count in counts.items():
        found[value // step * step] += count
    return found
