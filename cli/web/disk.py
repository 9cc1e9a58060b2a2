"""Writes that have reached the disk when they return, or else have left no trace."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue

_WRITERS = 16  # They mostly wait, and a disk settles many writes that wait together in one go.

_Job = tuple[Callable[..., None], tuple[object, ...], "asyncio.Future[Exception | None]"]


class Appender:
    """A file that stays open to be added to."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("ab", buffering=0)

    def append(self, content: bytes) -> None:
        written = 0
        try:
            while written < len(content):
                written += self._file.write(content[written:])
            os.fsync(self._file.fileno())
        except OSError:
            with suppress(OSError):
                self._file.truncate(os.fstat(self._file.fileno()).st_size - written)
            raise

    def close(self) -> None:
        self._file.close()


def replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    if sys.platform != "win32":  # Which cannot open a folder.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


async def in_background(write: Callable[..., None], *arguments: object) -> None:
    """Like `asyncio.to_thread`, without the locks and second future that slow a busy server."""
    done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
    _jobs().put((write, arguments, done))
    if failure := await done:
        raise failure


@cache
def _jobs() -> "SimpleQueue[_Job]":
    jobs: SimpleQueue[_Job] = SimpleQueue()
    for _ in range(_WRITERS):
        threading.Thread(target=_work, args=(jobs,), daemon=True).start()
    return jobs


def _work(jobs: "SimpleQueue[_Job]") -> None:
    while True:
        write, arguments, done = jobs.get()
        failure = None
        try:
            write(*arguments)
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The server has stopped meanwhile.
            done.get_loop().call_soon_threadsafe(_finish, done, failure)


def _finish(done: "asyncio.Future[Exception | None]", failure: Exception | None) -> None:
    if not done.cancelled():
        done.set_result(failure)
