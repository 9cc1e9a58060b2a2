"""What the two engines have in common."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Sequence

from interpreter.simulation.totals import Totals


class GameFailed(Exception):
    """The game of this number has a run-time error, which playing it again will tell."""

    def __init__(self, game: int) -> None:
        super().__init__(game)
        self.game = game


class Engine(ABC):
    """Any number of threads may play at once. Setting `halted` stops them all soon.

    The measures named in `spread` get a histogram.
    """

    def __init__(self, spread: Sequence[str]) -> None:
        self.spread = spread
        self.halted = ctypes.c_int64()

    @abstractmethod
    def play(self, seed: int, games: range) -> Totals: ...
