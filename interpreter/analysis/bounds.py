"""The least and the most that a term can come to, as far as its shape alone shows."""

from collections.abc import Mapping
from itertools import product

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.model.arithmetic import OPERATORS
from interpreter.machine.terms import Calc, Const, Fail, If, Let, Lookup, Size, Term

Bounds = tuple[int, int]


def bounds(term: Term, lets: Mapping[Term, Bounds] | None = None) -> Bounds:
    """`lets` has the bounds of the locals that are in reach."""
    lets = lets or {}
    match term:
        case Const(value=value):
            return value, value
        case Size(place=place):
            return 0, place.zone.capacity
        case Lookup(table=table, otherwise=Fail()) if table:
            return min(table.values()), max(table.values())
        case Lookup(table=table, otherwise=Const(value=otherwise)):
            return min([otherwise, *table.values()]), max([otherwise, *table.values()])
        case Let():
            return bounds(term.body, {**lets, term.local: bounds(term.value, lets)})
        case If():
            arms = [term.then, term.otherwise]
            found = [n for arm in arms if not isinstance(arm, Fail) for n in bounds(arm, lets)]
            return min(found, default=0), max(found, default=0)
        case Calc(operators=operators) if set(operators) <= {"+", "-", "*", "min", "max"}:
            ends = bounds(term.operands[0], lets)
            for operator, operand in zip(operators, term.operands[1:], strict=True):
                pairs = product(ends, bounds(operand, lets))
                corners = [OPERATORS[operator](*pair) for pair in pairs]
                ends = max(min(corners), MIN_NUMBER), min(max(corners), MAX_NUMBER)
            return ends
    return lets.get(term, (MIN_NUMBER, MAX_NUMBER))
