"""Share games out among workers in chunks, and add them up in the order of their numbers.

Chunks are sized by the clock, but none crosses a checkpoint, and checkpoints are fixed. Whatever
is decided at one is therefore the same on any number of workers.
"""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from interpreter.simulation.engine import Engine
from interpreter.simulation.totals import Totals

FIRST_GAMES = 20
FIRST_LOOK = 1000  # The first checkpoint at which a precision is tested.
_LARGEST_CHUNK = 2**24  # So that native sums stay within 64 bits.
_PROGRESS_EVERY = 0.2  # Seconds, at most, between two reports of progress.

Chunk = tuple[Totals, float]  # With the seconds that it took.


class Pending(Protocol):
    def result(self, timeout: float) -> Chunk: ...


class Workers(Protocol):
    """Threads of this process, or a cluster."""

    chunk_seconds: float  # How long a chunk should take.

    def size(self) -> int: ...

    def submit(self, seed: int, games: range) -> Pending: ...

    def close(self) -> None: ...


def timed(engine: Engine, seed: int, games: range) -> Chunk:
    start = time.perf_counter()
    return engine.play(seed, games), time.perf_counter() - start


class Threads:
    chunk_seconds = 0.05

    def __init__(self, engine: Engine, workers: int) -> None:
        self.engine = engine
        engine.halted.value = False
        self.workers = workers
        self.pool = ThreadPoolExecutor(workers)

    def size(self) -> int:
        return self.workers

    def submit(self, seed: int, games: range) -> Pending:
        return self.pool.submit(timed, self.engine, seed, games)

    def close(self) -> None:
        self.engine.halted.value = True
        self.pool.shutdown(cancel_futures=True)


def checkpoints() -> Iterator[int]:
    yield FIRST_GAMES
    games = FIRST_LOOK
    while True:
        yield games
        games += max(games // 10_000, 1) * 1000


def running_totals(
    workers: Workers, seed: int, games: int, pauses: Iterable[int] = (), done: Totals | None = None
) -> Iterator[tuple[Totals, bool]]:
    """The totals of games 1 to some number, and whether they have just reached a checkpoint.

    Each of the rising numbers in `pauses` is among those numbers too. It goes on from `done`.
    """
    pending: deque[tuple[Pending, bool]] = deque()
    totals, size = done or Totals(), 1
    given = pause = played = totals.games
    marks = (mark for mark in checkpoints() if mark > played)
    mark, pauses = next(marks), iter(pauses)
    while totals.games < games:
        room = 3 * max(workers.size(), 1) - len(pending)
        while room > 0 and given < games:
            pause = next(pauses, games) if given == pause else pause
            stop = min(given + size, mark, pause, games)
            pending.append((workers.submit(seed, range(given + 1, stop + 1)), stop == mark))
            given, room, mark = stop, room - 1, next(marks) if stop == mark else mark
        try:
            chunk, seconds = pending[0][0].result(_PROGRESS_EVERY)
        except TimeoutError:
            yield totals, False
            continue
        fitting = int(chunk.games * workers.chunk_seconds / max(seconds, 1e-6))
        size = max(1, min(fitting, 8 * size, _LARGEST_CHUNK))
        totals = Totals().add(totals).add(chunk)  # A copy, which Ctrl-C cannot leave half made.
        yield totals, pending.popleft()[1]
