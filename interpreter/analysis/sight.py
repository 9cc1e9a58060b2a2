"""Who sees what in a machine: the facts that hold in every game of it.

This is the half of knowledge that needs no game in progress. `play.knowledge` builds on it for
people and bots, and the solver asks it directly. A zone or a value is seen by everyone, by its
owner, by a team or by nobody. The size of a zone, the top of one that `shows: top`, a card that is
face up and loose dice are always public. What follows from a secret through the rules' own names is
traced in `secret_flow`.
"""

from collections.abc import Iterator
from functools import cached_property

from dsl.graphs import reachable
from interpreter.machine import nodes as n
from interpreter.machine.access import looks, parts, reads
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.machine.terms import At, Calc, Cell, Const, Copies, If, Place, Present, Term


def sees(seat: int | None, storage: Storage, owner: int | None, key: int = 0) -> bool:
    """Whether a seat, or an onlooker, sees into a zone or value. `key` is the number of its key."""
    if seat is None or storage.seen_by in ("everyone", "nobody"):
        return storage.seen_by == "everyone"
    if storage.seen_by == "owner":
        return seat == owner
    return storage.teams[seat] == (storage.teams[owner or 0] if storage.per_player else key)


def storage_of(where: Cell | Place) -> Variable | Zone:
    return where.variable if isinstance(where, Cell) else where.zone


def contents_read(whole: object) -> Iterator[tuple[Cell | Place, At | None]]:
    """Each cell that a term reads and each zone that it looks into, with the look if at one piece.

    A zone's size and a top that it shows are public, so they are left out.
    """
    for part in parts(whole):
        match part:
            case Cell():
                yield part, None
            case At(place=Place(zone=Zone(shows_top=True)), depth=Const(value=0)):
                pass
            case At():
                yield part.place, part
            case Copies() | Present():
                yield part.place, None


class Sight:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        stored: list[Zone | Variable] = [*machine.zones, *machine.variables]
        self.hidden: list[Storage] = [s for s in stored if s.declared and s.seen_by != "everyone"]

    @cached_property
    def face_up(self) -> dict[int, int]:
        """The varieties that everyone sees wherever they lie, as a table for a term."""
        return {n: 1 for n, variety in enumerate(self.machine.varieties) if variety.is_face_up}

    @cached_property
    def has_secrets(self) -> bool:
        return bool(self.hidden) or self.has_private_views

    @cached_property
    def has_private_views(self) -> bool:
        """Whether one player is shown, or picks, something that the others must not see."""
        owned = any(storage.seen_by != "nobody" for storage in self.hidden)
        kept = any(pick.private and not pick.may_be_blind for pick in self._picks)
        return owned or kept or any(map(_is_for_one_player, self.machine.nodes))

    @cached_property
    def differs_by_seat(self) -> bool:
        """If not, every player is told just what an onlooker is."""
        return self.has_private_views or any(pick.private for pick in self._picks)

    @property
    def _picks(self) -> Iterator[n.Picking]:
        choices = (node for node in self.machine.nodes if isinstance(node, n.Choosing))
        return (pick for node in choices for offer in node.offers for pick in offer.picks)

    @cached_property
    def final_counts(self) -> set[n.Node]:
        """The scores that are taken at an ending, when players show what they have."""
        endings = {node.ending for node in self.machine.nodes if isinstance(node, n.End)}
        told = (node for node in self.machine.nodes if isinstance(node, n.Tell))
        endings |= {node.origin.part for node in told if node.event == "game over"}
        return {
            node
            for node in self.machine.nodes
            if isinstance(node, n.Tell) and node.event == "score" and node.origin.part in endings
        }

    @cached_property
    def laid_open(self) -> set[Storage]:
        """The picks of secret choices that their moves are sure to lay where everyone sees them."""
        nodes, found = self.machine.nodes, set[Storage]()
        choices = {node.origin for node in nodes if isinstance(node, n.Race) and node.secret}
        # Each move begins at a branch of its choice, and is followed as far as it runs straight.
        for branch in (
            node for node in nodes if isinstance(node, n.Branch) and node.origin in choices
        ):
            node = nodes[branch.exits[0]]
            while len(node.exits) == 1 and not isinstance(node, n.Enter):
                found |= _shown_by(node) if isinstance(node, n.Transfer) else set()
                node = nodes[node.exits[0]]
        return found

    def is_open(self, whole: object) -> bool:
        """Whether a term reads no hidden zone or value."""
        return not any(storage_of(where) in self.hidden for where, _ in contents_read(whole))

    @cached_property
    def kept_in_secret(self) -> set[Storage]:
        """The hidden values, and the scratch variables that they are worked out from."""
        return self._sources(self.hidden, deciding=False)

    @cached_property
    def deciding_a_secret(self) -> set[Storage]:
        """The same, with what decides whether one is set at all, or which pieces move unseen."""
        moves = (node for node in self.machine.nodes if isinstance(node, n.Transfer))
        unseen = tuple(move.pieces for move in moves if _changed_unseen(move, self.closed))
        # How many move is public.
        which = reads(tuple(pieces for pieces in unseen if not isinstance(pieces, n.Ends)))
        changes = (node for node in self.machine.nodes if isinstance(node, n.Change))
        which |= reads(tuple(node.new for node in changes if node.place.zone in self.closed))
        return self._sources([*self.hidden, *filter(self.is_scratch, which)], deciding=True)

    def is_scratch(self, storage: Storage) -> bool:
        """Whether it is a pick, a `let` or a variable of the compiler's that can hold a secret."""
        is_you = storage is self.machine.you
        return isinstance(storage, Variable) and not storage.declared and not is_you

    def _sources(self, secrets: list[Storage], deciding: bool) -> set[Storage]:
        inputs: dict[Storage, list[Term]] = {}
        for node in self.machine.nodes:
            if isinstance(node, n.Store):
                guards = node.origin.guards if deciding else ()
                terms = inputs.setdefault(node.cell.variable, [])
                terms += (node.value, node.cell.key, *guards)
            elif isinstance(node, n.Draw) and deciding:
                inputs.setdefault(node.cell.variable, []).append(node.weight)
        return reachable(
            secrets, lambda secret: filter(self.is_scratch, reads(tuple(inputs.get(secret, ()))))
        )

    @cached_property
    def closed(self) -> list[Storage]:
        """What some player cannot see. A lone player sees all that an owner does."""
        alone = self.machine.players == 1
        return [held for held in self.hidden if not (alone and held.seen_by != "nobody")]

    def unknown_to_players(self) -> str:
        """Something on the table that a player who forgets nothing may not know, as a clause.

        A hidden zone is no such thing while all can follow what goes in and out of it. Nor is the
        order of a shuffled stack that is only ever dealt from, which is plain chance.
        """
        machine, closed = self.machine, self.closed
        for held in closed:
            if isinstance(held, Variable):
                return f"the value `{held.name}` is secret"
        shuffled = {node.place.zone for node in machine.nodes if isinstance(node, n.Shuffle)}
        for node in machine.nodes:
            if isinstance(node, n.Race) and node.secret and machine.players > 1:
                return "a move is made in secret"
            for zone in _changed_unseen(node, closed):
                return f"what lies in `{zone.name}` is hidden"
            for zone in shuffled.intersection(closed):
                if zone.shows_top or zone in looks(node, machine):
                    return f"the order of `{zone.name}` is partly hidden"
        return ""


def _shown_by(node: n.Transfer) -> set[Storage]:
    """The pick, if this moves the whole of one into everyone's sight."""
    pieces, zone = node.pieces, node.target.zone
    match pieces:
        case n.Alike(variety=Cell(variable=pick)) if zone.shows_top and not node.to_bottom:
            return {pick}
        case (
            n.Alike(variety=Cell(variable=pick))
            | n.Matching(count=If(Calc((Const(), Cell())), Cell(variable=pick)))
        ) if zone.seen_by == "everyone":
            return {pick}
    return set()


def _is_for_one_player(node: n.Node) -> bool:
    if isinstance(node, n.Tell):
        return "to" in dict(node.fields)
    return isinstance(node, n.Race) and node.secret


def _changed_unseen(node: n.Node, closed: list[Storage]) -> list[Zone]:
    if isinstance(node, n.Roll):
        rolled = (throw.place.zone for throw in node.throws if isinstance(throw, n.Reroll))
        return [zone for zone in rolled if zone in closed]
    if isinstance(node, n.Change):
        return [node.place.zone] if node.place.zone in closed else []
    if not isinstance(node, n.Transfer):
        return []
    source, target, pieces = node.source.zone, node.target.zone, node.pieces
    one = isinstance(pieces, n.Ends) and isinstance(pieces.count, Const) and pieces.count.value == 1
    shown = one and target.shows_top and not node.to_bottom
    return [target] if source in closed and target in closed and not shown else []
