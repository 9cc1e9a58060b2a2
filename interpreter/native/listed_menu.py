"""Any offer as native code, by trying each of its picks and listing those that are accepted."""

from collections.abc import Iterator
from itertools import accumulate

from dsl.limits import MAX_MOVES, MAX_WAYS
from dsl.source import Span
from interpreter.analysis.bounds import bounds
from interpreter.machine.folding import known
from interpreter.machine.nodes import BLIND, Offer, Picking
from interpreter.machine.terms import Term
from interpreter.native.effects import PieceRuns
from interpreter.native.folds import passing
from interpreter.native.menu import Menu
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Slot, Value
from interpreter.play import errors

_MOST_SPARE = MAX_MOVES.bit_length()  # Varieties that a set could do without. More make too many.

Look = tuple[Value | int, Value | int]  # Of one candidate: its look, and its weight.


class ListedMenu(Menu):
    """The options of one offer, each a record of its picks.

    If a pick may be blind, a record ends with the look of each pick and its weight. Records that
    look alike are then one option, and the options stand in the order of their looks.
    """

    def __init__(self, offer: Offer, terms: Terms, span: Span, count: Slot) -> None:
        super().__init__(offer, terms, span, count)
        code = self.code
        *self.offsets, self.width = accumulate(map(_width, offer.picks), initial=0)
        self.looks_at = self.width
        self.width += len(offer.picks) + 1 if offer.may_be_blind else 0
        self.tries = self._most_tried()
        self.most = min(self.tries or 1, MAX_MOVES)
        self.records = code.array((self.most + 1) * self.width)
        self.recorded = code.slot() if offer.may_be_blind else self.count
        if offer.may_be_blind:
            self.firsts = code.array(self.most + 1)  # The first record of each option.

    def _most_tried(self) -> int:
        tried, ways = 0, 1
        for pick in self.offer.picks:
            most = None if pick.copies else self.terms.domains.most(pick.domain)
            ways *= MAX_MOVES + 1 if most is None else most
            tried += ways
        return tried

    def gather(self) -> None:
        code, picks = self.code, self.offer.picks
        record, self._tried = code.array(self.width), code.slot()
        best = code.slot()
        blind, looks = self.offer.may_be_blind, record.at(self.looks_at)

        def extend(done: int, weight: Value) -> None:
            if done == len(picks):
                with code.when(self._is_wished(best)):
                    self._record(record, weight)
                return
            pick, entry = picks[done], record.at(self.offsets[done])
            for look, ways in (self._sets if pick.copies else self._singles)(pick, entry):
                with code.when(self.terms.value(pick.accept)):
                    if blind:
                        looks[done] = look
                    extend(done + 1, self._times(weight, ways) if blind else weight)

        extend(0, code.number(1))

    def _is_wished(self, best: Slot) -> Value | bool:
        """Picks that meet more of the wish than any so far displace them all."""
        if not self.offer.wish:
            return True
        wish = self.terms.value(self.offer.wish)
        for count in (self.count, self.recorded):
            count.set((wish > best).pick(0, count))
        best.set(best.max(wish))
        return wish.equals(best)

    def _times(self, weight: Value, ways: Value | int) -> Value:
        """It stops just past the limit, before a product can overflow."""
        fits = weight <= self.code.number(MAX_WAYS).quotient(ways)
        return fits.pick(weight * ways, MAX_WAYS + 1)

    def _record(self, record: Array, weight: Value) -> None:
        if self.offer.may_be_blind:
            record[self.width - 1] = weight
        self.records.at(self.recorded * self.width).copy(record, self.width)
        if self.offer.may_be_blind:
            self._sort_in(self.recorded.now)
        self.recorded.add(1)

    def _order(self, one: Value, other: Value) -> Value:
        """Below, at or above 0, as the first record's looks are to those of the second."""
        first, second = (self.records.at(n * self.width + self.looks_at) for n in (one, other))
        order = self.code.number(0)
        for index in range(len(self.offer.picks)):
            order = order.differs(0).pick(order, first[index] - second[index])
        return order

    def _sort_in(self, record: Value) -> None:
        """Looks mostly come in rising order, so the search starts from the last option."""
        code, firsts = self.code, self.firsts
        at = code.slot(self.count)
        with code.block() as known:
            with code.loop() as found:
                code.jump_unless(at > 0, found)
                order = self._order(firsts[at - 1], record)
                code.jump_if(order.equals(0), known)
                code.jump_if(order < 0, found)
                at.add(-1)
            firsts.at(at + 1).copy(firsts.at(at), self.count - at)
            firsts[at] = record
            self.count.add(1)

    def alike(self, option: Value) -> PieceRuns:
        """The records that an option with a blind pick stands for, each with its weight."""
        found, move, span = PieceRuns(self.terms, self.most), self.offer.move, self.span
        for record in self.code.range(0, self.recorded):
            with self.code.when(self._order(self.firsts[option], record).equals(0)):
                weight = self.records[(record + 1) * self.width - 1]
                self.terms.fail_if(weight > MAX_WAYS, lambda _: errors.too_many_ways(span, move))
                found.add(record, weight)
        return found

    def _try(self, more: Value | int) -> None:
        if self.tries > MAX_MOVES:
            self._tried.add(more)
            self.fail_if(self._tried > MAX_MOVES)

    def _singles(self, pick: Picking, entry: Array) -> Iterator[Look]:
        value = self.terms.value
        for _ in passing(self.terms, pick.local, pick.domain, pick.test):
            entry[0] = value(pick.value)
            self._try(1)
            look: Look = (value(pick.look), value(pick.weight)) if pick.look else (0, 1)
            self._store(pick, entry)
            yield look

    def _sets(self, pick: Picking, entry: Array) -> Iterator[Look]:
        """A set's entry is how many varieties it draws on, then each of them with its count.

        `places` has the place in the pool of each of them, and the pick's cells are kept in step.
        """
        code, pool = self.code, self.pool(pick)
        places, number = code.array(_most_varieties(pick) + 2), code.slot()
        with code.when(pool.length):
            for _ in (self._all_sets if _is_free(pick) else self._searched)(
                pick, pool, entry, places
            ):
                number.add(1)
                look = pick.look
                yield self._look_of_set(look, entry, places, pool, number) if look else (0, 1)

    def _all_sets(
        self, pick: Picking, pool: PieceRuns, entry: Array, places: Array
    ) -> Iterator[None]:
        """The next set adds one to the first count that is not full, and clears those before it."""
        assert pick.place
        code, sets, cells = self.code, self.code.slot(1), self.emptied(pick)
        for _, copies in pool.runs():
            sets.set((sets * (copies + 1)).min(MAX_MOVES + 2))
        self._try(sets - 1)
        entry[0] = pool.length
        for index in code.range(0, pool.length):
            entry[index * 2 + 1], entry[index * 2 + 2] = pool.varieties[index], 0
            places[index + 1] = index
        for _ in code.range(1, sets):
            with code.block() as counted:
                for index in code.range(0, pool.length):
                    full = entry[index * 2 + 2].equals(pool.counts[index])
                    entry[index * 2 + 2] = count = full.pick(0, entry[index * 2 + 2] + 1)
                    cells[entry[index * 2 + 1] - pick.place.zone.first] = count
                    code.jump_unless(full, counted)
            yield

    def _searched(
        self, pick: Picking, pool: PieceRuns, entry: Array, places: Array
    ) -> Iterator[None]:
        """The search of `play.sets.multisets`, with the entry as its stack."""
        assert pick.bounds and pick.place
        code, terms, first = self.code, self.terms, pick.place.zone.first
        earlier = code.array(pick.cell.variable.width + 1)
        earlier[0] = 0
        for index in code.range(0, pool.length):
            earlier[index + 1] = earlier[index] + pool.counts[index]
        least, most = terms.value(pick.bounds.least), terms.value(pick.bounds.most)
        depth, size, place, count = (code.slot() for _ in range(4))
        cells, places[0] = self.emptied(pick), pool.length
        with code.when(least <= most), code.loop() as done, code.block() as again:
            with code.when(place >= places[depth]):
                code.jump_unless(depth, done)
                place.set(places[depth])
                count.set(entry[depth * 2])
                size.set(size - count)
                depth.add(-1)
            count.set((count + 1).max(least - size - earlier[place]))
            variety = pool.varieties[place]
            with code.when(count > pool.counts[place].min(most - size)):
                cells[variety - first] = 0
                place.add(1)
                count.set(0)
                code.jump(again)
            self.fail_if(depth >= _most_varieties(pick))
            cells[variety - first] = count
            entry[0], entry[depth * 2 + 1], entry[depth * 2 + 2] = depth + 1, variety, count
            places[depth + 1], grown = place, size + count
            code.jump_unless(terms.value(pick.bounds.viable), again)
            self._try(grown >= least if known(pick.bounds.viable) else 1)
            with code.when(grown >= least):
                yield
            with code.when((grown < most) & (place > 0)):
                depth.add(1)
                size.set(grown)
                place.set(0)
                count.set(0)

    def _look_of_set(
        self, look: Term, entry: Array, places: Array, pool: PieceRuns, number: Value
    ) -> Look:
        """A blind set weighs as much as there are ways to take it from the pieces."""
        code, size, ways = self.code, self.code.slot(), self.code.slot(1)
        blind = self.terms.value(look) >= BLIND
        for index in code.range(0, blind.pick(entry[0], 0)):
            copies, taken = pool.counts[places[index + 1]], entry[index * 2 + 2]
            size.add(taken)
            for done in code.range(0, taken.min(copies - taken)):
                more = (ways * (copies - done)).quotient(done + 1).min(MAX_WAYS + 1)
                ways.set((ways > MAX_WAYS).pick(ways, more))
        return blind.pick(size + BLIND, number), ways.now

    def _store(self, pick: Picking, entry: Array) -> None:
        if not pick.copies:
            self.terms.cell(pick.cell)[0] = entry[0]
            return
        assert pick.place
        cells = self.emptied(pick)
        for index in self.code.range(0, entry[0]):
            cells[entry[index * 2 + 1] - pick.place.zone.first] = entry[index * 2 + 2]

    def store(self, option: Value) -> None:
        self.store_record(self.firsts[option] if self.offer.may_be_blind else option)

    def store_record(self, number: Value) -> None:
        record = self.records.at(number * self.width)
        for pick, offset in zip(self.offer.picks, self.offsets, strict=True):
            self._store(pick, record.at(offset))


def _width(pick: Picking) -> int:
    return 1 + 2 * _most_varieties(pick) if pick.copies else 1


def _is_free(pick: Picking) -> bool:
    """Whether every set is tried."""
    assert pick.bounds and pick.place
    least, most, viable = map(known, (pick.bounds.least, pick.bounds.most, pick.bounds.viable))
    return least == viable == 1 and (most or 0) >= pick.place.zone.capacity


def _most_varieties(pick: Picking) -> int:
    """In one set. All its parts that are large enough come before it, and count as tried."""
    assert pick.bounds and pick.place
    least, most = bounds(pick.bounds.least)[1], bounds(pick.bounds.most)[1]
    zone = pick.place.zone
    return max(min(zone.varieties, zone.capacity, most, max(least, 0) + _MOST_SPARE), 0)
