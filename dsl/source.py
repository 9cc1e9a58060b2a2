"""Where a piece of a ruleset was written."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")  # The breaks that YAML counts.


class Source:
    """A decoded file. `name` is how messages call it; `folder` is where its card lists are."""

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
        return f"{self.source.name}:{self.line}:{self.column}"
