"""A sheet of a workbook to rows of cells that know their places.

The workbook itself is opened by `workbook_reader.py`, in a process of its own. A few kilobytes can
stand for gigabytes of cells, and the library that reads them cannot be stopped half way.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from dsl import limits
from dsl.atoms import clean
from dsl.diagnostics import Diagnostic, RulesetError, listing, suggest
from dsl.reading.cards.cells import quoted
from dsl.reading.cards.rows import ROWS_TO_JUDGE, Row
from dsl.reading.decode import read_bytes, refusal
from dsl.reading.tree import Scalar
from dsl.source import Sheet, Span

_LIMITS = {
    "unpacked": limits.MAX_UNPACKED_BYTES,
    "memory": limits.MAX_WORKBOOK_MEMORY,
    "seconds": limits.MAX_WORKBOOK_SECONDS,
    "area": limits.MAX_SHEET_AREA,
    # With room for titles and headings. `table` counts the cards exactly.
    "rows": limits.MAX_PIECES + ROWS_TO_JUDGE,
    "cells": 2 * limits.MAX_CELLS,
    "text": limits.MAX_FILE_BYTES,
}
_SMALLER = "Copy the cards into a new workbook, or save their sheet as CSV."
_REFUSALS = {
    "unpacked": f"Unpacked, this workbook passes the limit of {_LIMITS['unpacked'] // 2**20} MB.",
    "memory": f"Opening this workbook passes the limit of {_LIMITS['memory'] // 2**20} MB.",
    "seconds": f"Opening this workbook passes the limit of {_LIMITS['seconds']} s.",
    "area": f"A sheet here spreads over more than the limit of {_LIMITS['area']:,} cells.",
    "rows": f"The sheet has more cards than the limit of {limits.MAX_PIECES:,} pieces.",
    "cells": f"The sheet passes the limit of {limits.MAX_CELLS:,} cells.",
    "text": "The text in the sheet passes the limit of 1 MB.",
    "password": "This workbook is locked with a password.",
    "damaged": "This file is damaged, or is some other document than a workbook.",
}
_HINTS = {
    "area": "Delete any stray cell far below or to the right of the cards.",
    "password": "Save a copy without one.",
    "damaged": "Save it again from a spreadsheet program, as .xlsx, .ods or CSV.",
}
_PATIENCE = 60  # Seconds. The reader stops itself far sooner, unless the machine stands still.


def read_sheet(
    path: Path, name: str, file: Scalar, chosen: Scalar | None
) -> tuple[Sheet, Iterator[Row]]:
    """Without `chosen`, just one of the sheets that are not hidden may hold a table."""
    data = read_bytes(path, name, limits.MAX_WORKBOOK_BYTES)
    try:
        answer = _opened(data, chosen.text if chosen else None)
    except (OSError, subprocess.SubprocessError, ValueError) as error:
        raise refusal(name, f"The workbook reader did not run: {error}", _SMALLER) from error
    if cause := answer.get("refused"):
        raise refusal(name, _REFUSALS[cause], _HINTS.get(cause, _SMALLER))
    if "rows" in answer:
        cells = {number: list(map(_one_line, row)) for number, row in answer["rows"]}
        sheet = Sheet(name, clean(answer["sheet"]), cells, path.parent)
        rows = (Row(sheet.row_span(number), row, _places) for number, row in answer["rows"])
        return sheet, (row for row in rows if not row.is_blank)
    sheets = list(map(clean, answer["sheets"]))
    if chosen:
        message = f"`{file.text}` has no sheet `{chosen.text}`."
        raise RulesetError(Diagnostic(chosen.span, message, suggest(chosen.text, sheets)))
    if not sheets:
        raise refusal(name, "This workbook has no cards: its sheets are empty or hidden.")
    message = f"`{file.text}` has the sheets {listing(sheets)}. Which one holds these cards?"
    raise RulesetError(
        Diagnostic(file.span, message, f"Beside `file`, write `sheet: {quoted(sheets[0])}`.")
    )


@lru_cache(maxsize=4)  # The language server reads the rules again at each keystroke.
def _opened(data: bytes, sheet: str | None) -> dict[str, Any]:
    reader = Path(__file__).with_name("workbook_reader.py")
    # It finds its libraries where this process does, except among a game's own files.
    paths = [path for path in sys.path if path and Path(path).absolute() != Path.cwd()]
    done = subprocess.run(
        [sys.executable, "-P", str(reader), json.dumps({"sheet": sheet, "limits": _LIMITS})],
        input=data,
        capture_output=True,
        timeout=_PATIENCE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        check=False,
    )
    if not done.stdout:
        # The library ends its process when it is denied the memory that a file asks for.
        if b"memory allocation" in done.stderr:
            return {"refused": "memory"}
        raise ValueError("".join(done.stderr.decode(errors="replace").splitlines()[-1:]))
    answer: dict[str, Any] = json.loads(done.stdout.splitlines()[0])
    return answer


def _one_line(text: str) -> str:
    return re.sub(r"\s", " ", text)


def _places(row: Row) -> Iterator[Span]:
    sheet = row.span.source
    assert isinstance(sheet, Sheet)
    return sheet.cell_spans(row.span.line)
