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

SECOND = 1_400_000_000  # About so much work takes one core a second.
TRIALS, STAKES, COURSE = 40, 12, 8  # Seconds of work for each part of a default run.
MOST_GAMES, _FEWEST_GAMES = 30_000, 20  # Of a default run.
_MOST_DECISIONS, _MOST_FOLLOWED = 400, 3000  # Whose stakes or course take playouts to find.
_WATCHED, _TRIED, _PILOT_SECONDS = 512, 64, 0.5
_WATCHED_WORK = 30_000_000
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


def planned(table: Table, seed: int, with_ladder: bool = True, asked: int | None = None) -> Pilot:
    """Without the ladder it plans only for the cards. `asked` is the number of games, if given."""
    study = Study(table, Plan(with_ladder=with_ladder))
    study.plan, games = _for_trials(study, seed, _OTHER_USES * with_ladder)
    by = _places_by(study, seed, games) if with_ladder else ""
    study.plan = plan = replace(study.plan, places_by=by, course_rate=at.ALWAYS * (by == "score"))
    tried = Totals()
    while tried.games < _TRIED and tried.sums["work", ""] < _PILOT_SECONDS * SECOND:
        tried.add(study.play(seed, range(tried.games + 1, 2 * tried.games + 2)))
    size = _round(TRIALS * SECOND * tried.games / tried.sums["work", ""])
    size = min(max(size, _FEWEST_GAMES), MOST_GAMES)
    # What takes many playouts is done a fixed number of times, or less often in a short run.
    work, short = float(games.column(at.WORK).mean()) * plan.weight + 1, min(asked or size, size)
    choices = float((games.column(at.DECISIONS) - games.column(at.SINGLE)).mean())
    playout = work / 2
    decisions = min(STAKES * SECOND / (1.5 * sum(stakes.ROUNDS) * playout), _MOST_DECISIONS)
    decisions = min(decisions, short / 4) * with_ladder
    plan = replace(plan, decision_rate=_rate(decisions, short * choices))
    jobs = tried.sums["playouts", ""] / tried.games + len(course.STAGES)
    if by == "chance":
        each = len(course.STAGES) * course.PLAYOUTS
        followed = min(COURSE * SECOND / (each * playout), _MOST_FOLLOWED)
        plan = replace(plan, course_rate=_rate(followed, short))
        jobs += each * plan.course_rate / at.ALWAYS
    plan = replace(plan, batch=min(math.ceil(_BATCH_JOBS / jobs), _BATCH_GAMES))
    return Pilot(plan, size, work, max(float(games.column(at.DEALS).mean()), 1), choices)


def _weight(games: Records) -> int:
    """Rules that rank hands or search for melds take far longer for each move than others.

    Only the loops of the native code show that. The weight is a power of two, so that it seldom
    changes when that code does.
    """
    loops, work = (int(games.column(column).sum()) for column in (at.LOOPS, at.WORK))
    return 1 << round(math.log2(1 + 5 * loops / max(work, 1)))


def _for_trials(study: Study, seed: int, other_uses: float) -> tuple[Plan, Records]:
    """Each card gets about one trial in a game, however often or seldom it is on offer."""
    (games, offered, taken), subjects = _watched(study, seed), study.laboratory.subjects
    main = set(main_uses(subjects, offered, taken))
    wanted = [
        1 if n in main or (other_uses and not main) else other_uses for n in range(len(offered))
    ]
    ended = games.where(games.ended)
    plan = replace(
        study.plan,
        weight=_weight(games),
        longest=_PATIENCE * int(ended.column(at.LENGTH).max(initial=0)) + 100,
        rates=[
            _rate(n * len(games.rows), offers) for n, offers in zip(wanted, offered, strict=True)
        ],
    )
    if study.rules.play_for == "score" and study.rules.score:
        spread = float(ended.scores.std()) if len(ended.rows) else 0
        plan = replace(plan, sign=study.sign, span=float(f"{2 * spread or 1:.2g}"))
    return plan, games


def _watched(study: Study, seed: int) -> tuple[Records, list[int], list[int]]:
    bench, rows = study.bench(), np.zeros((0, study.laboratory.layout.record), np.int64)
    offered, taken = np.zeros((2, len(study.laboratory.subjects.all)), np.int64)
    while len(rows) < _WATCHED and rows[:, at.WORK].sum() < _WATCHED_WORK:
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
