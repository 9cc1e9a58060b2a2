"""A simulation's games on a Dask cluster. Each task carries the rules, so none needs a file."""

import asyncio
import json
import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from dsl.diagnostics import Error, UsageError
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.schedule import Chunk, Pending, timed
from tablerules.errors import ClusterError
from tablerules.measuring.cluster_versions import Versions
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict

_CONNECTING = 3  # Seconds.
_WITHOUT_WORKERS = 15  # Seconds, in which a worker can start or be restarted.
_FETCHING = 30  # Seconds for a finished chunk to arrive, even if its worker dies meanwhile.
_FETCHING_IN_DOUBT = 3  # The same for the first chunk, a single game, where versions differ.
_COMPILING = threading.Lock()

MakeEngine = Callable[..., Engine]


class Cluster:
    chunk_seconds = 0.5

    def __init__(
        self, address: str, table: Table, *settings: object, make: MakeEngine = engine_for
    ) -> None:
        """Each worker calls `make` with the table and the settings, which are plain data."""
        self.address, self.make, self.settings = address, make, json.dumps(settings)
        self.job = json.dumps(
            {
                "version": version("tablerules"),
                "rules": table.ruleset.to_dict(),
                "bots": [bot.spec.text for bot in table.bots],
                "max_steps": table.max_steps,
            }
        )
        self.client, self.versions = _connected(address)
        self.has_played = False  # Until then, the cluster may be unable to.
        self.threads, self.counted, self.last_seen = 0, 0.0, time.monotonic()

    def size(self) -> int:
        now = time.monotonic()
        if now - self.counted > 1:
            with self.watching():
                threads = self.client.sync(self._threads, callback_timeout=10)
            self._check_workers(list(threads))
            self.threads = sum(threads.values())
            self.counted, self.last_seen = now, now if self.threads else self.last_seen
        if now - self.last_seen > _WITHOUT_WORKERS:
            hint = f"Start some with `dask worker {self.address}`."
            raise self.error(f"The scheduler at `{self.address}` has no workers. {hint}")
        return self.threads

    def _check_workers(self, addresses: list[str]) -> None:
        versions = self.versions
        versions.ask_workers(self.client, addresses)
        if self.has_played:
            return
        if addresses and all(map(versions.cannot_play, addresses)):
            raise self.error("No worker can play these games.")
        if not addresses and versions.some_worker_differs():  # Their first tasks have ended them.
            raise self.error("The workers stopped before they had played a game.")

    def error(self, message: str, hint: str = "") -> ClusterError:
        """Versions that differ are a likelier cause than what the hint says."""
        cause = "" if self.has_played else self.versions.mismatch()
        return ClusterError(f"{message} {cause or hint}".strip())

    async def _threads(self) -> Any:
        return await self.client.scheduler.ncores()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Dask tells of a lost scheduler by errors of many kinds."""
        try:
            yield
        except (Exception, asyncio.CancelledError) as error:
            raise self.lost() from error

    def lost(self) -> ClusterError:
        return self.error(f"The connection to the scheduler at `{self.address}` was lost.")

    def submit(self, seed: int, games: range) -> Pending:
        with self.watching():
            task = (self.job, self.make, self.settings, seed, games)
            return _Task(self, self.client.submit(_play, *task, pure=False))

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
        cluster = self.cluster
        if self.future.cancelled():  # As all tasks are when a scheduler hangs up.
            raise cluster.lost()
        with cluster.watching():
            if self.future.status != "error":
                in_doubt = not cluster.has_played and cluster.versions.mismatch()
                chunk: Chunk = self.future.result(_FETCHING_IN_DOUBT if in_doubt else _FETCHING)
                cluster.has_played = True
                return chunk
            error = self.future.exception()
        if isinstance(error, GameFailed | Error):
            raise error
        hint = "The scheduler and every worker need this release of tablerules."
        reason = str(error).partition(". ")[0].rstrip(".")  # Dask goes on with advice of its own.
        raise cluster.error(f"A task failed on the cluster: {reason}.", hint) from error


def _connected(address: str) -> tuple[Any, Versions]:
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        hint = 'Install the `cluster` extra: in the project\'s folder, `pip install ".[cluster]"`.'
        raise UsageError(f"A scheduler needs Dask. {hint}") from None
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # Its retries would flood the terminal.
    warnings.simplefilter("ignore", VersionMismatchWarning)  # `Versions` names what matters.
    # Made in two steps, so that a client that fails to start can still ask why, and be closed.
    client: Any = Client.__new__(Client)
    versions = Versions()
    try:
        client.__init__(address, timeout=_CONNECTING, set_as_default=False)
    except Exception as error:  # A scheduler of another version can answer with any error.
        if not isinstance(error, OSError):
            versions.ask_scheduler(client)
        with suppress(Exception):
            client.close(timeout=_CONNECTING)
        if cause := versions.mismatch():
            message = f"The scheduler at `{address}` refused the connection."
            raise ClusterError(f"{message} {cause}") from error
        hint = "Start one with `dask scheduler`, and give the address that it prints."
        raise ClusterError(f"No Dask scheduler answers at `{address}`. {hint}") from None
    versions.ask_scheduler(client)
    return client, versions


def _play(job: str, make: MakeEngine, settings: str, seed: int, games: range) -> Chunk:
    """Runs on a worker."""
    with _COMPILING:
        engine = _engine(job, make, settings)
    return timed(engine, seed, games)


@lru_cache(maxsize=4)
def _engine(job: str, make: MakeEngine, settings: str) -> Engine:
    return make(_table(job), *json.loads(settings))


@lru_cache(maxsize=4)
def _table(job: str) -> Table:
    given = json.loads(job)
    if given["version"] != (here := version("tablerules")):
        raise ClusterError(f"A worker has tablerules {here}, but this is {given['version']}.")
    bots: dict[int | str, str] = dict(enumerate(given["bots"], 1))
    return Table(from_dict(given["rules"], "rules"), len(bots), None, bots, given["max_steps"])
