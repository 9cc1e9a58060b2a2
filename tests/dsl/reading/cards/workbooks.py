"""Workbooks as bytes: ordinary ones in each format, and small ones that stand for huge ones."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import xlwt

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_SHEET = "xl/worksheets/sheet1.xml"
_PLAIN = {"Cards": [["name", "cost"], ["Imp", 1]]}


def _saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    return _saved(book)


def xls(sheets, edit=lambda book: None):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for place, value in enumerate(row):
                sheet.write(number, place, value)
    edit(book)
    return _saved(book)


def ods(sheets):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, bytes):  # Written out by the test.
            return value.decode()
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        sort, key = ("boolean", "boolean-value") if isinstance(value, bool) else ("float", "value")
        return f'<table:table-cell office:value-type="{sort}" office:{key}="{str(value).lower()}"/>'

    def table(rows):
        return "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)

    return _ods({name: table(rows) for name, rows in sheets.items()})


def _ods(tables):
    body = "".join(
        f"<table:table table:name={quoteattr(name)}>{rows}</table:table>"
        for name, rows in tables.items()
    )
    spaces = "".join(
        f' xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    parts = {"mimetype": _ODS, "META-INF/manifest.xml": "<manifest/>"}
    whole = f"<office:document-content{spaces}>{content}</office:document-content>"
    return packed(parts | {"content.xml": whole})


def packed(parts, how=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", how, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(data, change):
    """An .xlsx file as another program would write its sheet."""
    parts = _parts(data)
    return packed(parts | {_SHEET: change(parts[_SHEET].decode())})


def of_size(size):
    parts = _parts(xlsx(_PLAIN))
    rest = size - len(packed(parts | {"art.png": b""}, zipfile.ZIP_STORED))
    return packed(parts | {"art.png": bytes(rest)}, zipfile.ZIP_STORED)


def unpacking_to(size):
    parts = _parts(xlsx(_PLAIN))
    parts[_SHEET] = parts.pop(_SHEET) + b" " * (size - sum(map(len, _parts(xlsx(_PLAIN)).values())))
    return packed(parts)


def understating(size):
    """The archive's directory says that its last part, the sheet, unpacks to 1,000 bytes."""
    data = bytearray(unpacking_to(size))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 1000)
    return bytes(data)


def with_a_cell_at(place):
    return xlsx(_PLAIN, lambda book: book["Cards"].__setitem__(place, "stray"))


def sparse_xls(row):
    return xls(_PLAIN, lambda book: book.get_sheet(0).write(row, 255, "stray"))


def repeating_ods(rows, columns=90):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value="1"/>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    heading = cell.replace('value="1"', 'string-value="name"')
    return _ods({"Cards": f"<table:table-row>{heading}</table:table-row>{row}"})


def sharing_a_text(rows):
    """One text of a megabyte is stored once, and stands in every row."""
    parts = _parts(xlsx({"Cards": []}))
    cells = '<row><c t="s"><v>0</v></c></row>' * rows
    parts[_SHEET] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'x' * 2**20}</t></si></sst>"
    return packed(parts)
