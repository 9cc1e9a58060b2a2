"""Saved games: JSON Lines, written as play goes on, read back, and carried on after a crash."""

import codecs
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from dsl.diagnostics import RulesetError, UsageError
from interpreter.play.errors import GameError
from interpreter.play.game import DEFAULT_MAX_STEPS, Game
from interpreter.play.random import MASK, Stream
from interpreter.play.replay import LogError, replay
from interpreter.play.wording import Event
from tablerules.playing.table import LOG_FORMAT, Table, settled_seed
from tablerules.ruleset import FilePath, from_dict

MAX_LINE = 32 * 1024 * 1024  # Far above the largest rules, and short of exhausting memory.
MAX_NESTING = 200  # Above that of any rules, and below where Python's own stack gives out.

# JSON allows these bare, but they would steer a terminal, split a line or fail to encode.
_UNSAFE = "[\x7f-\x9f\u2028\u2029\ud800-\udfff]"
_START = '{"event":"start"'
_PADDING = "\x00\x1a \t\n"  # A crash can leave zeros where the last write should be.


def log_line(event: Event) -> str:
    text = json.dumps(event, ensure_ascii=False, separators=(",", ":"))
    return re.sub(_UNSAFE, lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def create_log(file: FilePath) -> TextIO:
    """Opens a file to save a game in. It replaces an earlier saved game, but nothing else."""
    path = Path(file)
    if os.fspath(file) == "-":
        raise UsageError("A saved game needs a file's name, such as `game.jsonl`.")
    if os.path.isfile(path):
        with _decoded(_opened(path)) as earlier:
            head = earlier.read(40).replace(" ", "")
        if not _START.startswith(head[: len(_START)]):
            raise UsageError(f"`{path}` exists and is not a saved game, so it is kept.")
    return _for_writing(path, "w")


def append_log(file: FilePath) -> TextIO:
    """Opens a log that `resume` has mended, to write on at its end."""
    return _for_writing(Path(file), "a")


def rewrite_log(file: FilePath, events: Iterable[Event]) -> None:
    """All or nothing: a crash leaves either the old log or the new one."""
    path = Path(file).resolve()
    draft = path.with_name(f".{path.name}.new")
    with _for_writing(draft, "w") as out:
        shutil.copymode(path, draft)
        write_through(out, events)
    draft.replace(path)


def write_through(out: TextIO, events: Iterable[Event]) -> None:
    """Returns once the events are on the disk."""
    out.writelines(map(log_line, events))
    out.flush()
    os.fsync(out.fileno())


def _for_writing(path: Path, mode: str) -> TextIO:
    try:
        return io.TextIOWrapper(path.open(f"{mode}b"), "utf-8", newline="\n")
    except OSError as error:
        raise UsageError(f"`{path}` cannot be written: {error.strerror}.") from None


def _opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise UsageError(f"There is no file `{path}`.") from None
    except OSError as error:
        raise UsageError(f"`{path}` cannot be read: {error.strerror}.") from None


def _decoded(raw: BinaryIO) -> TextIO:
    buffered = io.BufferedReader(raw)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # PowerShell's `>`.
    return io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", errors="replace")


def _is_shallow(event: object) -> bool:
    level = [event]
    for _ in range(MAX_NESTING):
        nested = (one for one in level if isinstance(one, dict | list))
        level = [x for one in nested for x in (one.values() if isinstance(one, dict) else one)]
        if not level:
            return True
    return False


class _GameFromLog(Game):
    """Its rules come from a log and have no lines, so its events name none."""

    def take_events(self) -> list[Event]:
        return [{k: v for k, v in event.items() if k != "line"} for event in super().take_events()]


class SavedGame:
    """A log, read once, and the table that it was played at. The file `-` is standard input.

    Raises `LogError` if it is no log.
    """

    def __init__(self, file: FilePath) -> None:
        self.path = Path(file)
        self.cut_off_at: int | None = None  # The line that ends in the middle, once it is reached.
        self._lines = self._read(sys.stdin.buffer if file == "-" else _opened(self.path))
        line, self.start = next(self._lines, (1, {}))
        self.table = self._table(line)
        self.game: Game = _GameFromLog(self.table.program, self.table.max_steps)

    def events(self, stream: Stream | None = None) -> Iterator[Event]:
        """Those after the `start`, each checked against the rules. `game` follows along."""
        return replay(self.game, self._lines, stream)

    def _read(self, raw: BinaryIO) -> Iterator[tuple[int, Event]]:
        with _decoded(raw) as file:
            for number, text in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                if len(text) > MAX_LINE:
                    raise LogError(number, f"This line is over the limit of {MAX_LINE >> 20} MB.")
                if not (bare := text.strip(_PADDING).removesuffix("\ufffd")):
                    continue
                try:
                    event = json.loads(bare)
                except (ValueError, RecursionError):
                    if bare.startswith("{") and not file.read(MAX_LINE).strip(_PADDING):
                        self.cut_off_at = number
                        return
                    event = None
                if not isinstance(event, dict) or "event" not in event or not _is_shallow(event):
                    raise LogError(number, "This is not an event of a saved game.")
                yield number, event

    def _table(self, line: int) -> Table:
        start = self.start
        if start.get("event") != "start":
            cause = "ends within its first line" if self.cut_off_at else "has no `start` event"
            raise LogError(line, f"This file {cause}, so there is no game to replay.")
        version, names, rules = start.get("format"), start.get("players"), start.get("rules")
        if isinstance(version, int) and version > LOG_FORMAT:
            message = f"This log is in format {version}; this release reads up to {LOG_FORMAT}."
            raise LogError(line, f"{message} Upgrade tablerules.")
        for key, least in (("format", 1), ("seed", 0), ("number", 1), ("max_steps", 1)):
            if type(number := start.get(key, 1)) is not int or not least <= number <= MASK:
                raise LogError(line, f"`{key}` should be a whole number from {least} up.")
        for key in ("players", "variants", "bots"):
            words = start.get(key, None if key == "players" else [])
            if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
                raise LogError(line, f"`{key}` should be a list of names.")
        if not isinstance(start.get("people", []), list):
            raise LogError(line, "`people` should be a list of seats.")
        if not isinstance(rules, dict):
            raise LogError(line, "`rules` should hold the rules that the game was played by.")
        bots: dict[int | str, str] = dict(enumerate(start.get("bots", []), 1))
        max_steps = start.get("max_steps", DEFAULT_MAX_STEPS)
        try:
            return Table(from_dict(rules, str(self.path)), names, None, bots, max_steps)
        except RulesetError as error:
            reason = error.diagnostics[0].message
            raise LogError(line, f"The rules in this log are not valid. {reason}") from None
        except UsageError as error:
            raise LogError(line, str(error)) from None


def is_unfinished(file: FilePath) -> bool:
    """Whether this is a saved game that could be carried on."""
    try:
        return all(event["event"] != "end" for event in SavedGame(Path(file)).events())
    except (LogError, GameError):
        return False


class Resumed(NamedTuple):
    table: Table
    game: Game  # At the next chance or decision, or over.
    events: list[Event]  # The whole log, from its `start`.
    stream: Stream  # For `take_chance` alone, at the position that it had.


def resume(file: FilePath) -> Resumed:
    """Brings a saved game back, and mends its file so that `append_log` can carry it on.

    A line that was cut off is dropped, and the events that must follow the last one are added.
    """
    if os.path.exists(file) and not os.path.isfile(file):
        raise UsageError(f"`{file}` is not a plain file, so no game can be carried on in it.")
    saved = SavedGame(Path(file))
    saved.start.setdefault("seed", settled_seed(None))
    stream = Stream(saved.start["seed"], saved.start.get("number", 1))
    events = [saved.start, *saved.events(stream), *saved.game.take_events()]
    if saved.path.read_bytes() != "".join(map(log_line, events)).encode():
        rewrite_log(file, events)
    return Resumed(saved.table, saved.game, events, stream)


def bots_stream(start: Event, count: int) -> Stream:
    """What bots draw from among people, once the log holds `count` events.

    How often a bot draws depends on the clock, which no log can give back. So each position has
    a stream of its own, and the game's stream is left to chance alone.
    """
    return Stream(Stream(start["seed"], start.get("number", 1)).position, count)
