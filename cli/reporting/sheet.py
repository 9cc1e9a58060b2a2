"""Rows as CSV in which text stays text."""

import csv
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from cli.terminal import safe

_FORMULA = re.compile(r"\s*(?!-\d+$)[=+\-@＝＋－＠]")


def write_rows(file: TextIO, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_inert, headings))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return f"'{safe(cell)}" if _FORMULA.match(cell) else safe(cell)


def say_csv(rows: list[dict[str, Any]]) -> None:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    write_rows(sys.stdout, headings, ([row.get(heading) for heading in headings] for row in rows))
