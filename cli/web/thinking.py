"""Searches, and the learning that they need, on threads beside the server's loop.

Learning has threads of its own, so a game that is new to the server never delays one that is not.
A table runs one search at a time and then queues behind the other tables, so none can take more
than one thread. Work that no one waits for any more is broken off.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

from cli.web.limits import MAX_LEARNING, MAX_SEARCHES
from dsl.model.ruleset import BotSpec
from tablerules.playing import halted_when
from tablerules.playing.table import Table

log = logging.getLogger(__name__)

T = TypeVar("T")

_REPORT_EVERY = 0.5  # Seconds.


async def _on_thread(pool: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    unwanted = threading.Event()

    def job() -> T:
        with halted_when(unwanted.is_set):
            return work()

    try:
        return await asyncio.get_running_loop().run_in_executor(pool, job)
    finally:
        unwanted.set()


class _Learning:
    """Of one game, for all the tables that wait for it."""

    def __init__(self, pool: ThreadPoolExecutor, table: Table, spec: BotSpec) -> None:
        self.share, self.waiting = 0.0, 0
        self.task = asyncio.create_task(_on_thread(pool, partial(table.learn, spec, self._note)))

    def _note(self, share: float) -> None:
        self.share = share


class Threads:
    """Those of the whole server."""

    def __init__(self) -> None:
        self.searching = ThreadPoolExecutor(MAX_SEARCHES, "search")
        self._learning = ThreadPoolExecutor(MAX_LEARNING, "learning")
        # By the search that tables of the same rules share, and whether it plays for the score.
        self._begun = WeakKeyDictionary[object, dict[bool, _Learning]]()

    async def learn(self, table: Table, spec: BotSpec, report: Callable[[float], None]) -> None:
        begun, aim = self._begun.setdefault(table.smart, {}), table.smart.is_for_score(spec)
        if aim not in begun:
            begun[aim] = _Learning(self._learning, table, spec)
        learning = begun[aim]
        learning.waiting += 1
        try:
            while not (await asyncio.wait([learning.task], timeout=_REPORT_EVERY))[0]:
                report(learning.share)
        finally:
            learning.waiting -= 1
            if not learning.waiting and (learning.task.cancel() or learning.task.exception()):
                del begun[aim]  # The next table that needs it starts again.
        learning.task.result()


class Thinker:
    """For one table. `tell` hears the share that has been learnt, and at the end `None`."""

    def __init__(self, threads: Threads, tell: Callable[[float | None], None]) -> None:
        self._threads, self._tell = threads, tell
        self._turn = asyncio.Lock()
        self._table: Table | None = None
        self._preparing: dict[BotSpec, asyncio.Task[None]] = {}

    def prepare(self, table: Table, specs: Iterable[BotSpec]) -> None:
        """It goes on until `stop`, whatever becomes of the searches that wait for it."""
        if table is not self._table:
            self.stop()
            self._table = table
        for spec in set(specs).difference(self._preparing):
            self._preparing[spec] = asyncio.create_task(self._learn(table, spec))

    def stop(self) -> None:
        while self._preparing:
            self._preparing.popitem()[1].cancel()

    async def _learn(self, table: Table, spec: BotSpec) -> None:
        told = False

        def report(share: float) -> None:
            nonlocal told
            told = True
            self._tell(share)

        try:
            await self._threads.learn(table, spec, report)
        except Exception:
            log.exception("%s could not be learnt.", table.ruleset.title)
            raise
        finally:
            if told:
                self._tell(None)

    async def think(self, table: Table, spec: BotSpec, search: Callable[[], T]) -> T | None:
        """None if it has failed, as for lack of memory. The table plays on regardless."""
        self.prepare(table, [spec])
        await asyncio.wait([learning := self._preparing[spec]])
        if learning.cancelled() or learning.exception():
            return None
        async with self._turn:
            try:
                return await _on_thread(self._threads.searching, search)
            except Exception:
                log.exception("A search in %s failed.", table.ruleset.title)
                return None
