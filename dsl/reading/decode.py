"""Bytes to text, for rule files and card lists as editors and spreadsheets save them."""

import codecs
import os
import re
from collections.abc import Mapping
from pathlib import Path

from dsl.diagnostics import Diagnostic, RulesetError
from dsl.limits import MAX_FILE_BYTES
from dsl.reading.guess import guess_encoding, restore_letters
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
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_SAVE_AS_TEXT = "Save it as plain text in UTF-8; from a spreadsheet, as CSV."


def read_source(
    path: Path, name: str, unsaved: Unsaved, encoding: str | None = None
) -> tuple[Source, str | None]:
    """The file's text, and the name of its encoding if that had to be guessed."""
    try:
        if (typed := unsaved.get(Path(os.path.realpath(path)))) is not None:
            data = typed.encode(errors="replace")
        else:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _refusal(name, f"This file cannot be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise _refusal(name, "This file is larger than the limit of 1 MB.")
    if data.startswith(_DOCUMENTS):
        message = "This is a document or a workbook, not a text file."
        raise _refusal(name, message, _SAVE_AS_TEXT)
    certain = _unicode_form(data)
    chosen = certain or encoding or guess_encoding(data)
    text = data.decode(chosen, errors="replace") if chosen else "\x00"
    if not chosen or "\x00" in text or len(CONTROL.findall(text[:1000])) > 20:
        raise _refusal(name, "This is not a text file.", _SAVE_AS_TEXT)
    source = as_source(name, restore_letters(text, chosen), path.parent)
    if "\ufffd" in text and data.decode(chosen, errors="ignore") != text:
        at = source.text.index("\ufffd")
        message = f"This file is in {chosen}, but the letter here is not."
        hint = "Type it again, and save the file as UTF-8."
        raise RulesetError(Diagnostic(Span(source, at, at + 1), message, hint))
    return source, None if certain or encoding else chosen


def as_source(name: str, text: str, folder: Path | None) -> Source:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text pasted from a web page comes with no-break spaces for indents, or in its code fence.
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else text
    source = Source(name, text.replace("\xa0", " "), folder)
    if control := CONTROL.search(source.text):
        message = f"There is an invisible control character here (code {ord(control[0])})."
        raise RulesetError(Diagnostic(Span(source, *control.span()), message, "Remove it."))
    return source


def _refusal(name: str, message: str, hint: str = "") -> RulesetError:
    return RulesetError(Diagnostic(Span(Source(name, "")), message, hint))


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
