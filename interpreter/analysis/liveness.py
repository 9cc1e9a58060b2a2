"""What later steps can still read at each node. All else is left out of a state.

It is a backward pass to a fixed point. A zone is needed with a partition of its varieties, which
says how finely later steps tell its pieces apart.
"""

from collections.abc import Iterator

from interpreter.analysis.equivalence import Equivalence, Partition, Read
from interpreter.machine import nodes as n
from interpreter.machine.access import children, may_fail, writes
from interpreter.machine.derived_nodes import (
    BlindDecision,
    BlindDraw,
    Conceal,
    FindMovers,
    Reveal,
    RollFace,
    TurnUp,
)
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.machine.terms import ZERO, Attempt, Cell, Const, Place, Term

# Something is read of one player, whom a variable now names, or else (None) of any owner.
Needs = dict[tuple[Storage, Variable | None], Partition]


class Liveness:
    """`needless` nodes store what no one reads, and must be skipped: their inputs are not kept."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.equivalence = Equivalence(machine)
        self.needs: list[Needs] = [{} for _ in machine.nodes]
        self.needless: set[int] = set()
        self._reads: dict[n.Node, list[Read]] = {}
        leading: list[set[int]] = [set() for _ in machine.nodes]
        for number, node in enumerate(machine.nodes):
            for following in node.exits:
                leading[following].add(number)
        waiting = dict.fromkeys(range(len(machine.nodes)))
        while waiting:
            number, _ = waiting.popitem()
            if (needs := self._before(number)) != self.needs[number]:
                self.needs[number] = needs
                waiting |= dict.fromkeys(leading[number])

    def of_anyone(self, needs: Needs, storage: Storage) -> Partition | None:
        found = None
        for (needed, _), partition in needs.items():
            found = self.equivalence.finer(found, partition) if needed is storage else found
        return found

    def _need(
        self, needs: Needs, key: tuple[Storage, Variable | None], partition: Partition
    ) -> None:
        needs[key] = self.equivalence.finer(needs.get(key), partition)

    def _before(self, number: int) -> Needs:
        node, equivalence = self.machine.nodes[number], self.equivalence
        after: Needs = {(self.machine.you, None): equivalence.by_kind}  # The table is turned by it.
        for following in node.exits:
            for key, partition in self.needs[following].items():
                self._need(after, key, partition)
        written = writes(node, self.machine.you)
        if isinstance(node, n.Store | n.Fill) and not _may_go_wrong(node):
            self.needless.discard(number)
            if not any(storage in written for storage, _ in after):
                self.needless.add(number)
                return after
        gone, needs = set(_overwritten(node)), Needs()
        whole = isinstance(node, n.Fill | n.Empty)
        for (storage, who), partition in after.items():
            if (storage, who) not in gone and not (whole and storage in written):
                self._need(needs, (storage, None if who in written else who), partition)
        if node not in self._reads:
            self._reads[node] = list(self._read_by(node))
        for storage, owner, partition in (*self._reads[node], *self._passed_on(node, after)):
            self._need(needs, (storage, _named(storage, owner)), partition)
        needs[self.machine.you, None] = equivalence.by_kind
        return needs

    def _passed_on(self, node: n.Node, after: Needs) -> Iterator[Read]:
        """Pieces must be told apart before a move as far as they are after it."""
        if isinstance(node, n.Transfer) and not isinstance(node.pieces, n.Alike):
            source, wanted = node.source, self.of_anyone(after, node.target.zone)
            if wanted and node.target.zone.stack and not source.zone.stack:
                wanted = self.equivalence.all_apart(
                    source.zone
                )  # They land in the order of variety.
            if wanted:
                yield source.zone, source.owner, wanted
        elif isinstance(node, Conceal) and (wanted := self.of_anyone(after, node.backs.pool)):
            yield node.place.zone, node.place.owner, wanted
        elif isinstance(node, Reveal) and (wanted := self.of_anyone(after, node.zone)):
            yield node.backs.pool, ZERO, wanted

    def _read_by(self, node: n.Node) -> Iterator[Read]:
        reads, by_kind, anyone = self.equivalence.reads, self.equivalence.by_kind, Const(0)
        match node:
            case n.Store(cell=cell) | n.Draw(cell=cell) | RollFace(cell=cell):
                rest = (child for child in children(node) if child is not cell)
                own = (cell,) * (isinstance(node, n.Store) and node.value is cell)
                yield from reads((cell.owner, cell.key, *rest, *own))
            case n.Put(place=place):
                yield from reads((place.owner, place.key, node.count))
            case n.Transfer(target=target):
                yield from reads((target.owner, target.key))
                yield from self._taken(node.source, node.pieces)
            case n.Roll():
                yield from reads((node.player,) * may_fail(node.player))
                for throw in node.throws:
                    if isinstance(throw, n.Reroll):
                        yield from self._taken(throw.place, throw.dice)
            case n.Tell():
                yield from reads(tuple(told for _, told in node.fields if may_fail(told)))
            case n.Decision() | FindMovers() | BlindDraw():
                offers = (node.offer,) if isinstance(node, BlindDraw) else node.offers
                picked = {pick.cell.variable for offer in offers for pick in offer.picks}
                for_everyone = isinstance(node, FindMovers)  # Everyone is `you` in turn.
                for storage, owner, partition in reads(node):
                    if storage not in picked:
                        # An earlier pick of a player names each of them in turn.
                        varies = for_everyone or _named(storage, owner) in picked
                        yield storage, anyone if varies else owner, partition
                if not isinstance(node, n.Decision):
                    yield (
                        node.option if isinstance(node, BlindDraw) else node.waiting,
                        anyone,
                        by_kind,
                    )
            case TurnUp(unseen=unseen):
                yield from reads(node)
                yield from (
                    (held, anyone, by_kind) for held in (unseen.zone, unseen.low, unseen.high)
                )
            case Conceal():
                yield from self.equivalence.place(node.place, by_kind)
                yield node.backs.pool, anyone, by_kind
            case Reveal():
                yield from reads(node)
                yield from ((zone, anyone, by_kind) for zone in (node.zone, node.backs.pool))
            case n.End():
                yield node.named, anyone, by_kind
                yield from reads(tuple(self.machine.measures.values()))
            case n.Shuffle():
                pass
            case _:
                yield from reads(node)

    def _taken(self, place: Place, which: n.Alike | n.Ends | n.Matching | None) -> Iterator[Read]:
        equivalence = self.equivalence
        match which:
            case n.Matching() if not place.zone.stack:
                yield from equivalence.through(place, which.local, which.count, (which.count,))
                return
            case n.Alike(variety=Const(value=variety)):
                yield from equivalence.place(place, equivalence.by({variety: True}))
            case n.Alike():
                yield from equivalence.reads(place)
            case _:
                yield from equivalence.place(place, equivalence.by_kind)
        yield from equivalence.reads((which,))


def _may_go_wrong(node: n.Store | n.Fill) -> bool:
    attempted = isinstance(node.value, Attempt)
    return may_fail(tuple(c for c in children(node) if not (attempted and c is node.value)))


def _named(storage: Storage, owner: Term) -> Variable | None:
    plain = isinstance(owner, Cell) and not owner.variable.per_player and owner.variable.width == 1
    return owner.variable if plain and storage.per_player and isinstance(owner, Cell) else None


def _overwritten(node: n.Node) -> Iterator[tuple[Storage, Variable | None]]:
    """What nothing before this node has any effect on after it."""
    wheres: list[Cell | Place] = []
    match node:
        case n.Store(cell=cell) | n.Draw(cell=cell) | RollFace(cell=cell):
            wheres = [cell]
        case n.Put(place=place) if not place.zone.declared:
            wheres = [place]
        case n.Roll(throws=throws):
            wheres = [t.cell if isinstance(t, n.Toss) else t.place for t in throws if _is_whole(t)]
        case n.Decision() | BlindDraw():
            offers = (node.offer,) if isinstance(node, BlindDraw) else node.offers
            picked = (pick.cell.variable for offer in offers for pick in offer.picks)
            yield from ((variable, None) for variable in picked if not variable.per_player)
            yield from [(node.option, None)] if isinstance(node, BlindDecision) else ()
        case FindMovers(able=able):
            yield able, None
    for where in wheres:
        storage: Variable | Zone = where.variable if isinstance(where, Cell) else where.zone
        who = _named(storage, where.owner)
        if storage.width == 1 and (who or not storage.per_player):
            yield storage, who


def _is_whole(throw: n.Toss | n.Reroll) -> bool:
    return isinstance(throw, n.Toss) or throw.dice is None
