"""Tables on disk. Each write has reached the disk when it returns, or else has left no trace.

tables/TOKEN/table.json holds the rules and who sits where, and game-N.jsonl each game's log.
pictures/ holds a copy of each picture under its hash, so that a table outlives its rule file.
"""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cli.web.limits import Refusal
from interpreter.play.wording import Event
from tablerules.logs import log_line

_TOKEN = re.compile("[0-9a-f]{32}")
_PICTURE = re.compile(r"[0-9a-f]{32}\.[a-z]{3,4}")
_BINARY = getattr(os, "O_BINARY", 0)

# Writes mostly wait, and a disk settles many that wait together in one go.
WRITERS = ThreadPoolExecutor(64, "disk")


@dataclass(frozen=True)
class Person:
    name: str
    token: str
    replaced: bool = False  # A bot plays for them until they are back.


@dataclass(frozen=True)
class Record:
    """All about a table that is not in a log. People take the seats in order; the first is host."""

    rules: dict[str, Any]
    variants: list[str]
    pictures: list[list[str]]  # A kind, a label and a file in pictures/.
    players: int
    bot: str
    seconds: int
    people: list[Person] = field(default_factory=list)
    games: int = 0  # How many have been started.


class Store:
    def __init__(self, root: Path) -> None:
        self.tables, self.pictures = root / "tables", root / "pictures"
        for folder in (self.tables, self.pictures):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def create(self, token: str, record: Record) -> "Folder":
        (self.tables / token).mkdir(0o700)
        _write_record(self.tables / token, record)
        _sync_folder(self.tables)
        return Folder(self.tables / token)

    def has(self, token: str) -> bool:
        return bool(_TOKEN.fullmatch(token)) and (self.tables / token / "table.json").is_file()

    def open(self, token: str) -> "Folder":
        if not self.has(token):
            raise Refusal("There is no such table. Ask the host for the link again.", 404)
        return Folder(self.tables / token)

    def keep_picture(self, source: Path) -> str:
        content = source.read_bytes()
        name = hashlib.sha256(content).hexdigest()[:32] + source.suffix.lower()
        if not (self.pictures / name).exists():
            _replace(self.pictures / name, content)
        return name

    def picture(self, name: str) -> Path:
        if not _PICTURE.fullmatch(name) or not (self.pictures / name).is_file():
            raise Refusal("There is no such picture.", 404)
        return self.pictures / name


class Folder:
    """One table's files, which this server holds alone until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = _lock(path)

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def log(self, number: int) -> Path:
        return self.path / f"game-{number}.jsonl"

    def read(self) -> Record:
        file = self.path / "table.json"
        try:
            data = json.loads(file.read_bytes())
            return Record(**data | {"people": [Person(**one) for one in data["people"]]})
        except (ValueError, TypeError, KeyError):
            raise Refusal("This table's file `table.json` is damaged.", 500) from None

    def write(self, record: Record) -> None:
        _write_record(self.path, record)

    def begin(self, record: Record, events: Iterable[Event]) -> None:
        """The log comes first: until the record counts it, it is as if it had not begun."""
        _replace(self.log(record.games), encoded(events))
        self.write(record)


def encoded(events: Iterable[Event]) -> bytes:
    return "".join(map(log_line, events)).encode()


def append(path: Path, content: bytes) -> None:
    file = os.open(path, os.O_WRONLY | os.O_APPEND | _BINARY)
    written = 0
    try:
        while written < len(content):
            written += os.write(file, content[written:])
        os.fsync(file)
    except OSError:
        with suppress(OSError):
            os.ftruncate(file, os.fstat(file).st_size - written)
        raise
    finally:
        os.close(file)


def _write_record(folder: Path, record: Record) -> None:
    fields = vars(record) | {"people": [vars(person) for person in record.people]}
    _replace(folder / "table.json", json.dumps(fields).encode())


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(b"")
        append(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


if sys.platform == "win32":

    def _sync_folder(path: Path) -> None:
        """Windows cannot open a folder, and has no need to."""

    def _lock(path: Path) -> int | None:
        return None

else:
    import fcntl

    def _sync_folder(path: Path) -> None:
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

    def _lock(path: Path) -> int | None:
        folder = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(folder)
            raise Refusal("This table is open in another `rules serve`.", 409) from None
        except OSError:
            pass  # Some network drives have no locks.
        return folder
