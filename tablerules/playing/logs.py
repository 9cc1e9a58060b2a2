"""Saved games: JSON Lines, and how one is read back. `log_file` writes them."""

import json
import re
import sys
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import BinaryIO, Self

from dsl.diagnostics import RulesetError, UsageError
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.play.log_format import Record
from interpreter.play.random import MASK
from interpreter.play.replay import LogError
from tablerules.output_files import decoded
from tablerules.playing.table import LOG_FORMAT, Table
from tablerules.ruleset import FilePath, from_dict

MAX_LINE = 32 * 1024 * 1024  # Far above the largest rules, and short of exhausting memory.
MAX_NESTING = 200  # Above that of any rules, and below where Python's own stack gives out.

# JSON allows these bare, but they would steer a terminal, split a line or fail to encode.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_PADDING = "\x00\x1a \t\n"  # A crash can leave zeros where the last write should be.


def log_line(event: Record) -> str:
    text = _ENCODER.encode(event)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def encoded(records: Iterable[Record]) -> bytes:
    return "".join(map(log_line, records)).encode()


def _opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise UsageError(f"There is no file `{path}`.") from None
    except OSError as error:
        raise UsageError(f"`{path}` cannot be read: {error.strerror}.") from None


def _is_shallow(event: object) -> bool:
    level = [event]
    for _ in range(MAX_NESTING):
        nested = (one for one in level if isinstance(one, dict | list))
        level = [x for one in nested for x in (one.values() if isinstance(one, dict) else one)]
        if not level:
            return True
    return False


class SavedGame:
    """A log, read once, and the table that it was played at. The file `-` is standard input.

    `records` are the lines after the `header`, each with its number. Raises `LogError` if it is no
    log. Use it in a `with` block: Windows cannot replace a file that is still open.
    """

    def __init__(self, file: FilePath) -> None:
        self.path = Path(file)
        self.cut_off_at: int | None = None  # The line that ends in the middle, once it is reached.
        self.records = self._read(sys.stdin.buffer if file == "-" else _opened(self.path))
        try:
            line, self.header = next(self.records, (1, {}))
            self.table = self._table(line)
        except BaseException:
            self.records.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.records.close()

    def _read(self, raw: BinaryIO) -> Generator[tuple[int, Record], None, None]:
        with decoded(raw) as file:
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
        start = self.header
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
