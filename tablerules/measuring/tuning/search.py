"""Race the settings against each other, and confirm the winner.

Every setting gets a few games. In each further round the games are doubled, but only for settings
that may still be the best: those whose interval of the miss overlaps the leader's. One that was
dropped comes back if the leader turns out worse. If many are close, a round takes only the
closest, so that no round costs much more than the last.

Where the settings are too many to try, the search steps from the leader to its neighbours, and
halves the step once a neighbour is seen to be worse. Until then, more games tell more than finer
steps would. While the leader misses, it also halves each gap in which a figure jumps over its aim.

The winner was chosen partly for its luck, so its figures come from games of another seed.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import ceil
from statistics import median

from dsl.diagnostics import Error, RulesetError, UsageError
from interpreter.play.random import MASK
from interpreter.solver.limits import Progress
from tablerules.measuring.intervals import Z
from tablerules.measuring.simulate import Simulation, default_games
from tablerules.measuring.tuning.aims import Miss, lies_between
from tablerules.measuring.tuning.axes import Values, read_axes, with_setting
from tablerules.measuring.tuning.experiments import FairCard
from tablerules.measuring.tuning.findings import Setting, Tuning, setting_text
from tablerules.measuring.tuning.grid import Grid, Point, Strides, finer, gaps_beside
from tablerules.measuring.tuning.trials import Means, Seat, Trial, Trials
from tablerules.measuring.tuning.until import read_aims
from tablerules.measuring.tuning.variant import as_variant
from tablerules.playing.table import Table
from tablerules.ruleset import Ruleset

MAX_TRIED = 400
MAX_AIMS = 10
_FINALISTS = 4  # In the last round. Each round before it has room for twice as many.
_FIRST_SHARE = 128  # The first round has one in so many of the games, if that lies within these.
_FIRST_GAMES = (100, 500)
_CLOSE_AFTER = 8  # A setting that is still in the race at 1/8 of the games is likely to play all.
_KEPT_READY = 16  # Compiled settings. Others are compiled again if they are needed.


class NothingPlays(Error):
    """No setting gives games that end."""


class Search:
    """`result` tells what is known so far, also after `run` has been interrupted.

    `games` is the most for one setting, and as many again confirm the best.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        seat: Seat,
        settings: Mapping[str, Values],
        until: Sequence[str],
        means: Means,
        games: int | None = None,
        precision: float | None = None,
    ) -> None:
        axes = read_axes(ruleset, settings)
        self.axes = [axis for axis in axes if len(axis.values) > 1 or axis.note]
        self.grid = Grid(self.axes)
        fixed = {axis.name: axis.values[0] for axis in axes if axis not in self.axes}
        self.table = self._any_table(ruleset, seat, fixed)
        if len(until) > MAX_AIMS:
            raise UsageError(f"There can be at most {MAX_AIMS} aims.")
        self.aims = read_aims(list(until), self.table)
        # It refuses what no setting could mend, such as a bot that cheats.
        whole = Simulation(
            self.table, games, precision, means.seed, means.engine, means.workers, means.scheduler
        )
        self.means, self.precision = means, precision
        self.trials = Trials(self.table, seat, self.aims, means)
        if precision:  # A setting gets as many as give any chance to that precision.
            self.games_to_confirm = whole.games
            self.games = min(ceil((Z / 2 / precision) ** 2), whole.games)
        else:
            self.games = self.games_to_confirm = games or self._usual_games()
        self.rounds = _rounds(self.games)
        self.tried: dict[Point, Trial] = {}
        self._strides: dict[Point, Strides] = {}
        self._is_done = False

    def _usual_games(self) -> int:
        cards = [aim for aim in self.aims if isinstance(aim, FairCard)][:1]
        for_cards = (aim.usual_games(self.table, self.means.seed) for aim in cards)
        return min([default_games(self.table), *for_cards])

    def _any_table(self, ruleset: Ruleset, seat: Seat, fixed: Setting) -> Table:
        """To read the aims by. The present values may not fit with those that are `fixed`."""
        errors = []
        for setting in chain([{}], map(self._setting, self.grid.first)):
            try:
                return seat(with_setting(ruleset, fixed | setting))
            except RulesetError as error:
                errors.append(error)
        raise errors[0]

    def run(self, progress: Progress | None = None) -> Tuning:
        self.trials.progress = progress or self.trials.progress
        self._race([self._enter(one, self.grid.strides) for one in self.grid.first], self.rounds[0])
        while not self._is_done:  # The winner may fail its fresh games, or be solved and fall back.
            self._search()
            if not (ranked := self._ranked()):
                raise self._why_nothing_plays()
            best, seed = ranked[0], (self.means.seed + 1) & MASK
            if not best.is_solved:
                self.trials.confirm(best, self.games_to_confirm, self.precision, seed)
            self._is_done = bool(best.fresh) or (best.is_solved and self._ranked()[0] is best)
        found = self.result()
        assert found
        return found

    def _search(self) -> None:
        for games in self.rounds:
            if len(close := self._contenders()) > 1:
                self._race(close[: _FINALISTS * self.games // games], games)
            while new := self._next_to_try():
                self._race(new, games)

    def _race(self, field: list[Trial], most: int) -> None:
        """Brings each up to `most` games, round by round, for as long as it may be the best."""
        for games in (games for games in self.rounds if games <= most):
            is_close = games * _CLOSE_AFTER > self.games
            close = self._contenders()
            for trial in field:
                is_behind = trial.totals.games < games and not trial.is_solved
                if is_behind and not trial.skipped and (trial in close or not trial.case):
                    self.trials.advance(trial, games, ahead=self.games * is_close)
                    self._let_go()

    def _let_go(self) -> None:
        """A table with best play holds all of its states."""
        ready = [trial for trial in self.tried.values() if trial.simulation and trial.case]
        for trial in sorted(ready, key=_rank)[1 if self.table.optimal else _KEPT_READY :]:
            trial.simulation = None

    def _setting(self, point: Point) -> Setting:
        return {axis.name: axis.values[at] for axis, at in zip(self.axes, point, strict=True)}

    def _enter(self, point: Point, strides: Strides) -> Trial:
        setting = self._setting(point)
        self.tried[point] = Trial(setting, sum(one.change(setting[one.name]) for one in self.axes))
        self._strides[point] = strides
        return self.tried[point]

    def _next_to_try(self) -> list[Trial]:
        if len(self.tried) == self.grid.size or not (ranked := self._ranked()):
            return []
        points = {trial: point for point, trial in self.tried.items()}
        new = self._around(points[ranked[0]])
        if not new and _miss(ranked[0]).verdict == "missed":
            new = self._in_a_jump([points[trial] for trial in ranked])
        return [self._enter(*one) for one in new[: MAX_TRIED - len(self.tried)]]

    def _around(self, leader: Point) -> list[tuple[Point, Strides]]:
        while True:
            strides = self._strides[leader]
            around = self.grid.around(leader, strides)
            if new := [(point, strides) for point in around if point not in self.tried]:
                return new
            slopes = any(_beats(self.tried[leader], self.tried[point]) for point in around)
            if finer(strides) == strides or not slopes:
                return []
            self._strides[leader] = finer(strides)

    def _in_a_jump(self, ranked: list[Point]) -> list[tuple[Point, Strides]]:
        """Halfway between two settings that miss on opposite sides, with none tried between."""
        for point in ranked:
            for other, middle in gaps_beside(point, self.tried):
                one, two = self.tried[point].case, self.tried[other].case
                if one and two and any(map(lies_between, one.aims, two.aims)):
                    steps = (abs(a - b) for a, b in zip(point, middle, strict=True))
                    kept = zip(steps, self._strides[point], strict=True)
                    return [(middle, tuple(ceil(step / 2) or stride for step, stride in kept))]
        return []

    def _ranked(self) -> list[Trial]:
        """One that is surely beaten comes after those that are not, whatever its estimate."""
        close = self._contenders()
        others = (trial for trial in self.tried.values() if trial.case and trial not in close)
        return close + sorted(others, key=_rank)

    def _contenders(self) -> list[Trial]:
        playable = [trial for trial in self.tried.values() if trial.case]
        if not playable:
            return []
        surest = min(playable, key=lambda trial: (_miss(trial).high, trial.change))
        return sorted((trial for trial in playable if not _beats(surest, trial)), key=_rank)

    def _why_nothing_plays(self) -> Error:
        first = next(iter(self.tried.values()))
        assert first.skipped
        where = f"With {setting_text(first.setting)}: {first.skipped.reason}"
        return first.error or NothingPlays(f"No setting gives games to go by. {where}")

    def result(self) -> Tuning | None:
        """None until a setting has been tried."""
        if not (ranked := self._ranked()):
            return None
        best = ranked[0]
        case, confirmed = best.fresh or best.case, self._is_done or bool(best.fresh)
        assert case
        trials = [self.tried[point] for point in sorted(self.tried)]
        verdict = case.miss.verdict if confirmed else "unknown"
        if verdict == "missed" and any(_miss(one).low <= 1 for one in ranked if one is not best):
            verdict = "unknown"
        aims = ", ".join(reading.aim for reading in case.distinct_aims)
        claim = "Tuned for" if verdict == "reached" else "The best found for"
        variant = as_variant(self.trials.table(best), f"{claim} {aims}")
        close = self._contenders()
        return Tuning(
            best=case,
            cases=[trial.case for trial in trials if trial.case],
            verdict=verdict,
            confirmed=confirmed,
            close=[setting_text(one.setting) for one in trials if one in close and one is not best],
            skipped=[trial.skipped for trial in trials if trial.skipped],
            notes=[axis.note for axis in self.axes if axis.note],
            settings=self.grid.size,
            games=self.trials.games,
            seed=self.means.seed,
            stopped="" if self._is_done else "interrupted",
            variant=variant.text,
            command=variant.command,
        )


def _rounds(games: int) -> list[int]:
    """How many games a setting has had after each."""
    fewest = min(median([games / _FIRST_SHARE, *_FIRST_GAMES]), games / 4)
    halved = (ceil(games / 2**times) for times in range(games.bit_length()))
    return sorted({count for count in halved if count >= fewest})


def _miss(trial: Trial) -> Miss:
    assert trial.case
    return trial.case.miss


def _rank(trial: Trial) -> tuple[bool, float, float]:
    """Of equal ones, the first is that which changes the rules least."""
    miss = _miss(trial)
    return miss.high > 1, miss.value, trial.change


def _beats(one: Trial, other: Trial) -> bool:
    """Surely."""
    return not other.case or (_miss(one).high, one.change) < (_miss(other).low, other.change)
