"""A card list, as a spreadsheet saves it, to the cards that could have been written inline."""

import re
from collections import Counter
from decimal import Decimal
from itertools import islice

from dsl.atoms import Atom, atom, is_name_letter, spelled
from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError
from dsl.limits import MAX_CELLS, MAX_COLUMNS, MAX_PIECES
from dsl.reading.csv_rows import ROWS_TO_JUDGE, Row, read_rows, separator_of
from dsl.reading.tree import Mapping, Scalar, Sequence
from dsl.source import Source, Span

_DECIMAL = re.compile(r"([+\-−]?\d{1,40})(?:[.,٫](\d{1,40}))?([eE][+-]\d\d?)?")
_SPOILT_NUMBER = re.compile(
    r"[+\-−]?\d*(?:[.,٫٬ ']\d+)+(?:e[+-]?\d+)?|\(\d+\)|\d+[-%]|[-–—?]+|#.+|n/a|nan|-?inf",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"|(grand )?tota+l[se]?:?|(sum|suma|summe|gesamt|итого|جمع|جمع کل|مجموع):?")
_MOST_COMPLAINTS = 10  # Of one sort. A slip that is in every row needs no thousand messages.


def read_card_list(source: Source, problems: Problems) -> Sequence:
    separator = separator_of(source)
    header, body = _table(source, separator, problems)
    columns = _columns(header, problems)
    rows = [list(row.cells()) for row in body]
    stray = (cell for row in rows for at, cell in enumerate(row) if cell.text and at not in columns)
    for cell in islice(stray, _MOST_COMPLAINTS):
        hint = f"Name the column, or quote a cell that has a `{separator}` in it."
        problems.error(cell.span, f"`{cell.text}` is in a column with no name.", hint)
    cells = {place: _column(name.text, place, rows, problems) for place, name in columns.items()}
    cards = (
        Mapping(row.span, {name.text: (name, cells[at][number]) for at, name in columns.items()})
        for number, row in enumerate(body)
    )
    return Sequence(header.span, tuple(cards))


def check_cells(cells: int, span: Span) -> None:
    if cells > MAX_CELLS:
        message = f"With this, the card lists pass the limit of {MAX_CELLS:,} cells."
        raise RulesetError(Diagnostic(span, message, "Remove the unused columns."))


def _table(source: Source, separator: str, problems: Problems) -> tuple[Row, list[Row]]:
    rows = read_rows(source, separator)
    top = list(islice(rows, ROWS_TO_JUDGE))
    start = _header_row(top) if top else 0
    titles = [text.casefold() for row in top[start : start + 1] for text in row.texts]
    if len(titles) > MAX_COLUMNS:
        message = f"This list has more columns than the limit of {MAX_COLUMNS:,}."
        raise RulesetError(Diagnostic(top[start].span, message))
    body: list[Row] = []
    cells = 0
    for part in (top[start + 1 :], rows):
        for row in part:
            if [text.casefold() for text in row.texts] == titles:
                continue  # Lists that were pasted together repeat their header.
            body.append(row)
            cells += max(len(titles), len(row.texts))
            if len(body) > MAX_PIECES:
                message = f"This list has more cards than the limit of {MAX_PIECES:,} pieces."
                raise RulesetError(Diagnostic(row.span, message))
            check_cells(cells, row.span)
    if not body:
        hint = "It needs a row that names the columns, then a row for each card."
        raise RulesetError(Diagnostic(Span(source), "This card list has no cards.", hint))
    if _is_total(body[-1], body[:-1]):
        message = "This row adds up those above it, so it is not taken for a card."
        problems.warn(body.pop().span, message, "Remove it.")
    return top[start], body


def _header_row(rows: list[Row]) -> int:
    """The first row that is about as full as the cards' rows; a title above it is emptier."""
    filled = [sum(map(bool, row.texts)) for row in rows]
    usual = max(Counter(filled).items(), key=lambda pair: (pair[1], pair[0]))[0]
    if max(filled[1:], default=1) == 1:
        return next((at for at, row in enumerate(rows[:4]) if row.texts[0].lower() == "name"), 0)
    numbers = [any(isinstance(_value(text), int) for text in row.texts[:100]) for row in rows]
    start = next(at for at, count in enumerate(filled) if count >= usual - (usual > 3))
    # A title may have commas in it. Then a fuller row of words stands between it and the numbers.
    for at in range(start + 1, min(start + 4, len(rows))):
        fuller = filled[at] > filled[start] or (filled[at] == filled[start] and numbers[start])
        if fuller and not numbers[at] and all(numbers[at + 1 :] or [False]):
            return at
    return start


def _is_total(last: Row, above: list[Row]) -> bool:
    numbers = {at: n for at, text in enumerate(last.texts) if isinstance(n := _value(text), int)}
    labels = [text.lower() for at, text in enumerate(last.texts) if at not in numbers]
    if len(above) < 2 or not (
        any(numbers.values()) and labels and all(map(_TOTAL.fullmatch, labels))
    ):
        return False
    return all(
        total
        == sum(
            n
            for row in above
            for text in row.texts[at : at + 1]
            if isinstance(n := _value(text), int)
        )
        for at, total in numbers.items()
    )


def _columns(header: Row, problems: Problems) -> dict[int, Scalar]:
    columns: dict[int, Scalar] = {}
    seen: dict[str, Scalar] = {}
    for place, cell in enumerate(header.cells()):
        if not cell.text:
            continue
        letters = (letter if is_name_letter(letter) else " " for letter in cell.text.lower())
        name = "_".join("".join(letters).split()) or f"column_{place + 1}"
        if isinstance(_value(cell.text), int):
            message = f"This row should name the columns, but `{cell.text}` is a number."
            raise RulesetError(Diagnostic(cell.span, message, "Add a row of names above it."))
        if name in seen:
            first = Note(seen[name].span, "The first is here.")
            problems.error(cell.span, f"Two columns are called `{name}`.", "Rename one.", first)
        seen[name] = columns[place] = Scalar(cell.span, name, name)
    return columns


def _column(name: str, place: int, rows: list[list[Scalar]], problems: Problems) -> list[Scalar]:
    cells = [
        Scalar(row[place].span, spelled(value := _value(row[place].text)), value)
        if place < len(row)
        else Scalar(row[-1].span, "", "")
        for row in rows
    ]
    if name != "name" and any(cell.text for cell in cells):
        _check_numbers(name, cells, problems)
    return cells


def _check_numbers(name: str, cells: list[Scalar], problems: Problems) -> None:
    """One spoilt cell would make a column of numbers into words, which never equal a number."""
    words = [cell for cell in cells if isinstance(cell.value, str)]
    has_numbers = len(words) < len(cells) or any(re.search(r"\d", cell.text) for cell in words)
    if has_numbers and all(not cell.text or _SPOILT_NUMBER.fullmatch(cell.text) for cell in words):
        truths = any(isinstance(cell.value, bool) for cell in cells)
        usual = "true or false" if truths else "a plain whole number"
        for cell in words[:_MOST_COMPLAINTS]:
            if cell.text:
                hint = "" if truths else "Write it with digits alone, such as `1200` or `-3`."
                problems.error(cell.span, f"`{cell.text}` under `{name}` is not {usual}.", hint)
            else:
                hint = (
                    "Fill it in."
                    if name == "copies"
                    else f"For none, write {spelled(False if truths else 0)}."
                )
                problems.error(cell.span, f"This card has no `{name}`.", hint)
    elif len(words) == 1 and len(cells) > 3 and re.search(r"\d", words[0].text):
        message = f"`{words[0].text}` is read as a word, but all else under `{name}` is a number."
        problems.warn(words[0].span, message, "If it is a number, write it with digits alone.")


def _value(text: str) -> Atom:
    if text.isdecimal():
        return atom(text)
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    # Spreadsheets keep a number as text by writing '2 or ="2".
    if not (parts := _DECIMAL.fullmatch(text.removeprefix("=").lstrip("'\"").rstrip('"'))):
        return text
    whole, fraction, exponent = parts.groups("")
    # Three zeros may as well be thousands, so 2.000 is left for the author to settle.
    if len(fraction) == 3 and not exponent:
        return text
    number = Decimal(f"{whole.replace('−', '-')}.{fraction}{exponent}")
    return int(number) if number == int(number) else text
