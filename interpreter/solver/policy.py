"""Best play as a table: a row for each state in which an `optimal` bot has a choice."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from interpreter.analysis.equivalence import Partition
from interpreter.machine import nodes as n
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.program import Program
from interpreter.play.zones import Cells, State
from interpreter.solver.solve import Solver

_AT_ONCE = 4096


class Policy:
    """Cells that cannot matter to a choice are left empty."""

    def __init__(self, solver: Solver) -> None:
        assert solver.best
        self.solver, self.machine = solver, solver.machine
        self.program = Program(self.machine)
        self.states = np.unique(solver.best.choosers)
        self.needs = solver.model.liveness.needs
        decisions = np.unique(solver.graph.nodes[self.states]).tolist()
        live = {storage for at in decisions for storage, _ in self.needs[at]}
        self.columns = [cell for cell in self._cells() if cell[1] in live]
        self.headings = ["phase", "player", *(name for name, _, _ in self.columns), "best"]
        self._labels = cache(self._alike)

    def _cells(self) -> Iterator[tuple[str, Storage, int]]:
        """Also the loose dice, and what the compiler keeps for the rules, such as a `let`."""
        yield from ((one.name, one.storage, one.at) for one in self.program.wording.addresses)
        taken = Counter[str]()
        held: list[Zone | Variable] = [*self.machine.zones, *self.machine.variables]
        tracking = {v for u in self.solver.model.unseen.values() for v in (u.low, u.high)}
        for storage in held:
            if not storage.declared and storage is not self.machine.you and storage not in tracking:
                taken[storage.name] += 1
                suffix = f" {taken[storage.name]}" * (taken[storage.name] > 1)
                for index in range(
                    storage.width * (self.machine.players if storage.per_player else 1)
                ):
                    name = self.program.wording.address(storage, storage.base + index).name + suffix
                    yield (
                        name + f"[{index % storage.width + 1}]" * (storage.width > 1),
                        storage,
                        storage.base + index,
                    )

    def rows(self) -> Iterator[list[str]]:
        solver, game = self.solver, Game(self.program, told=False)
        policy_lookup, readers = solver.policy_lookup(), cache(self._readers)
        knowledge = Knowledge(self.program)
        spare = [0] * (self.program.terms.length - self.machine.size)
        for start in range(0, len(self.states), _AT_ONCE):
            solver.budget.progress("Writing the policy", start, len(self.states))
            some = self.states[start : start + _AT_ONCE]
            for at, flat in zip(
                solver.graph.nodes[some].tolist(), solver.state_reader.flat(some), strict=True
            ):
                game.state = flat.tolist() + spare
                game.advance(at)
                node, player = game.node, game.deciders[0]
                assert isinstance(node, n.Decision)
                if len(legal := game.options(player)) > 1:
                    best = (legal[index] for index in policy_lookup.best(node, flat))
                    texts = {move.choice: move.text for move in knowledge.moves(game, player)}
                    moves = " or ".join(texts[move] for move in best)
                    cells = [read(game.state) for read in readers(at)]
                    yield [node.origin.part, str(player + 1), *cells, moves]

    def _readers(self, node: int) -> list[Callable[[State], str]]:
        return [partial(self._cell, node, storage, at) for _, storage, at in self.columns]

    def _cell(self, node: int, storage: Storage, at: int, state: State) -> str:
        stride = storage.stride if isinstance(storage, Zone) else 1
        index, found = (at - storage.base) // stride, None
        for (needed, who), partition in self.needs[node].items():
            if needed is storage and (not who or state[who.base] == index // storage.width):
                found = self.solver.model.liveness.equivalence.finer(found, partition)
        if found is None:
            return ""
        if isinstance(storage, Variable):
            return self.program.wording.label(state[at], storage.type)
        assert isinstance(storage, Zone)
        pieces = [self._labels(found, piece) for piece in Cells(storage).contents(state, at)]
        if not any(pieces):
            return str(len(pieces)) if pieces else "none"
        if (unseen := self.solver.model.unseen.get(storage)) and state[unseen.high.base + index]:
            top, bottom = (
                len(pieces) - state[end.base + index] for end in (unseen.high, unseen.low)
            )
            pieces[top:bottom] = [f"(shuffled: {', '.join(reversed(pieces[top:bottom]))})"]
        return ", ".join(piece or "any" for piece in pieces)

    def _alike(self, partition: Partition, piece: int) -> str:
        """All that the piece may be, or nothing if that is any of its kind."""
        varieties, kind = (
            self.machine.varieties,
            self.machine.kinds[self.machine.varieties[piece].kind],
        )
        alike = [v for v in range(kind.first, kind.stop) if partition.lowest[v] == piece]
        if len(alike) == len(kind.weights):
            return ""
        named = (v for v in alike if varieties[v].weight or kind.family != "dice")
        return "/".join(varieties[v].label for v in named) or "unrolled"
