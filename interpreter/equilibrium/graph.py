"""The different positions of a game and the steps between them, each worked out once.

The search is depth first, so it finds cycles, and knows how large the tree is without making it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from interpreter.equilibrium import size
from interpreter.equilibrium.histories import Histories, Words
from interpreter.equilibrium.steps import ALL, Move, Position, Step, Steps
from interpreter.play.game import Game

_POSITION_BYTES, _CELL_BYTES, _EDGE_BYTES = 2000, 16, 600
_RUNS_BETWEEN_LOOKS = 10_000


class Edge(NamedTuple):
    target: int
    move: Move | None
    told: tuple[Words, ...]  # To each of the seats that are solved for.
    gains: tuple[int, ...]  # Phases, and then each counter.


@dataclass
class _Visit:
    number: int
    following: Iterator[Step]
    edges: defaultdict[Edge, float] = field(default_factory=lambda: defaultdict(float))


class Graph:
    """Position 0 is the start. `edges` gives each one's steps with their chances."""

    def __init__(self, steps: Steps, histories: Histories) -> None:
        self.steps, self.histories, self.budget = steps, histories, steps.budget
        self.games: list[Game] = []
        self.edges: list[dict[Edge, float]] = []
        self._numbers: dict[Hashable, int] = {}
        self._sizes: list[int] = []  # Of the tree from each position, or 0 while it is searched.
        self._path: list[_Visit] = []
        self.tree_size = 1
        self._search(size.estimated(steps, histories))
        self._numbers.clear()

    def _search(self, expected: float) -> None:
        budget, path, runs = self.budget, self._path, 0
        self._number(self.steps.start())
        while path:
            visit = path[-1]
            if (step := next(visit.following, None)) is None:
                self._sizes[visit.number] = 1 + sum(self._sizes[e.target] for e in visit.edges)
                budget.hold(_EDGE_BYTES * len(visit.edges))
                path.pop()
                continue
            edge = self._edge(step)
            if edge not in visit.edges:
                self.tree_size += self._sizes[edge.target] or 1
                budget.count(self.tree_size)
            visit.edges[edge] += step.chance
            if (runs := runs + 1) % 500 == 0:
                budget.progress("Positions", self.tree_size, max(int(expected), self.tree_size))
            if runs % _RUNS_BETWEEN_LOOKS == 0:  # Half, as later games find more that is known.
                budget.spend(0, ahead=int(budget.work * (expected / self.tree_size - 1) / 2))

    def _number(self, position: Position) -> int:
        game, new = position.game, len(self.games)
        if (number := self._numbers.setdefault(position.key(), new)) != new:
            return number if self._sizes[number] else size.refuse_endless()
        if len(self._path) > size.MAX_LENGTH or (game.result and game.result.unfinished):
            size.refuse_endless()
        self.budget.hold(_POSITION_BYTES + _CELL_BYTES * len(game.state))
        self.games.append(game)
        self._sizes.append(1 if game.result else 0)
        if game.result:
            self.edges.append({})
        else:
            self._path.append(_Visit(new, self.steps.following(position, ALL)))
            self.edges.append(self._path[-1].edges)
        return new

    def _edge(self, step: Step) -> Edge:
        events = () if step.to.game.result else step.events  # Nothing is decided after the end.
        told = tuple(self.histories.told(events, seat) for seat in self.steps.seats)
        return Edge(self._number(step.to), step.move, told, step.gains)
