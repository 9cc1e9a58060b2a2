"""Where tables are kept.

tables/TOKEN/table.json holds the rules and who sits where, and game-N.jsonl each game's log.
pictures/ holds a copy of each picture under its hash, so that a table outlives its rule file.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cli.prose.language import translatable
from cli.web import disk
from cli.web.limits import Refusal
from tablerules import playing
from tablerules.locks import InUse, Lock
from tablerules.playing.logs import encoded

FORMAT = 1  # Of table.json. Every later release opens it.

_TOKEN = re.compile("[0-9a-f]{32}")
_PICTURE = re.compile(r"[0-9a-f]{32}\.[a-z]{3,4}")


@dataclass(frozen=True)
class Person:
    name: str
    token: str
    replaced: bool = False  # A bot plays for them until they are back.
    left: bool = False  # For good. They are listed only while the latest game has their seat.


@dataclass(frozen=True)
class Record:
    """All about a table that is not in a log. People take the seats in order."""

    rules: dict[str, Any]
    variants: list[str]
    pictures: list[list[str]]  # A kind, a label and a file in pictures/.
    players: int
    bot: str
    seconds: int
    people: list[Person] = field(default_factory=list)
    games: int = 0  # How many have been started.
    hints: bool = False


class Store:
    def __init__(self, root: Path) -> None:
        self.tables, self.pictures = root / "tables", root / "pictures"
        for folder in (self.tables, self.pictures):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def create(self, token: str, record: Record) -> "Folder":
        (self.tables / token).mkdir(0o700)
        _write_record(self.tables / token, record)
        disk.sync_folder(self.tables)
        return Folder(self.tables / token)

    def has(self, token: str) -> bool:
        return bool(_TOKEN.fullmatch(token)) and (self.tables / token / "table.json").is_file()

    def open(self, token: str) -> "Folder":
        if not self.has(token):
            reason = translatable("There is no such table. Ask the host for the link again.")
            raise Refusal(reason, 404)
        return Folder(self.tables / token)

    def keep_picture(self, source: Path) -> str:
        content = source.read_bytes()
        name = hashlib.sha256(content).hexdigest()[:32] + source.suffix.lower()
        if not (self.pictures / name).exists():
            disk.replace(self.pictures / name, content)
        return name

    def picture(self, name: str) -> Path:
        if not _PICTURE.fullmatch(name) or not (self.pictures / name).is_file():
            raise Refusal("There is no such picture.", 404)
        return self.pictures / name


class Folder:
    """One table's files, which this server holds alone until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._lock = Lock(path / "table.lock")
        except InUse:
            reason = translatable("This table is open in another `rules serve`.")
            raise Refusal(reason, 409) from None
        self._logs: dict[int, disk.Appender] = {}  # The one that is open.

    def close(self) -> None:
        self._close_log()
        self._lock.close()

    def _close_log(self) -> None:
        while self._logs:
            self._logs.popitem()[1].close()

    def append(self, number: int, content: bytes) -> None:
        if number not in self._logs:
            self._close_log()
            self._logs[number] = disk.Appender(self.log(number))
        self._logs[number].append(content)

    def log(self, number: int) -> Path:
        return self.path / f"game-{number}.jsonl"

    def read(self) -> Record:
        file = self.path / "table.json"
        try:
            data = json.loads(file.read_bytes())
            if (version := data.pop("format")) > FORMAT:
                reason = translatable(
                    "This table is in format {version}; this release reads up to {most}. "
                    "Upgrade tablerules."
                )
                raise Refusal(reason, 409, version=version, most=FORMAT)
            return Record(**data | {"people": [Person(**one) for one in data["people"]]})
        except (ValueError, TypeError, KeyError, AttributeError):
            reason = translatable("This table's file `table.json` is damaged.")
            raise Refusal(reason, 500) from None

    def write(self, record: Record) -> None:
        _write_record(self.path, record)

    def begin(self, record: Record, events: Iterable[playing.Record]) -> None:
        """The log comes first: until the record counts it, it is as if it had not begun."""
        disk.replace(self.log(record.games), encoded(events))
        self.write(record)


def _write_record(folder: Path, record: Record) -> None:
    fields = {"format": FORMAT, **vars(record), "people": list(map(vars, record.people))}
    disk.replace(folder / "table.json", json.dumps(fields).encode())
