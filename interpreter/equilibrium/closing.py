"""The close of a game: steps from which play can only run on to an ending.

No one decides anything there, so all that counts is the result, and that depends only on what those
steps read and tell apart. Most of a tree's leaves share a few closes, each worked out once.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

from dsl.graphs import reachable
from interpreter.analysis.equivalence import Partition
from interpreter.analysis.liveness import Liveness, Needs
from interpreter.equilibrium.unseen import Pools
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Zone
from interpreter.play.game import Game
from interpreter.play.zones import Cells, State
from interpreter.solver.scoring import with_scores_taken

Reader = Callable[[State, Pools], Hashable]


class Closing(n.Node):
    """The interpreter halts here, as at any node that it does not know."""


class Closes:
    """`machine` has a `Closing` where a close begins, and where it comes to an ending."""

    def __init__(self, machine: Machine) -> None:
        nodes, closing = list(machine.nodes), _closing(machine)
        endings = {node.ending for node in nodes if isinstance(node, n.End)}
        ending = {at for at in closing if nodes[at].origin.part in endings}
        starts = {
            to
            for at, node in enumerate(nodes)
            for to in node.exits
            if any(to in region and at not in region for region in (closing, ending))
        }
        for at in sorted(starts):
            nodes.append(nodes[at])
            nodes[at] = Closing(nodes[at].origin, (len(nodes) - 1,))
        self.machine = replace(machine, nodes=tuple(nodes))
        self._needs = _needs(machine, closing)
        self._readers: dict[int, list[Reader]] = {}

    def key(self, game: Game, pools: Pools) -> Hashable:
        """Of a game that has halted at a `Closing`."""
        if game.at not in self._readers:
            needs = self._needs[game.at].items()
            self._readers[game.at] = [self._reader(storage, alike) for (storage, _), alike in needs]
        return game.at, game.starter, *(read(game.state, pools) for read in self._readers[game.at])

    def _reader(self, storage: Storage, alike: Partition) -> Reader:
        cells = storage.cells(self.machine.players)
        if not isinstance(storage, Zone):
            return lambda state, _: tuple(state[cells.start : cells.stop])
        contents = Cells(storage).contents

        def read(state: State, pools: Pools) -> Hashable:
            held = (
                [alike.lowest[v] for v in contents(state, at)] for at in cells[:: storage.stride]
            )
            unseen = (pool for pool in pools if pool.at in cells)
            return *(tuple(one if storage.stack else sorted(one)) for one in held), *unseen

        return read


def _needs(machine: Machine, closing: set[int]) -> list[Needs]:
    """What each node of a close has yet to read. The other nodes are cut off, to save time."""
    nodes = (
        node if at in closing else Closing(node.origin, ()) for at, node in enumerate(machine.nodes)
    )
    return Liveness(with_scores_taken(replace(machine, nodes=tuple(nodes)))).needs


def _closing(machine: Machine) -> set[int]:
    """The nodes from which no chance and no choice can be reached."""
    before = defaultdict[int, list[int]](list)
    for at, node in enumerate(machine.nodes):
        for to in node.exits:
            before[to].append(at)
    waits = (at for at, node in enumerate(machine.nodes) if isinstance(node, n.Chance | n.Choosing))
    return set(range(len(machine.nodes))) - reachable(waits, lambda at: before[at])
