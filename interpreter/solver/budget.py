"""Count the solver's work and memory, so that it stops at a limit before the system stops it."""

import weakref
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import psutil
from numpy.typing import DTypeLike, NDArray

from interpreter.solver.limits import Limits, Progress, TooLarge

Numbers: TypeAlias = NDArray[Any]

_OVERHEAD = 200 * 2**20  # Python, numpy and LLVM themselves.
_MOST_STATES = 2**31 - 2**20  # A state's number takes 32 bits.


class Budget:
    def __init__(self, limits: Limits, progress: Progress | None = None) -> None:
        self.limits = limits
        self.progress = progress or _quiet
        self.work = 0
        self._held = _OVERHEAD
        self._available = _available() + _OVERHEAD
        self._arrays: weakref.WeakValueDictionary[int, Numbers] = weakref.WeakValueDictionary()

    def spend(self, work: int, ahead: int = 0) -> None:
        """`ahead` is work that is sure enough to follow."""
        self.work += work
        if self.work + ahead > self.limits.work:
            raise TooLarge("work", f"This passes the limit of {self.limits.work:,} units of work.")

    def go_on_quietly(self) -> None:
        """For the work of playing, once the game is solved. It adds up without any limit."""
        self.limits, self.progress = replace(self.limits, work=2**100), _quiet

    def count(self, states: int) -> None:
        if states > min(self.limits.states, _MOST_STATES):
            raise self.too_many_states()

    def too_many_states(self) -> TooLarge:
        most = min(self.limits.states, _MOST_STATES)
        return TooLarge("states", f"This game has more than the limit of {most:,} states.")

    def most_states(self, size: int) -> int:
        """Of so many bytes each, whatever the limits."""
        return min(self._available // size, _MOST_STATES)

    def allow(self, size: int) -> None:
        """Refuses unless so many more bytes fit."""
        needed = self._held + size + sum(array.nbytes for array in self._arrays.values())
        if needed > min(self.limits.memory, self._available):
            raise self.out_of_memory(needed <= self.limits.memory)

    def hold(self, size: int) -> None:
        """For memory that is in no array, and stays in use."""
        self._held += size
        if self._held >> 24 != (self._held - size) >> 24:
            self.allow(0)

    def out_of_memory(self, on_this_machine: bool) -> TooLarge:
        limit = f"the limit of {self.limits.memory / 2**30:.3g} GB"
        what = "this machine has free" if on_this_machine else limit
        return TooLarge("" if on_this_machine else "memory", f"This needs more memory than {what}.")

    def zeros(self, shape: int | tuple[int, ...], kind: DTypeLike = np.int64) -> Numbers:
        self.allow(int(np.prod(shape)) * np.dtype(kind).itemsize)
        return self.keep(np.zeros(shape, kind))

    def keep(self, array: Numbers) -> Numbers:
        self._arrays[id(array)] = array
        return array

    def grow(self, array: Numbers, length: int) -> None:
        """In place, to at least that length. Large blocks are remapped rather than copied."""
        if length > len(array):
            length = max(length, len(array) + len(array) // 8)
            self.allow((length - len(array)) * array.strides[0])
            del self._arrays[id(array)]  # numpy will not resize what is weakly referred to.
            array.resize((length, *array.shape[1:]), refcheck=False)
            self.keep(array)


def _quiet(stage: str, done: int, of: int) -> None:
    pass


def _available() -> int:
    """With a margin. A container's own limit does not show in the system's figures."""
    free = psutil.virtual_memory().available
    for folder, most, figures, held in (
        ("/sys/fs/cgroup", "memory.max", "memory.stat", "anon"),
        ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.stat", "total_rss"),
    ):
        with suppress(OSError, ValueError, KeyError):
            lines = Path(folder, figures).read_text().splitlines()
            used = int(dict(line.split() for line in lines)[held])
            free = min(free, int(Path(folder, most).read_text()) - used)
    return int(free * 0.85)
