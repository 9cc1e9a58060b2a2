"""`base ^ exponent` in the terms that every engine has: squaring, written out for each bit."""

from functools import partial

from dsl.model.types import NUMBER
from dsl.source import Span
from interpreter.compile.context import Context
from interpreter.machine.folding import calc, chain, either, known
from interpreter.machine.terms import ONE, Fail, Show, Term

# From this exponent on, only 0, 1 and -1 stay within the limit, and only odd or even counts.
_LARGEST = 32


def power(base: Term, exponent: Term, span: Span, context: Context) -> Term:
    def raised(number: Term, bits: int, times: Term) -> Term:
        if not bits or known(times) == 0:
            return ONE
        half = context.let(calc(times, "/", 2), partial(raised, number, bits - 1))
        odd = either(calc(times, "%", 2), number, 1)
        return context.let(half, lambda root: chain((root, root, odd), ("*", "*"), span))

    def checked(number: Term, times: Term) -> Term:
        below = Fail(
            span, "A power takes a number from 0 up after `^`, not {}.", Show(times, NUMBER)
        )
        held = calc(times, "min", calc(_LARGEST, "+", calc(times, "%", 2)))
        result = context.let(held, partial(raised, number, _LARGEST.bit_length()))
        return either(calc(times, "<", 0), below, result)

    return context.let(base, lambda number: context.let(exponent, partial(checked, number)))
