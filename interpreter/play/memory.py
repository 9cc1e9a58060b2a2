"""What one viewer, who forgets nothing, knows of the zones that they cannot see into.

It is worked out from the events as that viewer was told them, so it cannot hold more than they
could know. For each hidden zone it keeps a slot for each piece, filled where the piece in that very
place is known, and a count of the pieces that are known to lie in some slot that is not filled.
A heap has no places, so it has only the count. When pieces leave unseen, any of the counted ones
may be among them, and each count falls by so many.

It follows pieces, and draws no conclusions: not from the moves that a rival has made or could not
make, and not from counting which pieces are left.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from interpreter.machine import nodes
from interpreter.machine.storage import Storage
from interpreter.machine.terms import Cell
from interpreter.play import events as e
from interpreter.play.values import Address, Piece
from interpreter.play.wording import Wording

Slots = list[int | None]


@dataclass
class _Known:
    slots: Slots = field(default_factory=list)  # From the top down.
    somewhere: Counter[int] = field(default_factory=Counter)

    def lose_order(self) -> None:
        self.somewhere.update(piece for piece in self.slots if piece is not None)
        self.slots = [None] * len(self.slots)

    def fill(self, depth: int, piece: int) -> bool:
        """Whether that is news."""
        if self.slots[depth] is not None:
            return False
        self.slots[depth] = piece
        self.somewhere -= Counter([piece])
        return True

    def doubt(self, leaving: int) -> Counter[int]:
        """So many of the unfilled slots are emptied unseen. Gives what is sure to be in them."""
        staying = self.slots.count(None) - leaving
        gone = Counter({piece: count - staying for piece, count in self.somewhere.items()})
        self.somewhere -= Counter(dict.fromkeys(self.somewhere, leaving))
        return +gone


class Memory:
    def __init__(self, wording: Wording, sees: Callable[[Address], bool]) -> None:
        self._wording, self._sees = wording, sees
        self._zones = defaultdict[Address, _Known](_Known)
        self._picked: dict[Storage | None, Address] = {}  # Picks whose pieces have not moved since.

    def known(self) -> dict[Address, list[Piece]]:
        """The pieces that are sure to lie in each hidden zone, in the order of their kinds."""
        found = {
            address: sorted([*(n for n in zone.slots if n is not None), *zone.somewhere.elements()])
            for address, zone in self._zones.items()
        }
        pieces = self._wording.pieces
        return {address: [pieces[n] for n in sure] for address, sure in found.items() if sure}

    def of(self, address: Address) -> tuple[Slots, Counter[int]]:
        """What is known of each place from the top down, and what else is sure to lie there."""
        known = self._zones.get(address) or _Known()
        return known.slots, known.somewhere

    def follow(self, event: e.Event) -> bool:
        """Whether it shows the viewer a hidden piece that they did not know to be there."""
        news = False
        match event:
            case e.Moved():
                news = self._moved(event)
            case e.Shuffled() if not self._sees(event.zone):
                self._zones[event.zone].lose_order()
            case e.Changed() if not self._sees(event.zone):
                news = self._changed(event)
            case e.GameBegan():
                self._zones.clear()
                self._picked.clear()
            case e.Rolled():
                for zone, count in Counter(event.zones).items():
                    if zone and not self._sees(zone):
                        self._disturbed(zone).doubt(count)
            case e.Chose(offer=nodes.Offer() as offer) | e.ChoiceShown(offer=offer):
                pairs = zip(offer.picks, event.picks, strict=True)
                self._picked |= {pick.cell.variable: it.zone for pick, it in pairs if it.zone}
            case e.ZoneShown() if not self._sees(event.zone):
                news = self._zone_shown(event)
            case e.ValueShown(value=Piece(variety=int(piece)), zone=Address() as zone):
                news = not self._sees(zone) and self._piece_shown(event, zone, piece)
        for zone, top in event.tops if isinstance(event, e.Moved | e.Shuffled) else ():
            if not self._sees(zone) and top.variety is not None:
                news |= self._zones[zone].fill(0, top.variety)
        return news

    def _disturbed(self, zone: Address) -> _Known:
        self._picked = {pick: place for pick, place in self._picked.items() if place is not zone}
        return self._zones[zone]

    def _changed(self, event: e.Changed) -> bool:
        zone, before, after = self._disturbed(event.zone), event.before.variety, event.after.variety
        assert before is not None and after is not None
        if event.depth is not None:
            news, zone.slots[event.depth] = zone.fill(event.depth, before), after
            return news
        news = not zone.somewhere[before]
        zone.somewhere = zone.somewhere - Counter([before]) + Counter([after])
        return news

    def _moved(self, event: e.Moved) -> bool:
        pieces: Slots = [piece.variety for piece in event.pieces]
        among, news = Counter[int](), False
        if isinstance(event.node, nodes.Put):
            if event.pieces[0].kind == event.node.kind.name:  # The rules say what is made.
                one_set = event.node.kind.one_set(event.target.zone.stack)
                pieces = [*one_set] * (len(pieces) // len(one_set))
        elif event.source and not self._sees(event.source):
            assert isinstance(event.node, nodes.Transfer)
            among, news = self._take(self._disturbed(event.source), event.node, pieces)
        if not self._sees(event.target):
            target = self._zones[event.target]
            target.slots = target.slots + pieces if event.to_bottom else pieces[::-1] + target.slots
            target.somewhere += among
            if not event.target.zone.stack:
                target.lose_order()
        return news

    def _take(self, zone: _Known, node: nodes.Transfer, pieces: Slots) -> tuple[Counter[int], bool]:
        """Fills in the `pieces` that can be followed, and gives what is sure to be in the rest."""
        count, seen = len(pieces), [piece for piece in pieces if piece is not None]
        if isinstance(node.pieces, nodes.Ends):
            first = len(zone.slots) - count if node.pieces.bottom else 0
            shown = [(first + n, piece) for n, piece in enumerate(pieces) if piece is not None]
            filled = [zone.fill(depth, piece) for depth, piece in shown]
            pieces[:] = zone.slots[first : first + count]
            among = zone.doubt(pieces.count(None))
            del zone.slots[first : first + count]
            return among, any(filled)
        zone.lose_order()
        news = bool(Counter(seen) - zone.somewhere)
        zone.somewhere -= Counter(seen)
        del zone.slots[: len(seen)]
        among = zone.doubt(count - len(seen))
        del zone.slots[: count - len(seen)]
        return among, news

    def _zone_shown(self, event: e.ZoneShown) -> bool:
        shown: Slots = [piece.variety for piece in event.pieces]
        if None in shown:
            return False
        before, after = self._zones[event.zone], _Known(shown)
        if not event.zone.zone.stack:
            after.lose_order()
        self._zones[event.zone] = after
        return after != before

    def _piece_shown(self, event: e.ValueShown, address: Address, piece: int) -> bool:
        zone = self._zones[address]
        if event.how in ("top", "bottom"):
            return zone.fill(0 if event.how == "top" else -1, piece)
        if event.how == "picked" and self._picked.get(_variable_shown(event)) is not address:
            return True
        if piece in zone.slots or zone.somewhere[piece]:
            return False
        zone.somewhere[piece] = 1
        return True


def _variable_shown(event: e.ValueShown) -> Storage | None:
    term = event.source.term
    return term.variable if isinstance(term, Cell) else None
