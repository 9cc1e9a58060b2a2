"""Terms to Python closures over a state. Rule text gets no nearer to running than this."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import add, itemgetter, or_
from typing import NoReturn

from dsl.limits import LOOP_WORK, MAX_NUMBER, MAX_WORK, MIN_NUMBER
from dsl.model.arithmetic import OPERATORS
from dsl.source import Span
from interpreter.machine import terms as t
from interpreter.machine.machine import Machine
from interpreter.play import errors, sets
from interpreter.play.wording import Wording
from interpreter.play.zones import Cells, State

Reader = Callable[[State], int]

_COMBINE: dict[str, Callable[[int, int], int]] = {"min": min, "max": max, "union": or_}
_places_of = lru_cache(4096)(sets.places_of)


class Evaluator:
    """After the machine's own state, a game's list holds its counters, its work, and locals."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.wording = Wording(machine)
        self.counters = machine.size
        self.work = self.counters + len(machine.counters)
        self.length = self.work + 1 + machine.locals
        self.readers: dict[t.Term, Reader] = {}

    def slot(self, local: t.Local) -> int:
        return self.work + 1 + local.number

    def spend(self, state: State, work: int, span: Span, is_loop: bool = False) -> None:
        state[self.work] += work
        if state[self.work] > MAX_WORK:
            raise errors.too_much_work(span, is_loop)

    def address(self, where: t.Cell | t.Place) -> Reader:
        storage = where.variable if isinstance(where, t.Cell) else where.zone
        stride = 1 if isinstance(where, t.Cell) else where.zone.stride
        base, across, owner = storage.base, storage.width * stride, self.reader(where.owner)
        if not isinstance(where.key, t.Const):
            key = self.reader(where.key)
            return lambda s: base + owner(s) * across + key(s) * stride
        base += where.key.value * stride
        if isinstance(where.owner, t.Const):
            base += where.owner.value * across
            return lambda s: base
        return lambda s: base + owner(s) * across

    def members(self, domain: t.Domain) -> Callable[[State], Iterable[int]]:
        if isinstance(domain, t.Range):
            low, high = self.reader(domain.low), self.reader(domain.high)
            return lambda s: range(low(s), high(s) + 1)
        if isinstance(domain, t.Present):
            at, present = self.address(domain.place), Cells(domain.place.zone).present
            return lambda s: present(s, at(s))
        if isinstance(domain, t.Bits):
            bits = self.reader(domain.bits)
            return lambda s: _places_of(bits(s))
        if isinstance(domain, t.Joined):
            parts = list(zip(map(self.members, domain.domains), domain.offsets, strict=False))
            return lambda s: (member + offset for part, offset in parts for member in part(s))
        if isinstance(domain, t.Subsets):
            return self.subsets(domain)
        origin, step, seats = (
            self.reader(domain.origin),
            self.reader(domain.step),
            self.machine.players,
        )
        places = range(domain.origin_last, seats + domain.origin_last)

        def round_the_table(s: State) -> list[int]:
            start, direction = origin(s), step(s)
            return [(start + place * direction) % seats for place in places]

        return round_the_table

    def pool(self, pool: t.Pool) -> Reader:
        """Lists the pieces in their locals, and gives how many they are."""
        first, slot, members = (
            self.slot(pool.first),
            self.slot(pool.local),
            self.members(pool.domain),
        )
        copies, item = self.reader(pool.copies), self.reader(pool.item)

        def fill(s: State) -> int:
            pieces: list[int] = []
            for member in members(s):
                s[slot] = member
                if (count := copies(s)) > 0:
                    pieces += [item(s)] * count
                    if len(pieces) > pool.most:
                        self.fail(pool.too_many, s)
            s[first : first + len(pieces)] = pieces
            return len(pieces)

        return fill

    def subsets(self, domain: t.Subsets) -> Callable[[State], Iterable[int]]:
        fill, trial = self.pool(domain.pool), self.slot(domain.trial)
        least, most, holds = (self.reader(x) for x in (domain.least, domain.most, domain.viable))

        def search(s: State) -> Iterable[int]:
            def viable(bits: int) -> int:
                s[trial] = bits
                if found := holds(s):
                    self.spend(s, LOOP_WORK, domain.span)
                return found

            return sets.subsets(places, least(s), most(s), viable) if (places := fill(s)) else ()

        return search

    def reader(self, term: t.Term) -> Reader:
        if term not in self.readers:
            self.readers[term] = self.build(term)
        return self.readers[term]

    def build(self, term: t.Term) -> Reader:
        match term:
            case t.Const(value=value):
                return lambda s: value
            case t.Local():
                return itemgetter(self.slot(term))
            case t.Counted(counter=counter):
                return itemgetter(self.counters + counter)
            case t.Cell(owner=t.Const(), key=t.Const()):
                return itemgetter(self.address(term)([]))
            case t.Cell() | t.Size():
                at = self.address(term if isinstance(term, t.Cell) else term.place)
                return lambda s: s[at(s)]
            case t.Copies(place=place):
                at, variety, shift = (
                    self.address(place),
                    self.reader(term.variety),
                    1 - place.zone.first,
                )
                return lambda s: s[at(s) + shift + variety(s)]
            case t.At(place=place):
                at, depth = self.address(place), self.reader(term.depth)
                return lambda s: s[(start := at(s)) + s[start] - depth(s)]
            case t.If():
                test, then, otherwise = (
                    self.reader(x) for x in (term.test, term.then, term.otherwise)
                )
                return lambda s: then(s) if test(s) else otherwise(s)
            case t.Lookup(table=table):
                key, otherwise = self.reader(term.key), self.reader(term.otherwise)
                return lambda s: table[found] if (found := key(s)) in table else otherwise(s)
            case t.Logic():
                return self.logic(term)
            case t.Calc():
                return self.calc(term)
            case t.Let():
                return self.let(term)
            case t.Fold(how="split"):
                return self.split(term)
            case t.Fold():
                return self.fold(term)
            case t.Pooled():
                first, index = self.slot(term.first), self.reader(term.place)
                return lambda s: s[first + index(s)]
            case t.OfBits():
                bits = self.reader(term.bits)
                measure = int.bit_count if term.how == "count" else sets.longest_run
                return lambda s: measure(bits(s))
            case t.Attempt():
                return self.attempt(term)
        assert isinstance(term, t.Fail)
        return lambda s: self.fail(term, s)

    def fail(self, failure: t.Fail, state: State) -> NoReturn:
        culprit = self.reader(failure.culprit.term)(state) if failure.culprit else 0
        raise self.wording.error(failure, culprit)

    def logic(self, term: t.Logic) -> Reader:
        truths, every = [self.reader(truth) for truth in term.truths], term.all

        def read(s: State) -> int:
            for truth in truths:
                if truth(s) != every:
                    return not every
            return every

        return read

    def calc(self, term: t.Calc) -> Reader:
        first, *others = [self.reader(operand) for operand in term.operands]
        rest, span = (
            list(zip([OPERATORS[sign] for sign in term.operators], others, strict=True)),
            term.span,
        )
        if len(rest) == 1 and not span:
            operate, second = rest[0]
            return lambda s: operate(first(s), second(s))

        def read(s: State) -> int:
            result = first(s)
            for operate, operand in rest:
                try:
                    result = operate(result, operand(s))
                except ZeroDivisionError:
                    assert span
                    raise errors.zero_divisor(span) from None
                if span and not MIN_NUMBER <= result <= MAX_NUMBER:
                    raise errors.overflow(span, result)
            return result

        return read

    def let(self, term: t.Let) -> Reader:
        slot, value, body = self.slot(term.local), self.reader(term.value), self.reader(term.body)

        def read(s: State) -> int:
            s[slot] = value(s)
            return body(s)

        return read

    def attempt(self, term: t.Attempt) -> Reader:
        inner, work = self.reader(term.term), self.work

        def read(s: State) -> int:
            before = s[work]
            try:
                return inner(s)
            except errors.GameError:
                return term.otherwise
            finally:
                s[work] = before

        return read

    def split(self, term: t.Fold) -> Reader:
        assert isinstance(term.domain, t.Subsets)
        slot, members, span = self.slot(term.local), self.members(term.domain), term.domain.span
        test, value = self.reader(term.test), self.reader(term.value)

        def read(s: State) -> int:
            found = []
            for bits in members(s):
                s[slot] = bits
                if test(s) and (worth := value(s)) > 0:
                    found.append((bits, worth))
            return sets.best_split(found, lambda work: self.spend(s, work, span))

        return read

    def fold(self, term: t.Fold) -> Reader:
        slot, members, meter = self.slot(term.local), self.members(term.domain), term.meter
        test, value, otherwise = (self.reader(x) for x in (term.test, term.value, term.otherwise))
        first, combine = term.how == "first", _COMBINE.get(term.how, add)

        def read(s: State) -> int:
            domain, result = members(s), None
            if meter:
                domain = domain if isinstance(domain, range) else list(domain)
                self.spend(s, len(domain), meter)
            for s[slot] in domain:
                if test(s):
                    if first:
                        return value(s)
                    result = value(s) if result is None else combine(result, value(s))
            return otherwise(s) if result is None else result

        return read
