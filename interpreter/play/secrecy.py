"""What a machine keeps secret beyond its hidden zones and values, worked out once for the views.

An event names its move, rule or zones but not its node, so where several nodes could have given it,
the most secret of them counts.
"""

from dsl.model.types import Sort
from interpreter.machine import nodes
from interpreter.machine.access import reads
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.machine.terms import Cell, Place

Picks = dict[str, dict[str, nodes.Picking]]  # By the names of the move and of the pick.


def pieces_picked_from(pick: nodes.Picking) -> Place | None:
    """None for a number, word or player, which is said aloud wherever it comes from."""
    return pick.place if pick.type.sort in (Sort.PIECE, Sort.GROUP) else None


class Secrecy:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        stored: list[Zone | Variable] = [*machine.zones, *machine.variables]
        self.hidden = {s for s in stored if s.declared and s.seen_by != "everyone"}
        whispered = any(map(_is_for_one_player, machine.nodes))
        self.any = bool(self.hidden) or whispered
        self.trays = self._trays()
        self.final_counts = self._final_counts()
        self.off_the_top = self._off_the_top()
        self.private_picks: Picks = {}  # Those that other players do not see.
        self.blind_picks: Picks = {}  # Those that not even their player sees.
        self.with_several_picks: set[str] = set()
        kept = self._kept_in_secret()
        for node in machine.nodes:
            for offer in node.offers if isinstance(node, nodes.Choosing) else ():
                self._sort_picks(node, offer, kept)
        owned = any(storage.seen_by == "owner" for storage in self.hidden)
        self.between_players = whispered or owned or bool(self.private_picks)

    def _trays(self) -> list[Zone | Variable]:
        """Where loose dice lie."""
        rolls = (node for node in self.machine.nodes if isinstance(node, nodes.Roll))
        landed = (
            throw.cell.variable if isinstance(throw, nodes.Toss) else throw.place.zone
            for roll in rolls
            for throw in roll.throws
        )
        return [tray for tray in dict.fromkeys(landed) if not tray.declared]

    def _final_counts(self) -> set[str]:
        """The rules that are scored only at an ending, when players show what they have."""
        endings = {node.ending for node in self.machine.nodes if isinstance(node, nodes.End)}
        scored = [
            (str(dict(node.fields)["rule"]), node.origin.part in endings)
            for node in self.machine.nodes
            if isinstance(node, nodes.Tell) and node.event == "score"
        ]
        return {rule for rule, _ in scored} - {rule for rule, final in scored if not final}

    def _off_the_top(self) -> set[tuple[Zone, Zone]]:
        """Sources and targets between which the first piece to go is always a visible top."""
        ways: dict[tuple[Zone, Zone], bool] = {}
        for node in self.machine.nodes:
            if isinstance(node, nodes.Transfer) and node.source.zone.shows_top:
                way = (node.source.zone, node.target.zone)
                on_top = isinstance(node.pieces, nodes.Ends) and not node.pieces.bottom
                ways[way] = ways.get(way, True) and on_top
        return {way for way, always in ways.items() if always}

    def _kept_in_secret(self) -> set[Storage]:
        """The hidden values, and the scratch variables that they are worked out from."""
        stores = [node for node in self.machine.nodes if isinstance(node, nodes.Store)]
        kept: set[Storage] = set()
        fresh: set[Storage] = set(self.hidden)
        while fresh:
            kept |= fresh
            fresh = {
                read
                for store in stores
                if store.cell.variable in fresh
                for read in reads(store.value) | reads(store.cell.key)
                if isinstance(read, Variable) and not read.declared and read is not self.machine.you
            }
            fresh -= kept
        return kept

    def _sort_picks(self, node: nodes.Node, offer: nodes.Offer, kept: set[Storage]) -> None:
        if len(offer.picks) > 1:
            self.with_several_picks.add(offer.move)
        for pick in offer.picks:
            place = pieces_picked_from(pick)
            place = place if place and place.zone in self.hidden else None
            if place or pick.cell.variable in kept:
                self.private_picks.setdefault(offer.move, {})[pick.name] = pick
            if place and not self._is_choosers_own(node, place):
                self.blind_picks.setdefault(offer.move, {})[pick.name] = pick

    def _is_choosers_own(self, node: nodes.Node, place: Place) -> bool:
        chooser = node.player if isinstance(node, nodes.Decision) else None
        yours = isinstance(place.owner, Cell) and place.owner.variable is (
            chooser.variable if isinstance(chooser, Cell) else self.machine.you
        )
        return place.zone.seen_by == "owner" and yours


def _is_for_one_player(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Tell):
        return node.event == "reveal" and "to" in dict(node.fields)
    return isinstance(node, nodes.Race) and node.secret
