"""Find out about one setting: by playing more games of it, or by solving it where that is quicker.

Which is quicker goes by counted work and never by the clock, so a seed gives the same answer on any
machine and in either engine.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dsl.check.card_settings import card_and_attribute
from dsl.diagnostics import Error, RulesetError, UsageError
from interpreter.play.errors import GameError
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.simulation.schedule import FIRST_GAMES
from interpreter.simulation.totals import Totals
from interpreter.solver.limits import Limits, Progress, TooLarge
from tablerules.errors import ClusterError
from tablerules.measuring.simulate import Simulation, needs_the_interpreter
from tablerules.measuring.tuning.aims import Reading, Unreadable
from tablerules.measuring.tuning.axes import with_setting
from tablerules.measuring.tuning.experiments import Experiment, Games
from tablerules.measuring.tuning.findings import Case, Setting, Skipped, setting_text
from tablerules.measuring.tuning.until import Aim
from tablerules.measuring.tuning.variant import command_for
from tablerules.playing.table import Table, shared_table
from tablerules.results import Result
from tablerules.ruleset import Ruleset

MOST_UNFINISHED = 0.01  # A setting under which more games do not end is no answer.
# In units of the solver's work, as measured on the bundled games that it can solve.
_SMALL = 2_000_000  # Next to nothing beside compiling, which either way needs.
_PHASE = 4  # To play one phase in native code.
_NODE = 1_000_000  # To compile one node of a machine.
_REFUSALS = 2  # After so many, the solver is asked no more.
MOST_TOO_LARGE = 3  # Of settings that have to be solved. Each refusal can take a minute.

Seat = Callable[[Ruleset], Table]  # It seats the players and bots that all settings share.


class Means(NamedTuple):
    """How games are played and solved. `exact` is None where the quicker way is to be taken."""

    seed: int
    engine: str = "native"
    workers: int | None = None
    scheduler: str | None = None
    exact: bool | None = None
    limits: Limits = Limits()


class Trial:
    """What is known of one setting so far. `case` is None before it is tried, or if it fails."""

    def __init__(self, setting: Setting, change: float) -> None:
        self.setting, self.change = setting, change
        self.case: Case | None = None
        self.fresh: Case | None = None  # From games that had no part in choosing it.
        self.skipped: Skipped | None = None
        self.error: Error | None = None
        self.totals, self.seconds = Totals(), 0.0
        self.was_offered = False  # To the solver, with all the work that its games would take.
        self.simulation: Simulation | None = None  # With its code, while that is worth keeping.

    @property
    def is_solved(self) -> bool:
        return bool(self.case and self.case.engine == "exact")


class Trials:
    def __init__(
        self,
        table: Table,
        seat: Seat,
        aims: Sequence[Aim],
        means: Means,
    ) -> None:
        self.plain, self.seat, self.aims, self.means = table, seat, aims, means
        self.progress: Progress = lambda stage, done, of: None
        self.games = self._too_large = 0
        self._experiments = any(isinstance(aim, Experiment) for aim in aims)
        if means.exact and self._experiments:
            raise UsageError(
                "Minutes and a card's edge cannot be solved for.", "Leave out `exact`."
            )
        can_solve = not (table.has_smart or table.has_functions or self._experiments)
        usual = table.max_steps == DEFAULT_MAX_STEPS  # The solver knows no limit on steps.
        may_solve = means.exact is None and can_solve and usual
        # Best play has to be solved for before its first game.
        self.always_solves = bool(means.exact or (may_solve and table.optimal))
        self._all_are_small = may_solve
        self._refusals_left = _REFUSALS * may_solve

    def table(self, trial: Trial) -> Table:
        if trial.simulation:
            return trial.simulation.table
        return self.seat(with_setting(self.plain.ruleset, trial.setting))

    def advance(self, trial: Trial, games: int, ahead: int = 0) -> None:
        """To so many games in all. `ahead` is how many solving would be likely to save."""
        try:
            table = self.table(trial)
            if not self._solve(trial, table, ahead):
                self._play(trial, table, games)
        except (RulesetError, GameError, Unreadable) as error:
            self._skip(trial, error)
        except TooLarge as error:
            self._skip(trial, error)
            self._too_large += 1
            if self._too_large == MOST_TOO_LARGE:
                error.message = f"With {setting_text(trial.setting)}: {error.message}"
                raise
        except UsageError as error:
            if trial.simulation:  # The setting was accepted, so the fault is in how it is played.
                raise
            self._skip(trial, error)

    def confirm(self, trial: Trial, games: int, precision: float | None, seed: int) -> None:
        """Gives it `fresh` figures, unless it is solved or skipped instead."""
        try:
            table = self.table(trial)
            if self._solve(trial, table, games):
                return
            simulation = trial.simulation or self._simulation(table, games)
            trial.simulation = None
            simulation.totals, simulation.seconds = Totals(), 0.0
            simulation.games, simulation.precision, simulation.seed = games, precision, seed
            try:
                result = self._run(simulation, "Confirming", trial)
            except (KeyboardInterrupt, ClusterError):
                if simulation.totals.finished > trial.totals.games and not self._experiments:
                    with suppress(Unreadable):
                        trial.fresh = self._case(trial, table, simulation.result())
                raise
            trial.fresh = self._case(trial, table, result)
        except (GameError, Unreadable) as error:
            self._skip(trial, error)

    def _simulation(self, table: Table, games: int) -> Simulation:
        how = self.means
        return Simulation(table, games, None, how.seed, how.engine, how.workers, how.scheduler)

    def _play(self, trial: Trial, table: Table, games: int) -> None:
        if trial.case is None and _is_hopeless(table, self.means.seed):
            raise Unreadable("No game ends.")
        simulation = trial.simulation = trial.simulation or self._simulation(table, games)
        simulation.games, simulation.totals, simulation.seconds = games, trial.totals, trial.seconds
        result = self._run(simulation, "Playing", trial)
        trial.totals, trial.seconds = simulation.totals, simulation.seconds
        trial.case = self._case(trial, table, result)

    def _run(self, simulation: Simulation, stage: str, trial: Trial) -> Result:
        table, name = simulation.table, setting_text(trial.setting)
        self.progress(f"Compiling {name}", 0, 0)
        if not simulation.scheduler:
            learning = partial(self.progress, f"Learning {name}")
            for spec in table.smart_bots():
                table.learn(spec, lambda share: learning(round(100 * share), 100))
            if table.optimal:
                table.optimal.limits = self.means.limits
                table.optimal.prepare(self.progress)
        before = simulation.totals.games
        try:
            return simulation.run(partial(self.progress, f"{stage} {name}"))
        finally:
            self.games += simulation.totals.games - before

    def _solve(self, trial: Trial, table: Table, ahead: int) -> bool:
        """Whether it has been solved."""
        if self.always_solves:
            return self._solved_within(self.means.limits.work, trial, table)
        if trial.case is None:
            self._all_are_small = self._all_are_small and self._solved_within(_SMALL, trial, table)
            return self._all_are_small
        phases = ahead * (trial.case.length.value if trial.case.length else 0)
        work = int(phases * _PHASE) - len(table.machine.nodes) * _NODE  # It is compiled to play.
        if work <= _SMALL or trial.was_offered or not self._refusals_left:
            return False
        trial.was_offered = True
        solved = self._solved_within(work, trial, table)
        self._refusals_left -= not solved
        return solved

    def _solved_within(self, work: int, trial: Trial, table: Table) -> bool:
        from tablerules.measuring.odds import Solution

        name, limits = setting_text(trial.setting), self.means.limits
        limits = replace(limits, work=min(work, limits.work))
        progress = partial(self.progress, f"Solving {name}")
        progress(0, 0)
        try:
            result = Solution(table, limits=limits, progress=lambda _, *of: progress(*of)).result
            lacking = result.unsolved or (result.good_score and not result.seats[0].score)
            if lacking and result.length and not self.always_solves:
                return False
        except (TooLarge, UsageError):
            if self.always_solves:
                raise
            return False
        trial.case, trial.simulation = self._case(trial, table, result), None
        return True

    def _case(self, trial: Trial, table: Table, result: Result) -> Case:
        if result.length is None:
            raise Unreadable("No game ends.")
        if (result.endless.low or 0) > MOST_UNFINISHED:
            raise Unreadable(f"More than {MOST_UNFINISHED:.0%} of the games do not end.")
        numbers = {n: v for n, v in table.ruleset.settings.items() if card_and_attribute(n)}
        result = replace(result, options=result.options | numbers)
        readings = [self._read(aim, trial, table, result) for aim in self.aims]
        return Case.of(result, trial.setting, readings)

    def _read(self, aim: Aim, trial: Trial, table: Table, result: Result) -> Reading:
        if not isinstance(aim, Experiment):
            return aim.read(result)
        assert result.games and result.seed is not None
        games = Games(result.seed, result.games, self.means.workers, self.means.scheduler)
        stage = f"Trying {setting_text(trial.setting)}"
        return aim.measure(table, games, partial(self.progress, stage))

    def _skip(self, trial: Trial, error: Exception) -> None:
        rules = self.plain.ruleset
        tried = Ruleset(rules.checked, rules.file, rules.variants, rules.settings | trial.setting)
        command, reason = command_for(tried, self.plain, "simulate"), str(error)
        if isinstance(error, RulesetError):
            first = next(found for found in error.diagnostics if found.severity == "error")
            reason = f"{first.span}: {first.message}"
        elif isinstance(error, GameError | TooLarge):
            command = error.command or command
        trial.case, trial.simulation = None, None
        trial.skipped = Skipped(trial.setting, reason, command)
        trial.error = error if isinstance(error, Error) else None


def _is_hopeless(table: Table, seed: int) -> bool:
    """A search would take hours to find that no game ends, so quick bots try in its seats."""
    if not needs_the_interpreter(table) or table.has_functions or table.optimal:
        return False
    for quick in ("random", "smart,effort=1"):
        bots: dict[int | str, str] = {
            seat: quick if table.is_smart(bot) else bot.spec.text
            for seat, bot in enumerate(table.bots, 1)
        }
        stand_in = shared_table(table.ruleset, table.names, None, bots, table.max_steps)
        try:
            if Simulation(stand_in, FIRST_GAMES, seed=seed).run().length:
                return False
        except GameError:  # The real bots may never go that way.
            return False
    return True
