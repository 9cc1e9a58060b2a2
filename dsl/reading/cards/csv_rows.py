"""A table, as a spreadsheet saves it in a text file, to rows of cells that know their places."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import StringIO
from itertools import islice
from typing import NamedTuple

from dsl.diagnostics import Diagnostic, Problems, RulesetError
from dsl.limits import MAX_FILE_BYTES
from dsl.reading.cards.rows import ROWS_TO_JUDGE, Row
from dsl.reading.cards.vocabulary import known_headings
from dsl.source import Source, Span

SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}

_SEPARATORS = ",;\t|،؛"
_DECLARED = re.compile(r'"?sep=([^"\n])"?\n', re.IGNORECASE)


class _Split(NamedTuple):
    """How the top of a file looks when it is split at one separator."""

    separator: str
    regularity: tuple[bool, int, int]
    known: int  # The most familiar headings that one row has.
    lines: set[int]  # Where the rows that it splits start.
    rows: int


def separator_of(source: Source, problems: Problems) -> str:
    """The one that gives the most rows of one width, unless the headings speak for another."""
    if declared := _DECLARED.match(source.text):
        return declared[1]
    head = Source(source.name, source.text.lstrip()[:50_000])
    absent = [one for one in _SEPARATORS if one not in head.text]  # These all give one column.
    splits = [_split(head, one) for one in _SEPARATORS if one not in absent[1:]]
    best = max(splits, key=lambda split: split.regularity)
    likely = (split for split in splits if 2 * len(split.lines) > split.rows or split.known > 1)
    rivals = [split for split in likely if split is not best]
    chosen = max([best, *rivals], key=lambda split: split.known)
    for rival in rivals if chosen is best else ():
        if rival.known == best.known and rival.lines >= best.lines:
            one, other = (_called(split.separator) for split in (best, rival))
            message = f"This list is split at each {one}, but each {other} would do as well."
            hint = f"Beside `file`, write `separator: {one}` or `separator: {other}`."
            problems.warn(Span(source), message, hint)
    return chosen.separator


def _called(separator: str) -> str:
    return next((name for name, sign in SEPARATOR_NAMES.items() if sign == separator), separator)


def _split(head: Source, separator: str) -> _Split:
    rows: list[Row] = []
    with suppress(RulesetError):
        rows.extend(islice(read_rows(head, separator), ROWS_TO_JUDGE))
    widths = Counter(len(row.written) for row in rows)
    count, width = max(((n, width) for width, n in widths.items()), default=(0, 0))
    split = [row for row in rows if len(row.written) > 1]
    known = max((known_headings(row.texts) for row in split[:5]), default=0)
    lines = {row.span.start for row in split}
    return _Split(separator, (width > 1, count, width), known, lines, len(rows))


def read_rows(source: Source, separator: str) -> Iterator[Row]:
    """The rows that have something in them."""
    # A cell may hold a whole picture as text. The file's own limit is enough.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    file, places = StringIO(source.text), partial(_places, separator)
    declared = _DECLARED.match(source.text)
    at = file.seek(declared.end() if declared else 0)
    try:
        for cells in csv.reader(file, delimiter=separator, skipinitialspace=True):
            text = source.text[at : file.tell()].removesuffix("\n")
            if (
                any(cells)
                and not (row := Row(Span(source, at, at + len(text)), cells, places)).is_blank
            ):
                if any("\n" in cell for cell in cells):
                    # A stray quote swallows the rows below it. Only strict reading notices.
                    next(
                        csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True)
                    )
                yield row
            at = file.tell()
    except csv.Error as error:
        quote = max(at, source.text.find('"', at, file.tell()))
        message, hint = "A quote in this row is not closed.", "Close it, or remove it."
        raise RulesetError(Diagnostic(Span(source, quote, quote + 1), message, hint)) from error


def _places(separator: str, row: Row) -> Iterator[Span]:
    """Where the text of each cell stands, without its quotes and the spaces around it."""
    source, at = row.span.source, row.span.start
    rest = f"[^{re.escape(separator)}]*"
    cell = re.compile(rf' *(?:"((?:[^"]+|"")*+){rest}|({rest}))')
    while at <= row.span.end and (found := cell.match(source.text, at, row.span.end)):
        part = found.lastindex or 0
        start = found.end(part) - len(found[part].lstrip())
        yield Span(source, start, start + len(found[part].strip()))
        at = found.end() + 1
