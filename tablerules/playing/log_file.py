"""Write a saved game: one process at a time, and never over what could not be made again."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Self, TextIO

from dsl.diagnostics import UsageError
from interpreter.play.errors import GameError
from interpreter.play.events import Ended
from interpreter.play.log_format import Record
from interpreter.play.replay import LogError, replay
from tablerules import shell
from tablerules.locks import InUse, Lock
from tablerules.output_files import FileKept, check_output, read_start
from tablerules.playing.logs import SavedGame, encoded
from tablerules.ruleset import FilePath

_START = '{"event":"start"'


class LogFile:
    """A plain file that a game in progress is saved in. It is locked until `close`."""

    def __init__(self, file: FilePath, existing: bool = False) -> None:
        self.name, self.path = os.fspath(file), Path(file).resolve()
        if os.path.exists(file) and not os.path.isfile(file):
            raise UsageError(f"`{file}` is not a plain file, so no game can be kept in it.")
        if existing and not os.path.exists(file):
            raise UsageError(f"There is no file `{file}`.")
        self._lock = _locked(file)

    @classmethod
    def for_people(cls, file: FilePath, force: bool) -> Self:
        """It may replace a game that is over."""
        _check(file, force)
        log_file = cls(file)
        if not force and _unfinished_game(file):
            log_file.close()
            raise _not_over(file)
        return log_file

    def close(self) -> None:
        self._lock.close()

    def is_at(self, file: FilePath) -> bool:
        return os.path.exists(file) and self.path.exists() and os.path.samefile(file, self.path)

    def write(self, records: Iterable[Record]) -> None:
        self._write(self.path, "wb", encoded(records))

    def append(self, records: Iterable[Record]) -> None:
        self._write(self.path, "ab", encoded(records))

    def replace(self, records: Iterable[Record]) -> None:
        """All or nothing: a crash leaves either the old file or the new one."""
        draft = self.path.with_name(f".{self.path.name}.new")
        self._write(draft, "wb", encoded(records))
        shutil.copymode(self.path, draft)
        draft.replace(self.path)

    def mend(self, records: list[Record]) -> None:
        if self.path.read_bytes() != encoded(records):
            self.replace(records)

    def _write(self, path: Path, mode: str, content: bytes) -> None:
        """Returns once it is on the disk."""
        with _writing(self.name):
            out = path.open(mode)
        with out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())


@contextmanager
def whole_log(file: FilePath, keep_unfinished: bool, force: bool = False) -> Iterator[TextIO]:
    """A file or a device for a log that is written once. It may replace an earlier saved game.

    With `keep_unfinished`, not one that people have yet to finish.
    """
    _check(file, force)
    is_device = os.path.exists(file) and not os.path.isfile(file)
    with nullcontext() if is_device else closing(_locked(file)):
        if keep_unfinished and not force and (_unfinished_game(file) or {}).get("people"):
            raise _not_over(file)
        with _writing(file):
            out = open(file, "w", encoding="utf-8", newline="\n")  # noqa: SIM115
        with out:
            yield out


def _check(file: FilePath, force: bool) -> None:
    if os.fspath(file) == "-":
        raise UsageError("A saved game needs a file's name, such as `game.jsonl`.")
    check_output(file, "a saved game", _is_saved_game, force)


def _is_saved_game(path: Path) -> bool:
    return _START.startswith(read_start(path, 40).replace(" ", "")[: len(_START)])


def _unfinished_game(file: FilePath) -> Record | None:
    """The header of a saved game that could be carried on."""
    if not os.path.isfile(file):
        return None
    try:
        with SavedGame(Path(file)) as saved:
            events = replay(saved.table.new_game(), saved.records)
            return None if any(isinstance(event, Ended) for event, _ in events) else saved.header
    except (LogError, GameError):
        return None


def _not_over(file: FilePath) -> FileKept:
    resume = f"rules play --resume {shell.quote(os.fspath(file))}"
    return FileKept(f"`{file}` holds a game that is not over, which `{resume}` carries on.")


def _locked(file: FilePath) -> Lock:
    """Beside the file, since replacing the file itself would lose a lock on it."""
    path = Path(file).resolve()
    try:
        return Lock(path.with_name(f".{path.name}.lock"))
    except InUse:
        raise UsageError(f"`{file}` is in use by another game. Stop that one first.") from None


@contextmanager
def _writing(file: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"`{file}` cannot be written: {error.strerror}.") from None
