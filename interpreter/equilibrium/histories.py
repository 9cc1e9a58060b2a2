"""A seat's history: the events that `Knowledge` tells it, as one number.

Each different event gets a random word, and a history is the polynomial of its words modulo 2**64.
So a run of events acts on a history as one multiplication and one addition, and it does not matter
where the runs are cut. Among a million histories the chance that any two clash is about 1e-7.

Orders that can tell nothing are left out: that of dice thrown together, of cards dealt together
from a stack that no one can have seen or arranged, and in which secret choices are made.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from interpreter.analysis.sight import contents_read, storage_of
from interpreter.machine import nodes as n
from interpreter.machine.access import deals, parts
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage
from interpreter.play import events as e
from interpreter.play.knowledge import Knowledge
from interpreter.play.random import GAMMA, MASK, MIXERS, mix
from interpreter.play.values import Address, Piece

Words = tuple[int, ...]
EMPTY = 1  # The history before any event.


def action_of(words: Iterable[int]) -> tuple[int, int]:
    """What a history is multiplied by, and what is then added."""
    factor, added = 1, 0
    for word in words:
        factor, added = factor * MIXERS[0] & MASK, added * MIXERS[0] + word & MASK
    return factor, added


def is_orderless(roll: n.Roll) -> bool:
    """Several throws of loose dice may each be read by itself."""
    in_zones = (isinstance(one, n.Reroll) and one.place.zone.declared for one in roll.throws)
    return len(roll.throws) == 1 or all(in_zones)


def orders(things: Sequence[Hashable]) -> int:
    repeats = map(math.factorial, Counter(things).values())
    return math.factorial(len(things)) // math.prod(repeats)


class Histories:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.events: dict[int, e.Event] = {}  # One for each word.
        self._words: dict[Hashable, int] = {}
        self._decks = _only_dealt_from(knowledge.machine)

    def told(self, events: Iterable[e.Event], seat: int, learn: bool = True) -> Words:
        """Unless it is to `learn` them, events that no game of the tree has are 0."""
        words = []
        for event in events:
            seen = self.knowledge.event(event, seat)
            if seen is None or (isinstance(seen, e.Chose) and seen.offer is None):
                continue
            if isinstance(event, e.Shuffled):
                seen = self._shuffled(event, seat)
            elif isinstance(event, e.Moved | e.Rolled):
                seen = self._sorted(seen)
            word = self._words.get(look := _look(seen), 0)
            if learn and not word:
                word = self._words[look] = mix((len(self._words) + 1) * GAMMA & MASK)
                self.events[word] = seen
            words.append(word)
        return tuple(words)

    def history(self, events: Iterable[e.Event], seat: int) -> int:
        factor, added = action_of(self.told(events, seat, learn=False))
        return EMPTY * factor + added & MASK

    def orders_dealt(self, events: Iterable[e.Event]) -> int:
        """How many orders of the decks give these same events."""
        dealt = (event for event in events if isinstance(event, e.Moved) and self._is_deal(event))
        return math.prod(orders(event.pieces) for event in dealt)

    def _shuffled(self, event: e.Shuffled, seat: int) -> e.Shuffled:
        """No event tells a seat the new order, but the table shows it whatever is in its sight."""
        if self.knowledge.sees(seat, event.zone):
            return event
        back = self.knowledge.wording.back(event.zone.zone)
        pieces = tuple(piece if piece.face_up else back for piece in event.pieces)
        return replace(event, pieces=pieces if any(piece.face_up for piece in pieces) else ())

    def _is_deal(self, event: e.Moved) -> bool:
        source = event.source
        return bool(source and source.storage in self._decks and not event.target.zone.stack)

    def _sorted(self, event: e.Event) -> e.Event:
        if isinstance(event, e.Moved) and event.pieces[1:] and self._is_deal(event):
            return replace(event, pieces=tuple(sorted(event.pieces, key=_place)))
        roll = event.node
        if isinstance(event, e.Rolled) and isinstance(roll, n.Roll) and is_orderless(roll):
            pairs = zip(event.zones, event.dice, strict=True)
            ordered = sorted(
                pairs, key=lambda pair: (pair[0].at if pair[0] else 0, _place(pair[1]))
            )
            zones, dice = zip(*ordered, strict=True)
            return replace(event, dice=dice, zones=zones)
        return event


def _place(piece: Piece) -> int:
    return -1 if piece.variety is None else piece.variety


def _look(event: e.Event) -> Hashable:
    """Without its node: which of two steps did the same thing may be a secret."""
    if isinstance(event, e.Chose | e.ChoiceShown):
        assert event.offer
        return type(event).__name__, event.player, event.offer.move, plain(event.picks)
    _, *fields = vars(event).values()
    to_bottom = isinstance(event, e.Moved) and event.to_bottom
    return type(event).__name__, to_bottom, *map(plain, fields)


def plain(value: object) -> Hashable:
    """Equal for what looks the same, also between two programs of one machine."""
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, Address):
        return value.name
    if isinstance(value, e.Picked):
        return plain(value.value), plain(value.zone), plain(value.source)
    return value


def _only_dealt_from(machine: Machine) -> set[Storage]:
    """The stacks that are filled by `put` alone, and that nothing looks into."""
    decks: set[Storage] = {
        zone for zone in machine.zones if zone.stack and zone.seen_by == "nobody"
    }
    decks -= {zone for zone in machine.zones if zone.shows_top}
    decks -= {storage_of(where) for where, _ in contents_read(machine.nodes)}
    for part in parts(machine.nodes):
        if isinstance(part, n.Transfer):
            decks -= {part.target.zone} if deals(part) else {part.source.zone, part.target.zone}
        elif isinstance(part, n.Contents | n.Change):
            decks.discard(part.place.zone)
    return decks
