"""Solve the equations of one component outright, where iteration would take far longer.

Elimination cannot be interrupted, so its cost has to be known ahead. States are put in an order
that keeps each near those that it leads to. The factors then stay within a band of known size.

Where the table turns, every seat's equations are tied to those of the others. A Fourier transform
over the seats unties them, which leaves a small system for each frequency in place of a large one.
"""

import numpy as np
from scipy.sparse import csc_array, identity
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import splu

from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.equations import Equations

_SMALL = 5_000  # States. Even full factors are quick, so the library may choose the order.
_ENTRY_BYTES = 16
_STEPS_A_UNIT = 8  # Multiplications in a unit of work.


class Elimination:
    """`work` and `memory` are the most that `solve` takes."""

    def __init__(self, equations: Equations, component: int, columns: int, budget: Budget) -> None:
        self.members, self.seats = equations.components.members(component), equations.seats
        size = len(self.members)
        budget.allow(100 * int(equations.components.inner[self.members].sum()))
        self._rows, self._targets, labels = equations.within(component)
        budget.spend(100 * len(labels))
        self._chances, self._turns = equations.graph.labels.chances[labels], equations.turn[labels]
        self._place = np.arange(size)
        self._place[reverse_cuthill_mckee(self._matrix(self._chances).tocsr())] = np.arange(size)
        ends = np.sort([self._place[self._rows], self._place[self._targets]], axis=0)
        band = np.zeros(size)
        np.maximum.at(band, ends[1], ends[1] - ends[0])
        entries, turns = 2 * int(band.sum()) + size, bool(self._turns.any())
        systems = 1 + turns * 4 * (self.seats // 2)  # Complex numbers take four times as long.
        self.work = int((band @ band + 100 * size) * systems + entries * columns) // _STEPS_A_UNIT
        self.memory = entries * _ENTRY_BYTES * (1 + turns) + size * columns * 48

    def _matrix(self, shares: Numbers) -> csc_array:
        size, places = len(self.members), (self._place[self._rows], self._place[self._targets])
        return identity(size, format="csc") - csc_array((shares, places), (size, size))

    def _solved(self, shares: Numbers, known: Numbers) -> Numbers:
        # Each diagonal outweighs the rest of its row, so no rows have to change places.
        order = "COLAMD" if len(known) <= _SMALL else "NATURAL"
        placed = np.empty_like(known)
        placed[self._place] = known
        found: Numbers = splu(self._matrix(shares), order, diag_pivot_thresh=0).solve(placed)
        return found[self._place]

    def solve(self, known: Numbers) -> Numbers:
        """The members' worth, from a row for each of all that does not depend on the others."""
        if not self._turns.any():
            return self._solved(self._chances, known)
        seats, waves = self.seats, np.fft.rfft(known[:, : self.seats])
        for wave in range(waves.shape[1]):
            phases = np.exp(-2j * np.pi * (wave * self._turns % seats) / seats)
            waves[:, wave] = self._solved(self._chances * phases, waves[:, wave])
        return np.hstack(
            [np.fft.irfft(waves, seats), self._solved(self._chances, known[:, seats:])]
        )
