"""Play many games among bots, and make figures of their totals."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from dsl.diagnostics import UsageError
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.schedule import FIRST_LOOK, Threads, Workers, running_totals
from interpreter.simulation.totals import Extreme, Totals
from tablerules.measuring.differences import Blocks, block_ends
from tablerules.measuring.figures import Counts, Figures
from tablerules.measuring.measures import check_distribution, single_measures
from tablerules.measuring.scores import about_the_score, is_asked_for
from tablerules.playing.given import MAX_COUNT, counted_from_one, settled_seed
from tablerules.playing.table import Table
from tablerules.results import Distribution, Figure, Replay, Result, Seat, Subject

DEFAULT_GAMES = 100_000
# Fixed, and not fitted to the clock, so that a seed gives the same figures everywhere.
_INTERPRETED_GAMES, _SMART_GAMES = 10_000, 100
MAX_WORKERS = 1024
_MOST_SPREADS = 12
ENGINES = ("native", "python")
_SLOW_START = 10  # Seconds. The interpreter needs minutes to find that the first games never end.
# Games, for each 1/precision. Whatever they all missed would have to be some 300 times the size of
# the mean to move it by the precision.
_TO_TRUST_NO_SPREAD = 1000
_MOST_IN_DOUBT = 10_000_000  # Games. After these, what no game has shown is waited for no longer.


def needs_the_interpreter(table: Table) -> bool:
    """A search goes by a game's past. At effort 1 `smart` does not search."""
    return any(
        bot.search and not (table.is_smart(bot) and bot.spec.effort == 1) for bot in table.bots
    )


def default_games(table: Table) -> int:
    if not needs_the_interpreter(table):
        return DEFAULT_GAMES
    return _SMART_GAMES if table.has_smart else _INTERPRETED_GAMES


def engine_for(table: Table, name: str, spread: Sequence[str] = ()) -> Engine:
    if name == "python":
        from interpreter.simulation.interpreted import Interpreted

        for spec in table.smart_bots():  # Now, so that it is not timed as part of a game.
            table.learn(spec)
        return Interpreted(table.program, table.bots, table.max_steps, spread)
    from interpreter.simulation.compiled import Compiled

    policy = table.smart.instinct([bot.spec for bot in table.bots]) if table.has_smart else None
    return Compiled(table.machine, table.bots, table.max_steps, spread, policy)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Simulation:
    """`result` tells of the games finished so far, also after `run` has been interrupted.

    If `games` is raised, another `run` goes on from there. With `in_blocks` it also keeps what
    `blocks` needs, and with `all_spreads` the `spreads` of the first few single measures.
    """

    def __init__(
        self,
        table: Table,
        games: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        engine: str = "native",
        workers: int | None = None,
        scheduler: str | None = None,
        in_blocks: bool = False,
        distribution: str | None = None,
        all_spreads: bool = False,
    ) -> None:
        check_distribution(table, distribution)
        _check(games, precision, engine, workers)
        table.refuse_cheats()
        engine = "python" if needs_the_interpreter(table) else engine
        if table.has_functions and (engine == "native" or scheduler):
            raise UsageError('A bot that is a function needs `engine="python"`, on this machine.')
        self.table, self.precision, self.seed = table, precision, settled_seed(seed)
        self.games = games or (MAX_COUNT if precision else default_games(table))
        self.engine, self.scheduler = engine, scheduler
        # Of the interpreter's work only a search runs without the GIL, and gains from threads.
        frees_the_gil = engine == "native" or (table.has_smart and not table.has_functions)
        self.workers = workers or (cores() if frees_the_gil else 1)
        self.totals, self.seconds, self.stopped = Totals(), 0.0, "interrupted"
        self.figures, self.in_blocks = Figures(table.machine), in_blocks
        self._at_block_ends: list[Counts] = []
        self.distribution = distribution
        asked = [name for name in table.machine.measures if name == distribution]
        self._spread = tuple(
            dict.fromkeys(asked + single_measures(table)[:_MOST_SPREADS] * all_spreads)
        )

    def _start_workers(self) -> Workers:
        if self.scheduler:
            from tablerules.measuring.cluster import Cluster

            return Cluster(self.scheduler, self.table, self.engine, self._spread)
        return Threads(self._engine_here, self.workers)

    @cached_property
    def _engine_here(self) -> Engine:
        return engine_for(self.table, self.engine, self._spread)

    def _block_ends(self) -> Iterator[int]:
        sure = min(self.games, FIRST_LOOK) if self.precision else self.games
        return block_ends(sure) if self.in_blocks else iter(())

    def run(self, progress: Callable[[int, int], None] = lambda done, of: None) -> Result:
        """`progress` hears how many games are done, and how many there are likely to be."""
        workers, start = self._start_workers(), time.perf_counter() - self.seconds
        self.stopped = "interrupted"
        expected = self.games if not self.precision else 0
        running = running_totals(workers, self.seed, self.games, self._block_ends(), self.totals)
        ends = self._block_ends()
        end = next(ends, None)
        try:
            for totals, at_checkpoint in running:
                self.totals, self.seconds = totals, time.perf_counter() - start
                if totals.games == end:
                    self._at_block_ends.append(Counts.of(totals))
                    end = next(ends)
                if not totals.finished and (at_checkpoint or self._slow_to_start()):
                    break
                if at_checkpoint and self.precision and totals.games >= FIRST_LOOK:
                    if (needed := self._games_needed(self.precision)) <= totals.games:
                        break
                    expected = int(min(needed, self.games))
                progress(totals.games, expected)
        except GameFailed as failed:
            self.tell_failure(failed.game)
        finally:
            workers.close()
        self.stopped = "" if self.totals.finished else "endless"
        return self.result()

    def _slow_to_start(self) -> bool:
        here = self.engine == "python" and not self.scheduler and not self.table.has_functions
        usual = self.table.max_steps == DEFAULT_MAX_STEPS and not self.table.searches
        return here and usual and self.seconds > _SLOW_START

    def tell_failure(self, number: int) -> None:
        """The interpreter words every error, so that the engines cannot differ in that."""
        for _ in self.table.play(self.table.new_game(told=False), self.seed, number):
            pass
        raise UsageError(f"Game {number} failed once and not again. Is a bot's function random?")

    def _games_needed(self, precision: float) -> float:
        """An estimate, which is at most the games so far once every interval is narrow enough."""
        games, needed = self.totals.games, 0.0
        for about in self.figures.subjects(self.totals):
            if about.figure == "score" and not is_asked_for(self.table):
                continue
            figure = self.figures.figure(about, self.totals, prizes=games < _MOST_IN_DOUBT)
            # A mean above 1 is held to the precision in proportion to its size.
            excess = figure.margin / max(abs(figure.value), 1) / precision
            if figure.unseen:  # Such an interval shrinks in proportion to the games.
                needed = max(needed, min(games * excess, _MOST_IN_DOUBT))
            else:
                needed = max(needed, games * excess**2)
            if figure.rests_on == 0 and not self.figures.is_share(about):
                needed = max(needed, min(_TO_TRUST_NO_SPREAD / precision, _MOST_IN_DOUBT))
        return needed

    def blocks(self) -> dict[Subject, Blocks]:
        """Each figure block by block, to compare it with that of another case of this seed."""
        running = [*self._at_block_ends, Counts.of(self.totals)]
        return {
            about: Blocks(
                self.figures.sample(about, self.totals),
                [self.figures.counted(about, counts) for counts in running],
            )
            for about in (self.figures.subjects(self.totals) if self.totals.games else ())
        }

    def spreads(self) -> dict[str, Distribution]:
        return {
            name: self._shares(name, histogram.counts)
            for name, histogram in self.totals.histograms.items()
            if histogram.counts
        }

    def _shares(self, name: str, counts: Counter[int]) -> Distribution:
        finished = self.totals.finished
        return Distribution(name, {value: n / finished for value, n in sorted(counts.items())})

    def result(self) -> Result:
        totals = self.totals
        figures = {
            about: self.figures.figure(about, totals)
            for about in self.figures.subjects(self.totals)
        }

        def named(figure: str) -> dict[str, Figure]:
            return {about.of: found for about, found in figures.items() if about.figure == figure}

        def seats(counted: str) -> list[Seat]:
            win, lose, score = named("win"), named("lose"), named("score")
            names = (f"{counted} {seat + 1}" for seat in range(self.table.machine.players))
            return [Seat(n, win[of], lose[of], score.get(of)) for n, of in enumerate(names, 1)]

        asked = ["--games", str(max(totals.games, 1)), "--seed", str(self.seed)]
        finished = totals.finished
        asked += ["--distribution", self.distribution] if self.distribution else []
        lengths = self._shares("length", totals.lengths) if finished else None
        return Result(
            **self.table.described(),
            **about_the_score(self.table),
            command=self.table.command("simulate", *asked),
            engine=self.engine,
            seconds=round(self.seconds, 4),
            games=totals.games,
            seed=self.seed,
            stopped=self.stopped,
            unfinished=totals.games - finished,
            endless=figures[Subject("endless")],
            seats=seats("seat"),
            order=seats("order"),
            shared=figures[Subject("shared")],
            drawn=figures[Subject("drawn")],
            endings=named("ending"),
            tiebreaks=named("tiebreak"),
            measures=named("measure"),
            measure_parts=self.table.machine.measure_parts or None,
            length=figures.get(Subject("length")),
            distribution=self.spreads().get(self.distribution or "", lengths),
            shortest=self._record(totals.shortest),
            longest=self._record(totals.longest),
        )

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
