"""Lines and tables for a terminal, in one language.

A terminal takes every line to run left to right. So a Persian line is marked as one run from right
to left, and in a table each cell is: the columns then keep their places, whatever they hold.
"""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from cli import terminal
from cli.prose.language import END_ISOLATE, ISOLATE, Language, runs_left_to_right
from cli.prose.story.line import Line

_RIGHT_TO_LEFT, _LEFT_TO_RIGHT = "\u200f", "\u200e"


def padded(text: str, width: int) -> str:
    from rich.cells import cell_len

    return text + " " * (width - cell_len(text))


class Printer:
    def __init__(self, lang: Language) -> None:
        self.lang = lang

    def directed(self, text: str) -> str:
        """Its indent stays at the left."""
        if not self.lang.rtl or not (words := text.strip()) or runs_left_to_right(words):
            return text
        return text.replace(words, f"{ISOLATE}{_RIGHT_TO_LEFT}{words}{END_ISOLATE}", 1)

    def cell(self, text: str) -> str:
        """The mark after it keeps it from forming one run with the next cell."""
        if not self.lang.rtl or not text.strip() or text.rstrip().endswith(_LEFT_TO_RIGHT):
            return text  # One that ends so is a row of cells already.
        return self.directed(text) + _LEFT_TO_RIGHT

    def say(self, text: str = "", tone: str = "") -> None:
        """A terminal gets it wrapped between words. In a file it stays one line."""
        for part in self._wrapped(text):
            terminal.say(self.directed(part), tone)

    def row(self, cells: str) -> None:
        """Of what `cell` has given."""
        for part in self._wrapped(cells):
            terminal.say(part)

    def line(self, line: Line) -> None:
        self.say(line.text if line.tone == "heading" else f"  {line.text}", line.tone)

    def remark(self, text: str, tone: str = "") -> None:
        terminal.remark(self.directed(text), tone)

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[object]], right: str = ""
    ) -> None:
        cells = ([self.cell(str(one)) for one in row] for row in rows)
        terminal.say_table([*map(self.cell, headings)], cells, right)

    def _wrapped(self, text: str) -> list[str]:
        """A name that is isolated stays so on each line that it runs over."""
        if not (text and sys.stdout.isatty()):
            return [text]
        width, lines, depth = shutil.get_terminal_size().columns, [], 0
        indent = "    " if text.startswith(" ") else ""
        for line in textwrap.wrap(terminal.safe(text), width, subsequent_indent=indent):
            line = indent + ISOLATE * depth + line.lstrip() if depth else line
            depth = line.count(ISOLATE) - line.count(END_ISOLATE)
            lines.append(line + END_ISOLATE * depth)
        return lines
