"""Bytes to text, for rule files and card lists as editors and spreadsheets save them."""

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from dsl.diagnostics import Diagnostic, RulesetError
from dsl.limits import MAX_FILE_BYTES
from dsl.source import Source, Span

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")

# Each Windows encoding, with the letters beyond ASCII of the languages that are saved in it.
_LATIN = {
    "windows-1252": ("àâæçéèêëîïôœùûü", "äöüß", "áéíñóúü", "áàâãçéêíóôõú", "åäöæøé", "àèéìòù"),
    "windows-1250": ("ăâîşţ", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áéíóöőúüű", "čćđšž"),
    "windows-1254": ("çğıöşüâ",),
}
_OTHER_SCRIPTS = ("windows-1256", "windows-1251", "windows-1253", "windows-1255")


Unsaved = Mapping[Path, str]
"""What an editor holds in place of some files, by their resolved paths."""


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
    text, guessed = _decode(data, encoding)
    if text is None or "\x00" in text:
        hint = "Save it as plain text (a card list as CSV), in UTF-8."
        raise _refusal(name, "This is not a text file.", hint)
    return as_source(name, text, path.parent), guessed


def as_source(name: str, text: str, folder: Path | None) -> Source:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text pasted from a web page is often indented with no-break spaces.
    source = Source(name, text.replace("\xa0", " "), folder)
    if control := CONTROL.search(source.text):
        message = f"This is not plain text: it has the control character {ord(control[0]):#04x}."
        raise RulesetError(Diagnostic(Span(source, *control.span()), message, "Remove it."))
    return source


def _refusal(name: str, message: str, hint: str = "") -> RulesetError:
    return RulesetError(Diagnostic(Span(Source(name, "")), message, hint))


def _decode(data: bytes, encoding: str | None) -> tuple[str | None, str | None]:
    for mark, marked in _MARKS:
        if data.startswith(mark):
            return _attempt(data, marked), None
    if b"\x00" in data:
        # UTF-16 without a mark: its spaces and line ends have a zero byte on one side.
        even, odd = data[::2].count(0), data[1::2].count(0)
        lopsided = min(even, odd) * 10 < max(even, odd) > len(data) / 50
        return _attempt(
            data, "utf-16-be" if even > odd else "utf-16-le"
        ) if lopsided else None, None
    if (text := _attempt(data, "utf-8")) is not None:
        return text, None
    readings = {
        candidate: text
        for candidate in ([encoding] if encoding else [*_LATIN, *_OTHER_SCRIPTS])
        if (text := _attempt(data, candidate)) is not None
    }
    if not readings:
        return None, None
    best = min(readings, key=lambda candidate: _oddness(readings[candidate][:20_000], candidate))
    return _restore_letters(readings[best], best), None if encoding else best


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _oddness(text: str, encoding: str) -> int:
    """How unlike writing a reading is. General detectors need more text than a few card names."""
    oddness = 0
    for first, second in pairwise(text):
        if first.isascii() and second.isascii():
            continue
        if encoding in _LATIN:
            oddness += not first.isascii() and not second.isascii()
        elif first.isalpha() and second.isalpha():
            oddness += 2 * (_script(first) != _script(second))
        oddness += 2 * (first.islower() and second.isupper())
        oddness += first.isalpha() and unicodedata.category(second) in ("Mn", "So", "No", "Sm")
    letters = [letter.lower() for letter in text if not letter.isascii() and letter.isalpha()]
    if encoding in _LATIN:
        oddness += min(sum(one not in known for one in letters) for known in _LATIN[encoding])
    return oddness


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _restore_letters(text: str, encoding: str) -> str:
    """Windows has no Persian ی and no Romanian ș or ț, and saves look-alikes in their place."""
    if encoding == "windows-1256" and not re.search("[ةىكإ]", text):
        return text.replace("ي", "ی")
    if encoding == "windows-1250":
        return text.translate(str.maketrans("şţŞŢ", "șțȘȚ"))
    return text
