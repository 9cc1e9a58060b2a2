"""A Dask cluster as the crew of a simulation. Each task carries the rules, so none needs a file."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from dsl.diagnostics import Error, UsageError
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.schedule import Chunk, Pending, timed
from tablerules.errors import ClusterError
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict

_CONNECTING = 3  # Seconds.
_WITHOUT_WORKERS = 15  # Seconds, in which a worker can start or be restarted.
_COMPILING = threading.Lock()


class Cluster:
    chunk_seconds = 0.5

    def __init__(self, address: str, table: Table, engine: str) -> None:
        self.address = address
        self.job = json.dumps(
            {
                "version": version("tablerules"),
                "rules": table.ruleset.to_dict(),
                "bots": [bot.spec.text for bot in table.bots],
                "max_steps": table.max_steps,
                "engine": engine,
            }
        )
        self.client = _connected(address)
        self.threads, self.counted, self.last_seen = 0, 0.0, time.monotonic()

    def size(self) -> int:
        now = time.monotonic()
        if now - self.counted > 1:
            with self.watching():
                self.threads = sum(self.client.sync(self._threads, callback_timeout=10).values())
            self.counted, self.last_seen = now, now if self.threads else self.last_seen
        if now - self.last_seen > _WITHOUT_WORKERS:
            hint = f"Start some with `dask worker {self.address}`."
            raise ClusterError(f"The scheduler at `{self.address}` has no workers. {hint}")
        return self.threads

    async def _threads(self) -> Any:
        return await self.client.scheduler.ncores()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Dask tells of a lost scheduler by errors of many kinds."""
        try:
            yield
        except (Exception, asyncio.CancelledError) as error:
            message = f"The connection to the scheduler at `{self.address}` was lost."
            raise ClusterError(message) from error

    def submit(self, seed: int, games: range) -> Pending:
        with self.watching():
            return _Task(self, self.client.submit(_play, self.job, seed, games, pure=False))

    def close(self) -> None:
        with suppress(ClusterError), self.watching():
            self.client.close(timeout=_CONNECTING)


class _Task:
    def __init__(self, cluster: Cluster, future: Any) -> None:
        self.cluster, self.future = cluster, future

    def result(self, timeout: float) -> Chunk:
        deadline = time.monotonic() + timeout
        while not self.future.done():  # Dask's own timeout would also cut a slow fetch short.
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.002)
        with self.cluster.watching():
            if self.future.status != "error":
                chunk: Chunk = self.future.result(2 * _WITHOUT_WORKERS)
                return chunk
            error = self.future.exception()
        if isinstance(error, GameFailed | Error):
            raise error
        hint = "Every worker needs this release of tablerules."
        raise ClusterError(f"A worker failed: {error}. {hint}") from error


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        hint = 'Install the `cluster` extra: in the project\'s folder, `pip install ".[cluster]"`.'
        raise UsageError(f"A scheduler needs Dask. {hint}") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Its retries are not our news.
    try:
        return Client(address, timeout=_CONNECTING, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError):
        hint = "Start one with `dask scheduler`, and give the address that it prints."
        raise ClusterError(f"No Dask scheduler answers at `{address}`. {hint}") from None


def _play(job: str, seed: int, games: range) -> Chunk:
    """Runs on a worker."""
    with _COMPILING:
        engine = _engine(job)
    return timed(engine, seed, games)


@lru_cache(maxsize=4)
def _engine(job: str) -> Engine:
    given = json.loads(job)
    if given["version"] != (here := version("tablerules")):
        raise ClusterError(f"A worker has tablerules {here}, but this is {given['version']}.")
    bots: dict[int | str, str] = dict(enumerate(given["bots"], 1))
    table = Table(from_dict(given["rules"], "rules"), len(bots), None, bots, given["max_steps"])
    return engine_for(table, given["engine"])
