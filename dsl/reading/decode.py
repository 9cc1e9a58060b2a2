"""Bytes to text, for rule files and card lists as editors and spreadsheets save them."""

import codecs
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from dsl.diagnostics import Diagnostic, Problems, RulesetError, listing, suggest
from dsl.limits import MAX_FILE_BYTES
from dsl.reading.guess import guess_encoding, restore_letters
from dsl.reading.tree import Scalar
from dsl.source import Source, Span

Unsaved = Mapping[Path, str]
"""What an editor holds in place of some files, by their resolved paths."""

CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff\ud800-\udfff]")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Word's documents start like these too.
_COMMON_ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "windows-1256", "mac-roman"]
_COMMON_ENCODINGS += ["iso-8859-2", "shift-jis", "gb18030", "euc-kr"]
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|meta|table)\b", re.IGNORECASE)
_SAVE_AS_TEXT = "Save it as plain text in UTF-8; from a spreadsheet, as CSV."


def read_bytes(path: Path, name: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return _within(limit, file.read(limit + 1), name)
    except OSError as error:
        raise refusal(name, f"This file cannot be read: {error.strerror}.") from error


def _within(limit: int, data: bytes, name: str) -> bytes:
    if len(data) > limit:
        raise refusal(name, f"This file is larger than the limit of {limit // 2**20} MB.")
    return data


def is_workbook(path: Path) -> bool:
    """By its first bytes, since files are renamed and some programs call their text `.xls`."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) in _WORKBOOKS
    return False


def encoding_called(named: Scalar) -> str:
    """Any encoding of text that Python knows, by any of its names."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(re.sub(r"(?i)\bos\b", "", named.text)).name
        if name not in _NOT_FOR_FILES and "\n".encode(name):
            return re.sub(r"cp(?=125\d)", "windows-", name)
    otherwise = f"Some common ones are {listing(_COMMON_ENCODINGS)}."
    hint = suggest(named.text, _COMMON_ENCODINGS, otherwise)
    raise RulesetError(Diagnostic(named.span, f"There is no encoding `{named.text}`.", hint))


def read_source(
    path: Path, name: str, unsaved: Unsaved, encoding: str | None = None, table: bool = False
) -> tuple[Source, str | None]:
    """The file's text, and the name of its encoding if that had to be guessed.

    A `table` may have control characters, which matter only in the columns that are read.
    """
    if (typed := unsaved.get(Path(os.path.realpath(path)))) is not None:
        data, encoding = _within(MAX_FILE_BYTES, typed.encode(errors="replace"), name), None
    else:
        data = read_bytes(path, name, MAX_FILE_BYTES)
    if data.startswith((*_WORKBOOKS, b"{\\rtf", b"%PDF-")):
        raise refusal(name, "This is a document or a workbook, not a text file.", _SAVE_AS_TEXT)
    certain = _unicode_form(data)
    if encoding and certain == "utf-8" and not _is_surely_utf8(data):
        certain = None
    chosen = certain or encoding or guess_encoding(data)
    if not chosen and table:
        hint = "Save it as UTF-8; or beside `file`, name its `encoding`, such as `shift-jis`."
        raise refusal(name, "This is not a text file, or is in an encoding that is unknown.", hint)
    text = data.decode(chosen, errors="replace") if chosen else "\x00"
    if not chosen or ("\x00" in text and not table) or len(CONTROL.findall(text[:1000])) > 20:
        raise refusal(name, "This is not a text file.", _SAVE_AS_TEXT)
    source = _as_source(name, restore_letters(text, chosen), path.parent)
    if table and _MARKUP.match(source.text):  # Some programs export these, and call them `.xls`.
        hint = "Open it in a spreadsheet program, and save it as .xlsx, .ods or CSV."
        raise refusal(name, "This is a web page or an XML file, not a card list.", hint)
    if not table and (control := CONTROL.search(source.text)):
        raise RulesetError(control_character(control[0], Span(source, *control.span())))
    if "\ufffd" in text and data.decode(chosen, errors="ignore") != text:
        at = source.text.index("\ufffd")
        message = f"This file is in {chosen}, but the letter here is not."
        hint = "Type it again, and save the file as UTF-8."
        raise RulesetError(Diagnostic(Span(source, at, at + 1), message, hint))
    return source, None if certain or encoding else chosen


def read_yaml_source(path: Path, name: str, unsaved: Unsaved, problems: Problems) -> Source:
    """A rule file or a translation, neither of which can name its encoding."""
    source, guessed = read_source(path, name, unsaved)
    if guessed:
        message = f"This file is not in UTF-8, and was read as {guessed}."
        problems.warn(Span(source), message, "Save it as UTF-8 to be sure of its letters.")
    return source


def _as_source(name: str, text: str, folder: Path | None) -> Source:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text pasted from a web page comes with no-break spaces for indents, or in its code fence.
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else text
    return Source(name, text.replace("\xa0", " "), folder)


def control_character(letter: str, span: Span) -> Diagnostic:
    message = f"There is an invisible control character here (code {ord(letter)})."
    return Diagnostic(span, message, "Remove it.")


def refusal(name: str, message: str, hint: str = "") -> RulesetError:
    return RulesetError(Diagnostic(Span(Source(name, "")), message, hint))


def _is_surely_utf8(data: bytes) -> bool:
    """Sound throughout, and without the escapes by which ISO 2022 keeps to seven bits."""
    sound = data.decode(errors="ignore").encode() == data and b"\x1b" not in data
    return sound or data.startswith(codecs.BOM_UTF8)


def _unicode_form(data: bytes) -> str | None:
    for mark, marked in _MARKS:
        if data.startswith(mark):
            return marked
    # UTF-16 without a mark: its spaces and line ends have a zero byte on one side.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if min(even, odd) * 10 < max(even, odd) > len(data) / 50 + 1:
        return "utf-16-be" if even > odd else "utf-16-le"
    # A Windows encoding is seldom valid UTF-8 by chance, so a few bad bytes among good are damage.
    sound = data.decode(errors="ignore")
    bad = len(data) - len(sound.encode())
    return "utf-8" if bad <= len(sound) - len(sound.encode("ascii", errors="ignore")) else None
