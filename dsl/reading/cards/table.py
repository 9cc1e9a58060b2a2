"""Rows to named columns of cards, by what the keys beside `file` say and else by their look."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain, islice
from typing import NamedTuple

from dsl.atoms import is_name
from dsl.diagnostics import Diagnostic, Problems, RulesetError, suggest
from dsl.limits import MAX_CELLS, MAX_COLUMNS, MAX_PIECES, MOST_COMPLAINTS
from dsl.reading.cards.cells import number_in
from dsl.reading.cards.columns import Column, attribute_name
from dsl.reading.cards.heading_row import heading_row
from dsl.reading.cards.other_rows import cards_among
from dsl.reading.cards.rows import ROWS_TO_JUDGE, Row
from dsl.reading.cards.skipping import OddRow, without_skipped
from dsl.reading.decode import CONTROL
from dsl.reading.tree import Mapping, Scalar, Sequence, scalars_in
from dsl.source import Source, Span


class Table(NamedTuple):
    source: Source
    columns: list[Column]
    rows: list[Span]
    notes: list[str]
    odd_rows: list[OddRow]
    skipped: dict[str, Scalar]  # By the attributes that these columns would have been.


def read_table(
    source: Source, rows: Iterator[Row], separator: str, keys: Mapping, problems: Problems
) -> Table:
    """`separator` is empty for a workbook, whose cells cannot slip into the next column."""
    header, rows = _header(source, rows, keys, problems)
    if len(header.texts) > MAX_COLUMNS:
        message = f"This list has more columns than the limit of {MAX_COLUMNS:,}."
        raise RulesetError(Diagnostic(header.span, message))
    rest = without_skipped(header, _body(header, rows), keys, problems)
    body, odd_rows = cards_among(rest.rows, header, rest.kept, problems)
    if not body:
        raise _no_cards(source)
    slipped = (row for row in body if separator and len(row.texts) > len(header.written))
    for row in islice(slipped, MOST_COMPLAINTS):
        place = next(at for at in range(len(header.written), len(row.texts)) if row.texts[at])
        message = f"`{row.texts[place]}` is in a column with no name."
        hint = f"Name the column, or quote a cell that has a `{separator}` in it."
        problems.error(row.spans(place + 1)[-1], message, hint)
    columns, notes = _columns(header, body, rest.skipped, keys.section("columns"), problems)
    skipped = {attribute_name(header.texts[at]): named for at, named in rest.skipped.items()}
    return Table(source, columns, [row.span for row in body], rest.notes + notes, odd_rows, skipped)


def check_cells(cells: int, span: Span) -> None:
    if cells > MAX_CELLS:
        message = f"With this, the card lists pass the limit of {MAX_CELLS:,} cells."
        raise RulesetError(Diagnostic(span, message, "Remove the unused columns."))


def find_column(named: Scalar, columns: list[Column], problems: Problems) -> Column | None:
    """The column that a key names, by its heading in any case or by its attribute."""
    wanted = " ".join(named.text.split()).casefold()
    found = [column for column in columns if column.heading.text.casefold() == wanted]
    found = found or [column for column in columns if column.name == attribute_name(wanted)]
    if not found:
        hint = suggest(named.text, (column.title for column in columns))
        problems.error(named.span, f"The list has no column `{named.text}`.", hint)
    return found[0] if found else None


def free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    return next(free for free in chain([name], numbered) if free not in taken)


def _no_cards(source: Source) -> RulesetError:
    hint = "It needs a row that names the columns, then a row for each card."
    return RulesetError(Diagnostic(Span(source), "This card list has no cards.", hint))


def _header(
    source: Source, rows: Iterator[Row], keys: Mapping, problems: Problems
) -> tuple[Row, Iterator[Row]]:
    """The headings, and the rows under them."""
    given = keys.get("headings")
    if isinstance(given, Sequence) and (names := scalars_in(given)):
        texts = [name.text for name in names]
        return Row(given.span, texts, lambda _: (name.span for name in names)), rows
    if isinstance(given, Scalar) and isinstance(line := given.value, int):
        above = islice(rows, MAX_PIECES)
        header = next((row for row in above if row.span.line >= line), None)
        if header is None or header.span.line != line:
            message = f"Row {line} of the list has no headings in it."
            hint = f"The next that has anything is row {header.span.line}." if header else ""
            raise RulesetError(Diagnostic(given.span, message, hint))
        return header, rows
    if not (top := list(islice(rows, ROWS_TO_JUDGE))):
        raise _no_cards(source)
    at = heading_row(top, problems)
    return top[at], chain(top[at + 1 :], rows)


def _body(header: Row, rows: Iterator[Row]) -> list[Row]:
    titles = [text.casefold() for text in header.texts]
    body, cells = list[Row](), 0
    for row in rows:
        if [text.casefold() for text in row.texts] == titles:
            continue  # Lists that were pasted together repeat their headings.
        body.append(row)
        cells += max(len(titles), len(row.texts))
        if len(body) > MAX_PIECES:
            message = f"This list has more cards than the limit of {MAX_PIECES:,} pieces."
            raise RulesetError(Diagnostic(row.span, message))
        check_cells(cells, row.span)
    return body


def _columns(
    header: Row, body: list[Row], skipped: Container[int], renamed: Mapping, problems: Problems
) -> tuple[list[Column], list[str]]:
    width = len(header.texts)
    headings, spans = header.spans(width), [row.spans(width) for row in body]
    used = {at for row in body for at, text in enumerate(row.texts) if text}
    unnamed = sorted(at for at in used if not header.text(at))
    names = {at: attribute_name(text) for at, text in enumerate(header.texts) if text}
    if unnamed and unnamed[0] < min(names) and _holds_names(unnamed[0], body, header):
        names = {unnamed.pop(0): "name", **names}
    alike, columns = Counter(names.values()), []
    for at, name in names.items():
        if at in skipped:
            continue
        text = CONTROL.sub(" ", header.texts[at])
        if name and alike[name] > 1:  # `+Cards` and `-Cards` differ by their signs.
            name = attribute_name(text, with_signs=True)
        cells = [row.text(at) for row in body], [placed[at] for placed in spans]
        columns.append(Column(Scalar(headings[at], text, text), name or f"column_{at + 1}", *cells))
        columns[-1].broken = {n: lines for n, row in enumerate(body) if (lines := row.broken(at))}
    notes = _settle_names(columns, renamed, problems)
    if unnamed:
        places = ", ".join(header.span.source.column_name(at) for at in unnamed[:MOST_COMPLAINTS])
        notes.append(f"Columns without a heading are left out: {places}.")
    return columns, notes


def _holds_names(place: int, body: list[Row], header: Row) -> bool:
    """An empty corner stands over the names, or else over row numbers or stray marks."""
    texts = [row.text(place) for row in body]
    words = sum(bool(text) and number_in(text) is None for text in texts)
    return 2 * words > len(texts) and "name" not in map(attribute_name, header.texts)


def _settle_names(columns: list[Column], renamed: Mapping, problems: Problems) -> list[str]:
    """Gives each column a name of its own, and tells of those that no one would guess."""
    chosen: dict[Column, str] = {}
    for key, new in renamed:
        column = find_column(key, columns, problems)
        if not isinstance(new, Scalar) or new.value is None or not column:
            continue
        if not is_name(new.text) or new.text == "kind":
            hint = "A name has letters, digits and `_`, starts with no digit, and is not `kind`."
            problems.error(new.span, f"`{new.text}` cannot be the name of an attribute.", hint)
        else:
            chosen[column] = new.text
    for column, name in chosen.items():
        column.name = name
    taken, firsts, notes = {column.name for column in columns}, dict[str, Column](), []
    for column in columns:
        first = firsts.setdefault(column.name, column)
        if first is not column or column.name == "kind":
            first.twin = column if first is not column else None
            column.name = free_name("card_kind" if column.name == "kind" else column.name, taken)
            taken.add(column.name)
        expected = attribute_name(column.title) == column.name and number_in(column.title) is None
        if column not in chosen and not expected:
            notes.append(f"`{column.title}` is the attribute `{column.name}`.")
    return notes
