"""Where a piece of a ruleset was written."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")  # The breaks that YAML counts.


class Source:
    """A decoded file. `name` is how messages call it; `folder` is where its card lists are."""

    sheet = ""
    path: Path | None = None  # Of a rule file, beside which its translations lie.
    used_at: "Span | None" = None  # For a library: the name under a game's `use` that led to it.

    def __init__(self, name: str, text: str, folder: Path | None = None) -> None:
        self.name = name
        self.text = text
        self.folder = folder

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_BREAK.finditer(self.text))]

    def offset(self, line: int, column: int) -> int:
        """The position in the text of a line and column that count from 0."""
        if line >= len(self.line_starts):
            return len(self.text)
        return min(self.line_starts[line] + column, len(self.text))

    def line_text(self, line: int) -> str:
        starts = self.line_starts
        return self.text[starts[line - 1] : starts[line] - 1 if line < len(starts) else None]

    def place(self, span: "Span") -> str:
        return f"{self.name}:{span.line}:{span.column}"

    def cell_at(self, span: "Span") -> str:
        """In a workbook, the cell in which a span starts, such as `B3`."""
        return ""

    def column_name(self, place: int) -> str:
        """What the file's author calls a column of a table. `place` counts from 0."""
        return str(place + 1)


class Sheet(Source):
    """A sheet of a workbook, written out with a line for each row so that spans can point in it."""

    _BETWEEN = " | "

    def __init__(self, name: str, sheet: str, rows: dict[int, list[str]], folder: Path) -> None:
        lines = (rows.get(number, ()) for number in range(1, max(rows, default=0) + 1))
        super().__init__(name, "\n".join(map(self._BETWEEN.join, lines)), folder)
        self.sheet = sheet
        self.rows = rows

    def row_span(self, number: int) -> "Span":
        start = self.line_starts[number - 1]
        return Span(self, start, start + len(self.line_text(number)))

    def cell_spans(self, number: int) -> Iterator["Span"]:
        at = self.line_starts[number - 1]
        for text in self.rows.get(number, ()):
            yield Span(self, at, at + len(text))
            at += len(text) + len(self._BETWEEN)

    def place(self, span: "Span") -> str:
        return f"{self.name}:{self.sheet}!{self.cell_at(span)}"

    def cell_at(self, span: "Span") -> str:
        before = sum(cell.end < span.start for cell in self.cell_spans(span.line))
        return f"{self.column_name(before)}{span.line}"

    def column_name(self, place: int) -> str:
        rest, letter = divmod(place, 26)
        return (self.column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int = 0
    end: int = 0

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    def __str__(self) -> str:
        return self.source.place(self)
