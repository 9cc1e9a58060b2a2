"""The legal moves at a decision as native code, listed in the interpreter's order."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from dsl.limits import MAX_MOVES, MAX_WAYS
from dsl.source import Span
from interpreter.machine.nodes import BLIND, Offer, Picking, Preference
from interpreter.machine.terms import Term
from interpreter.native.effects import PieceRuns
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Value
from interpreter.play import errors

_MOST_IN_SET = MAX_MOVES.bit_length()  # Varieties. One more would make too many sets.

Look = tuple[Value | int, Value | int]  # Of one candidate: its look, and its weight.


class Menu:
    """The options of one offer, each a record of its picks.

    If a pick may be blind, a record ends with the look of each pick and its weight. Records that
    look alike are then one option, and the options stand in the order of their looks.
    """

    def __init__(self, offer: Offer, terms: Terms, span: Span) -> None:
        self.offer, self.terms, self.span = offer, terms, span
        self.code = code = terms.code
        *self.offsets, self.width = accumulate(map(_width, offer.picks), initial=0)
        self.looks_at = self.width
        self.width += len(offer.picks) + 1 if offer.may_be_blind else 0
        self.tries = self._most_tried()
        self.most = min(self.tries or 1, MAX_MOVES)
        self.records = code.array((self.most + 1) * self.width)
        self.count = code.slot()  # Of options.
        self.recorded = code.slot() if offer.may_be_blind else self.count
        if offer.may_be_blind:
            self.firsts = code.array(self.most + 1)  # The first record of each option.

    def _most_tried(self) -> int:
        tried, ways = 0, 1
        for pick in self.offer.picks:
            most = None if pick.copies else self.terms.most(pick.domain)
            ways *= MAX_MOVES + 1 if most is None else most
            tried += ways
        return tried

    def gather(self) -> None:
        """Leaves trial picks in their cells, which nothing else reads."""
        code, picks = self.code, self.offer.picks
        legal = self.terms.value(self.offer.legal)
        if not picks:
            self.count.set(legal)
            return
        record, self._tried = code.array(self.width), code.slot()

        blind, looks = self.offer.may_be_blind, record.at(self.looks_at)

        def extend(done: int, weight: Value) -> None:
            if done == len(picks):
                self._record(record, weight)
                return
            pick, entry = picks[done], record.at(self.offsets[done])
            for look, ways in (self._sets if pick.copies else self._singles)(pick, entry):
                self._store(pick, entry)
                with code.when(self.terms.value(pick.accept)):
                    if blind:
                        looks[done] = look
                    extend(done + 1, self._times(weight, ways) if blind else weight)

        with code.when(legal):
            extend(0, code.number(1))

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
            move, span = self.offer.move, self.span
            self.terms.fail_if(self._tried > MAX_MOVES, lambda _: errors.too_many_picks(span, move))

    def _singles(self, pick: Picking, entry: Array) -> Iterator[Look]:
        for _ in self.terms.each(pick.local, pick.domain):
            with self.code.when(self.terms.value(pick.test)):
                entry[0] = self.terms.value(pick.value)
                self._try(1)
                value = self.terms.value
                yield (value(pick.look), value(pick.weight)) if pick.look else (0, 1)

    def _sets(self, pick: Picking, entry: Array) -> Iterator[Look]:
        """A set's entry is how many varieties it draws on, then each of them with its count.

        The next set adds one to the first count that is not full, and clears those before it.
        """
        assert pick.copies
        code, terms = self.code, self.terms
        pool, sets = PieceRuns(terms, pick.cell.variable.width), code.slot(1)
        for _ in terms.each(pick.local, pick.domain):
            with code.when(terms.value(pick.test)):
                copies = terms.value(pick.copies)
                pool.add(terms.value(pick.value), copies)
                sets.set((sets * (copies + 1)).min(MAX_MOVES + 2))
        self._try(sets - 1)
        entry[0] = pool.length
        for index in code.range(0, pool.length):
            entry[index * 2 + 1], entry[index * 2 + 2] = pool.varieties[index], 0
        for number in code.range(1, sets):
            with code.block() as counted:
                for index in code.range(0, pool.length):
                    full = entry[index * 2 + 2].equals(pool.counts[index])
                    entry[index * 2 + 2] = full.pick(0, entry[index * 2 + 2] + 1)
                    code.jump_unless(full, counted)
            yield self._look_of_set(pick.look, entry, pool, number) if pick.look else (0, 1)

    def _look_of_set(self, look: Term, entry: Array, pool: PieceRuns, number: Value) -> Look:
        """A blind set weighs as much as there are ways to take it from the pieces."""
        code, size, ways = self.code, self.code.slot(), self.code.slot(1)
        blind = self.terms.value(look) >= BLIND
        for index in code.range(0, blind.pick(pool.length, 0)):
            copies, taken = pool.counts[index], entry[index * 2 + 2]
            size.add(taken)
            for done in code.range(0, taken.min(copies - taken)):
                more = (ways * (copies - done)).quotient(done + 1).min(MAX_WAYS + 1)
                ways.set((ways > MAX_WAYS).pick(ways, more))
        return blind.pick(size + BLIND, number), ways.now

    def _store(self, pick: Picking, entry: Array) -> None:
        terms = self.terms
        if not pick.copies:
            terms.cell(pick.cell)[0] = entry[0]
            return
        assert pick.place
        counts = terms.state.cell(pick.cell.variable, terms.value(pick.cell.owner), 0)
        counts.clear(pick.cell.variable.width)
        for index in self.code.range(0, entry[0]):
            counts[entry[index * 2 + 1] - pick.place.zone.first] = entry[index * 2 + 2]

    def store(self, option: Value) -> None:
        self.store_record(self.firsts[option] if self.offer.may_be_blind else option)

    def store_record(self, number: Value) -> None:
        record = self.records.at(number * self.width)
        for pick, offset in zip(self.offer.picks, self.offsets, strict=True):
            self._store(pick, record.at(offset))

    def preferred(self, line: Preference) -> tuple[Array, Value]:
        """The equally good options by a line of a strategy, and how many they are."""
        code, terms = self.code, self.terms
        found, count, best = code.array(self.most + 1), code.slot(), code.slot(-(2**63))
        for option in code.range(0, self.count):
            self.store(option)
            with code.when(terms.value(line.where)):
                score = terms.value(line.score) if line.score else code.number(0)
                count.set((score > best).pick(0, count))
                best.set(best.max(score))
                found[count] = option
                count.add(score.equals(best))
        return found, count.now


def _width(pick: Picking) -> int:
    return 1 + 2 * min(pick.cell.variable.width, _MOST_IN_SET) if pick.copies else 1


def menus(offers: Sequence[Offer], terms: Terms, span: Span) -> tuple[list[Menu], Value]:
    """Each offer with its options listed, and how many there are in all."""
    code, work = terms.code, terms.work.now
    found, total = [Menu(offer, terms, span) for offer in offers], code.slot()
    with code.block() as done:
        for menu in found:
            if menu.offer.fallback:
                code.jump_if(total, done)
            menu.gather()
            total.add(menu.count)
    terms.work.set(work)  # Weighing moves is not part of the phase's work.
    return found, total.now
