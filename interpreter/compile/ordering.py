"""Words in order as their places, groups of values as bits, and a ranking as one number."""

from collections.abc import Callable

from dsl.limits import RANKING_BITS
from dsl.model import expressions as e
from dsl.model.types import NUMBER, Sort, Type
from dsl.source import Span
from interpreter.compile.context import Context, Group, Value, term_in
from interpreter.compile.layout import Layout
from interpreter.machine.folding import all_of, calc, either, lookup
from interpreter.machine.terms import ZERO, Const, Fail, Lookup, Show, Term


def place_of(value: Term, kind: Type, layout: Layout) -> Term:
    """A word's place in its order. Anything else stays as it is."""
    return _through(value, layout.key_table(kind.order), layout) if kind.order else value


def word_at(place: Term, kind: Type, layout: Layout) -> Term:
    return lookup(place, dict(enumerate(map(layout.code, kind.order))), ZERO)


def _through(value: Term, table: dict[int, int], layout: Layout) -> Term:
    """An attribute goes straight from the piece to the table's entry."""
    if not (isinstance(value, Lookup) and isinstance(value.otherwise, Fail)):
        return lookup(value, table, ZERO)
    key = (id(value.table), tuple(table.items()))
    if key not in layout.tables:
        layout.tables[key] = {piece: table.get(held, 0) for piece, held in value.table.items()}
        layout.tables[key, "source"] = value.table  # Its id must not come to mean another.
    return Lookup(value.key, layout.tables[key], value.otherwise)


def possible_values(group: Group, context: Context) -> list[int] | None:
    """In rising order, if its members are all read from a table."""
    item = group.item(context.local())
    if isinstance(item, Lookup) and isinstance(item.otherwise, Fail | Const):
        default = [item.otherwise.value] if isinstance(item.otherwise, Const) else []
        return sorted({*item.table.values(), *default})
    return None


def as_bits(group: Group, values: list[int] | range, context: Context, span: Span) -> Term:
    """Bit n says whether value number n is in the group."""
    table = {value: 1 << place for place, value in enumerate(values)}

    def bit(member: Term) -> Term:
        return _through(term_in(group.item(member)), table, context.layout)

    return context.fold("union", group, bit, ZERO, span)


def fits_in_bits(values: list[int] | range) -> bool:
    return len(values) <= RANKING_BITS


def ranking(expr: e.Ranking, lower: Callable[[e.Expr], Value], context: Context) -> Term:
    """The keys are its digits. Each is shifted so that it counts from 0."""
    packed: Term = ZERO
    for key, turned, width in zip(expr.keys, expr.reversed, expr.type.widths, strict=True):
        digit = _digit(key, lower(key), width, context)
        digit = calc(2**width - 1, "-", digit) if turned else digit
        packed = calc(calc(packed, "*", 2**width), "+", digit)
    return packed


def _digit(key: e.Expr, value: Value, width: int, context: Context) -> Term:
    kind, layout = key.type.of or key.type, context.layout
    if isinstance(value, Group):
        lowest = 0 if kind.order else int(min(kind.values))
        values = list(map(layout.code, kind.order)) or range(lowest, lowest + width)
        return as_bits(value, values, context, key.span)
    if kind.order or kind.sort is not Sort.NUMBER:
        return place_of(term_in(value), kind, layout)
    if kind.values:
        return calc(term_in(value), "-", int(min(kind.values)))
    half = 2 ** (width - 1)

    def checked(number: Term) -> Term:
        message = f"Beside its other keys this must lie from {-half:,} to {half - 1:,}, not {{}}."
        fits = all_of(calc(number, ">=", -half), calc(number, "<", half))
        return either(fits, calc(number, "+", half), Fail(key.span, message, Show(number, NUMBER)))

    return context.let(term_in(value), checked)
