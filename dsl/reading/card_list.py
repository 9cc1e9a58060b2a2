"""A card list, as a spreadsheet saves it, to the rows that could have been written inline."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from dsl.atoms import Atom, atom, clean, is_name_letter, spelled
from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError
from dsl.limits import MAX_PIECES
from dsl.reading.tree import Mapping, Node, Scalar, Sequence
from dsl.source import Source, Span

_SEPARATORS = ",;\t|،؛"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_ZERO_FRACTION = re.compile(r"([+\-−]?\d+)[.,٫](\d+)")
_NOT_WHOLE = re.compile(r"[+\-−]?\d*(?:[.,٫٬ ']\d+)+(?:[eE][+-]?\d+)?")
_ROWS_TO_JUDGE = 50  # Enough to get past a title, without reading a long list once per separator.

Row = list[Scalar]


def read_card_list(source: Source, problems: Problems) -> Sequence:
    separator = _separator(source)
    rows = list(islice(_rows(source, separator), MAX_PIECES + _ROWS_TO_JUDGE))
    start = _header_row(rows)
    if start is None or start == len(rows) - 1:
        hint = "It needs a row that names the columns, then a row for each card."
        raise RulesetError(Diagnostic(Span(source), "This card list has no cards.", hint))
    header, body = rows[start], rows[start + 1 :]
    # Lists that were pasted together repeat their header.
    titles = [cell.text.casefold() for cell in header]
    body = [row for row in body if [cell.text.casefold() for cell in row] != titles]
    if len(body) > MAX_PIECES:
        message = f"This list has more cards than the limit of {MAX_PIECES:,} pieces."
        raise RulesetError(Diagnostic(body[MAX_PIECES][0].span, message))
    columns = _columns(header, problems)
    for row in body:
        for place, cell in enumerate(row):
            if cell.text and place not in columns:
                hint = f"Name the column, or quote a cell that has a `{separator}` in it."
                problems.error(cell.span, f"`{cell.text}` is in a column with no name.", hint)
    cells = {place: _column(name, place, body, problems) for place, name in columns.items()}
    cards = (
        Mapping(row[0].span, {name.text: (name, cells[at][number]) for at, name in columns.items()})
        for number, row in enumerate(body)
    )
    return Sequence(header[0].span, tuple(cards))


def _separator(source: Source) -> str:
    if declared := _SEPARATOR_LINE.match(source.text):
        return declared[1]

    def regularity(separator: str) -> tuple[bool, int, int]:
        try:
            rows = list(islice(_rows(source, separator), _ROWS_TO_JUDGE))
        except RulesetError:
            return (False, 0, 0)
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        return (width > 1, count, width)

    return max(_SEPARATORS, key=regularity)


def _rows(source: Source, separator: str) -> Iterator[Row]:
    """The rows that have something in them, without their trailing empty cells."""
    lines = source.text.split("\n")
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    done = at = 0
    try:
        for cells in reader:
            end = at + sum(len(line) + 1 for line in lines[done : reader.line_num])
            if reader.line_num > done + 1 and source.text.count('"', at, end) % 2:
                raise csv.Error
            row = list(_placed(cells, source, at, end))
            while row and not row[-1].text:
                row.pop()
            if row and not _SEPARATOR_LINE.match(source.text, at):
                yield row
            done, at = reader.line_num, end
    except csv.Error as error:
        message = "A quote in this row is not closed, or a cell is far too long."
        raise RulesetError(Diagnostic(Span(source, at, at + 1), message)) from error


def _placed(cells: list[str], source: Source, at: int, end: int) -> Iterator[Scalar]:
    for cell in cells:
        at = min(max(at, source.text.find(cell.strip(), at, end)), end - 1)
        text = " ".join(clean(cell).split())
        yield Scalar(Span(source, at, at + len(cell.strip())), text, text)
        at += len(cell.strip()) + 1


def _header_row(rows: list[Row]) -> int | None:
    """The first row that is about as full as the cards' rows; a title above it is emptier."""
    filled = [sum(bool(cell.text) for cell in row) for row in rows[:_ROWS_TO_JUDGE]]
    if not filled:
        return None
    usual = max(Counter(filled).items(), key=lambda pair: (pair[1], pair[0]))[0]
    least = usual if usual <= 3 else usual - 1
    return next(number for number, count in enumerate(filled) if count >= least)


def _columns(header: Row, problems: Problems) -> dict[int, Scalar]:
    columns: dict[int, Scalar] = {}
    seen: dict[str, Scalar] = {}
    for place, cell in enumerate(header):
        if not cell.text:
            continue
        letters = (letter if is_name_letter(letter) else " " for letter in cell.text.lower())
        name = "_".join("".join(letters).split()) or f"column_{place + 1}"
        if isinstance(_cell_value(cell.text), int):
            message = f"This row should name the columns, but `{cell.text}` is a number."
            raise RulesetError(Diagnostic(cell.span, message, "Add a row of names above it."))
        if name in seen:
            first = Note(seen[name].span, "The first is here.")
            problems.error(cell.span, f"Two columns are called `{name}`.", "Rename one.", first)
        seen[name] = columns[place] = Scalar(cell.span, name, name)
    return columns


def _column(name: Scalar, place: int, body: list[Row], problems: Problems) -> list[Node]:
    cells = [row[place] if place < len(row) else Scalar(row[-1].span, "", "") for row in body]
    values = [_cell_value(cell.text) for cell in cells]
    doubtful = [
        cell
        for cell, value in zip(cells, values, strict=True)
        if isinstance(value, str) and (not value or _NOT_WHOLE.fullmatch(value))
    ]
    numbers = sum(isinstance(value, int) for value in values)
    if any(cell.text for cell in cells) and numbers + len(doubtful) == len(cells):
        for cell in doubtful:
            if cell.text:
                message = f"`{cell.text}` under `{name.text}` is not a plain whole number."
                problems.error(cell.span, message, "Write it with digits alone.")
            else:
                problems.error(cell.span, f"This card has no `{name.text}`.", "For none, write 0.")
    return [Scalar(cell.span, spelled(v), v) for cell, v in zip(cells, values, strict=True)]


def _cell_value(text: str) -> Atom:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    # Spreadsheets keep a number as text by writing '2 or ="2".
    bare = text.removeprefix("=").strip("'\"")
    # Three zeros may as well be thousands, so 2.000 is left for the author to settle.
    split = _ZERO_FRACTION.fullmatch(bare)
    if split and len(split[2]) != 3 and atom(split[2]) == 0:
        bare = split[1]
    value = atom(bare)
    return value if isinstance(value, int) else text
