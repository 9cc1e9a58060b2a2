"""The guard on every file that a command writes, so that a slip in a name destroys nothing."""

import codecs
import io
import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TextIO

from dsl.diagnostics import UsageError

IsOwn = Callable[[Path], bool]
"""Tells whether a plain file that is not empty is a command's own earlier output."""

MAX_TEXT = 2**24  # Characters. Above any book or diagram, and quick to read from a film.


class FileKept(UsageError):
    """The file holds something that writing would destroy. The command line offers `--force`."""


def check_output(file: str | os.PathLike[str], what: str, is_own: IsOwn, force: bool) -> None:
    """Raises `UsageError` unless `file` may be written. Call it before any long work.

    A new file, an empty one and a device may be. Any other needs `is_own` or `force`. `what` names
    the output for the refusal, as in "a report".
    """
    path = Path(file)
    try:
        if _is_plain_file(path) and not (force or _is_blank(path) or is_own(path)):
            raise FileKept(f"`{path}` exists and is not {what}, so it is kept.")
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def decoded(raw: BinaryIO) -> TextIO:
    """A file of ours as text, whatever Windows did to its line ends and encoding."""
    buffered = io.BufferedReader(raw)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # PowerShell's `>`.
    return io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", errors="replace")


def read_start(path: Path, length: int = MAX_TEXT) -> str:
    with path.open("rb") as raw, decoded(raw) as text:
        return text.read(length)


def _is_plain_file(path: Path) -> bool:
    """False for a device, a pipe or a new file. Raises `UsageError` if it cannot be written."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        if not path.parent.is_dir():
            raise _unwritable(path, f"there is no folder `{path.parent}`") from None
        mode = 0
    if stat.S_ISDIR(mode):
        raise _unwritable(path, "it is a folder")
    if (not mode or stat.S_ISREG(mode)) and not os.access(path if mode else path.parent, os.W_OK):
        raise _unwritable(path, "permission denied")
    return stat.S_ISREG(mode)


def _is_blank(path: Path) -> bool:
    """An editor or `echo` leaves a line end or a byte order mark in an empty file."""
    return read_start(path, 2) in ("", "\n")


def _unwritable(path: Path, cause: str | None) -> UsageError:
    return UsageError(f"`{path}` cannot be written: {cause}.")
