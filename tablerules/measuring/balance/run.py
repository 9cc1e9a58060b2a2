"""The whole of `balance`: a simulation, the experiment on the same games, and the ladder."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from dsl.model.ruleset import BotSpec
from interpreter.simulation.schedule import FIRST_GAMES, FIRST_LOOK
from interpreter.simulation.totals import Totals
from tablerules.measuring import intervals
from tablerules.measuring.balance import ladder
from tablerules.measuring.balance.course import course
from tablerules.measuring.balance.crew import Crew
from tablerules.measuring.balance.findings import findings
from tablerules.measuring.balance.idle import idle_rules
from tablerules.measuring.balance.pilot import Pilot, planned
from tablerules.measuring.balance.plan import LINE
from tablerules.measuring.balance.ratios import Ratio
from tablerules.measuring.balance.results import Balance, Choices, Experiment, Team
from tablerules.measuring.balance.seating import experiment_bots, has_choices, laboratory, smart
from tablerules.measuring.balance.spreads import in_minutes, spread
from tablerules.measuring.balance.study import study_for
from tablerules.measuring.balance.verdicts import edges
from tablerules.measuring.simulate import Simulation, default_games
from tablerules.playing.given import MAX_COUNT
from tablerules.playing.table import Table
from tablerules.results import Result

Progress = Callable[[str, int, int], None]  # A stage, its games so far, and of how many.

_SLOW_GAMES = 1000  # In a default run with the interpreter, if its bots are not slower still.
_RARE = 0.01  # A precision does not wait for a card that is tried in fewer of the games.


class Balancing:
    """`result` tells of what has been found so far, also after `run` has been interrupted."""

    def __init__(
        self,
        table: Table,
        games: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        engine: str = "native",
        workers: int | None = None,
        scheduler: str | None = None,
        all_spreads: bool = False,
    ) -> None:
        how = (games, precision, seed, engine, workers, scheduler)
        self.simulation = Simulation(table, *how, all_spreads=all_spreads)
        self.table, self.games, self.precision = table, games, precision
        self.crew = Crew(table, self.simulation.seed, workers, scheduler)
        self.pilot: Pilot | None = None
        self.totals, self.rungs = Totals(), dict[int, Totals]()
        self.stopped, self.seconds = "interrupted", 0.0

    def run(self, progress: Progress = lambda stage, done, of: None) -> Balance:
        start = time.perf_counter()
        try:
            self._run(progress)
        finally:
            self.seconds = time.perf_counter() - start
        self.stopped = self.simulation.stopped
        return self.result()

    def _run(self, progress: Progress) -> None:
        simulation, table = self.simulation, self.table
        if not self._simulate(min(FIRST_GAMES, simulation.games), None, progress):
            return
        progress("Planning the experiment", 0, 0)
        self.pilot = pilot = planned(table, simulation.seed, asked=self.games)
        games = self.games or (MAX_COUNT if self.precision else pilot.games)
        is_slow = simulation.engine == "python" and not (self.games or self.precision)
        slow_games = min(default_games(table), _SLOW_GAMES)
        self._simulate(slow_games if is_slow else games, self.precision, progress)
        self._experiment(games, pilot, progress)
        if self.precision and simulation.engine == "native":
            self._simulate(self.totals.games, None, progress)
        if pilot.choices:
            self._climb(pilot, progress)

    def _climb(self, pilot: Pilot, progress: Progress) -> None:
        for number, size in ladder.rung_sizes(self.table, pilot, self.totals.games):
            duel = (ladder.duel_for, number, asdict(replace(pilot.plan, rates=[])))
            with closing(self.crew.running(size, *duel)) as running:
                for self.rungs[number], _ in running:
                    progress(f"Ladder: {ladder.BOTS[number].text}", self.rungs[number].games, size)

    def _simulate(self, games: int, precision: float | None, progress: Progress) -> bool:
        """Whether any game has ended."""
        self.simulation.games, self.simulation.precision = games, precision
        return not self.simulation.run(partial(progress, "Games")).stopped

    def _experiment(self, games: int, pilot: Pilot, progress: Progress) -> None:
        expected = 0 if self.precision else games
        with closing(self.crew.running(games, study_for, asdict(pilot.plan))) as running:
            for self.totals, at_checkpoint in running:
                done = self.totals.games
                if self.precision and at_checkpoint and done >= FIRST_LOOK:
                    needed = self._games_needed(self.precision, pilot)
                    if needed <= done:
                        return
                    expected = int(min(needed, games))
                progress("Forcing choices" if pilot.choices else "Watching games", done, expected)

    def _games_needed(self, precision: float, pilot: Pilot) -> float:
        pieces, _ = edges(laboratory(self.table, True).subjects, self.totals, pilot.plan)
        margins = (one.edge.margin for one in pieces if one.trials >= _RARE * self.totals.games)
        excess = max(margins, default=0) / max(pilot.plan.span, 1) / precision
        return max(self.totals.games * min(excess, 1000) ** 2, self.simulation.totals.games)

    def learners(self) -> list[BotSpec]:
        """The `smart` bots that a run needs, which may be made ready before it."""
        return list(dict.fromkeys([*self.table.smart_bots(), smart(1)])) * has_choices(self.table)

    def result(self) -> Balance:
        played = self.simulation.result()
        asked = ["--games", str(self.games)] if self.games else []
        asked += ["--precision", str(self.precision)] if self.precision else []
        own: dict[str, Any] = {
            "command": self._command(*asked, "--seed", str(self.simulation.seed)),
            "seconds": round(self.seconds, 4),
            "stopped": self.stopped,
            "teams": [
                Team(name, [seat + 1 for seat in seats], played.seats[seats[0]].win)
                for name, seats in self.table.teams.items()
            ],
        }
        found = Balance(**vars(played) | own | self._found(played))
        return replace(found, findings=findings(found, self.table.ruleset.checked.rules))

    def _command(self, *more: str) -> str:
        """A table's own command leaves out the ruleset's bot, which is not the default here."""
        rules = self.table.ruleset.checked.rules
        texts = [bot.spec.text for bot in self.table.bots]
        is_left_out = max([rules.bot.text, *texts], key=texts.count) == rules.bot.text
        return self.table.command("balance", *["--bot", rules.bot.text] * is_left_out, *more)

    def _found(self, played: Result) -> dict[str, Any]:
        table, totals, rules = self.table, self.totals, self.table.ruleset.checked.rules
        if not (self.pilot and totals.games):
            return {}
        plan, lab, duration = self.pilot.plan, laboratory(table, True), spread(totals, "seconds")
        pieces, moves = edges(lab.subjects, totals, plan)
        rungs = ((number, some) for number, some in self.rungs.items() if some.games)
        duration = duration if duration and duration.mean.value else None
        return {
            "pieces": pieces,
            "moves": moves,
            "ladder": [ladder.rung(table, number, some, plan) for number, some in rungs],
            "choices": self._choices(),
            "course": course(totals, plan, bool(table.knowledge.sight.hidden)),
            "turns": spread(totals, "turns"),
            "duration": duration,
            "minutes": duration and in_minutes(duration.mean),
            "pace": dict(vars(rules.pace)),
            "scores": spread(totals, "score"),
            "winning_scores": spread(totals, "winning score"),
            "margin": spread(totals, "margin"),
            "idle": list(idle_rules(rules, lab, totals, played)),
            "experiment": Experiment(
                games=totals.games,
                bots=experiment_bots(table),
                aim="score" if plan.sign else "win",
                line=LINE * plan.span,
                playouts=totals.sums["playouts", ""],
                failed=totals.sums["failed", ""],
            ),
            "more_games": max(
                (p.games_needed - totals.games for p in pieces if p.games_needed), default=0
            ),
        }

    def _choices(self) -> Choices | None:
        forced, sums = Ratio.of(self.totals, "forced", 1), self.totals.sums
        if not forced.trials:
            return None
        slight = (
            intervals.share(sums["slight", ""], tried) if (tried := sums["stakes", ""]) else None
        )
        return Choices(forced.trials / self.totals.games, forced.figure(1, 0, 1), slight, tried)
