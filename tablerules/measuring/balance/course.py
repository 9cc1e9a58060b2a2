"""Who leads at each tenth of a game, and whether they go on to win."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from interpreter.experiment import layout as at
from interpreter.experiment.laboratory import Records, Whole
from interpreter.simulation.totals import Column, Totals
from tablerules.measuring import intervals
from tablerules.measuring.balance.plan import PARTS, Plan, in_parts
from tablerules.measuring.balance.results import Course, Stage
from tablerules.measuring.balance.spreads import spread
from tablerules.measuring.balance.trials import PlayOut

STAGES = range(1, 10)  # In tenths of a game's ticks.
PLAYOUTS = 100  # From each stage, where places go by the chance of winning.
_CLEAR = 0.1  # A chance that is ahead by less may be so by the luck of those playouts.

Standings = NDArray[np.float64]  # By game, stage and side. More is better.


def standings(
    numbers: Whole, games: Records, by: str, sign: int, sides: list[int], play_out: PlayOut
) -> Standings:
    repeats = PLAYOUTS if by == "chance" else 1
    jobs = np.empty((len(numbers), len(STAGES), repeats, at.JOB), np.int64)
    jobs[..., at.JOB_GAME] = numbers[:, None, None]
    jobs[..., at.JOB_TICK] = (games.column(at.LENGTH)[:, None] * STAGES // 10)[..., None]
    jobs[..., at.JOB_START] = at.OWN_CHOICE if by == "chance" else at.SCORES_ONLY
    jobs[..., at.JOB_LUCK] = ~np.arange(repeats)
    records = play_out(jobs.reshape(-1, at.JOB))
    found = records.shares if by == "chance" else records.scores * float(sign)
    means: Standings = found[:, sides].reshape(*jobs.shape[:3], len(sides)).mean(axis=2)
    return means


def followed(found: Standings, won: NDArray[np.bool_], plan: Plan) -> tuple[Counter[Column], Whole]:
    """The sums for each stage, and each game's changes of lead. Those who tie share a place."""
    sums = Counter[Column]({("followed", ""): len(won)})
    sums["anyone wins", ""] = int(in_parts(won.mean(axis=1)).sum())
    for name, best in (("leader wins", np.max), ("last wins", np.min)):
        placed = found == best(found, axis=2, keepdims=True)
        shares = in_parts((placed & won[:, None]).sum(axis=2) / placed.sum(axis=2))
        sums.update(
            {(name, k): n for k, n in zip(STAGES, shares.sum(axis=0).tolist(), strict=True)}
        )
    clear, games = _CLEAR * (plan.places_by == "chance"), np.arange(len(won))
    holder, changes = np.full(len(won), -1), np.zeros(len(won), np.int64)
    for standing in (*found.transpose(1, 0, 2), won.astype(float)):
        second, first = np.sort(standing, axis=1)[:, -2:].T
        takes = first - np.where(holder < 0, second, standing[games, holder]) > clear
        changes += takes & (holder >= 0)
        holder = np.where(takes, standing.argmax(axis=1), holder)
    return sums, changes


def course(totals: Totals, plan: Plan, has_secrets: bool) -> Course | None:
    games, changes = totals.sums["followed", ""], spread(totals, "lead changes")
    if not changes:
        return None
    stages = [
        Stage(
            stage / 10,
            *(
                intervals.share(round(totals.sums[name, stage] / PARTS), games)
                for name in ("leader wins", "last wins")
            ),
        )
        for stage in STAGES
    ]
    even = totals.sums["anyone wins", ""] / PARTS / games
    return Course(
        by=plan.places_by,
        sees_secrets=has_secrets and plan.places_by == "chance",
        games=games,
        even=even,
        stages=stages,
        lead_changes=changes.mean,
    )
