"""One seat's strategies in sequence form.

A sequence is a move at an information set, which implies all of that seat's earlier moves. A *mix*
gives each sequence its chance at its own information set, and a *plan* the product of those chances
on the way to it. A seat's mean payoff is linear in its plan, with the *gains* as coefficients.
"""

from typing import NamedTuple

import numpy as np

from interpreter.solver.budget import Numbers

_TIE = 1e-12


class InformationSet(NamedTuple):
    history: int
    menu: tuple[str, ...]
    parent: int  # The sequence that led here.
    first: int  # The sequence of its first move.
    position: int  # One position of the tree that belongs to it.

    @property
    def moves(self) -> slice:
        return slice(self.first, self.first + len(self.menu))


class Level(NamedTuple):
    """The information sets at which a seat has made the same number of moves."""

    moves: Numbers
    owners: Numbers  # For each move, which of these sets it belongs to.
    starts: Numbers  # For each set, where its moves start in `moves`.
    parents: Numbers

    def sums(self, values: Numbers) -> Numbers:
        return np.bincount(self.owners, values, len(self.starts))

    def in_proportion(self, weights: Numbers) -> Numbers:
        """Even, at a set that has no weight at all."""
        weights = weights + (self.sums(weights) == 0)[self.owners]
        shares: Numbers = weights / self.sums(weights)[self.owners]
        return shares


class Sequences:
    """The `sets` are in the order of their sequences, each after its parent."""

    def __init__(self, sets: list[InformationSet]) -> None:
        self.sets = sets
        depths = [0]
        for one in sets:
            depths += [depths[one.parent] + 1] * len(one.menu)
        self.count = len(depths)
        firsts, parents, widths = (
            np.array([(one.first, one.parent, len(one.menu)) for one in sets], np.int64)
            .reshape(-1, 3)
            .T
        )
        depth_of, self.levels = np.array(depths), list[Level]()
        for depth in range(1, max(depths) + 1):
            here = depth_of[firsts] == depth
            width, moves = widths[here], np.flatnonzero(depth_of == depth)
            owners = np.repeat(np.arange(len(width)), width)
            self.levels.append(Level(moves, owners, np.cumsum(width) - width, parents[here]))

    def mix(self, weights: Numbers) -> Numbers:
        mix = np.ones(self.count)
        for level in self.levels:
            mix[level.moves] = level.in_proportion(weights[level.moves])
        return mix

    def plan(self, mix: Numbers) -> Numbers:
        plan = np.ones(self.count)
        for moves, owners, _, parents in self.levels:
            plan[moves] = plan[parents][owners] * mix[moves]
        return plan

    def best_response(self, gains: Numbers) -> tuple[float, Numbers]:
        """Its mean payoff, and for each sequence whether it is one of the best at its set."""
        worth, is_best = gains.copy(), np.ones(self.count, bool)
        for moves, owners, starts, parents in reversed(self.levels):
            values = worth[moves]
            best = np.maximum.reduceat(values, starts)
            slack = _TIE * np.maximum.reduceat(np.abs(values), starts)
            is_best[moves] = values >= (best - slack)[owners]
            np.add.at(worth, parents, best)
        return float(worth[0]), is_best

    def rounded(self, mix: Numbers, whole: int) -> Numbers:
        """As whole numbers, which add up to `whole` at each set."""
        weights = np.ones(self.count, np.int64)
        for moves, owners, starts, _ in self.levels:
            exact = mix[moves] * whole
            down = np.floor(exact).astype(np.int64)
            short = whole - np.add.reduceat(down, starts)
            order = np.lexsort((down - exact, owners))  # In each set, the largest remainder first.
            down[order] += np.arange(len(order)) - starts[owners] < short[owners]
            weights[moves] = down
        return weights
