"""Where each piece that a viewer cannot see may lie, going by the events as they were told.

`Memory` keeps what is certain. This keeps what is possible: for each piece, the hidden places that
it can be in. A piece that is seen going into a place can be only there. When pieces go unseen from
one place to another, all that could be in the first can now be in the second too. A move that
proves a player to lack some cards takes their hand out of those cards' places.

Of alike pieces it cannot be told which one has been seen to leave. The one with the fewest places
is taken, and its places are added to those of the others, so the truth always stays possible.
"""

from collections import Counter
from collections.abc import Callable, Collection
from copy import copy
from typing import Self

from interpreter.analysis.clues import Clue
from interpreter.machine import nodes
from interpreter.machine.terms import Cell
from interpreter.play import events as e
from interpreter.play.clues import Proofs
from interpreter.play.values import Address, Piece

Places = frozenset[Address]


class Whereabouts:
    """A die counts as not yet rolled. It `is_lost` if the events do not add up."""

    def __init__(self, proofs: Proofs, sees: Callable[[Address], bool]) -> None:
        self._proofs, self._sees = proofs, sees
        self._wording, self._machine = proofs.program.wording, proofs.machine
        self.pieces: dict[Places, Counter[int]] = {}
        self.is_lost = False
        self._sizes: Counter[Address] = Counter()
        self._waiting: list[tuple[e.Chose, Clue, Address]] = []  # For their pick to be seen.

    def copy(self) -> Self:
        """To take pieces from. It cannot follow further events."""
        twin = copy(self)
        twin.pieces = {places: pieces.copy() for places, pieces in self.pieces.items()}
        return twin

    def follow(self, event: e.Event) -> None:
        match event:
            case e.Moved():
                self._moved(event)
            case e.Chose():
                self._chose(event)
            case e.Changed() if not self._sees(event.zone) and event.after.variety is not None:
                self.take(event.before.variety, event.zone)
                self.add(event.after.variety, event.zone)
            case e.ZoneShown() if not self._sees(event.zone):
                self._shown(event.zone, [piece.variety for piece in event.pieces])
            case e.GameBegan():
                self.pieces, self._sizes, self._waiting, self.is_lost = {}, Counter(), [], False

    def _forms(self, variety: int) -> range:
        return self._machine.kind_of(variety).forms(variety)

    def _kept(self, variety: int) -> int:
        kind = self._machine.kind_of(variety)
        return kind.first if kind.family == "dice" else variety

    def add(self, variety: int, place: Address) -> None:
        self._put(frozenset({place}), {self._kept(variety): 1})

    def _put(self, places: Places, pieces: dict[int, int]) -> None:
        if pieces:
            self.pieces.setdefault(places, Counter()).update(pieces)

    def _remove(self, places: Places, variety: int, count: int) -> None:
        pieces = self.pieces[places]
        pieces[variety] -= count
        if not pieces[variety]:
            del pieces[variety]
        if not pieces:
            del self.pieces[places]

    def take(self, variety: int | None, place: Address) -> None:
        """One that has been seen there. Its state may have changed since it was last seen."""
        held = [] if variety is None else self._like(self._kept(variety))
        if not held:
            self.is_lost = True
            return
        here = [(places, piece) for places, piece in held if place in places] or held
        exact = [(places, piece) for places, piece in here if piece == variety] or here
        fewest, piece = min(
            exact, key=lambda one: (len(one[0]), sorted(p.at for p in one[0]), one[1])
        )
        self._remove(fewest, piece, 1)
        for places, other in here:
            if not fewest <= places:
                count = self.pieces[places][other]
                self._remove(places, other, count)
                self._put(places | fewest, {other: count})

    def _like(self, variety: int) -> list[tuple[Places, int]]:
        states = self._forms(variety)
        return [(places, n) for places, held in self.pieces.items() for n in states if n in held]

    def _regroup(self, place: Address, changed: Callable[[Places], Places]) -> None:
        for places in [places for places in self.pieces if place in places]:
            if (new := changed(places)) and new != places:
                self._put(new, self.pieces.pop(places))

    def _moved(self, event: e.Moved) -> None:
        source, target = event.source, event.target
        pieces = [piece.variety for piece in event.pieces]
        if isinstance(event.node, nodes.Put):
            one_set = event.node.kind.one_set(target.zone.stack)
            pieces = [*one_set] * (len(pieces) // len(one_set))
        leaves, arrives = source is not None and not self._sees(source), not self._sees(target)
        self._prove(event)
        if source and leaves:
            for piece in (piece for piece in pieces if piece is not None):
                self.take(piece, source)
            if None in pieces:
                self._regroup(source, lambda places: places | {target})
            self._sizes[source] -= len(pieces)
        self.is_lost |= None in pieces and not (leaves and arrives)
        if arrives:
            self._sizes[target] += len(pieces)
            self._put(frozenset({target}), Counter(self._kept(n) for n in pieces if n is not None))
        if source and leaves and not self._sizes[source]:
            self._regroup(source, lambda places: places - {source})

    def _shown(self, place: Address, pieces: list[int | None]) -> None:
        if None not in pieces:
            for piece in pieces:
                self.take(piece, place)
            self._regroup(place, lambda places: places - {place})
            self._put(frozenset({place}), Counter(self._kept(n) for n in pieces if n is not None))

    # What moves prove

    def _chose(self, event: e.Chose) -> None:
        self._waiting = []
        for clue in self._proofs.clues(event):
            zone = clue.zone
            hand = self._wording.address(zone, zone.base + event.player * zone.stride)
            if self._sees(hand):
                continue
            if clue.earlier or clue.pick is None:
                self._lacks(hand, self._proofs.lacking(event, clue, None))
            if clue.pick and (clue.needs or clue.rival):
                self._waiting.append((event, clue, hand))

    def _prove(self, moved: e.Moved) -> None:
        """The first piece to leave the hand by name is the pick, unless a `let` has named it."""
        for chose, clue, hand in self._waiting:
            which = moved.node.pieces if isinstance(moved.node, nodes.Transfer) else None
            named = which.variety if isinstance(which, nodes.Alike) else None
            piece: Piece = moved.pieces[0]
            is_pick = isinstance(named, Cell) and named.variable not in self._machine.lets
            if moved.source is hand and is_pick and piece.variety is not None:
                self._lacks(hand, self._proofs.lacking(chose, clue, piece.variety))
        touched = (moved.source, moved.target)
        self._waiting = [one for one in self._waiting if one[2] not in touched]

    def _lacks(self, hand: Address, varieties: Collection[int]) -> None:
        """A card's state may have changed unseen, and a die's face, so it must lack them in any."""
        for places in [places for places in self.pieces if hand in places and len(places) > 1]:
            for variety, count in list(self.pieces[places].items()) if varieties else ():
                if variety in varieties and all(n in varieties for n in self._forms(variety)):
                    self._remove(places, variety, count)
                    self._put(places - {hand}, {variety: count})
