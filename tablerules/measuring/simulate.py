"""Play many games among bots, and make figures of their totals."""

import os
import time
from collections.abc import Callable
from functools import partial

from dsl.diagnostics import UsageError
from dsl.model.types import Sort
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.schedule import FIRST_GAMES, Crew, Threads, running_totals
from interpreter.simulation.totals import Extreme, Totals, endings
from tablerules.measuring import intervals
from tablerules.playing.table import MAX_COUNT, Table, counted_from_one, settled_seed
from tablerules.results import Distribution, Figure, Replay, Result, Seat

DEFAULT_GAMES = 100_000
MAX_WORKERS = 1024
ENGINES = ("native", "python")
_SLOW_START = 10  # Seconds. The interpreter needs minutes to find that the first games never end.


def engine_for(table: Table, name: str) -> Engine:
    if name == "python":
        from interpreter.simulation.interpreted import Interpreted

        return Interpreted(table.program, table.bots, table.max_steps)
    from interpreter.simulation.compiled import Compiled

    return Compiled(table.machine, table.bots, table.max_steps)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Simulation:
    """`result` tells of the games finished so far, also after `run` has been interrupted."""

    def __init__(
        self,
        table: Table,
        games: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        engine: str = "native",
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        _check(games, precision, engine, workers)
        if table.has_functions and (engine == "native" or scheduler):
            raise UsageError('A bot that is a function needs `engine="python"`, on this machine.')
        self.table, self.precision, self.seed = table, precision, settled_seed(seed)
        self.games = games or (MAX_COUNT if precision else DEFAULT_GAMES)
        self.engine, self.scheduler = engine, scheduler
        self.workers = workers or (_cores() if engine == "native" else 1)
        self.totals, self.seconds, self.stopped = Totals(), 0.0, "interrupted"

    def _crew(self) -> Crew:
        if self.scheduler:
            from tablerules.measuring.cluster import Cluster

            return Cluster(self.scheduler, self.table, self.engine)
        return Threads(engine_for(self.table, self.engine), self.workers)

    def run(self, progress: Callable[[int, int], None] = lambda done, of: None) -> Result:
        """`progress` hears how many games are done, and how many there are likely to be."""
        crew, start = self._crew(), time.perf_counter()
        expected = self.games if not self.precision else 0
        try:
            for totals, at_checkpoint in running_totals(crew, self.seed, self.games):
                self.totals, self.seconds = totals, time.perf_counter() - start
                if not totals.finished and (at_checkpoint or self._slow_to_start()):
                    break
                if at_checkpoint and self.precision and totals.games > FIRST_GAMES:
                    if (excess := self._widest() / self.precision) <= 1:
                        break
                    expected = int(min(totals.games * excess**2, self.games))
                progress(totals.games, expected)
        except GameFailed as failed:
            self._tell_failure(failed.game)
        finally:
            crew.dismiss()
        self.stopped = "" if self.totals.finished else "endless"
        return self.result()

    def _slow_to_start(self) -> bool:
        here = self.engine == "python" and not self.scheduler and not self.table.has_functions
        return here and self.table.max_steps == DEFAULT_MAX_STEPS and self.seconds > _SLOW_START

    def _tell_failure(self, number: int) -> None:
        """The interpreter words every error, so that the engines cannot differ in that."""
        for _ in self.table.play(self.table.new_game(told=False), self.seed, number):
            pass
        raise UsageError(f"Game {number} failed once and not again. Is a bot's function random?")

    def _widest(self) -> float:
        """A mean above 1 is held to the precision in proportion to its size."""
        figures = self.result().figures().values()
        return max(figure.margin / max(abs(figure.value), 1) for figure in figures)

    def result(self) -> Result:
        totals, machine = self.totals, self.table.machine
        games = max(totals.games, 1)

        def share(what: str, which: int | str = "") -> Figure:
            return intervals.share(totals.sums[what, which], games)

        def seats(counted: str) -> list[Seat]:
            win, lose = partial(share, f"win{counted}"), partial(share, f"lose{counted}")
            return [Seat(seat + 1, win(seat), lose(seat)) for seat in range(machine.players)]

        asked = ["--games", str(games), "--seed", str(self.seed)]
        lengths = {length: n / totals.finished for length, n in sorted(totals.lengths.items())}
        return Result(
            **self.table.described(),
            command=self.table.command("simulate", *asked),
            engine=self.engine,
            seconds=round(self.seconds, 4),
            games=totals.games,
            seed=self.seed,
            stopped=self.stopped,
            unfinished=totals.games - totals.finished,
            endless=intervals.share(games - totals.finished, games),
            seats=seats(""),
            order=seats(" in order"),
            shared=share("shared"),
            drawn=share("drawn"),
            endings={name: share("ending", name) for name in endings(machine)},
            tiebreaks={rule: share("tiebreak", n) for n, rule in machine.tiebreaks.items()},
            measures={name: self._mean(name) for name in machine.measures if lengths},
            length=self._mean("") if lengths else None,
            distribution=Distribution("length", lengths) if lengths else None,
            shortest=self._record(totals.shortest),
            longest=self._record(totals.longest),
        )

    def _mean(self, name: str) -> Figure:
        sums, games = self.totals.sums, self.totals.finished
        if name and self.table.machine.measures[name].type.sort is Sort.TRUTH:
            return intervals.share(sums["sum", name], games)
        return intervals.mean(sums["sum", name], sums["squares", name], games)

    def _record(self, extreme: Extreme | None) -> Replay | None:
        return extreme and Replay(*extreme, self.table.replaying(self.seed, extreme.game))


def _check(games: int | None, precision: float | None, engine: str, workers: int | None) -> None:
    if games is not None:
        counted_from_one(games, "The number of games")
    if precision is not None and not 0 < precision < 1:
        raise UsageError(f"A precision lies between 0 and 1, such as 0.001, not {precision}.")
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise UsageError(f"The number of workers is from 1 to {MAX_WORKERS}, not {workers}.")
    if engine not in ENGINES:
        raise UsageError(f"There is no engine `{engine}`. Choose `native` or `python`.")
