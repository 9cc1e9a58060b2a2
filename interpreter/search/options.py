"""The options of a decision as the policy reads them, in native code."""

from collections.abc import Iterator

from interpreter.native.menu import Menu
from interpreter.native.terms import Terms
from interpreter.native.values import Number, Value
from interpreter.search.features import MOST_IN_SET, Description


def spread_over(menu: Menu, width: Number, word: Value) -> Iterator[Value]:
    """Stores each option in turn, or `width` that are evenly spread from a start set by `word`."""
    code, count = menu.code, menu.count.now
    shown = count.min(width)
    shift = (word >> 20).remainder(count.max(1)) if menu.offer.picks else 0
    for number in code.range(0, shown):
        option = code.slot(number)
        with code.when(count > shown, rarely=True):
            option.set((number * count + shift).quotient(shown))
        menu.store(option.now)
        yield option.now


def rows_of(terms: Terms, description: Description) -> Iterator[tuple[Value, Number]]:
    """The rows of weights of the option that is stored, each with its amount."""
    for row in description.rows:
        yield terms.value(row.number), terms.value(row.amount)
    for rows in description.sets:
        pick, size, different = rows.pick, terms.code.slot(), terms.code.slot()
        assert pick.place
        counts = terms.state.cell(pick.cell.variable, terms.value(pick.cell.owner), 0)
        for variety in terms.heap(pick.place).present():
            index = variety - pick.place.zone.first
            size.add(counts[index])
            with terms.code.when(counts[index].differs(0) & (different < MOST_IN_SET)):
                different.add(1)
                yield index + rows.first, counts[index]
        yield size.min(MOST_IN_SET) + rows.sizes, 1
