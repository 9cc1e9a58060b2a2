"""The column that says how many there are of each card."""

from collections.abc import Container

from dsl.atoms import is_blank
from dsl.diagnostics import Note, Problems, listing
from dsl.limits import MOST_COMPLAINTS
from dsl.reading.cards.cells import quantity_in, quoted
from dsl.reading.cards.columns import Column, cell
from dsl.reading.cards.vocabulary import is_quantity, may_be_quantity
from dsl.reading.tree import Scalar


def looks_counted(column: Column) -> bool:
    """Whether it is headed like a quantity. Under `Number`, 1, 2, 3 only numbers the cards."""
    if is_quantity(column.title):
        return any(column.texts)
    if not may_be_quantity(column.title):
        return False
    counts = [count for text in column.texts if (count := quantity_in(text)) is not None]
    if len(counts) < len(column.texts) or set(counts) == {1}:
        return False
    return counts != list(range(counts[0], counts[0] + len(counts)))


def likely_quantities(
    columns: list[Column], read: Container[str], problems: Problems
) -> Column | None:
    """For a list that does not say. Any column that is passed over in doubt gets a warning."""
    counted = list(filter(looks_counted, columns))
    sure = [column for column in counted if is_quantity(column.title)]
    free = [column for column in sure if column.name not in read and not _strays(column)]
    if free[1:]:
        message = (
            f"Either {listing((column.title for column in free), 'or')} could repeat the cards."
        )
        note = Note(free[1].heading.span, "The other is here.")
        problems.error(free[0].heading.span, message, _how_to_settle(free[0]), note)
    if free:
        return free[0]
    for column in sure or counted:
        span, hint, strays = column.heading.span, _how_to_settle(column), _strays(column)
        if column.name in read:
            if sure and not strays:
                problems.warn(span, f"A rule reads `{column.name}`, so it repeats no card.", hint)
        elif strays:
            text = column.texts[strays[0]]
            message = f"`{text}` is no quantity, so `{column.title}` repeats no card."
            hint = "Write a number from 0 up; or beside `file`, write `copies: false`."
            problems.warn(column.spans[strays[0]], message, hint)
        else:
            message = f"`{column.title}` may be a quantity, but is taken for an attribute."
            problems.warn(span, message, hint)
    return None


def copies_in(
    column: Column, has_default: bool, notes: list[str], problems: Problems
) -> list[Scalar]:
    for at in _strays(column)[:MOST_COMPLAINTS]:
        message = f"`{column.title}` is a number from 0 up, not `{column.texts[at]}`."
        problems.error(column.spans[at], message)
    problems.add(*column.text_faults)
    if "" in column.texts and not has_default:
        notes.append(f"An empty `{column.title}` is 1.")
    if any(text and is_blank(text) for text in column.texts):
        notes.append(f"A dash or N/A under `{column.title}` is 0, which leaves the card out.")
    counts = (1 if (count := quantity_in(text)) is None else count for text in column.texts)
    return list(map(cell, counts, column.spans))


def _strays(column: Column) -> list[int]:
    return [at for at, text in enumerate(column.texts) if quantity_in(text) is None]


def _how_to_settle(column: Column) -> str:
    title = quoted(column.title)
    return f"Beside `file`, write `copies: {title}` to repeat each card, or else `copies: false`."
