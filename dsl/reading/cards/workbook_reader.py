"""A program that reads a workbook from standard input, and prints one sheet as JSON.

Its argument gives the sheet and the limits. It prints `rows`, each with its number; or `sheets` to
choose from; or the name of what `refused` it. It imports nothing of the project, and watches its
own memory and time, so that it can be ended wherever the library has got to.

The library reads a failed formula, or one without a result, as an empty cell, which would count as
0. So such cells are rewritten as text before it sees them.
"""

import io
import json
import math
import os
import re
import sys
import threading
import time
import unicodedata
import zipfile
from collections.abc import Iterator
from typing import Any, NoReturn
from xml.etree import ElementTree

import psutil
import python_calamine
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_NO_RESULT = b"#FORMULA?"
# Each with a text that is quick to look for, and without which the pattern is not tried. The watch
# on time cannot interrupt a pattern, so none may backtrack far.
_XLSX_REPAIRS = (
    (b't="e"', rb'(<(?:\w+:)?c\b[^<>]{0,200}\bt=)"e"', rb'\1"str"'),
    (b"t='e'", rb"(<(?:\w+:)?c\b[^<>]{0,200}\bt=)'e'", rb'\1"str"'),
)
_ODS_REPAIRS = (
    (b'value-type="error"', rb' (?:office:string-value="" )?calcext:value-type="error"', b""),
    # OpenOffice saves a failed formula as a 0 that only shows as an error.
    (
        b"table:formula",
        rb'"float" office:value="0"(?=><text:p>(?:#[^<]{1,9}[!?]|#N/A|Err:\d+)<)',
        b'"string"',
    ),
    # LibreOffice saves the truths of a converted workbook as numbers that only show as truths.
    (
        b"E</text:p>",
        rb'"float" office:value="[01]" calcext:value-type="float"(?=><text:p>(?:TRUE|FALSE)<)',
        b'"string"',
    ),
    # The captions of a picture that is anchored to a cell are no part of its text.
    (
        b"<draw:",
        rb"<(draw:frame|draw:custom-shape)\b[^<>]*+(?<!/)>(?:[^<]++|<(?!/?\1\b))*+</\1>",
        b"",
    ),
    # A script may leave out the result of a formula, the type of a text, or the value of a number.
    (
        b"table:formula",
        rb"<table:table-cell\b(?=[^<>]*table:formula)(?![^<>]*value=)([^<>]*?)"
        rb"(?:/>|></table:table-cell>)",
        rb'<table:table-cell\1 office:string-value="%s"/>' % _NO_RESULT,
    ),
    (
        b"<text:p",
        rb"<table:table-cell\b(?![^<>]*office:)(?=[^<>]*+(?<!/)>\s*+<text:p)",
        rb'\g<0> office:value-type="string"',
    ),
    (
        b"<text:p",
        rb"(<table:table-cell\b(?![^<>]*value=)(?=[^<>]*+(?<!/)>\s*+<text:p)"
        rb'[^<>]*?office:value-type=)"(?!string")\w*+"',
        rb'\1"string"',
    ),
)
_XLSX_FORMULA = re.compile(
    rb"<(?P<x>(?:\w{1,20}:)?)c\b(?P<keys>[^<>]*+)>\s*+<(?P=x)f\b[^<>]*+>(?:[^<]*+</(?P=x)f>)?\s*+"
    rb"(?P<saved><(?P=x)v\b[^<>]*+>(?:(?P<result>[^<]*+)</(?P=x)v>)?)?\s*+</(?P=x)c>"
)
_XLSX_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
# In a formula record of an .xls file, a result that is an error. It becomes NaN.
_XLS_ERROR = rb"(?s)(?<=\x06\x00.{8})\x02\x00[\x00\x07\x0f\x17\x1d\x24\x2a]\x00\x00\x00\xff\xff"
_NAN = b"\x00\x00\x00\x00\x00\x00\xf8\x7f"

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[int, int, int]  # The column of merged cells, and their first and last rows.

_answering = threading.Lock()


def answer(**fields: object) -> NoReturn:
    with _answering:
        print(json.dumps(fields), flush=True)
        os._exit(0)


def watch(limits: dict[str, Any]) -> None:
    process, start = psutil.Process(), time.process_time()
    while True:
        if process.memory_info().rss > limits["memory"]:
            answer(refused="memory")
        if time.process_time() - start > limits["seconds"]:
            answer(refused="seconds")
        time.sleep(0.002)


def repaired(data: bytes, limits: dict[str, Any]) -> bytes:
    """An archive is packed afresh, so the library meets no size that has not been checked."""
    if not data.startswith(b"PK"):
        return re.sub(_XLS_ERROR, _NAN, data)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        wanted = (".xml", ".rels", ".bin", "mimetype")  # Pictures are never unpacked.
        parts = {part.filename: part for part in old.infolist() if part.filename.endswith(wanted)}
        if sum(part.file_size for part in parts.values()) > limits["unpacked"]:
            answer(refused="unpacked")

        def unpacked(name: str) -> bytes:
            with old.open(parts[name]) as file:
                return file.read(parts[name].file_size)

        is_ods, book = "content.xml" in parts, "xl/workbook.xml"
        is_fresh = book in parts and b'fullCalcOnLoad="1"' in unpacked(book)
        for name in parts:
            content = unpacked(name)
            if name.endswith(".xml"):
                for mark, pattern, repair in _ODS_REPAIRS if is_ods else _XLSX_REPAIRS:
                    content = re.sub(pattern, repair, content) if mark in content else content
                content = content if is_ods else with_results(content, is_fresh)
            new.writestr(name, content)
    return packed.getvalue()


def with_results(sheet: bytes, is_fresh: bool) -> bytes:
    """A script writes formulas with no result, or all with 0 and a request to work them out."""
    if b"f>" not in sheet:
        return sheet
    results = (cell["result"] for cell in _XLSX_FORMULA.finditer(sheet))
    all_zero = is_fresh and all(result in (None, b"", b"0") for result in results)

    def marked(cell: re.Match[bytes]) -> bytes:
        is_empty_text = cell["saved"] and _XLSX_TYPE.findall(cell["keys"]) == [b"str"]
        if (cell["result"] and not all_zero) or is_empty_text:
            return cell[0]
        x, keys = cell["x"], _XLSX_TYPE.sub(b"", cell["keys"])
        return b'<%sc%s t="str"><%sv>%s</%sv></%sc>' % (x, keys, x, _NO_RESULT, x, x)

    return _XLSX_FORMULA.sub(marked, sheet)


def chosen_sheet(book: CalamineWorkbook, wanted: str | None, is_ods: bool) -> CalamineSheet:
    # Later releases of the library load merged cells on request, and earlier ones know no such key.
    asks = hasattr(python_calamine, "MergedCellsNotLoaded") and not is_ods
    keys: dict[str, Any] = {"load_merged_cells": True} if asks else {}

    def named(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, **keys)

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is not None:
        names = [sheet.name for sheet in sheets]
        found = [name for name in names if folded(name) == folded(wanted)]
        return named(found[0]) if found else answer(sheets=names)
    shown = (sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
    used = [sheet for sheet in map(named, shown) if sheet.start]
    tables = [sheet for sheet in used if not holds_remarks(sheet)] or used
    tables.sort(key=lambda sheet: -sheet.height * sheet.width)
    return tables[0] if len(tables) == 1 else answer(sheets=[sheet.name for sheet in tables])


def holds_remarks(sheet: CalamineSheet) -> bool:
    """One row, or one column that starts with a sentence rather than a heading."""
    if sheet.height == 1:
        return True
    return sheet.width == 1 and len(str(sheet.to_python(nrows=1)[0][0]).split()) > 2


def ods_content(data: bytes) -> bytes:
    """The XML of all the sheets of an .ods file, and nothing for Excel's formats."""
    if not data.startswith(b"PK"):
        return b""
    part = zipfile.Path(io.BytesIO(data), "content.xml")
    return part.read_bytes() if part.exists() else b""


def merges_in(sheet: CalamineSheet, content: bytes) -> Iterator[Merge]:
    """The library knows of merged cells in Excel's formats only."""
    if not content:
        known = sheet.merged_cell_ranges or ()
        yield from ((column, first, last) for (first, column), (last, _) in known)
        return
    if not re.search(rb'number-rows-spanned="(?!1")', content):
        return
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    for table in (table for table in tables if table.get(f"{_TABLE}name") == sheet.name):
        number = 0
        for row in table.iter(f"{_TABLE}table-row"):
            column = 0
            for cell in row:
                if (spanned := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    yield column, number, number + spanned - 1
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            number += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()


def as_text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, so to its user 2.9999999999999996 is 3.
        return f"{value:.15g}" if math.isfinite(value) else "#ERROR!"
    return str(value).upper() if isinstance(value, bool) else str(value)


def rows_of(
    sheet: CalamineSheet, content: bytes, limits: dict[str, Any]
) -> list[tuple[int, list[str]]]:
    if sheet.start is None or sheet.end is None:
        return []
    (top, left), (bottom, right) = sheet.start, sheet.end
    if (bottom + 1) * (right + 1) > limits["area"]:
        answer(refused="area")
    grid = sheet.to_python()
    # Cells that are merged down a column give their value to each of those cards.
    for column, first, last in merges_in(sheet, content):
        if top <= first and left <= column <= right:
            for row in grid[first - top + 1 : last - top + 1]:
                if row.count("") < len(row):
                    row[column - left] = grid[first - top][column - left]
    rows, cells, letters = [], 0, 0
    for number, row in enumerate(grid, top + 1):
        if row.count("") < len(row):
            texts = [""] * left + [as_text(value) for value in row]
            while not texts[-1]:
                texts.pop()
            cells, letters = cells + len(texts) - left, letters + sum(map(len, texts))
            rows.append((number, texts))
            for limit, count in (("rows", len(rows)), ("cells", cells), ("text", letters)):
                if count > limits[limit]:
                    answer(refused=limit)
    return rows


def main() -> None:
    asked, data = json.loads(sys.argv[1]), sys.stdin.buffer.read()
    limits = asked["limits"]
    threading.Thread(target=watch, args=(limits,), daemon=True).start()
    try:
        data = repaired(data, limits)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        content = ods_content(data)
        sheet = chosen_sheet(book, asked["sheet"], is_ods=bool(content))
        answer(sheet=sheet.name, rows=rows_of(sheet, content, limits))
    except PasswordError:
        answer(refused="password")
    except BaseException as error:  # A panic in the library is no `Exception`.
        answer(refused="area" if "limit exceeded" in str(error) else "damaged")


if __name__ == "__main__":
    main()
