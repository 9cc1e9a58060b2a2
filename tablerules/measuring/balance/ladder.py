"""Does skill matter? Each of some ever better bots meets the one below it.

One side plays as the better bot, in each seat in turn. Its *gain* is its result less the mean of
its rivals', which is nothing if the two are as good. Without rivals, each plays the game alone.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np

from dsl.model.ruleset import BotSpec
from interpreter.analysis.sides import is_cooperative, side_of_each, sides
from interpreter.experiment import layout as at
from interpreter.experiment.laboratory import Whole
from interpreter.play.bots import Bot
from interpreter.search.learning import HORIZON
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.interpreted import Interpreted
from interpreter.simulation.totals import Totals
from tablerules.measuring import intervals
from tablerules.measuring.balance.pilot import SECOND, Pilot
from tablerules.measuring.balance.plan import PARTS, Plan, in_parts
from tablerules.measuring.balance.ratios import Ratio, rounded_up
from tablerules.measuring.balance.results import Rung
from tablerules.measuring.balance.seating import laboratory, smart
from tablerules.measuring.balance.trials import SUMS
from tablerules.playing.table import Table

BOTS = (BotSpec(slip=at.ALWAYS), smart(1, 0.25), smart(1), smart(100), smart(1000))
LEVEL = 0.05  # Of a span. Two bots are level if the gain is surely less.
_NATIVE_GAMES = 4000
# For the bots that search: the seconds of work in a default run, and the most games.
_SEARCHING = {100: (18, 600), 1000: (12, 200)}
_FEWEST = 24  # Games. With fewer a rung would say nothing, and is left out.
_INTERPRETED = 2800  # The interpreter's work for a unit of that of native code.


class _Outcomes(NamedTuple):
    """By game and seat. A game that has not ended is no one's win, and is worth nothing."""

    won: np.ndarray
    worth: np.ndarray
    ended: np.ndarray


def _rivals(table: Table) -> list[int]:
    """The first seat of each side, if there are sides that play against each other."""
    found = sides(table.machine)
    return found if found[1:] and not is_cooperative(table.machine) else []


def rung_sizes(table: Table, pilot: Pilot, games: int) -> Iterator[tuple[int, int]]:
    """The number of each rung's bot, and its games. They grow with those of the experiment."""
    turns = len(_rivals(table)) or 1
    stretch = pilot.choices / pilot.deals
    playout = pilot.work / pilot.deals * min(0.5, HORIZON / max(stretch, 1))
    for number, (lower, upper) in enumerate(pairwise(BOTS), 1):
        size = min(4.0 * games, _NATIVE_GAMES * max(games / pilot.games, 1))
        if upper.effort > 1:
            seconds, most = _SEARCHING[upper.effort]
            effort = (upper.effort + lower.effort * max(turns - 1, 1)) / turns
            work = pilot.work * _INTERPRETED * (1 + (turns == 1)) + effort * pilot.choices * playout
            size = min(seconds * SECOND / work, most) * games / pilot.games
            if size < _FEWEST:
                return
        yield number, max(int(size) // turns, 1) * turns


def duel_for(table: Table, number: int, plan: dict[str, Any]) -> "Duel":
    return Duel(table, number, Plan(**plan))


class Duel(Engine):
    def __init__(self, table: Table, number: int, plan: Plan) -> None:
        super().__init__(())
        self.table, self.plan, self.lower, self.upper = table, plan, BOTS[number - 1], BOTS[number]
        self.rivals, self.longest = _rivals(table), min(plan.longest, table.max_steps)
        self.laboratory = laboratory(table, True)
        table.learn(self.upper)

    def play(self, seed: int, games: range) -> Totals:
        totals, numbers, seats = (
            Totals(len(games)),
            np.array(games),
            side_of_each(self.table.machine),
        )
        for turn, side in enumerate(self.rivals):
            bots = [self.upper if first == side else self.lower for first in seats]
            found = self._played(seed, numbers[numbers % len(self.rivals) == turn], bots)
            others = [first for first in self.rivals if first != side]
            self._add(totals, found, [side], found, others)
        if not self.rivals:
            ours, theirs = (
                self._played(seed, numbers, [b] * len(seats)) for b in (self.upper, self.lower)
            )
            self._add(totals, ours, [0], theirs, [0])
        return totals

    def _add(
        self, totals: Totals, ours: _Outcomes, own: list[int], theirs: _Outcomes, others: list[int]
    ) -> None:
        gains = in_parts(ours.worth[:, own].mean(axis=1) - theirs.worth[:, others].mean(axis=1))
        gains = gains[ours.ended & theirs.ended] if self.plan.sign else gains
        count, gain = len(gains), int(gains.sum())
        sums = (count, count, gain, int((gains * gains).sum()), gain, count)
        totals.sums.update({(name, ""): n for name, n in zip(SUMS, sums, strict=True)})
        totals.sums["wins", ""] += int(ours.won[:, own].sum())
        totals.sums["rivals' wins", ""] += int(theirs.won[:, others].sum())

    def _played(self, seed: int, numbers: Whole, bots: list[BotSpec]) -> _Outcomes:
        play = self._natively if self.upper.effort == 1 else self._by_the_interpreter
        won, scores, ended = play(seed, numbers, bots)
        return _Outcomes(
            won, scores * self.plan.sign / self.plan.span if self.plan.sign else won * 1.0, ended
        )

    def _natively(self, seed: int, numbers: Whole, bots: list[BotSpec]) -> tuple[np.ndarray, ...]:
        bench = self.laboratory.bench
        bench.fields["slip"][:], bench.fields["by_policy"][:] = [bot.slip for bot in bots], True
        bench.fields["longest"][0] = self.longest
        records, _ = bench.games(seed, numbers, self.halted, watching=False)
        return records.winners, records.scores, records.ended

    def _by_the_interpreter(
        self, seed: int, numbers: Whole, bots: list[BotSpec]
    ) -> tuple[np.ndarray, ...]:
        seated = [Bot(spec, search=self.table.smart) for spec in bots]
        engine = Interpreted(self.table.program, seated, self.longest)
        engine.halted = self.halted
        won, scores = np.zeros((2, len(numbers), len(bots)), np.int64)
        ended = np.zeros(len(numbers), bool)
        for row, number in enumerate(numbers.tolist()):
            try:
                game = engine.play(seed, range(number, number + 1))
            except GameFailed:  # The experiment finds and reports such errors.
                continue
            won[row] = [game.sums["win", seat] for seat in range(len(bots))]
            scores[row] = [game.sums["sum", f"seat {seat + 1}"] for seat in range(len(bots))]
            ended[row] = game.finished
        return won, scores, ended


def rung(table: Table, number: int, totals: Totals, plan: Plan) -> Rung:
    ratio, games, most = Ratio.of(totals, "", PARTS), totals.games, inf if plan.sign else 1
    gain, reach, needed = ratio.value, ratio.reach(), None
    if abs(gain) > reach:
        verdict = "better" if gain > 0 else "worse"
    elif abs(gain) + reach < LEVEL:
        verdict = "level"
    else:
        verdict = "unknown"
        if ratio.games:
            needed = rounded_up(games * max(ratio.times_as_many(LEVEL / 2, intervals.RISK), 1))
    return Rung(
        bot=BOTS[number].text,
        against=BOTS[number - 1].text,
        games=games,
        win=intervals.share(totals.sums["wins", ""], games),
        rival_win=totals.sums["rivals' wins", ""] / games / max(len(_rivals(table)) - 1, 1),
        gain=ratio.figure(plan.span, -most, most),
        verdict=verdict,
        games_needed=needed,
    )
