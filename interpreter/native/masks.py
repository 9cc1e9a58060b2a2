"""Work a term out for all the varieties of a heap at once, each being one bit of a mask.

A term becomes a few `Cases`: masks that share no bit, each with the value that its varieties have.
What depends on the variety alone, such as a suit, is worked out here and now, and gives constant
masks. What does not depend on it is worked out once, as the game runs. So `suit == led` is one
look-up in a table of masks, with no loop and no branch to guess wrongly.

Nothing here raises a run-time error. The varieties for which a term would fail are gathered in
`failed`, and the caller works the term out for one of those in the ordinary way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.model.arithmetic import OPERATORS
from dsl.source import Span
from interpreter.analysis.bounds import bounds
from interpreter.machine import terms as t
from interpreter.machine.access import children, may_fail, parts
from interpreter.native.bits import chosen
from interpreter.native.values import CALCULATED, Value

if TYPE_CHECKING:
    from interpreter.native.terms import Terms

Word = Value | int  # An `int` is known before play.
Cases = list[tuple[Word, Word]]

_MOST_CASES = 16  # That take instructions. With more, a loop over a hand of cards is as quick.
_MOST_TABULATED = 256
_MOST_SETTINGS = 64
_COMPARISONS = ("==", "!=", "<", "<=")


class Unfit(Exception):
    """The term has to be worked out for one variety at a time."""


def both(one: Word, other: Word) -> Word:
    if isinstance(one, int):
        one, other = other, one
    return 0 if isinstance(other, int) and not other else one & other  # type: ignore[operator]


def joined(masks: Iterable[Word]) -> Word:
    listed = list(masks)
    fixed = reduce(int.__or__, (mask for mask in listed if isinstance(mask, int)), 0)
    others = [mask for mask in listed if isinstance(mask, Value)]
    if not others:
        return fixed
    found = reduce(Value.__or__, others)
    return found | fixed if fixed else found


def is_never(mask: Word) -> bool:
    return isinstance(mask, int) and not mask


def masks_for(
    terms: Terms,
    local: t.Local,
    domain: t.Domain,
    *asked: t.Term,
    meter: Span | None = None,
    stored_in: t.Cell | None = None,
) -> Masks | None:
    """For a domain that is one word of varieties: a heap, or a set of cards from a heap."""
    if not terms.with_masks:
        return None
    masks, code = None, terms.code
    if isinstance(domain, t.Present) and terms.state.shapes[domain.place.zone].has_mask:
        heap = terms.heap(domain.place)
        masks = Masks(terms, domain.place, heap.mask(), local, lambda at: at + heap.first)
        masks.stands_for_variety(local)
        masks.stored_in = stored_in
        if stored_in:
            masks.stands_for_variety(stored_in)
            masks.varying[stored_in.variable] = True
    elif isinstance(domain, t.Bits):
        pieces = [p for p in parts(asked) if isinstance(p, t.Pooled) and p.place is local]
        pools = [terms.domains.pools[first] for first in {piece.first for piece in pieces}]
        if len(pools) == 1 and pools[0].place:
            pool = pools[0].mask.now
            present = chosen(code, pool, terms.value(domain.bits))

            def place_in_pool(at: Value) -> Value:
                return (pool & (code.number(1) << at) - 1).bits_set()

            masks = Masks(terms, pools[0].place, present, local, place_in_pool)
            for piece in pieces:
                masks.stands_for_variety(piece)
    if masks and meter:
        terms.spend(masks.present.bits_set(), meter)
    return masks


class Masks:
    """`member` turns the number of a bit of `present` into a member of the domain."""

    def __init__(
        self,
        terms: Terms,
        place: t.Place,
        present: Value,
        local: t.Local,
        member: Callable[[Value], Value],
    ) -> None:
        self.terms, self.code = terms, terms.code
        self.place, self.present, self.local, self.member = place, present, local, member
        first, width = place.zone.first, place.zone.varieties
        self.all = (1 << width) - 1
        self.varieties: Cases = [(1 << index, first + index) for index in range(width)]
        self.bound: dict[t.Term, Cases] = {}
        self.varying: dict[object, bool] = {local: True}
        self.stored_in: t.Cell | None = None
        self.failed: Word = 0

    def stands_for_variety(self, term: t.Term) -> None:
        self.bound[term], self.varying[term] = self.varieties, True

    def check(self, among: Value, *asked: t.Term) -> None:
        """Raises the error of the first of these that has failed, by asking about it alone."""
        if is_never(self.failed):
            return
        terms, failed = self.terms, among & self.failed
        with self.code.when(failed, rarely=True):
            terms.locals[self.local], terms.with_masks = (
                self.member(failed.zeros("trailing")),
                False,
            )
            if self.stored_in:
                terms.cell(self.stored_in)[0] = terms.locals[self.local]
            for term in asked:
                terms.value(term)
            terms.with_masks = True

    def _varies(self, part: object) -> bool:
        if part not in self.varying:
            if isinstance(part, t.Let) and self._varies(part.value):
                self.varying[part.local] = True
            stored = isinstance(part, t.Cell) and part.variable in self.varying
            self.varying[part] = stored or any(map(self._varies, children(part)))
        return self.varying[part]

    def _fail(self, mask: Word, among: Word) -> None:
        self.failed = joined([self.failed, both(mask, among)])

    def truth(self, term: t.Term, among: Word) -> Word:
        """Where it is not 0. Only the bits of `among` mean anything, and only they can fail."""
        if not (isinstance(term, t.Logic) and self._varies(term)):
            return joined(both(mask, self._if(value)) for mask, value in self.cases(term, among))
        going_on: Word = self.all
        for part in term.truths:
            holds = self.truth(part, both(among, going_on))
            going_on = both(going_on, holds if term.all else holds ^ self.all)
        return going_on if term.all else going_on ^ self.all

    def _if(self, truth: Word) -> Word:
        return truth.pick(self.all, 0) if isinstance(truth, Value) else self.all * bool(truth)

    def _truth_cases(self, holds: Word) -> Cases:
        return _merged([(holds, 1), (holds ^ self.all, 0)])

    def cases(self, term: t.Term, among: Word) -> Cases:
        if term in self.bound:
            return self.bound[term]
        if is_never(among):
            return [(self.all, 0)]
        if not self._varies(term):
            return [(self.all, self._once(term, among))]
        match term:
            case t.Logic():
                return self._truth_cases(self.truth(term, among))
            case t.Calc() if term.operators[-1] in _COMPARISONS and (dials := self._dials(term)):
                return self._truth_cases(self._for_each_setting(term, dials, among))
            case t.Calc():
                found = self.cases(term.operands[0], among)
                for operator, operand in zip(term.operators, term.operands[1:], strict=True):
                    found = self._calc(found, operator, self.cases(operand, among))
                    if term.span:
                        self._fail(joined(self._overflows(*case) for case in found), among)
                return found
            case t.If():
                holds = self.truth(term.test, among)
                then = self._within(holds, term.then, among)
                return _merged(then + self._within(holds ^ self.all, term.otherwise, among))
            case t.Lookup(table=table):
                keyed = _known(self.cases(term.key, among))
                missing = joined(mask for mask, key in keyed if key not in table)
                listed: Cases = [(mask, table[key]) for mask, key in keyed if key in table]
                return _merged(listed + self._within(missing, term.otherwise, among))
            case t.Let():
                return self._let(term, among)
            case t.Attempt():
                before, self.failed = self.failed, 0
                found = self.cases(term.term, among)
                failed, self.failed = self.failed, before
                kept: Cases = [(both(mask, failed ^ self.all), value) for mask, value in found]
                return _merged([*kept, (failed, term.otherwise)])
            case t.Copies(place=place) if not self._varies(place):
                return self._copies(term, among)
            case t.Fail():
                return [(self.all, self._once(term, among))]
        raise Unfit

    def _dials(self, term: t.Calc) -> dict[t.Term, range]:
        """The parts that are the same for all varieties, if they are several and have few values.

        `card[part] == number` has two. All else in the term has to be known before play.
        """
        found: dict[t.Term, range] = {}

        def is_plain(part: t.Term) -> bool:
            if isinstance(part, t.Const) or part in self.bound:
                return all(map(_is_fixed, self.bound.get(part, ())))
            if not self._varies(part):
                low, high = bounds(part)
                found[part] = range(low, high + 1)
                return True
            if isinstance(part, t.Lookup):
                return isinstance(part.otherwise, t.Const | t.Fail) and is_plain(part.key)
            return isinstance(part, t.Calc) and all(map(is_plain, part.operands))

        fits = is_plain(term) and 0 < prod(map(len, found.values())) <= _MOST_SETTINGS
        return found if fits and len(found) > 1 else {}

    def _for_each_setting(self, term: t.Term, dials: dict[t.Term, range], among: Word) -> Value:
        """Tables have, for each setting of the dials, where the term holds and where it fails."""
        code, index = self.code, self.code.number(0)
        for dial, values in dials.items():
            setting = code.number(self._once(dial, among)) - values.start
            index = index * len(values) + setting.within(len(values)).pick(setting, 0)
        before, holds, fails = self.failed, [], []
        for numbers in product(*dials.values()):
            self.bound |= {dial: [(self.all, n)] for dial, n in zip(dials, numbers, strict=True)}
            self.failed = 0
            holds.append(sum(mask for mask, value in _fixed(self.cases(term, self.all)) if value))
            fails.append(_fixed([(self.failed, 0)])[0][0])
        self.bound = {part: cases for part, cases in self.bound.items() if part not in dials}
        self.failed = before
        self._fail(code.entry(fails, index) if any(fails) else 0, among)
        return code.entry(holds, index)

    def _within(self, part: Word, term: t.Term, among: Word) -> Cases:
        return [(both(mask, part), value) for mask, value in self.cases(term, both(among, part))]

    def _let(self, term: t.Let, among: Word) -> Cases:
        if self._varies(term.value):
            self.bound[term.local] = self.cases(term.value, among)
        else:
            self.terms.locals[term.local] = self.code.number(self._once(term.value, among))
        return self.cases(term.body, among)

    def _copies(self, term: t.Copies, among: Word) -> Cases:
        """In the heap that is being looked through, every variety in question is there."""
        there = term.place is self.place and self.terms.state.shapes[self.place.zone].is_bits
        if not there or self.cases(term.variety, among) is not self.varieties:
            raise Unfit
        return [(self.all, 1)]

    def _once(self, term: t.Term, among: Word) -> Word:
        """A term that does not vary, worked out only if some variety gets this far."""
        code, terms = self.code, self.terms
        if isinstance(term, t.Const):
            return term.value
        if isinstance(term, t.Fail):
            self._fail(self.all, among)
            return 0
        if terms.is_harmless(term):
            return terms.value(term)
        if any(map(_counts_work, parts(term))):
            raise Unfit
        result, fails = code.slot(), code.slot()
        with code.when(both(among, self.failed ^ self.all)):
            fails.set(self.all)
            with terms.catching():
                result.set(terms.value(term))
                fails.set(0)
        if may_fail(term):
            self._fail(fails.now, among)
        return result.now

    def _overflows(self, mask: Word, value: Word) -> Word:
        return both(mask, self._if(joined([value < MIN_NUMBER, value > MAX_NUMBER])))

    def _calc(self, left: Cases, operator: str, right: Cases) -> Cases:
        if operator in _COMPARISONS and (holds := self._tabulated(left, operator, right)):
            return self._truth_cases(holds[0])
        if sum(not (_is_fixed(a) and _is_fixed(b)) for a, b in product(left, right)) > _MOST_CASES:
            raise Unfit
        found: Cases = []
        for (one, first), (other, second) in product(left, right):
            if is_never(mask := both(one, other)):
                continue
            if operator in "/%" and (isinstance(second, Value) or not second):
                raise Unfit
            if isinstance(first, int) and isinstance(second, int):
                found.append((mask, int(OPERATORS[operator](first, second))))
            else:
                found.append((mask, CALCULATED[operator](*map(self.code.number, (first, second)))))
        if operator in _COMPARISONS:
            return self._truth_cases(joined(both(mask, self._if(value)) for mask, value in found))
        return _merged(found)

    def _tabulated(self, left: Cases, operator: str, right: Cases) -> tuple[Value] | None:
        """An attribute beside one number: a table has the mask for each that it could be."""
        for attribute, others, way in ((left, right, 1), (right, left, -1)):
            if len(others) == 1 and len(attribute) > 2 and all(map(_is_fixed, attribute)):
                fixed, number = _fixed(attribute), others[0][1]
                low, high = min(v for _, v in fixed) - 1, max(v for _, v in fixed) + 1
                if isinstance(number, Value) and high - low < _MOST_TABULATED:
                    holds = OPERATORS[operator]
                    table = [
                        sum(mask for mask, value in fixed if holds(*(value, other)[::way]))
                        for other in range(low, high + 1)
                    ]
                    return (self.code.entry(table, number.max(low).min(high) - low),)
        return None

    def total(self, term: t.Term, among: Value) -> Value:
        cases, total = self.cases(term, among), self.code.number(0)
        if all(map(_is_fixed, cases)):
            low = min(0, *(value for _, value in _fixed(cases)))
            digits = _digits([(mask, value - low) for mask, value in _fixed(cases)])
            cases = min(cases, [*digits, (self.all, low)], key=len)
        for mask, value in cases:
            if not is_never(value):
                total += (among & mask).bits_set() * value
        return total

    def union(self, term: t.Term, among: Value) -> Value:
        cases = self.cases(term, among)
        if len(cases) > _MOST_CASES:
            raise Unfit
        return self.code.number(joined((among & mask).pick(value, 0) for mask, value in cases))

    def best(self, term: t.Term, among: Value, lowest: bool = False) -> tuple[Value, Value]:
        """Those for which the term is highest, and what it is for them if there are any."""
        cases, code = self.cases(term, among), self.code
        values = {value: mask for mask, value in _known(cases)}
        rising = sorted(values, reverse=lowest)
        if not all(map(_is_fixed, cases)):
            kept, found = among & values[rising[0]], code.number(rising[0])
            for value in rising[1:]:
                better = among & values[value]
                kept, found = better.pick(better, kept), better.pick(value, found)
            return kept, found
        fixed = _fixed(cases)
        for mask, _ in reversed(_digits([(mask, rising.index(value)) for mask, value in fixed])):
            among = (among & mask).pick(among & mask, among)
        width = self.all.bit_length()
        table = [next(v for mask, v in fixed if mask >> index & 1) for index in range(width)]
        return among, code.entry(table, (among | 1 << width - 1).zeros("trailing"))


def _counts_work(part: object) -> bool:
    """If so, it matters how often it is worked out."""
    return isinstance(part, t.Subsets) or (isinstance(part, t.Fold) and part.meter is not None)


def _is_fixed(case: tuple[Word, Word]) -> bool:
    return isinstance(case[0], int) and isinstance(case[1], int)


def _known(cases: Cases) -> list[tuple[Word, int]]:
    found = [(mask, value) for mask, value in cases if isinstance(value, int)]
    if len(found) < len(cases):
        raise Unfit
    return found


def _fixed(cases: Cases) -> list[tuple[int, int]]:
    found = [(m, value) for m, value in cases if isinstance(m, int) and isinstance(value, int)]
    if len(found) < len(cases):
        raise Unfit
    return found


def _digits(cases: list[tuple[int, int]]) -> Cases:
    """For each binary digit of values from 0 up: where it is set, and its worth."""
    worths = (1 << digit for digit in range(max(value for _, value in cases).bit_length()))
    found = [(sum(mask for mask, value in cases if value & worth), worth) for worth in worths]
    return [case for case in found if case[0]]


def _merged(cases: Cases) -> Cases:
    by_value: dict[Word, list[Word]] = {}
    for mask, value in cases:
        if not is_never(mask):
            by_value.setdefault(value, []).append(mask)
    found: Cases = [(joined(masks), value) for value, masks in by_value.items()]
    if sum(not _is_fixed(case) for case in found) > _MOST_CASES:
        raise Unfit
    return found
