"""Writing to the terminal. Users' text goes through `safe`, so it cannot steer the terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from cli.prose.language import END_ISOLATE, ISOLATE

if TYPE_CHECKING:
    from rich.console import Console

INVALID, WRONG_USAGE, FAILED, INTERRUPTED, PIPE_CLOSED = 1, 2, 3, 130, 141  # Exit statuses.

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066\u2067\ud800-\udfff]")
_TONES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "warning": {"fg": "yellow"},
    "hint": {"fg": "cyan"},
    "dim": {"dim": True},
}


def safe(text: str) -> str:
    """One line, with a visible stand-in for each control character.

    A pair of isolates stays, since it can only keep the text between them from reordering the rest.
    """
    text = _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
    return text if text.isascii() else _with_paired_isolates(text)


def _with_paired_isolates(text: str) -> str:
    letters, opened = list(text), list[int]()
    for found in re.finditer(f"[{ISOLATE}{END_ISOLATE}]", text):
        if found[0] == ISOLATE:
            opened.append(found.start())
        elif opened:
            opened.pop()
        else:
            letters[found.start()] = "\ufffd"
    for at in opened:
        letters[at] = "\ufffd"
    return "".join(letters)


def styled(text: str, tone: str = "") -> str:
    plain = not tone or os.environ.get("NO_COLOR")
    return safe(text) if plain else click.style(safe(text), **_TONES[tone])


def say(text: str = "", tone: str = "") -> None:
    click.echo(styled(text, tone))


def remark(text: str, tone: str = "") -> None:
    """On standard error, which keeps it apart from data."""
    sys.stdout.flush()
    click.echo(styled(text, tone), err=True)


def complain(text: str) -> None:
    sys.stdout.flush()
    click.echo(f"{styled('Error:', 'bad')} {safe(text)}", err=True)


def say_json(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=False))


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    # In a file or a pipe nothing is wrapped, so that each row stays one line.
    width = None if stream.isatty() else 1000
    colours: Any = None if os.environ.get("NO_COLOR") else "auto"
    plain: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
    return Console(file=stream, width=width, color_system=colours, **plain)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]], right: str = "") -> None:
    """`right` has an `r` at the place of each column that is aligned to the right."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for heading, side in zip(headings, right.ljust(len(headings)), strict=False):
        table.add_column(safe(heading), justify="right" if side == "r" else "left", overflow="fold")
    for row in rows:
        table.add_row(*(safe(str(cell)) for cell in row))
    screen = console()
    with screen.capture() as captured:
        screen.print(table)
    for line in captured.get().splitlines():
        click.echo(line.rstrip())
