"""A balance result in the terminal: the findings, and then the tables."""

import shutil
import sys
from textwrap import wrap

from cli.reporting import wording
from cli.reporting.balance.sections import method, sections
from cli.terminal import say
from tablerules.measuring.balance.results import Balance

_MOST_PIECES, _MOST_MOVES, _WIDEST = 60, 14, 100


def show(result: Balance) -> None:
    say(wording.title(result), "heading")
    say()
    for finding in result.findings:
        _wrapped(finding.text, "! " if finding.concern else "- ", "warning" * finding.concern)
    say()
    for line in method(result):
        _wrapped(line, tone="dim")
    for section in sections(result, _MOST_PIECES, _MOST_MOVES):
        say()
        say(section.title, "heading")
        for grid in section.grids:
            grid.show()
        if section.grids and section.notes:
            say()
        for note in section.notes:
            _wrapped(note, tone="dim")


def _wrapped(text: str, bullet: str = "", tone: str = "") -> None:
    """In a file or a pipe each stays one line, as the rows of tables do."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else sys.maxsize
    indent = " " * len(bullet)
    for line in wrap(
        text, width, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
    ):
        say(line, tone)
