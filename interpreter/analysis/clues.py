"""Which moves prove that their player lacks some cards: whoever did not follow suit has none.

The proof is always of one form. Had the player also held this card, the move would not have been
legal, whatever else they held. That is so if

- the move's `when` or its pick's test holds only for lack of cards, as with `no hand where ...`;
- that card would have been picked by `if possible`; or
- that card would have allowed a move that stands before `or else`.

Here it is settled, from their shape, which terms can serve. `play.clues` works them out.
"""

from typing import NamedTuple

from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import contents_read, storage_of
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import reads
from interpreter.machine.folding import all_of, known
from interpreter.machine.storage import Storage, Zone

Trend = (
    int | None
)  # As hidden heaps gain pieces a term rises (1), falls (-1), stays (0), or varies.


class Clue(NamedTuple):
    """About the mover's own `zone`. `pick` is the move's one piece of it, if it has such a pick."""

    zone: Zone
    pick: n.Picking | None
    needs: t.Term | None  # It holds of the move, and can only cease to with more cards.
    rival: t.Term | None  # Whether the pick would be accepted, where the offer has a wish.
    earlier: tuple[tuple[n.Picking, t.Term], ...]  # Picks, each with what makes it legal.


class Clues:
    def __init__(self, flow: SecretFlow) -> None:
        self.flow, self.machine = flow, flow.machine
        self._hands = [
            zone
            for zone in self.machine.zones
            if zone.per_player and zone.width == 1 and zone.seen_by in ("owner", "team")
            if not zone.stack
        ]

    def of(self, node: n.Choosing, offer: n.Offer) -> list[Clue]:
        if not self._hands or (isinstance(node, n.Race) and node.secret):
            return []
        found = (
            self._clue(zone, node, offer) for zone in self._hands if zone in reads(node.offers)
        )
        return [clue for clue in found if clue.needs or clue.rival or clue.earlier]

    def open_inputs(self, node: n.Choosing) -> tuple[list[int], list[int]]:
        """The cells that its clues may read, and where those stacks lie whose top they may."""
        clues = [clue for offer in node.offers for clue in self.of(node, offer)]
        terms = tuple((clue.needs, clue.rival, clue.earlier) for clue in clues)
        wishes = tuple(offer.wish for offer in node.offers if self._trend(offer.wish, offer) == 0)
        picks = {pick.cell.variable for offer in node.offers for pick in offer.picks}
        cells, showing = list[int](), list[int]()
        for held in (
            sorted(reads((terms, wishes)) - picks, key=lambda held: held.base) if clues else ()
        ):
            every = held.cells(self.machine.players)
            if held not in self.flow.sight.hidden:
                cells += every if held not in self.flow.ever_secret else ()
            elif isinstance(held, Zone):
                cells += every[:: held.stride]  # Sizes.
                showing += every[:: held.stride] if held.shows_top else ()
        return cells, showing

    def _clue(self, zone: Zone, node: n.Choosing, offer: n.Offer) -> Clue:
        pick = _own_piece(zone, offer)
        accepted = all_of(pick.test, pick.accept) if pick else t.ONE
        falling = [term for term in (offer.legal, accepted) if self._trend(term, offer) == -1]
        wishes = pick and offer.wish and self._trend(all_of(accepted, offer.wish), offer) == 0
        before = node.offers[: node.offers.index(offer) + 1]
        last = max((at for at, other in enumerate(before) if other.fallback), default=0)
        earlier = [
            (theirs, legal)
            for other in before[:last]
            if (theirs := _own_piece(zone, other))
            for legal in [all_of(other.legal, theirs.test, theirs.accept)]
            if self._trend(legal, other) in (0, 1)
        ]
        needs = all_of(*falling) if falling else None
        return Clue(zone, pick, needs, accepted if wishes else None, tuple(earlier))

    def _is_secret(self, term: object, offer: n.Offer) -> bool:
        own: set[Storage] = {pick.cell.variable for pick in offer.picks if not offer.picks[1:]}
        others = {pick.cell.variable for pick in offer.picks} - own
        return any(
            held in self.flow.sight.hidden or held in others or held in self.flow.ever_secret - own
            for held in (storage_of(where) for where, _ in contents_read(term))
        )

    def _trend(self, term: t.Term | None, offer: n.Offer) -> Trend:
        def of(part: t.Term) -> Trend:
            return self._trend(part, offer)

        if term is None or not self._is_secret(term, offer):
            return 0
        match term:
            case t.Fold(domain=t.Present(place=place)) if place.zone in self._hands:
                counts = term.how == "sum" and isinstance(term.value, t.Copies)
                finds = term.how == "first" and (known(term.value), known(term.otherwise)) == (1, 0)
                inside = (place.owner, term.test)
                return 1 if (counts or finds) and not self._is_secret(inside, offer) else None
            case t.Calc(operands=(left, right), operators=("<" | "<=",)):
                return _together(_opposite(of(left)), of(right))
            case t.Calc(operands=(left, t.Const(0)), operators=("==",)):
                return _opposite(of(left))  # A truth or a count, which is never below 0.
            case t.Logic():
                return _together(*map(of, term.truths))
            case t.If() if of(term.test) == 0:
                return _together(of(term.then), of(term.otherwise))
            case t.Let() if of(term.value) == 0:
                return of(term.body)
        return None


def _own_piece(zone: Zone, offer: n.Offer) -> n.Picking | None:
    """A pick from a zone that only its owner sees is from the mover's own, unless it is blind."""
    if len(offer.picks) != 1 or offer.may_be_blind:
        return None
    (pick,) = offer.picks
    plain = pick.value is pick.local and not pick.copies and isinstance(pick.domain, t.Present)
    own = pick.place and pick.place.zone is zone and isinstance(pick.place.owner, t.Cell)
    return pick if plain and own else None


def _opposite(trend: Trend) -> Trend:
    return None if trend is None else -trend


def _together(*trends: Trend) -> Trend:
    found = set(trends) - {0}
    return found.pop() if len(found) == 1 else None if found else 0
