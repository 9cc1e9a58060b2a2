"""Saved games: JSON Lines, written as play goes on and read back one event at a time."""

import codecs
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from dsl.diagnostics import RulesetError, UsageError
from interpreter.play.game import DEFAULT_MAX_STEPS, Game
from interpreter.play.replay import LogError, replay
from interpreter.play.wording import Event
from tablerules.loading import FilePath, from_dict
from tablerules.table import LOG_FORMAT, Table

_MAX_LINE = 64 * 1024 * 1024  # Far above the largest rules, and short of exhausting memory.


def log_line(event: Event) -> str:
    return json.dumps(event, ensure_ascii=False, separators=(",", ":")) + "\n"


def create_log(file: FilePath) -> TextIO:
    """Opens a file to save a game in. It replaces an earlier saved game, but nothing else."""
    path = Path(file)
    try:
        if path.is_file() and path.stat().st_size:
            with _opened(path) as earlier:
                if '"start"' not in (head := earlier.read(40)) or not head.startswith("{"):
                    raise UsageError(f"`{path}` exists and is not a saved game, so it is kept.")
        return path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n")
    except OSError as error:
        raise UsageError(f"`{path}` cannot be written: {error.strerror}.") from None


def _opened(path: Path) -> TextIO:
    # PowerShell's `>` writes UTF-16.
    with path.open("rb") as raw:
        wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return path.open(encoding="utf-16" if wide else "utf-8-sig", errors="replace")


class SavedGame:
    """A log with the table that it was played at. Raises `LogError` if it is no log."""

    def __init__(self, file: FilePath) -> None:
        self.path = Path(file)
        self.cut_off_at: int | None = None  # The line that ends in the middle, once it is reached.
        if not os.path.isfile(self.path):
            raise UsageError(f"There is no file `{self.path}`.")
        line, self.start = next(self._lines(), (1, {}))
        self.table = self._table(line)
        self.game: Game = self.table.new_game()

    def events(self) -> Iterator[Event]:
        """Those after the `start`, each checked against the rules. `game` follows along."""
        lines = self._lines()
        next(lines)
        return replay(self.game, lines)

    def _lines(self) -> Iterator[tuple[int, Event]]:
        try:
            file = _opened(self.path)
        except OSError as error:
            raise UsageError(f"`{self.path}` cannot be read: {error.strerror}.") from None
        with file:
            for number, text in enumerate(iter(lambda: file.readline(_MAX_LINE), ""), 1):
                # A crash can leave zeros where the last write should be.
                if not text.strip("\x00\x1a \t\n"):
                    continue
                try:
                    event = json.loads(text)
                except (ValueError, RecursionError):
                    if text.startswith("{") and not file.read(_MAX_LINE).strip():
                        self.cut_off_at = number
                        return
                    event = None
                if not isinstance(event, dict) or "event" not in event:
                    raise LogError(number, "This is not an event of a saved game.")
                yield number, event

    def _table(self, line: int) -> Table:
        start = self.start
        if start.get("event") != "start":
            cause = "ends within its first line" if self.cut_off_at else "has no `start` event"
            raise LogError(line, f"This file {cause}, so there is no game to replay.")
        version, names, rules = start.get("format"), start.get("players"), start.get("rules")
        max_steps = start.get("max_steps", DEFAULT_MAX_STEPS)
        if isinstance(version, int) and version > LOG_FORMAT:
            message = f"This log is in format {version}; this release reads up to {LOG_FORMAT}."
            raise LogError(line, f"{message} Upgrade tablerules.")
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise LogError(line, "`players` should be a list of names.")
        if not isinstance(rules, dict):
            raise LogError(line, "`rules` should hold the rules that the game was played by.")
        if not isinstance(max_steps, int):
            raise LogError(line, "`max_steps` should be a number.")
        try:
            return Table(from_dict(rules, str(self.path)), names, max_steps=max_steps)
        except RulesetError as error:
            reason = error.diagnostics[0].message
            raise LogError(line, f"The rules in this log are not valid. {reason}") from None
        except UsageError as error:
            raise LogError(line, str(error)) from None
