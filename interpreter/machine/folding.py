"""Make terms, working out at once whatever is already known, such as options."""

from collections.abc import Sequence

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.model.arithmetic import OPERATORS
from dsl.source import Span
from interpreter.machine.terms import ZERO, Calc, Const, If, Logic, Lookup, Term


def known(term: Term) -> int | None:
    return term.value if isinstance(term, Const) else None


def term_of(value: Term | int) -> Term:
    return Const(value) if isinstance(value, int) else value


def calc(left: Term | int, operator: str, right: Term | int) -> Term:
    """The compiler's own arithmetic, which cannot overflow."""
    left, right = term_of(left), term_of(right)
    if operator in (">", ">="):
        left, operator, right = right, operator.replace(">", "<"), left
    if (operator, known(right)) in (("+", 0), ("-", 0), ("*", 1), ("/", 1)):
        return left
    if (known(left), operator) in ((0, "+"), (1, "*")):
        return right
    return chain((left, right), (operator,), None)


def chain(operands: Sequence[Term], operators: Sequence[str], span: Span | None) -> Term:
    first, done = operands[0], 0
    for operator, operand in zip(operators, operands[1:], strict=True):
        left, right = known(first), known(operand)
        if left is None or right is None or (operator in "/%" and right == 0):
            break
        result = int(OPERATORS[operator](left, right))
        if span and not MIN_NUMBER <= result <= MAX_NUMBER:
            break  # An error, but only if play gets this far.
        first, done = Const(result), done + 1
    if done == len(operators):
        return first
    return Calc((first, *operands[done + 1 :]), tuple(operators[done:]), span)


def negation(truth: Term) -> Term:
    return calc(truth, "==", 0)


def all_of(*truths: Term) -> Term:
    return _logic(True, truths)


def any_of(*truths: Term) -> Term:
    return _logic(False, truths)


def _logic(every: bool, truths: Sequence[Term]) -> Term:
    kept: list[Term] = []
    for truth in truths:
        if known(truth) != every:
            kept.append(truth)
        if known(truth) == (not every):
            break
    if len(kept) > 1:
        return Logic(every, tuple(kept))
    return kept[0] if kept else Const(int(every))


def either(test: Term, then: Term | int, otherwise: Term | int) -> Term:
    if known(test) is not None:
        return term_of(then if known(test) else otherwise)
    return If(test, term_of(then), term_of(otherwise))


def lookup(key: Term, table: dict[int, int], otherwise: Term) -> Term:
    if isinstance(key, Const):
        return Const(table[key.value]) if key.value in table else otherwise
    return Lookup(key, table, otherwise)


def select(index: Term, items: Sequence[Term], first: int = 0) -> Term:
    """The item at an index that is in range. Halving keeps a long list shallow."""
    if all(isinstance(item, Const) for item in items) and len(items) > 1:
        return lookup(index, {first + n: known(item) or 0 for n, item in enumerate(items)}, ZERO)
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    lower, upper = select(index, items[:half], first), select(index, items[half:], first + half)
    return either(calc(index, "<", first + half), lower, upper)


def selected(term: Term, index: Term) -> list[Term]:
    """The items that `select` made a term of. Any other term is its own only item."""
    match term:
        case If(Calc((tested, Const()), ("<",), None), lower, upper) if tested is index:
            return selected(lower, index) + selected(upper, index)
    return [term]
