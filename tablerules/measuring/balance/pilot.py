"""A few games go first, from which the experiment is planned and its size is set.

Sizes go by counted work and not by the clock, so that a seed gives the same answer everywhere.
"""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from interpreter.analysis.sides import is_cooperative
from interpreter.experiment import layout as at
from interpreter.experiment.laboratory import Records
from interpreter.simulation.totals import Totals
from tablerules.measuring.balance import course, stakes
from tablerules.measuring.balance.pieces import main_uses
from tablerules.measuring.balance.plan import Plan
from tablerules.measuring.balance.study import Study
from tablerules.playing.table import Table

SECOND = 330_000_000  # About so much work takes one core a second.
TRIALS, STAKES, COURSE = 40, 12, 8  # Seconds of work for each part of a default run.
MOST_GAMES, _FEWEST_GAMES = 30_000, 20  # Of a default run.
_MOST_DECISIONS, _MOST_FOLLOWED = 400, 3000  # Whose stakes or course take playouts to find.
_WATCHED, _TRIED, _PILOT_SECONDS = 512, 64, 0.5
_OTHER_USES = 0.25  # Trials in a game, where a card's main use has one.
_PATIENCE = 10  # A playout may take so many times as long as the longest of the pilot's games.
_BATCH_JOBS, _BATCH_GAMES = 50_000, 1024


class Pilot(NamedTuple):
    """`games` is the size of a default run. The rest is of one game, on average."""

    plan: Plan
    games: int
    work: float
    deals: float
    choices: float  # Decisions with more than one legal move.


def planned(table: Table, seed: int, with_ladder: bool = True) -> Pilot:
    """Without the ladder, it plans only for the cards."""
    study = Study(table, Plan(with_ladder=with_ladder))
    games, offered, taken = _watched(study, seed)
    count, lengths = len(games.rows), games.column(at.LENGTH)
    main = set(main_uses(study.laboratory.subjects, offered, taken))
    wanted = [
        1 if subject in main else _OTHER_USES * with_ladder for subject in range(len(offered))
    ]
    plan = replace(
        study.plan,
        longest=_PATIENCE * int(lengths[games.ended].max(initial=0)) + 100,
        rates=[_rate(n * count, offers) for n, offers in zip(wanted, offered, strict=True)],
    )
    if study.rules.play_for == "score" and study.rules.score:
        spread = float(games.where(games.ended).scores.std()) if games.ended.any() else 0
        plan = replace(plan, sign=study.sign, span=float(f"{2 * spread or 1:.2g}"))
    study.plan = plan
    by = _places_by(study, seed, games) if with_ladder else ""
    study.plan = replace(plan, places_by=by, course_rate=at.ALWAYS * (by == "score"))
    tried = Totals()
    while tried.games < _TRIED and tried.sums["work", ""] < _PILOT_SECONDS * SECOND:
        tried.add(study.play(seed, range(tried.games + 1, 2 * tried.games + 2)))
    size = _round(TRIALS * SECOND * tried.games / tried.sums["work", ""])
    size, work = min(max(size, _FEWEST_GAMES), MOST_GAMES), float(games.column(at.WORK).mean()) + 1
    choices = float((games.column(at.DECISIONS) - games.column(at.SINGLE)).mean())
    plan = study.plan
    if with_ladder:  # A playout is half a game long, on average.
        decisions = min(STAKES * SECOND / (sum(stakes.ROUNDS) * work / 2), _MOST_DECISIONS)
        plan = replace(plan, decision_rate=_rate(decisions, size * choices))
    jobs = tried.sums["playouts", ""] / tried.games + len(course.STAGES)
    if by == "chance":
        each = len(course.STAGES) * course.PLAYOUTS
        followed = min(COURSE * SECOND / (each * work / 2), _MOST_FOLLOWED)
        plan = replace(plan, course_rate=_rate(followed, size))
        jobs += each * plan.course_rate / at.ALWAYS
    plan = replace(plan, batch=min(math.ceil(_BATCH_JOBS / jobs), _BATCH_GAMES))
    return Pilot(plan, size, work, max(float(games.column(at.DEALS).mean()), 1), choices)


def _watched(study: Study, seed: int) -> tuple[Records, list[int], list[int]]:
    bench, rows = study.bench(), np.zeros((0, study.laboratory.layout.record), np.int64)
    offered, taken = np.zeros((2, len(study.laboratory.subjects.all)), np.int64)
    while len(rows) < _WATCHED and rows[:, at.WORK].sum() < _PILOT_SECONDS * SECOND:
        records, _ = study.watched(bench, seed, np.arange(len(rows) + 1, 2 * len(rows) + 2))
        rows = np.concatenate([rows, records.rows])
        offered += bench.fields["offered"]
        taken += bench.fields["taken"]
    return Records(rows, study.table.machine.players), offered.tolist(), taken.tolist()


def _places_by(study: Study, seed: int, games: Records) -> str:
    """A score that mostly stays level until late says nothing of who leads."""
    if len(study.sides) < 2 or is_cooperative(study.table.machine):
        return ""
    usable = games.ended & (games.column(at.LENGTH) > 0)
    if not (study.rules.score and usable.any()):
        return "chance"
    numbers, play_out = np.flatnonzero(usable) + 1, partial(study.play_out, Totals(), seed)
    found = course.standings(numbers, games.where(usable), "score", 1, study.sides, play_out)
    halfway = found[:, len(course.STAGES) // 2]
    return "chance" if (np.ptp(halfway, axis=1) == 0).mean() > 0.75 else "score"


def _rate(wanted: float, among: float) -> int:
    return min(round(at.ALWAYS * wanted / max(among, 1e-9)), at.ALWAYS)


def _round(games: float) -> int:
    return int(float(f"{games:.2g}"))
