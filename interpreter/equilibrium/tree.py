"""The graph unfolded into the tree of all games, one depth at a time, in arrays.

An information set is a seat's history, the menu before it, and its own last move, which in turn
belongs to an information set: so a seat also remembers the menus that it has had. Of the tree only
the leaves are kept, and the way back from each position.
"""

from collections.abc import Hashable
from typing import NamedTuple, TypeVar

import numpy as np

from interpreter.equilibrium.graph import Edge, Graph
from interpreter.equilibrium.histories import EMPTY, action_of
from interpreter.equilibrium.sequences import InformationSet, Sequences
from interpreter.play.random import GAMMA, MIXERS
from interpreter.solver.budget import Numbers

K = TypeVar("K", bound=Hashable)
_POSITION_BYTES, _COUNTER_BYTES, _POSITION_WORK = 200, 24, 100
_SET_BYTES, _SET_WORK = 600, 1000


class Leaves(NamedTuple):
    """One entry for each way that a game can go."""

    positions: Numbers
    chances: Numbers  # If the seats that are solved for play towards it.
    counts: Numbers  # Phases, and then each counter.
    sequences: Numbers  # The last move of each of those seats.


def _numbered(things: list[K]) -> tuple[Numbers, list[K]]:
    numbers: dict[K, int] = {}
    found = np.array([numbers.setdefault(thing, len(numbers)) for thing in things], np.int64)
    return found, list(numbers)


class _Seat:
    """What each edge does to one seat's history, and the information sets found so far."""

    def __init__(self, edges: list[Edge], seat: int, place: int) -> None:
        runs, told = _numbered([edge.told[place] for edge in edges])
        self.factors, self.added = np.array([action_of(run) for run in told], np.uint64)[runs].T
        moves = [edge.move if edge.move and edge.move.seat == seat else None for edge in edges]
        self.menu_numbers, self.menus = _numbered([move.menu if move else () for move in moves])
        self.moves = np.array([move.number if move else -1 for move in moves])
        self.sets: dict[tuple[int, int, int], InformationSet] = {}
        self.count = 1  # Of sequences. Number 0 is that of no moves.

    def moved(self, edges: Numbers, histories: Numbers, last: Numbers, where: Numbers) -> Numbers:
        """Its last moves after these edges, which leave the positions `where` of the tree."""
        own = np.flatnonzero(self.moves[edges] >= 0)
        parts = histories[own], self.menu_numbers[edges[own]], last[own]
        keys = (
            parts[0] + parts[1].astype(np.uint64) * GAMMA + parts[2].astype(np.uint64) * MIXERS[1]
        )
        _, some, which = np.unique(keys, return_index=True, return_inverse=True)
        firsts = []
        columns = (part[some].tolist() for part in (*parts, where[own]))
        for history, menu, parent, position in zip(*columns, strict=True):
            if (found := self.sets.get((history, menu, parent))) is None:
                found = InformationSet(history, self.menus[menu], parent, self.count, position)
                self.sets[history, menu, parent] = found
                self.count += len(found.menu)
            firsts.append(found.first)
        after = last.copy()
        after[own] = np.array(firsts, np.int64)[which] + self.moves[edges[own]]
        return after


class Tree:
    def __init__(self, graph: Graph) -> None:
        self.graph, budget = graph, graph.budget
        self._edges = edges = [edge for some in graph.edges for edge in some]
        gains = np.array([edge.gains for edge in edges], np.int64)
        budget.allow(size := graph.tree_size * (_POSITION_BYTES + _COUNTER_BYTES * gains.shape[1]))
        budget.hold(size)
        budget.spend(graph.tree_size * _POSITION_WORK)
        seats = [_Seat(edges, seat, place) for place, seat in enumerate(graph.steps.seats)]
        targets = np.array([edge.target for edge in edges])
        shares = np.array([chance for some in graph.edges for chance in some.values()])
        degrees = np.array([len(some) for some in graph.edges])
        starts = np.cumsum(degrees) - degrees

        level = Leaves(
            np.zeros(1, np.int64), np.ones(1), 0 * gains[:1], np.zeros((1, len(seats)), np.int64)
        )
        histories = np.full((1, len(seats)), EMPTY, np.uint64)
        ends, parents, ways, done = [], [np.zeros(1, np.int64)], [np.zeros(1, np.int64)], 0
        while count := len(level.positions):
            budget.progress("Histories", done, graph.tree_size)
            out = degrees[level.positions]
            ends.append(Leaves(*(column[out == 0] for column in level)))
            source = np.repeat(np.arange(count), out)
            taken = np.repeat(starts[level.positions] - np.cumsum(out) + out, out)
            taken += np.arange(len(taken))
            histories, last = histories[source], level.sequences[source]
            for place, seat in enumerate(seats):
                known = len(seat.sets)
                last[:, place] = seat.moved(
                    taken, histories[:, place], last[:, place], source + done
                )
                histories[:, place] = histories[:, place] * seat.factors[taken] + seat.added[taken]
                budget.hold(_SET_BYTES * (len(seat.sets) - known))
                budget.spend(_SET_WORK * (len(seat.sets) - known))
            chances = level.chances[source] * shares[taken]
            level = Leaves(targets[taken], chances, level.counts[source] + gains[taken], last)
            parents.append(source + done)
            ways.append(taken)
            done += count
        self.leaves = Leaves(*map(np.concatenate, zip(*ends, strict=True)))
        self.sequences = [Sequences(list(seat.sets.values())) for seat in seats]
        self._parents, self._ways = np.concatenate(parents), np.concatenate(ways)

    def way_to(self, position: int) -> list[Edge]:
        """From the start to a position of the tree."""
        edges = []
        while position:
            edges.append(self._edges[self._ways[position]])
            position = int(self._parents[position])
        return edges[::-1]
