"""A table, as a spreadsheet saves it, to rows of cells that know their places."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from dsl.atoms import clean
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.reading.tree import Scalar
from dsl.source import Source, Span

ROWS_TO_JUDGE = 50  # Enough to get past a title, without reading a long list once per separator.

_SEPARATORS = ",;\t|،؛"
_DECLARED = re.compile(r'"?sep=([^"\n])"?\n', re.IGNORECASE)
_NOTHING = re.compile(r"[\s\-–—:]*")  # An empty row, or a line drawn under the header.


class Row:
    """Its cells are placed only when asked for, so that a list that is too long costs little."""

    def __init__(self, span: Span, written: list[str]) -> None:
        self.span = span
        self.written = written
        self.texts = [" ".join(clean(cell).split()) for cell in written]
        while self.texts and not self.texts[-1]:
            self.texts.pop()

    def cells(self) -> Iterator[Scalar]:
        source, at, end = self.span.source, self.span.start, self.span.end
        for written, text in zip(self.written, self.texts, strict=False):
            at = min(max(at, source.text.find(written.strip(), at, end)), end)
            yield Scalar(Span(source, at, at + len(written.strip())), text, text)
            at += len(written.strip()) + 1


def separator_of(source: Source) -> str:
    if declared := _DECLARED.match(source.text):
        return declared[1]
    head = Source(source.name, source.text.lstrip()[:50_000])

    def regularity(separator: str) -> tuple[bool, int, int]:
        widths: Counter[int] = Counter()
        with suppress(RulesetError):
            for row in islice(read_rows(head, separator), ROWS_TO_JUDGE):
                widths[len(row.written)] += 1
        count, width = max(((n, width) for width, n in widths.items()), default=(0, 0))
        return (width > 1, count, width)

    return max(_SEPARATORS, key=regularity)


def read_rows(source: Source, separator: str) -> Iterator[Row]:
    """The rows that have something in them."""
    file = StringIO(source.text)
    declared = _DECLARED.match(source.text)
    at = file.seek(declared.end() if declared else 0)
    try:
        for cells in csv.reader(file, delimiter=separator, skipinitialspace=True):
            text = source.text[at : file.tell()].removesuffix("\n")
            if not _NOTHING.fullmatch("".join(cells)):
                if any("\n" in cell for cell in cells):
                    # A stray quote swallows the rows below it. Only strict reading notices.
                    next(
                        csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True)
                    )
                if (row := Row(Span(source, at, at + len(text)), cells)).texts:
                    yield row
            at = file.tell()
    except csv.Error as error:
        quote = source.text.find('"', at, file.tell())
        if quote < 0:
            too_long = "A cell in this row is far too long."
            raise RulesetError(Diagnostic(Span(source, at, at + 1), too_long)) from error
        message, hint = "A quote in this row is not closed.", "Close it, or remove it."
        raise RulesetError(Diagnostic(Span(source, quote, quote + 1), message, hint)) from error
