"""The legal moves at a decision as native code, listed in the interpreter's order."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from dsl.limits import MAX_MOVES
from dsl.source import Span
from interpreter.machine.nodes import Offer, Picking, Preference
from interpreter.native.effects import Handful
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Value
from interpreter.play import errors

_MOST_IN_SET = MAX_MOVES.bit_length()  # Varieties. One more would make too many sets.


class Menu:
    """The options of one offer, each a record of its picks."""

    def __init__(self, offer: Offer, terms: Terms, span: Span) -> None:
        self.offer, self.terms, self.span = offer, terms, span
        self.code = code = terms.code
        *self.offsets, self.width = accumulate(map(_width, offer.picks), initial=0)
        self.tries = self._most_tried()
        self.most = min(self.tries or 1, MAX_MOVES)
        self.records = code.array((self.most + 1) * self.width)
        self.count = code.slot()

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

        def extend(done: int) -> None:
            if done == len(picks):
                self.records.at(self.count * self.width).copy(record, self.width)
                self.count.add(1)
                return
            pick, entry = picks[done], record.at(self.offsets[done])
            for _ in (self._sets if pick.copies else self._singles)(pick, entry):
                self._store(pick, entry)
                with code.when(self.terms.value(pick.accept)):
                    extend(done + 1)

        with code.when(legal):
            extend(0)

    def _try(self, more: Value | int) -> None:
        if self.tries > MAX_MOVES:
            self._tried.add(more)
            move, span = self.offer.move, self.span
            self.terms.fail_if(self._tried > MAX_MOVES, lambda _: errors.too_many_picks(span, move))

    def _singles(self, pick: Picking, entry: Array) -> Iterator[None]:
        for _ in self.terms.each(pick.local, pick.domain):
            with self.code.when(self.terms.value(pick.test)):
                entry[0] = self.terms.value(pick.value)
                self._try(1)
                yield

    def _sets(self, pick: Picking, entry: Array) -> Iterator[None]:
        """A set's entry is how many varieties it draws on, then each of them with its count."""
        assert pick.copies
        code, terms = self.code, self.terms
        pool, sets = Handful(terms, pick.cell.variable.width), code.slot(1)
        for _ in terms.each(pick.local, pick.domain):
            with code.when(terms.value(pick.test)):
                copies = terms.value(pick.copies)
                pool.add(terms.value(pick.value), copies)
                sets.set((sets * (copies + 1)).min(MAX_MOVES + 2))
        self._try(sets - 1)
        entry[0] = pool.length
        for wheel in code.range(0, pool.length):
            entry[wheel * 2 + 1], entry[wheel * 2 + 2] = pool.varieties[wheel], 0
        for _ in code.range(1, sets):
            with code.block() as turned:
                for wheel in code.range(0, pool.length):
                    full = entry[wheel * 2 + 2].equals(pool.counts[wheel])
                    entry[wheel * 2 + 2] = full.pick(0, entry[wheel * 2 + 2] + 1)
                    code.jump_unless(full, turned)
            yield

    def _store(self, pick: Picking, entry: Array) -> None:
        terms = self.terms
        if not pick.copies:
            terms.cell(pick.cell)[0] = entry[0]
            return
        assert pick.place
        counts = terms.state.cell(pick.cell.variable, terms.value(pick.cell.owner), 0)
        counts.clear(pick.cell.variable.width)
        for wheel in self.code.range(0, entry[0]):
            counts[entry[wheel * 2 + 1] - pick.place.zone.first] = entry[wheel * 2 + 2]

    def store(self, option: Value) -> None:
        record = self.records.at(option * self.width)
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
