"""The legal moves at a decision as native code. Three common sorts of pick need no list."""

from collections.abc import Sequence

from dsl.limits import MAX_MOVES
from dsl.source import Span
from interpreter.analysis.bounds import bounds
from interpreter.machine.folding import known
from interpreter.machine.nodes import Offer, Picking, Preference
from interpreter.machine.terms import ZERO, Place, Present
from interpreter.native.bits import chosen
from interpreter.native.listed_menu import ListedMenu
from interpreter.native.masks import Masks, Unfit, masks_for
from interpreter.native.menu import Menu, Preferred
from interpreter.native.terms import Terms
from interpreter.native.values import Slot, Value
from interpreter.native.zones import MarkedHeap

_MOST_TABULATED = 2**16  # Counts of sets.


def menus(offers: Sequence[Offer], terms: Terms, span: Span) -> tuple[list[Menu], Value]:
    """Each offer with its options, and how many there are in all."""
    code, work = terms.code, terms.work.now
    found, counts, total = list[Menu](), [code.slot() for _ in offers], code.slot()
    with code.block() as done:
        for offer, count in zip(offers, counts, strict=True):
            if offer.fallback:
                code.jump_if(total, done)
            found.append(_gathered(offer, terms, span, count))
            total.add(count)
    terms.work.set(work)  # Weighing moves is not part of the phase's work.
    return found, total.now


def _gathered(offer: Offer, terms: Terms, span: Span, count: Slot) -> Menu:
    def as_a(form: type[Menu]) -> Menu:
        menu = form(offer, terms, span, count)
        menu.gather()
        return menu

    if not offer.picks:
        count.set(terms.value(offer.legal))
        return ListedMenu(offer, terms, span, count)
    with terms.code.when(terms.value(offer.legal)):
        if len(offer.picks) > 1 or offer.may_be_blind:
            return as_a(ListedMenu)
        if CountedMenu.suits(offer):
            return as_a(CountedMenu)
        if WholeHeapMenu.suits(offer, terms):
            return as_a(WholeHeapMenu)
        return terms.if_it_fits(offer, lambda: as_a(MaskedMenu)) or as_a(ListedMenu)


class MaskedMenu(Menu):
    """One piece of a heap. The options are the bits of a word."""

    most = 64

    def gather(self) -> None:
        (pick,), wish = self.offer.picks, self.offer.wish
        if not (place := _heap_of_one(pick)):
            raise Unfit
        masks = self._masks()
        options = masks.present & masks.truth(pick.test, masks.present)
        masks.check(masks.present, pick.test)
        masks.failed, tried = 0, options
        options &= masks.truth(pick.accept, options)
        if wish:
            options, _ = masks.best(wish, options)
        masks.check(tried, pick.accept, wish or ZERO)
        self.options, self.first = self.code.slot(options), place.zone.first
        self.count.set(options.bits_set())

    def _masks(self) -> Masks:
        (pick,) = self.offer.picks
        if not (masks := masks_for(self.terms, pick.local, pick.domain, stored_in=pick.cell)):
            raise Unfit
        return masks

    def _bit(self, mask: Value, number: Value) -> Value:
        return chosen(self.code, mask, self.code.number(1) << number)

    def store(self, option: Value) -> None:
        variety = self._bit(self.options, option).zeros("trailing") + self.first
        self.terms.cell(self.offer.picks[0].cell)[0] = variety

    def preferred(self, line: Preference) -> Preferred:
        def by_masks() -> Preferred:
            masks, options = self._masks(), self.options.now
            best = options & masks.truth(line.where, options)
            if line.score:
                best, _ = masks.best(line.score, best)
            masks.check(options, line.where, line.score or ZERO)
            return best.bits_set(), lambda n: (options & self._bit(best, n) - 1).bits_set()

        return self.terms.if_it_fits(line, by_masks) or super().preferred(line)


class WholeHeapMenu(Menu):
    """Any one piece of a heap that has too many varieties for a word."""

    @staticmethod
    def suits(offer: Offer, terms: Terms) -> bool:
        (pick,) = offer.picks
        place, any_will_do = _heap_of_one(pick), known(pick.test) == known(pick.accept) == 1
        is_wide = place is not None and terms.state.shapes[place.zone].marks > 1
        return is_wide and any_will_do and not offer.wish

    def _heap(self) -> MarkedHeap:
        place = _heap_of_one(self.offer.picks[0])
        heap = place and self.terms.heap(place)
        assert isinstance(heap, MarkedHeap)
        return heap

    def gather(self) -> None:
        heap = self._heap()
        self.most = heap.shape.zone.varieties
        self.count.set(heap.different())

    def store(self, option: Value) -> None:
        self.terms.cell(self.offer.picks[0].cell)[0] = self._heap().nth(option)


def _heap_of_one(pick: Picking) -> Place | None:
    """If it is a pick of one piece from a heap."""
    is_one = not pick.copies and pick.value is pick.local
    return pick.domain.place if is_one and isinstance(pick.domain, Present) else None


class CountedMenu(Menu):
    """A set of which only the size matters. The sets are counted, and one is found by its number.

    Row `p` of the table says, for each number of pieces taken from place `p` of the pool upwards,
    in how many ways the places below it can complete the set.
    """

    most = MAX_MOVES

    @staticmethod
    def suits(offer: Offer) -> bool:
        (pick,) = offer.picks
        if not pick.bounds or offer.wish:
            return False
        any_will_do = known(pick.bounds.viable) == known(pick.accept) == 1
        return any_will_do and _table_length(pick) <= _MOST_TABULATED

    def gather(self) -> None:
        code, terms, (pick,) = self.code, self.terms, self.offer.picks
        assert pick.bounds
        self.pieces, self.table = self.pool(pick), code.array(_table_length(pick))
        self.largest, total = code.slot(), code.slot()
        with code.when(self.pieces.length):
            for _, copies in self.pieces.runs():
                total.add(copies)
            least = terms.value(pick.bounds.least).max(1)
            largest = terms.value(pick.bounds.most).min(total).max(0)
            self.largest.set(largest)
            for size in code.range(0, largest + 1):
                self.table[size] = size >= least
            for place in code.range(0, self.pieces.length):
                below, row = (self.table.at((place + up) * (largest + 1)) for up in (0, 1))
                span, ways = self.pieces.counts[place] + 1, code.slot()
                for spare in code.range(0, largest + 1):
                    size = largest - spare
                    too_many = (spare >= span).pick(below[(size + span).min(largest)], 0)
                    ways.add(below[size] - too_many)
                    row[size] = ways.min(MAX_MOVES + 1)
            self.count.set(self.table[self.pieces.length * (largest + 1)])
            self.fail_if(self.count > MAX_MOVES)

    def store(self, option: Value) -> None:
        code, (pick,) = self.code, self.offer.picks
        assert pick.place
        cells, left, size = self.emptied(pick), code.slot(option), code.slot()
        for done in code.range(0, self.pieces.length):
            place = self.pieces.length - 1 - done
            row, before = self.table.at(place * (self.largest + 1)), size.now
            with code.loop() as enough:
                ways = row[size]
                more = left >= ways
                left.set(more.pick(left - ways, left))
                size.add(more)
                # Most pieces come once, and then there is no branch to guess.
                code.jump_if(more.equals(0) | (size - before >= self.pieces.counts[place]), enough)
            cells[self.pieces.varieties[place] - pick.place.zone.first] = size - before


def _table_length(pick: Picking) -> int:
    assert pick.bounds and pick.place
    zone = pick.place.zone
    largest = max(min(bounds(pick.bounds.most)[1], zone.capacity), 0)
    return (min(zone.varieties, zone.capacity) + 1) * (largest + 1)
