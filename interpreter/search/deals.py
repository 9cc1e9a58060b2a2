"""From what a seat knows, a table without the doubtful pieces, and a plan for dealing those.

Nothing here reads a piece that the seat cannot see. The one exception is where the events do not
add up, as in a game that was itself imagined: then it counts which pieces are hidden in all.
"""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import accumulate

from interpreter.machine.machine import Machine
from interpreter.machine.storage import Zone
from interpreter.play import events as e
from interpreter.play.clues import Proofs
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.values import Address
from interpreter.play.whereabouts import Places, Whereabouts
from interpreter.play.zones import Cells, State

Slot = tuple[Address, int]  # With its height, in a stack.


class Witness:
    """One seat, following a game's events."""

    def __init__(self, knowledge: Knowledge, proofs: Proofs, seat: int) -> None:
        self.knowledge, self.seat, self.machine = knowledge, seat, knowledge.machine
        self.memory = knowledge.memory((), seat)
        self.whereabouts = Whereabouts(proofs, lambda address: knowledge.sees(seat, address))
        zones = (one for one in knowledge.wording.addresses if isinstance(one.storage, Zone))
        self.hidden = [address for address in zones if not knowledge.sees(seat, address)]

    def follow(self, seen: Sequence[e.Event]) -> None:
        for event in seen if self.hidden else ():
            self.memory.follow(event)
            self.whereabouts.follow(event)

    def plan(self, game: Game, state: State) -> list[int]:
        """Leaves in `state`, a copy of the game's, only the hidden pieces that are known."""
        rest, slots = self.whereabouts.copy(), list[Slot]()
        placed = Counter[int]()
        for address, pieces in self.knowledge.table(game, self.seat, self.hidden).zones.items():
            known = self._known(address, [piece.variety for piece in pieces], rest)
            placed.update(piece for piece in known if piece is not None)
            cells, zone = Cells(address.zone), address.zone
            state[address.at : address.at + zone.stride] = [0] * zone.stride
            if zone.stack:
                cells.add(state, address.at, (zone.first if n is None else n for n in known[::-1]))
            else:
                cells.add(state, address.at, (piece for piece in known if piece is not None))
            slots += [(address, len(known) - at) for at, piece in enumerate(known) if piece is None]
        deal = None if rest.is_lost else _fitted(rest.pieces, slots, self.machine)
        if deal is None:
            deal = _fitted(self._counted(game, placed), slots, self.machine)
        return _written(deal or [], slots if deal else [], self.machine)

    def _known(
        self, address: Address, seen: list[int | None], rest: Whereabouts
    ) -> list[int | None]:
        """The pieces of one zone from the top down, which are taken out of the `rest`."""
        if not seen:
            return seen
        slots, somewhere = self.memory.of(address)
        in_sight = Counter(piece for piece in seen if piece is not None)
        if address.zone.stack and len(slots) == len(seen):
            pairs = zip(seen, slots, strict=True)
            in_sight = Counter(n for n, slot in pairs if slot is None and n is not None)
            seen = [
                slot if piece is None else piece for piece, slot in zip(seen, slots, strict=True)
            ]
        sure = sorted((somewhere - in_sight).elements())[: seen.count(None)]
        for piece in (*seen, *sure):
            if piece is not None:
                rest.take(piece, address)
        if address.zone.stack:
            for piece in sure:
                rest.add(piece, address)
            return seen
        known: list[int | None] = [*(piece for piece in seen if piece is not None), *sure]
        return known + [None] * (len(seen) - len(known))

    def _counted(self, game: Game, placed: Counter[int]) -> dict[Places, Counter[int]]:
        def plain(piece: int) -> int:
            return self.machine.kind_of(piece).forms(piece)[0]

        hidden = (Cells(one.zone).contents(game.state, one.at) for one in self.hidden)
        pieces = Counter(plain(piece) for held in hidden for piece in held)
        return {frozenset(self.hidden): pieces - Counter(map(plain, placed.elements()))}


def _fitted(
    pieces: dict[Places, Counter[int]], slots: list[Slot], machine: Machine
) -> list[tuple[int, tuple[int, ...]]] | None:
    """A deal that fits, if any: for each slot a piece, with the places that it may be in."""
    room = Counter(address for address, _ in slots)
    numbers = {address: number for number, address in enumerate(room)}
    waiting = []
    for places, held in pieces.items():
        by_kind = {
            kind: tuple(sorted(numbers[p] for p in places if p in numbers and kind in p.zone.kinds))
            for kind in machine.kinds.values()
        }
        waiting += [(piece, by_kind[machine.kind_of(piece)]) for piece in held.elements()]
    if len(waiting) != len(slots):
        return None
    free, lying = list(room.values()), [list[tuple[int, tuple[int, ...]]]() for _ in room]
    for one in sorted(waiting, key=lambda one: (len(one[1]), one)):
        if not _make_room(one, free, lying):
            return None
    return [one for held in lying for one in held]


def _make_room(
    one: tuple[int, tuple[int, ...]],
    free: list[int],
    lying: list[list[tuple[int, tuple[int, ...]]]],
) -> bool:
    """Places a piece, moving others along to places that they may be in, if it has to."""
    came: dict[int, tuple[int, int] | None] = dict.fromkeys(one[1])  # From a place, its nth piece.
    waiting = deque(sorted(one[1], key=lambda place: not free[place]))
    while waiting:
        if free[place := waiting.popleft()]:
            free[place] -= 1
            while step := came[place]:
                lying[place].append(lying[step[0]].pop(step[1]))
                place = step[0]
            lying[place].append(one)
            return True
        for number, (_, places) in enumerate(lying[place]):
            fresh = [other for other in places if other not in came]
            came |= dict.fromkeys(fresh, (place, number))
            waiting += fresh
    return False


def _written(
    deal: list[tuple[int, tuple[int, ...]]], slots: list[Slot], machine: Machine
) -> list[int]:
    """In the form that `redeal` reads."""
    places = {address: number for number, address in enumerate(dict.fromkeys(a for a, _ in slots))}
    classes = {may: number for number, may in enumerate(dict.fromkeys(may for _, may in deal))}
    per_zone = Counter(address.storage for address, _ in slots)
    plan = [len(slots), len(places), *accumulate((per_zone[z] for z in machine.zones), initial=0)]
    for (address, height), (piece, may) in zip(slots, deal, strict=True):
        index = (address.at - address.zone.base) // address.zone.stride
        plan += (places[address], index, height, piece, classes[may])
    return plan + [place in may for may in classes for place in range(len(places))]
