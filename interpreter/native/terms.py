"""Terms as native code. They fail exactly when the interpreter's do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from typing import TypeVar

from dsl.limits import MAX_NUMBER, MAX_WORK, MIN_NUMBER
from dsl.source import Span
from interpreter.machine import terms as t
from interpreter.machine.access import may_fail
from interpreter.native import bits, folds
from interpreter.native.domains import Domains
from interpreter.native.masks import Unfit
from interpreter.native.state import State
from interpreter.native.values import CALCULATED, Array, Number, Value
from interpreter.native.zones import Heap, Pieces, Stack
from interpreter.play import errors
from interpreter.play.wording import Wording

Failure = Callable[[int], errors.GameError]  # Given the number at fault.
Found = TypeVar("Found")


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
        self.domains = Domains(self)
        self.with_masks = True
        self._unfit: set[object] = set()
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
        for member in self.domains.members(domain, meter, scan):
            self.locals[local] = member
            self.effort.add(1)
            yield member

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A run-time error within this only jumps to its end."""
        failed = self.failed
        with self.code.block() as self.failed:
            yield
        self.failed = failed

    def if_it_fits(self, key: object, write: Callable[[], Found | None]) -> Found | None:
        """What `write` gives, or None with nothing written if masks cannot do what it asks."""
        if key in self._unfit:
            return None
        written = self.code.written()
        try:
            return write()
        except Unfit:
            self.code.unwrite(written)
            self._unfit.add(key)
            return None

    def is_harmless(self, term: t.Term) -> bool:
        """Cheap, and safe to work out even where it is not needed, which saves a bad guess."""
        match term:
            case t.Calc(span=None) if not set(term.operators) & set("/%"):
                return all(map(self.is_harmless, term.operands))
            case t.Logic():
                return all(map(self.is_harmless, term.truths))
            case (
                t.Size(place=t.Place(owner=owner, key=t.Const()))
                | t.Cell(owner=owner, key=t.Const())
            ):
                you = isinstance(owner, t.Cell) and owner.variable is self.machine.you
                return you or isinstance(owner, t.Const | t.Local)
        return isinstance(term, t.Const | t.Local)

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
                return self.domains.pools[first].pieces[self.value(term.place)]
            case t.OfBits(how="count"):
                return self.value(term.bits).bits_set()
            case t.OfBits():
                return bits.longest_run(self.code, self.value(term.bits))
            case t.Attempt():
                return self._attempt(term)
            case t.Let():
                self.locals[term.local] = self.value(term.value)
                return self.value(term.body)
            case t.Calc():
                return self._calc(term)
            case t.Logic() if all(map(self.is_harmless, term.truths[1:])):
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
        result, work = self.code.slot(term.otherwise), self.work.now
        with self.catching():
            result.set(self.value(term.term))
        self.work.set(work)
        return result.now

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
            case _:
                assert isinstance(term, t.Fold)
                yield from folds.ways(self, term)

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

    def _calc(self, term: t.Calc) -> Value:
        result, span = self.value(term.operands[0]), term.span
        for operator, operand in zip(term.operators, term.operands[1:], strict=True):
            other = self.value(operand)
            if span and operator in "/%":
                self.fail_if(other.equals(0), lambda _: errors.zero_divisor(span))
            result = CALCULATED[operator](result, other)
            if span:
                outside = (result < MIN_NUMBER) | (result > MAX_NUMBER)
                self.fail_if(outside, partial(errors.overflow, span), result)
        return result
