"""A term as a weighted sum of the cells of one variable, where it is one.

Whatever does not depend on the variable is worked out as far as it is known before play.
"""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from dsl.limits import RANKING_BITS
from dsl.model.arithmetic import OPERATORS
from interpreter.machine import terms as t
from interpreter.machine.access import parts
from interpreter.machine.storage import Variable

_MOST_MEMBERS = 200  # Of a fold that is followed member by member.


class Sum(NamedTuple):
    """`weights` pairs the places of cells with their weights. A `rest` of None is not known."""

    weights: tuple[tuple[int, int], ...]
    rest: int | None


UNKNOWN = Sum((), None)
Found = Sum | None  # None depends on the variable in some other way.
Held = Mapping[Variable, tuple[Found, ...]]  # By cell. Any other variable is `UNKNOWN`.


def number(value: int) -> Sum:
    return Sum((), int(value))


def known(found: Found) -> int | None:
    return found.rest if found and not found.weights else None


def depends(found: Found) -> bool:
    return found is None or bool(found.weights)


class Sums:
    def __init__(self, players: int, held: Held, lets: Mapping[t.Local, Found]) -> None:
        self.players, self.held, self.lets = players, held, lets

    def given(self, local: t.Local, found: Found) -> "Sums":
        return Sums(self.players, self.held, {**self.lets, local: found})

    def place(self, cell: t.Cell) -> int | None:
        owner, key = known(self.of(cell.owner)), known(self.of(cell.key))
        return None if owner is None or key is None else owner * cell.variable.width + key

    def are_read_by(self, whole: object) -> bool:
        """Whether a term or a node reads anything that depends on the variable."""
        return any(
            (isinstance(part, t.Cell) and any(map(depends, self.held.get(part.variable, ()))))
            or (isinstance(part, t.Local) and depends(self.lets.get(part, UNKNOWN)))
            for part in parts(whole)
        )

    def of(self, term: t.Term) -> Found:
        match term:
            case t.Const():
                return number(term.value)
            case t.Local():
                return self.lets.get(term, UNKNOWN)
            case t.Cell() if term.variable in self.held and (at := self.place(term)) is not None:
                return self.held[term.variable][at]
            case t.Let() if (found := self.of(term.value)) is not None:
                return self.given(term.local, found).of(term.body)
            case t.Attempt() if not any(isinstance(part, t.Fail) for part in parts(term.term)):
                return self.of(term.term)
            case t.If() if (test := known(self.of(term.test))) is not None:
                return self.of(term.then if test else term.otherwise)
            case t.Calc():
                found = self.of(term.operands[0])
                for operator, operand in zip(term.operators, term.operands[1:], strict=True):
                    found = _calculated(found, operator, self.of(operand))
                return found
            case t.Fold(how="sum" | "min" | "max" | "first") if found := self._folded(term):
                return found
        return None if self.are_read_by(term) else UNKNOWN

    def _folded(self, fold: t.Fold) -> Found:
        members = self._members(fold)
        each = [self.given(fold.local, number(member)) for member in members or ()]
        tests = [known(one.of(fold.test)) for one in each]
        if members is None or None in tests:
            return None
        values = [one.of(fold.value) for one, test in zip(each, tests, strict=True) if test]
        if not values:
            return number(0) if fold.how == "sum" else self.of(fold.otherwise)
        if fold.how == "first":
            return values[0]
        operator = "+" if fold.how == "sum" else fold.how
        return reduce(lambda left, right: _calculated(left, operator, right), values)

    def _members(self, fold: t.Fold) -> range | None:
        match domain := fold.domain:
            case t.Seats() if self.players == 1 or fold.how != "first":
                return None if self.are_read_by(domain) else range(self.players)
            case t.Range():
                low, high = known(self.of(domain.low)), known(self.of(domain.high))
                if low is not None and high is not None and high - low < _MOST_MEMBERS:
                    return range(low, high + 1)
        return None


def _calculated(left: Found, operator: str, right: Found) -> Found:
    if left is None or right is None:
        return None
    one, other = known(left), known(right)
    if not (left.weights or right.weights):
        if one is None or other is None or (operator in "/%" and other == 0):
            return UNKNOWN
        return number(OPERATORS[operator](one, other))
    if operator in "+-":
        return _added(left, _times(right, 1 if operator == "+" else -1))
    if operator == "*" and one is not None:
        return _times(right, one)
    if operator == "*" and other is not None:
        return _times(left, other)
    if operator in ("==", "!=", "<", "<="):
        # A ranking starts from a best that lies beyond all that it ranks.
        beyond = any(n is not None and abs(n) >= 2**RANKING_BITS for n in (one, other))
        if beyond or (left == right and left.rest is not None):
            return number(OPERATORS[operator](one or 0, other or 0))
    return None


def _times(one: Sum, factor: int) -> Sum:
    weights = tuple((at, weight * factor) for at, weight in one.weights if factor)
    return Sum(weights, None if one.rest is None else one.rest * factor)


def _added(one: Sum, other: Sum) -> Sum:
    weights = dict(one.weights)
    for at, weight in other.weights:
        weights[at] = weights.get(at, 0) + weight
    rest = None if one.rest is None or other.rest is None else one.rest + other.rest
    return Sum(tuple(sorted(pair for pair in weights.items() if pair[1])), rest)
