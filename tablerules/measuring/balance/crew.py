"""Share an engine's games out among threads or a cluster, as a simulation does."""

from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from interpreter.simulation.schedule import Threads, Workers, running_totals
from interpreter.simulation.totals import Totals
from tablerules.measuring.simulate import cores
from tablerules.playing.table import Table

if TYPE_CHECKING:
    from tablerules.measuring.cluster import MakeEngine


class Crew(NamedTuple):
    table: Table
    seed: int
    workers: int | None
    scheduler: str | None

    def running(
        self, games: int, make: "MakeEngine", *settings: object
    ) -> Generator[tuple[Totals, bool], None, None]:
        """As `running_totals`, of the engine that `make` gives. Close it to stop the workers."""
        workers: Workers
        if self.scheduler:
            from tablerules.measuring.cluster import Cluster

            workers = Cluster(self.scheduler, self.table, *settings, make=make)
        else:
            workers = Threads(make(self.table, *settings), self.workers or cores())
        with closing(workers):
            yield from running_totals(workers, self.seed, games)
