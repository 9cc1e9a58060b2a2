"""A measure as gains along the way, if it only adds counters up."""

from collections import Counter

from interpreter.machine.access import parts
from interpreter.machine.terms import Calc, Const, Counted, Term


def counters_in(term: Term) -> list[int]:
    return sorted({part.counter for part in parts(term) if isinstance(part, Counted)})


def factors(term: Term) -> Counter[int] | None:
    """How much each counter adds to the term, or None if that is not a constant."""
    if isinstance(term, Counted):
        return Counter([term.counter])
    if not counters_in(term):
        return Counter()
    if not isinstance(term, Calc):
        return None
    *earlier, last = term.operands
    operator = term.operators[-1]
    first = Calc(tuple(earlier), term.operators[:-1]) if len(earlier) > 1 else earlier[0]
    left, right = factors(first), factors(last)
    if left is None or right is None:
        return None
    if operator in ("+", "-"):
        (left.update if operator == "+" else left.subtract)(right)
        return left
    for times, counted in ((first, right), (last, left)):
        if operator == "*" and isinstance(times, Const):
            return Counter({counter: times.value * factor for counter, factor in counted.items()})
    return None
