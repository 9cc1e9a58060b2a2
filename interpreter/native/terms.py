"""Terms as native code. They fail exactly when the interpreter's do."""

from collections.abc import Callable, Iterator
from functools import partial, reduce

from dsl.limits import LOOP_WORK, MAX_NUMBER, MAX_RANGE, MAX_WORK, MIN_NUMBER
from dsl.source import Span
from interpreter.machine import terms as t
from interpreter.machine.access import may_fail, parts
from interpreter.machine.storage import NOTHING
from interpreter.native import sets
from interpreter.native.state import State
from interpreter.native.values import Array, Number, Value
from interpreter.native.zones import Heap, Pieces, Stack
from interpreter.play import errors
from interpreter.play.wording import Wording

Failure = Callable[[int], errors.GameError]  # Given the number at fault.

_FEW = 10  # Seats or varieties. A look at them all is quicker than a bad guess at where to stop.
_PLAIN: dict[str, Callable[[Value, Value], Value]] = {
    "+": Value.__add__,
    "-": Value.__sub__,
    "*": Value.__mul__,
    "/": lambda left, right: divmod(left, right)[0],
    "%": lambda left, right: divmod(left, right)[1],
    "min": Value.min,
    "max": Value.max,
    "union": Value.__or__,
    "==": Value.equals,
    "!=": Value.differs,
    "<": Value.__lt__,
    "<=": Value.__le__,
}


class Terms:
    """A run-time error sets `failure` and `culprit`, and jumps to `failed`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.code = code = state.code
        self.machine = state.machine
        self.counters = code.array(len(state.machine.counters))
        self.work = code.slot()
        self.effort = code.slot()  # Passes of loops, by which the solver knows its work.
        self.locals: dict[t.Local, Value] = {}
        self.pools: dict[t.Local, Array] = {}
        self.failures: list[Failure] = []
        self.failure, self.culprit, self.failed = code.slot(), code.slot(), code.label()

    def fail_if(self, test: Number, failure: Failure, culprit: Number = 0) -> None:
        with self.code.when(test, rarely=True):
            self.failure.set(len(self.failures))
            self.culprit.set(culprit)
            self.code.jump(self.failed)
        self.failures.append(failure)

    def fail(self, failure: t.Fail) -> None:
        culprit = self.value(failure.culprit.term) if failure.culprit else 0
        self.fail_if(True, partial(Wording(self.machine).error, failure), culprit)

    def spend(self, work: Number, span: Span, is_loop: bool = False) -> None:
        self.work.add(work)
        self.fail_if(self.work > MAX_WORK, lambda _: errors.too_much_work(span, is_loop))

    def try_out(self, term: t.Term) -> None:
        """For a term whose value is not needed, but whose failure is."""
        if may_fail(term):
            self.value(term)

    def cell(self, cell: t.Cell) -> Array:
        return self.state.cell(cell.variable, self.value(cell.owner), self.value(cell.key))

    def place(self, place: t.Place) -> Pieces:
        index = self.value(place.owner) * place.zone.width + self.value(place.key)
        return self.state.place(place.zone, index)

    def heap(self, place: t.Place) -> Heap:
        found = self.place(place)
        assert isinstance(found, Heap)
        return found

    def stack(self, place: t.Place) -> Stack:
        found = self.place(place)
        assert isinstance(found, Stack)
        return found

    def each(
        self, local: t.Local, domain: t.Domain, meter: Span | None = None, scan: bool = False
    ) -> Iterator[Value]:
        """Loops over the domain, with the local standing for its member."""
        for member in self._members(domain, meter, scan):
            self.locals[local] = member
            self.effort.add(1)
            yield member

    def _members(self, domain: t.Domain, meter: Span | None, scan: bool) -> Iterator[Value]:
        code = self.code
        if isinstance(domain, t.Range):
            low, stop = self.value(domain.low), self.value(domain.high) + 1
            if meter:
                self.spend((stop - low).max(0), meter)
            yield from code.range(low, stop)
        elif isinstance(domain, t.Present):
            heap = self.heap(domain.place)
            if meter:
                for _ in heap.present():
                    self.spend(1, meter)
            yield from heap.scanned() if scan else heap.present()
        elif isinstance(domain, t.Bits):
            bits = self.value(domain.bits)
            if meter:
                self.spend(bits.bits_set(), meter)
            yield from sets.places_of(code, bits)
        elif isinstance(domain, t.Joined):
            yield from self._joined(domain, meter)
        elif isinstance(domain, t.Subsets):
            yield from self._subsets(domain)
        else:
            if meter:
                self.spend(self.machine.players, meter)
            yield from self._seats(domain)

    def _joined(self, domain: t.Joined, meter: Span | None) -> Iterator[Value]:
        """Each part is listed when its turn comes, so that the loop's body is written once."""
        code = self.code
        for part in domain.domains if meter else ():
            for _ in self._members(part, meter, False):
                pass
        listed = code.array(max(self.most(part) or MAX_RANGE for part in domain.domains))
        for number in code.range(0, len(domain.domains)):
            length = code.slot()
            for index, part in enumerate(domain.domains):
                with code.when(number.equals(index)):
                    for member in self._members(part, None, False):
                        listed[length] = member + domain.offsets[index]
                        length.add(1)
            for at in code.range(0, length):
                yield listed[at]

    def _fill(self, pool: t.Pool) -> Value:
        """Lists the pieces of a pool, and gives how many they are."""
        code, length = self.code, self.code.slot()
        if pool.first not in self.pools:
            self.pools[pool.first] = code.array(pool.most, lasting=True)
        for _ in self.each(pool.local, pool.domain):
            copies = self.value(pool.copies)
            with code.when(copies > 0):
                item, stop = self.value(pool.item), length + copies
                with code.when(stop > pool.most, rarely=True):
                    self.fail(pool.too_many)
                for at in code.range(length, stop):
                    self.pools[pool.first][at] = item
                length.set(stop)
        return length.now

    def _subsets(self, domain: t.Subsets) -> Iterator[Value]:
        def viable(trial: Value) -> Value:
            self.locals[domain.trial] = trial
            holds = self.value(domain.viable)
            self.effort.add(1)
            with self.code.when(holds):
                self.spend(LOOP_WORK, domain.span)
            return holds

        places = self._fill(domain.pool)
        with self.code.when(places):
            least, most = self.value(domain.least), self.value(domain.most)
            yield from sets.subsets(self.code, places, least, most, viable)

    def _seats(self, domain: t.Seats, backwards: bool = False) -> Iterator[Value]:
        seats, origin, step = (
            self.machine.players,
            self.value(domain.origin),
            self.value(domain.step),
        )
        for count in self.code.range(0, seats):
            place = self.code.number(seats - 1) - count if backwards else count
            seat = origin + (place + domain.origin_last) * step + seats
            yield seat.remainder(seats)

    def _harmless(self, term: t.Term) -> bool:
        """Cheap, and safe to work out even where it is not needed, which saves a bad guess."""
        match term:
            case t.Calc(span=None) if not set(term.operators) & set("/%"):
                return all(map(self._harmless, term.operands))
            case t.Logic():
                return all(map(self._harmless, term.truths))
            case (
                t.Size(place=t.Place(owner=owner, key=t.Const()))
                | t.Cell(owner=owner, key=t.Const())
            ):
                you = isinstance(owner, t.Cell) and owner.variable is self.machine.you
                return you or isinstance(owner, t.Const | t.Local)
        return isinstance(term, t.Const | t.Local)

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
        return self.machine.players if isinstance(domain, t.Seats) else None

    def value(self, term: t.Term) -> Value:
        match term:
            case t.Const(value=value):
                return self.code.number(value)
            case t.Local():
                return self.locals[term]
            case t.Counted(counter=counter):
                return self.counters[counter]
            case t.Cell():
                return self.cell(term)[0]
            case t.Size(place=place):
                return self.place(place).size()
            case t.Copies(place=place):
                return self.heap(place).copies(self.value(term.variety))
            case t.At(place=place):
                return self.stack(place).at(self.value(term.depth))
            case t.Pooled(first=first):
                return self.pools[first][self.value(term.place)]
            case t.OfBits(how="count"):
                return self.value(term.bits).bits_set()
            case t.OfBits():
                return sets.longest_run(self.code, self.value(term.bits))
            case t.Attempt():
                return self._attempt(term)
            case t.Fold(how="split"):
                return self._split(term)
            case t.Let():
                self.locals[term.local] = self.value(term.value)
                return self.value(term.body)
            case t.Calc():
                return self._calc(term)
            case t.Logic() if all(map(self._harmless, term.truths[1:])):
                truths = (self.value(truth).differs(0) for truth in term.truths)
                return reduce(Value.__and__ if term.all else Value.__or__, truths)
            case t.Fail():
                self.fail(term)
                return self.code.number(0)
        result = self.code.slot()
        with self.code.block() as done:
            for found in self._ways(term):
                result.set(found)
                self.code.jump(done)
        return result.now

    def _attempt(self, term: t.Attempt) -> Value:
        result, work, failed = self.code.slot(term.otherwise), self.work.now, self.failed
        with self.code.block() as self.failed:
            result.set(self.value(term.term))
        self.failed = failed
        self.work.set(work)
        return result.now

    def _split(self, term: t.Fold) -> Value:
        code, domain, count = self.code, term.domain, self.code.slot()
        assert isinstance(domain, t.Subsets)
        found = code.array(2 * min(2**domain.pool.most, MAX_WORK // LOOP_WORK))
        for bits in self.each(term.local, domain):
            with code.when(self.value(term.test)):
                worth = self.value(term.value)
                found[count * 2], found[count * 2 + 1] = bits, worth
                count.add(worth > 0)

        def spend(work: Value) -> None:
            self.effort.add(work)
            self.spend(work, domain.span)

        return sets.best_split(code, found, count.now, domain.pool.most, spend)

    def _ways(self, term: t.Term) -> Iterator[Number]:
        """Each value that a branching term can have, at the point where it is known."""
        code = self.code
        match term:
            case t.If():
                with code.when(self.value(term.test)):
                    yield self.value(term.then)
                yield self.value(term.otherwise)
            case t.Logic():
                for truth in term.truths[:-1]:
                    with code.when(self.value(truth).differs(term.all)):
                        yield not term.all
                yield self.value(term.truths[-1])
            case t.Lookup():
                yield from self._entries(self.value(term.key), term.table)
                yield self.value(term.otherwise)
            case t.Fold(how="first", domain=t.Seats() as ring, meter=None) if (
                self.machine.players <= _FEW and self._harmless(term.test)
            ):
                found = code.slot(NOTHING)
                for seat in self._seats(ring, backwards=True):
                    self.locals[term.local] = seat
                    found.set(self.value(term.test).pick(seat, found))
                self.locals[term.local] = found.now
                with code.when(found >= 0):
                    yield self.value(term.value)
                yield self.value(term.otherwise)
            case t.Fold(how="first"):
                for _ in self.each(term.local, term.domain, term.meter):
                    with code.when(self.value(term.test)):
                        yield self.value(term.value)
                yield self.value(term.otherwise)
            case _:
                assert isinstance(term, t.Fold)
                yield from self._fold(term)

    def _entries(self, key: Value, table: dict[int, int]) -> Iterator[Number]:
        code, low, high = self.code, min(table, default=0), max(table, default=-1)
        if table and high - low < 8 * len(table) + 64:
            gap = min(table.values()) - 1
            entries = [table.get(number, gap) for number in range(low, high + 1)]
            with code.when((key - low).within(len(entries))):
                counting = entries == list(range(entries[0], entries[0] + len(entries)))
                found = key + (entries[0] - low) if counting else code.entry(entries, key - low)
                with code.when(found.differs(gap) if gap in entries else True):
                    yield found
            return
        labels = {value: code.label() for value in table.values()}
        code.switch(key, {case: labels[value] for case, value in table.items()})
        with code.block() as missing:
            code.jump(missing)
            for value, label in labels.items():
                code.mark(label)
                yield value

    def _fold(self, term: t.Fold) -> Iterator[Number]:
        code = self.code
        start = {"sum": 0, "union": 0, "min": 2**63 - 1, "max": -(2**63)}[term.how]
        result, any_passed = code.slot(start), code.slot(False)
        for _ in self.each(term.local, term.domain, term.meter, _is_quick(term)):
            with code.when(self.value(term.test)):
                result.set(_PLAIN.get(term.how, Value.__add__)(result.now, self.value(term.value)))
                any_passed.set(True)
        empty_is_zero = isinstance(term.otherwise, t.Const) and term.otherwise.value == start
        with code.when(empty_is_zero or any_passed):
            yield result.now
        yield self.value(term.otherwise)

    def _calc(self, term: t.Calc) -> Value:
        result, span = self.value(term.operands[0]), term.span
        for operator, operand in zip(term.operators, term.operands[1:], strict=True):
            other = self.value(operand)
            if span and operator in "/%":
                self.fail_if(other.equals(0), lambda _: errors.zero_divisor(span))
            result = _PLAIN[operator](result, other)
            if span:
                outside = (result < MIN_NUMBER) | (result > MAX_NUMBER)
                self.fail_if(outside, partial(errors.overflow, span), result)
        return result


def _is_quick(fold: t.Fold) -> bool:
    few = isinstance(fold.domain, t.Present) and fold.domain.place.zone.varieties <= _FEW
    return few and not any(isinstance(part, t.Fold) for part in parts((fold.test, fold.value)))
