"""Read and change one zone of a state. `at` is where its cell starts, with its size."""

from collections.abc import Iterable, Iterator
from itertools import compress

from interpreter.machine.storage import Zone

State = list[int]


class Cells:
    """A zone's shape, worked out once."""

    def __init__(self, zone: Zone) -> None:
        self.stack = zone.stack
        self.varieties = range(zone.first, zone.first + zone.varieties)
        self.shift = 1 - zone.first  # From a variety to its count.

    def present(self, state: State, at: int) -> Iterator[int]:
        return compress(self.varieties, state[at + 1 : at + 1 + len(self.varieties)])

    def contents(self, state: State, at: int) -> list[int]:
        """A stack from the top down; a heap in the order of its varieties."""
        if self.stack:
            return state[at + state[at] : at : -1]
        return [v for v in self.present(state, at) for _ in range(state[at + self.shift + v])]

    def add(self, state: State, at: int, pieces: Iterable[int], to_bottom: bool = False) -> None:
        for piece in pieces:
            state[at] += 1
            if not self.stack:
                state[at + self.shift + piece] += 1
            elif to_bottom:
                state[at + 1 : at + 1 + state[at]] = [piece, *state[at + 1 : at + state[at]]]
            else:
                state[at + state[at]] = piece

    def take(self, state: State, at: int, pieces: list[int]) -> None:
        """From a heap."""
        state[at] -= len(pieces)
        for piece in pieces:
            state[at + self.shift + piece] -= 1

    def take_at(self, state: State, at: int, depths: list[int]) -> list[int]:
        """From a stack. Vacated cells are zeroed, so that equal positions compare equal."""
        size, leaving = state[at], set(depths)
        taken = [state[at + size - depth] for depth in depths]
        reach = max(depths, default=-1) + 1
        kept = [state[at + size - d] for d in reversed(range(reach)) if d not in leaving]
        state[at + size + 1 - reach : at + size + 1] = kept + [0] * len(taken)
        state[at] -= len(taken)
        return taken

    def clear(self, state: State, at: int) -> None:
        used = state[at] if self.stack else len(self.varieties)
        state[at : at + 1 + used] = [0] * (1 + used)
