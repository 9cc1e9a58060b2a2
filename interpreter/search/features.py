"""What the playout policy goes by. All of it is read off the machine, and is in the mover's sight.

A *position* is a short vector of values, sizes and a little of what zones hold, as one seat sees
them. An *option* is a few rows of the policy's weights, each with an amount: its move, what it
picks, and its *probes*. Those are the terms that the move's own first steps would work out from the
pick, such as whether a card takes the trick or what a box would score. An option's worth is the sum
of its rows times the position.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dsl.model.types import Sort
from interpreter.analysis.facts import plain
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import Sight, contents_read, storage_of
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import parts, reads, writes
from interpreter.machine.folding import calc, lookup
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable, Zone

MEAN, SCALE, BASELINE, WIN, LEAD = range(5)  # The rows of weights that belong to no option.
MOST_IN_SET = 12  # Different pieces of a set that are told apart.
_NUMBERS = 16  # A picked number has a row for its remainder by this, and one for its size.
_MOST_PROBES = 4
_PROBED_NODES = 24
_PROBE_PARTS = 400
_MOST_LANES = 32
_MOST_COUNTED = 6  # Varieties of a heap, for a position to have each one's count,
_MOST_SUMMED = 16  # or else their sum.


class Row(NamedTuple):
    number: t.Term
    amount: t.Term


class SetRows(NamedTuple):
    pick: n.Picking
    first: int  # The row of its zone's first variety.
    sizes: int  # The row of the size 0.


class Description(NamedTuple):
    rows: list[Row]
    sets: list[SetRows]
    right: t.Term | None = None  # Whether it is right, if its move says so and the mover can tell.


class Features:
    """`position` holds terms of `seat`. Its first lane is 1, and its last is kept for the lead."""

    def __init__(self, machine: Machine, flow: SecretFlow, seat: t.Local, other: t.Local) -> None:
        self.machine, self.flow, self.seat, self._other = machine, flow, seat, other
        self.is_open = not Sight(machine).has_private_views
        throws = (one for node in machine.nodes if isinstance(node, n.Roll) for one in node.throws)
        tosses = (throw.cell.variable for throw in throws if isinstance(throw, n.Toss))
        self.loose_dice = [die for die in dict.fromkeys(tosses) if die not in flow.ever_secret]
        found = [t.ONE, *self._position()][: _MOST_LANES - 1]
        self.lanes = 16 if len(found) < 16 else _MOST_LANES
        self.position = found + [t.ZERO] * (self.lanes - len(found))
        self._blocks: dict[tuple[object, ...], int] = {}
        self.rows = LEAD + 1
        self.right: list[int] = []  # The rows that say whether a move is right.
        decisions = [node for node in machine.nodes if isinstance(node, n.Decision)]
        self.options = {
            node: [self._option(node, *pair) for pair in zip(node.offers, node.exits, strict=True)]
            for node in decisions
        }
        self.most_offers = max((len(node.offers) for node in decisions), default=1)
        described = (one for options in self.options.values() for one in options)
        self.most_rows = max(
            (len(one.rows) + len(one.sets) * (MOST_IN_SET + 1) for one in described), default=1
        )

    # Positions

    def _position(self) -> Iterator[t.Term]:
        machine = self.machine
        values = [
            value
            for value in machine.variables
            if value.declared and value.type.sort in (Sort.NUMBER, Sort.TRUTH)
        ]
        stored: list[Variable | Zone] = [*values, *machine.zones]
        by_team = [held for held in stored if self._is_by_team(held)]
        for held in (held for held in stored if held.width == 1 or held in by_team):
            is_open = isinstance(held, Zone) or held.seen_by == "everyone"
            if is_open or held.seen_by != "nobody":
                yield self._amount(held, self.seat)
            if is_open and (held.per_player or held in by_team) and machine.players > 1:
                several = machine.players > 2 and isinstance(held, Variable) and held not in by_team
                yield from (self._of_rivals(held, how) for how in ("max", "min")[: 1 + several])
        for zone in (zone for zone in machine.zones if zone.width == 1):
            yield from self._contents(zone)
        yield from (t.Cell(die, t.ZERO, t.ZERO) for die in self.loose_dice)
        for held in (held for held in values if held.width > 1 and held not in by_team):
            if held.seen_by == "everyone" or (held.per_player and held.seen_by != "nobody"):
                owner = self.seat if held.per_player else t.ZERO
                yield from (t.Cell(held, owner, t.Const(key)) for key in range(held.width))

    def _contents(self, zone: Zone) -> Iterator[t.Term]:
        """Pieces are mostly declared from the lowest up, so a variety stands for its worth."""
        place = t.Place(zone, self.seat if zone.per_player else t.ZERO, t.ZERO)
        is_seen = zone.seen_by == "everyone" or (zone.per_player and zone.seen_by != "nobody")
        pieces = [
            n for kind in zone.kinds for n, weight in enumerate(kind.weights, kind.first) if weight
        ]
        if zone.stack and (is_seen or zone.shows_top):
            yield t.If(t.Size(place), t.At(place, t.ZERO), t.Const(zone.first))
        elif zone.stack or not is_seen or not 1 < len(pieces) <= _MOST_SUMMED:
            return
        elif len(pieces) <= _MOST_COUNTED:
            yield from (t.Copies(place, t.Const(piece)) for piece in pieces)
        else:
            worth = calc(t.Copies(place, self._other), "*", calc(self._other, "-", zone.first))
            yield t.Fold("sum", self._other, t.Present(place), t.ONE, worth, t.ZERO, None)

    def _is_by_team(self, held: Storage) -> bool:
        return bool(self.machine.teams) and held.keys == self.machine.team_names

    def _team(self, seat: t.Term) -> t.Term:
        return (
            lookup(seat, dict(enumerate(self.machine.teams)), t.ZERO)
            if self.machine.teams
            else seat
        )

    def _amount(self, held: Variable | Zone, seat: t.Term) -> t.Term:
        owner = seat if held.per_player else t.ZERO
        key = self._team(seat) if self._is_by_team(held) else t.ZERO
        return (
            t.Size(t.Place(held, owner, key))
            if isinstance(held, Zone)
            else t.Cell(held, owner, key)
        )

    def _of_rivals(self, held: Variable | Zone, how: str) -> t.Term:
        other, seats = self._other, t.Range(t.ZERO, t.Const(self.machine.players - 1))
        is_rival = calc(self._team(other), "!=", self._team(self.seat))
        return t.Fold(how, other, seats, is_rival, self._amount(held, other), t.ZERO, None)

    # Options

    def _block(self, length: int, *key: object) -> int:
        if key not in self._blocks:
            self._blocks[key], self.rows = self.rows, self.rows + length
        return self._blocks[key]

    def _option(self, node: n.Decision, offer: n.Offer, following: int) -> Description:
        def single(*key: object) -> t.Term:
            return t.Const(self._block(1, offer.move, *key))

        found = Description([Row(single(), t.ONE)] if node.offers[1:] else [], [])
        for pick in (pick for pick in offer.picks if not pick.may_be_blind):
            key, sort = (offer.move, pick.name, pick.type.sort), pick.type.sort
            if pick.copies and pick.place:
                first = self._block(pick.cell.variable.width, *key, pick.place.zone)
                found.sets.append(SetRows(pick, first, self._block(MOST_IN_SET + 1, *key)))
                continue
            value, length = t.Calc((pick.cell, t.Const(_NUMBERS)), ("%",)), _NUMBERS
            index: t.Term = value
            if sort is Sort.PIECE:
                index, length = pick.cell, len(self.machine.varieties)
            elif sort is Sort.PLAYER:
                length = self.machine.players
                index = calc(calc(pick.cell, "-", node.player), "%", length)
            elif sort is Sort.NUMBER:
                found.rows.append(Row(single(pick.name, "size"), pick.cell))
            elif sort is Sort.WORD:  # Words are coded one after another.
                length = max(len(self.machine.words), 1)
                index = calc(pick.cell, "%", length)
            found.rows.append(Row(calc(index, "+", self._block(length, *key)), t.ONE))
        probes = [] if offer.may_be_blind else list(self._probes(node, offer, following))
        for number, (term, is_right) in enumerate(probes[:_MOST_PROBES]):
            found.rows.append(Row(single(number), t.Attempt(term, 0)))
            self.right += [self._block(1, offer.move, number)] * is_right
            found = found._replace(right=t.Attempt(term, 0)) if is_right else found
        return found

    def _probes(
        self, node: n.Decision, offer: n.Offer, start: int
    ) -> Iterator[tuple[t.Term, bool]]:
        """Each with whether it is the move's `right`."""
        picks: set[Storage] = {pick.cell.variable for pick in offer.picks}
        waiting, seen, stale = [start], {start}, set[Storage]()
        while waiting and len(seen) <= _PROBED_NODES:
            later = self.machine.nodes[waiting.pop(0)]
            if isinstance(later, n.Enter | n.Choosing | n.Switch | n.End):
                continue
            is_right = later.origin.text == f"{offer.move} is right"
            for term in _worked_out(later):
                read = reads(term)
                wanted = is_right or not picks.isdisjoint(read)
                if wanted and stale.isdisjoint(read) and self._is_in_sight(term, node, picks):
                    yield term, is_right
            stale |= {held for held in writes(later, self.machine.you) if self._is_scratch(held)}
            waiting += (following for following in later.exits if following not in seen)
            seen.update(later.exits)

    def _is_scratch(self, held: Storage) -> bool:
        return isinstance(held, Variable) and not held.declared

    def _is_in_sight(self, term: t.Term, node: n.Decision, picks: set[Storage]) -> bool:
        """And is quickly worked out."""
        found, sight = list(parts(term)), self.flow.sight
        if len(found) > _PROBE_PARTS or any(isinstance(part, t.Subsets) for part in found):
            return False
        return all(
            held in picks or _is_own(where, node) or self._is_public(held, sight)
            for where, _ in contents_read(term)
            for held in [storage_of(where)]
        )

    def _is_public(self, held: Storage, sight: Sight) -> bool:
        return held not in sight.hidden and held not in self.flow.ever_secret


def _is_own(where: t.Cell | t.Place, node: n.Decision) -> bool:
    held, owner = storage_of(where), plain(where.owner)
    seen = held.per_player and held.seen_by in ("owner", "team")
    return seen and owner is not None and owner is plain(node.player)


def _worked_out(node: n.Node) -> list[t.Term]:
    match node:
        case n.Branch(ending=""):
            return [node.test]
        case n.Store(cell=cell, value=value) if cell.variable.type.sort in (
            Sort.NUMBER,
            Sort.TRUTH,
        ):
            adds = isinstance(value, t.Calc) and value.operands[0] is cell
            return list(value.operands[1:]) if adds and isinstance(value, t.Calc) else [value]
    return []
