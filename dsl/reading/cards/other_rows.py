"""Rows under the headings that are no cards: totals, and the titles of sections."""

from collections import Counter

from dsl.atoms import is_blank
from dsl.diagnostics import Problems
from dsl.reading.cards.cells import is_spoilt, number_in, value_of
from dsl.reading.cards.rows import ROWS_TO_JUDGE, Row
from dsl.reading.cards.skipping import OddRow
from dsl.reading.cards.vocabulary import is_quantity, is_total, mentions_total

_MOST_TOTALS = 50  # Each is held against all the rows above it.


def cards_among(
    rows: list[Row], header: Row, kept: set[str], problems: Problems
) -> tuple[list[Row], list[OddRow]]:
    """Also the rows that are in doubt. `kept` has the first cells of those that are not."""
    counted = {at for at, heading in enumerate(header.texts) if is_quantity(heading)}
    rows, totals = _without_totals(rows, counted, kept, problems)
    odd = dict.fromkeys([*_units(rows), *_titles(rows, header.filled)])
    message = "This row looks like a title or a remark, but is taken for a card."
    titles = [OddRow(row.span, row.first, message) for row in odd if row.first not in kept]
    return rows, sorted([*totals, *titles], key=lambda row: row.span.start)


def _units(rows: list[Row]) -> list[Row]:
    """A second row of headings, such as units: no name and no number, over cards that have both."""
    top = rows[:ROWS_TO_JUDGE]
    has_numbers = [any(number_in(text) is not None for text in row.texts) for row in top]
    named = (bool(row.text(0)) for row in top)
    first, *others = [*zip(has_numbers, named, strict=True)] or [(True, True)]
    return rows[:1] if others and not any(first) and all(map(all, others)) else []


def _titles(rows: list[Row], width: int) -> list[Row]:
    """Rows with one word or phrase and nothing else, where most cards have more."""
    lone = [row for row in rows if row.filled == 1 and isinstance(value_of(row.first), str)]
    if width < 2 or len(lone) == len(rows):
        return []
    if width > 2 and 2 * len(lone) <= len(rows) and all(row.filled != 2 for row in rows):
        return lone
    # Where cards leave cells empty, a bare name is likely a card, unless it is styled.
    shouted = all(row.first.isupper() for row in rows if row.filled > 1)
    rare = width > 2 and 4 * len(lone) <= len(rows)
    return [
        row
        for row in lone
        if rare
        or (text := row.first).startswith(("#", "//", "-", "=", "*", "["))
        or text.endswith(":")
        or (text.isupper() and len(text) > 2 and not shouted)
    ]


def _without_totals(
    rows: list[Row], counted: set[int], kept: set[str], problems: Problems
) -> tuple[list[Row], list[OddRow]]:
    """`counted` are the places of the columns that are headed like quantities."""
    cards, odd = list[Row](), list[OddRow]()
    section = judged = 0  # `section` is where the cards since the last total start.
    for row in rows:
        first, last = row.first, row is rows[-1]
        suspect = last or (judged < _MOST_TOTALS and mentions_total(first))
        if not suspect or first in kept or not cards:
            cards.append(row)
            continue
        judged += 1
        numbers = {at: n for at, text in enumerate(row.texts) if (n := number_in(text)) is not None}
        others = (text for at, text in enumerate(row.texts) if at not in numbers)
        labels = [text for text in others if not is_blank(text) and not is_spoilt(text)]
        # Without a label it must at least lack the name that the other cards have.
        named = all(map(is_total, labels)) and (bool(labels) or "" in row.texts)
        # Beside a total of the quantities may stand averages, or sums that count each copy.
        quantities = {at: numbers[at] for at in counted if at in numbers and labels}
        adds_up = any(_adds_up(quantities or numbers, part) for part in (cards[section:], cards))
        # A card may be called Sum, and then one number that fits is likely to be chance.
        if named and adds_up and ("total" in first.lower() or (last and len(cards) > 1)):
            message = "This row adds up those above it, so it is not taken for a card."
            if labels:
                odd.append(OddRow(row.span, first, message))
            else:
                problems.warn(row.span, message, "Remove it.")
            section = len(cards)
            continue
        if numbers and labels and (named or (adds_up and mentions_total(first))):
            message = "This row looks like a total, but is taken for a card."
            odd.append(OddRow(row.span, first, message))
        cards.append(row)
    return cards, odd


def _adds_up(numbers: dict[int, int], rows: list[Row]) -> bool:
    """Each number is the sum of its column, where an empty cell may stand for one card."""
    if not any(numbers.values()):
        return False
    for place, total in numbers.items():
        cells = Counter(row.text(place) for row in rows)
        plain = sum((number_in(text) or 0) * count for text, count in cells.items())
        if total not in (plain, plain + cells[""] * bool(plain)):
            return False
    return True
