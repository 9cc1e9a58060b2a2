"""Folds as native code: by masks where the members are the bits of one word, and else by a loop."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from dsl.limits import LOOP_WORK, MAX_WORK
from dsl.source import Span
from interpreter.machine import terms as t
from interpreter.machine.access import parts
from interpreter.machine.folding import known
from interpreter.machine.storage import NOTHING
from interpreter.native import sets
from interpreter.native.bits import places_of
from interpreter.native.masks import Masks, masks_for
from interpreter.native.values import CALCULATED, Number, Value

if TYPE_CHECKING:
    from interpreter.native.terms import Terms

_FEW = 10  # Seats or varieties. A look at them all is quicker than a bad guess at where to stop.
_FEW_OF_A_STACK = 6
_STARTS = {"sum": 0, "union": 0, "min": 2**63 - 1, "max": -(2**63)}
_JOINS = {**CALCULATED, "sum": Value.__add__, "union": Value.__or__}


def passing(
    terms: Terms,
    local: t.Local,
    domain: t.Domain,
    test: t.Term,
    meter: Span | None = None,
    scan: bool = False,
) -> Iterator[Value]:
    """Loops over the members that pass the test, with the local standing for each."""
    code = terms.code

    def sifted() -> tuple[Masks, Value] | None:
        masks = masks_for(terms, local, domain, test, meter=meter)
        return (masks, masks.present & masks.truth(test, masks.present)) if masks else None

    if known(test) is None and (found := terms.if_it_fits((domain, test), sifted)):
        masks, passed = found
        for index in places_of(code, passed | masks.failed):
            masks.check(code.number(1) << index, test)
            terms.locals[local] = masks.member(index)
            terms.effort.add(1)
            yield terms.locals[local]
        return
    for member in terms.each(local, domain, meter, scan):
        with code.when(terms.value(test)):
            yield member


def ways(terms: Terms, fold: t.Fold) -> Iterator[Number]:
    """Each value that a fold can have, at the point where it is known."""
    code = terms.code
    if fold.how == "split":
        yield _split(terms, fold)
        return
    if fold.how == "first":
        yield from _first(terms, fold)
    else:
        found = terms.if_it_fits(fold, partial(_by_masks, terms, fold))
        result, any_passed = found or _by_loop(terms, fold)
        with code.when(known(fold.otherwise) == _STARTS[fold.how] or any_passed):
            yield result
    yield terms.value(fold.otherwise)


def _first(terms: Terms, fold: t.Fold) -> Iterator[Value]:
    code, ring = terms.code, fold.domain
    quick = terms.machine.players <= _FEW and terms.is_harmless(fold.test) and not fold.meter
    if isinstance(ring, t.Seats) and quick:
        found = code.slot(NOTHING)
        for seat in terms.domains.ring(ring, backwards=True):
            terms.locals[fold.local] = seat
            found.set(terms.value(fold.test).pick(seat, found))
        terms.locals[fold.local] = found.now
        with code.when(found >= 0):
            yield terms.value(fold.value)
        return
    if _asks_if_any(fold):
        yield from _any_of_a_few(terms, fold)
    for _ in passing(terms, fold.local, fold.domain, fold.test, fold.meter):
        yield terms.value(fold.value)


def _asks_if_any(fold: t.Fold) -> bool:
    """Of a stack's pieces, by a test that has no loop."""
    of_a_stack = isinstance(fold.domain, t.Range) and known(fold.domain.high) is None
    plain = known(fold.value) == 1 and known(fold.otherwise) == 0 and not fold.meter
    return of_a_stack and plain and not any(isinstance(p, t.Fold) for p in parts(fold.test))


def _any_of_a_few(terms: Terms, fold: t.Fold) -> Iterator[Value]:
    """Tests them all, as where to stop is hard to guess. If one fails, the loop has to decide."""
    code, domain, found = terms.code, fold.domain, terms.code.slot()
    assert isinstance(domain, t.Range)
    few = terms.value(domain.high) - terms.value(domain.low) < _FEW_OF_A_STACK
    with code.when(few), terms.catching():
        for _ in terms.each(fold.local, domain):
            found.set(found | terms.value(fold.test).differs(0))
        yield found.now


def _by_masks(terms: Terms, fold: t.Fold) -> tuple[Value, Value] | None:
    masks = masks_for(terms, fold.local, fold.domain, fold.test, fold.value, meter=fold.meter)
    if not masks:
        return None
    passed = masks.present & masks.truth(fold.test, masks.present)
    if fold.how in ("min", "max"):
        _, result = masks.best(fold.value, passed, lowest=fold.how == "min")
    else:
        result = (masks.total if fold.how == "sum" else masks.union)(fold.value, passed)
    masks.check(masks.present, fold.test, fold.value)
    terms.effort.add(1)
    return result, passed


def _by_loop(terms: Terms, fold: t.Fold) -> tuple[Value, Value]:
    result, any_passed = terms.code.slot(_STARTS[fold.how]), terms.code.slot(False)
    for _ in passing(terms, fold.local, fold.domain, fold.test, fold.meter, _is_quick(fold)):
        result.set(_JOINS[fold.how](result.now, terms.value(fold.value)))
        any_passed.set(True)
    return result.now, any_passed.now


def _is_quick(fold: t.Fold) -> bool:
    few = isinstance(fold.domain, t.Present) and fold.domain.place.zone.varieties <= _FEW
    return few and not any(isinstance(part, t.Fold) for part in parts((fold.test, fold.value)))


def _split(terms: Terms, fold: t.Fold) -> Value:
    code, domain, count = terms.code, fold.domain, terms.code.slot()
    assert isinstance(domain, t.Subsets)
    found = code.array(2 * min(2**domain.pool.most, MAX_WORK // LOOP_WORK))
    for bits in passing(terms, fold.local, domain, fold.test):
        worth = terms.value(fold.value)
        found[count * 2], found[count * 2 + 1] = bits, worth
        count.add(worth > 0)

    def spend(work: Value) -> None:
        terms.effort.add(work)
        terms.spend(work, domain.span)

    return sets.best_split(code, found, count.now, domain.pool.most, spend)
