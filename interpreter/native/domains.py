"""Loops over the members of a domain, as native code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from dsl.limits import LOOP_WORK, MAX_RANGE
from dsl.source import Span
from interpreter.machine import terms as t
from interpreter.native import sets
from interpreter.native.bits import places_of
from interpreter.native.values import Array, Slot, Value

if TYPE_CHECKING:
    from interpreter.native.terms import Terms


class Listed(NamedTuple):
    """The pieces of a pool. If they are all different cards of `place`, `mask` has their bits."""

    pieces: Array
    place: t.Place | None
    mask: Slot


class Domains:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.code = terms, terms.code
        self.seats = terms.machine.players
        self.pools: dict[t.Local, Listed] = {}

    def most(self, domain: t.Domain) -> int | None:
        """How many members it can have, if that is known before play."""
        match domain:
            case t.Present(place=place):
                return place.zone.varieties
            case t.Range(low=t.Const(value=low), high=t.Const(value=high)):
                return max(high - low + 1, 0)
            case t.Bits():
                return 64
            case t.Joined(domains=domains):
                return sum(self.most(part) or MAX_RANGE for part in domains)
        return self.seats if isinstance(domain, t.Seats) else None

    def members(
        self, domain: t.Domain, meter: Span | None = None, scan: bool = False
    ) -> Iterator[Value]:
        code, terms = self.code, self.terms
        match domain:
            case t.Range():
                low, stop = terms.value(domain.low), terms.value(domain.high) + 1
                if meter:
                    terms.spend((stop - low).max(0), meter)
                yield from code.range(low, stop)
            case t.Present():
                heap = terms.heap(domain.place)
                if meter:
                    terms.spend(heap.different(), meter)
                yield from heap.scanned() if scan else heap.present()
            case t.Bits():
                bits = terms.value(domain.bits)
                if meter:
                    terms.spend(bits.bits_set(), meter)
                yield from places_of(code, bits)
            case t.Joined():
                yield from self._joined(domain, meter)
            case t.Subsets():
                yield from self._subsets(domain)
            case t.Seats():
                if meter:
                    terms.spend(self.seats, meter)
                yield from self.ring(domain)

    def ring(self, domain: t.Seats, backwards: bool = False) -> Iterator[Value]:
        seats, origin, step = self.seats, *map(self.terms.value, (domain.origin, domain.step))
        for count in self.code.range(0, seats):
            place = self.code.number(seats - 1) - count if backwards else count
            ahead = (place + domain.origin_last) * step
            seat = origin + (ahead < 0).pick(ahead + seats, ahead)
            yield (seat < seats).pick(seat, seat - seats) if seats & seats - 1 else seat & seats - 1

    def _joined(self, domain: t.Joined, meter: Span | None) -> Iterator[Value]:
        """Each part is listed when its turn comes, so that the loop's body is written once."""
        code = self.code
        for part in domain.domains if meter else ():
            for _ in self.members(part, meter):
                pass
        listed = code.array(max(self.most(part) or MAX_RANGE for part in domain.domains))
        for number in code.range(0, len(domain.domains)):
            length = code.slot()
            for index, part in enumerate(domain.domains):
                with code.when(number.equals(index)):
                    for member in self.members(part):
                        listed[length] = member + domain.offsets[index]
                        length.add(1)
            for at in code.range(0, length):
                yield listed[at]

    def _listed(self, pool: t.Pool) -> Listed:
        """A search within a search of the same pool lists it again, in the same place."""
        if pool.first not in self.pools:
            place = pool.domain.place if isinstance(pool.domain, t.Present) else None
            are_bits = place and self.terms.state.shapes[place.zone].is_bits
            pieces, mask = self.code.array(pool.most, lasting=True), self.code.slot()
            fits = are_bits and pool.item is pool.local
            self.pools[pool.first] = Listed(pieces, place if fits else None, mask)
        return self.pools[pool.first]

    def _fill(self, pool: t.Pool) -> Value:
        """Lists the pieces of a pool, and gives how many they are."""
        code, terms, listed = self.code, self.terms, self._listed(pool)
        length, mask = code.slot(), code.slot()
        for _ in terms.each(pool.local, pool.domain):
            copies = terms.value(pool.copies)
            with code.when(copies > 0):
                item, stop = terms.value(pool.item), length + copies
                with code.when(stop > pool.most, rarely=True):
                    terms.fail(pool.too_many)
                for at in code.range(length, stop):
                    listed.pieces[at] = item
                length.set(stop)
                if listed.place:
                    mask.set(mask | code.number(1) << item - listed.place.zone.first)
        listed.mask.set(mask)
        return length.now

    def _subsets(self, domain: t.Subsets) -> Iterator[Value]:
        code, terms = self.code, self.terms

        def viable(trial: Value) -> Value:
            terms.locals[domain.trial] = trial
            holds = terms.value(domain.viable)
            terms.effort.add(1)
            with code.when(holds):
                terms.spend(LOOP_WORK, domain.span)
            return holds

        places = self._fill(domain.pool)
        with code.when(places):
            least, most = terms.value(domain.least), terms.value(domain.most)
            yield from sets.subsets(code, places, least, most, viable)
