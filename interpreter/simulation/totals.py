"""What a run of games adds up to. All of it is integers, so it adds up in any order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from dsl.model.types import Sort
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import End
from interpreter.simulation.histogram import Histogram

EXACT_BITS = 11  # A longer length keeps this many leading bits, which bounds the histogram.

Column = tuple[str, int | str]  # Such as ("win", 0) or ("ending", "blocked").


class Extreme(NamedTuple):
    length: int
    game: int


@dataclass
class Totals:
    """Lengths and measures are those of finished games."""

    games: int = 0
    sums: Counter[Column] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    shortest: Extreme | None = None
    longest: Extreme | None = None
    checksum: int = 0  # Of where each game left its random stream, to compare the engines by.
    bounds: dict[str, tuple[int, int]] = field(default_factory=dict)  # Of `numeric_measures`.
    histograms: dict[str, Histogram] = field(default_factory=dict)  # Of the measures asked for.

    @property
    def finished(self) -> int:
        return self.lengths.total()

    def add(self, later: "Totals") -> "Totals":
        """Of equally long games, the first is kept."""
        self.games += later.games
        self.sums.update(later.sums)
        self.lengths.update(later.lengths)
        self.checksum = (self.checksum + later.checksum) % 2**64
        for name, (least, most) in later.bounds.items():
            earlier = self.bounds.get(name, (least, most))
            self.bounds[name] = min(earlier[0], least), max(earlier[1], most)
        for name, histogram in later.histograms.items():
            self.histograms.setdefault(name, Histogram()).add(histogram)
        if later.shortest and (not self.shortest or later.shortest.length < self.shortest.length):
            self.shortest = later.shortest
        if later.longest and (not self.longest or later.longest.length > self.longest.length):
            self.longest = later.longest
        return self


def rounded_length(length: int) -> int:
    dropped = max(length.bit_length() - EXACT_BITS, 0)
    return length >> dropped << dropped


def numeric_measures(machine: Machine) -> list[str]:
    """With the scores. The others are truths, whose count says all about them."""
    numbers = (name for name, one in machine.measures.items() if one.type.sort is not Sort.TRUTH)
    return [*numbers, *score_names(machine)]


def score_names(machine: Machine) -> list[str]:
    """Scores are added up as measures are, by seat and then from whoever started."""
    has_score = any(isinstance(node, End) and node.scoring for node in machine.nodes)
    seats = range(1, machine.players + 1) if has_score else ()
    return [f"{counting} {seat}" for counting in ("seat", "order") for seat in seats]


def endings(machine: Machine) -> list[str]:
    return list(dict.fromkeys(node.ending for node in machine.nodes if isinstance(node, End)))
