"""Forced choices: at a logged moment, every option is played out once, all with the same luck.

A *trial* of a subject is the mean result of the options that have it, less that of the others. The
position is the same for all of them, so who is ahead, and who can afford what, cancels out. Moves
are tried apart from that: each once, with the pick that the bot makes when held to that move.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from interpreter.experiment import layout as at
from interpreter.experiment.laboratory import Records, Whole
from tablerules.measuring.balance.plan import Plan, in_parts, scrambled

MOST_ARMS = 24  # Options that are played out at one moment. Of more, these are drawn at random.
SUMS = ("games", "trials", "gain", "gain squares", "products", "trial squares")

PlayOut = Callable[[Whole], Records]


class _Arms(NamedTuple):
    """The arms of a group are compared with each other. A pair says that an arm has a subject."""

    rows: Whole  # For each arm, a row of the log.
    starts: Whole
    groups: Whole
    pair_arms: Whole
    pair_subjects: Whole


def tried(log: Whole, moves: int, plan: Plan, play_out: PlayOut) -> dict[str, Whole]:
    """For each subject the `SUMS`, over games, of its trials and their gains in each game."""
    rates, sums = np.array(plan.rates), {name: np.zeros(len(plan.rates), np.int64) for name in SUMS}
    if not len(log):
        return sums
    is_new = np.diff(log[:, [at.GAME, at.TICK]], axis=0, prepend=-1).any(axis=1)
    moments, counts = np.cumsum(is_new) - 1, log[:, at.DRAW] < rates[log[:, at.SUBJECT]]
    found = [
        _gains(log, arms(log, moments, moves, counts), plan, play_out)
        for arms in (_options, _moves)
    ]
    games, subjects, gains = map(np.concatenate, zip(*found, strict=True))
    pairs, of_pair = np.unique(
        (games - log[0, at.GAME]) * len(rates) + subjects, return_inverse=True
    )
    trials, gain = np.bincount(of_pair), np.bincount(of_pair, gains).astype(np.int64)
    each = (np.ones_like(trials), trials, gain, gain * gain, gain * trials, trials * trials)
    for name, amounts in zip(SUMS, each, strict=True):
        np.add.at(sums[name], pairs % len(rates), amounts)
    return sums


def _options(log: Whole, moments: Whole, moves: int, counts: np.ndarray) -> _Arms:
    opens = log[:, at.SUBJECT] < moves  # The first row of an option is that of its move.
    rows, arm_of_row = np.flatnonzero(opens), np.cumsum(opens) - 1
    groups = moments[rows]
    order = np.lexsort((scrambled(log[rows, at.DRAW], log[rows, at.OPTION]), groups))
    kept = np.zeros(len(rows), bool)
    kept[order] = np.arange(len(rows)) - np.searchsorted(groups, groups) < MOST_ARMS
    paired = ~opens & counts & kept[arm_of_row]
    arms = (np.cumsum(kept) - 1)[arm_of_row[paired]]
    rows = rows[kept]
    return _Arms(rows, log[rows, at.OPTION], groups[kept], arms, log[paired, at.SUBJECT])


def _moves(log: Whole, moments: Whole, moves: int, counts: np.ndarray) -> _Arms:
    rows = np.flatnonzero(log[:, at.SUBJECT] < moves)
    rows = rows[np.unique(moments[rows] * moves + log[rows, at.SUBJECT], return_index=True)[1]]
    subjects, arms = log[rows, at.SUBJECT], np.flatnonzero(counts[rows])
    return _Arms(rows, at.WITHIN_MOVE - subjects, moments[rows], arms, subjects[arms])


def _gains(log: Whole, arms: _Arms, plan: Plan, play_out: PlayOut) -> tuple[Whole, Whole, Whole]:
    """The game, the subject and the gain of each trial."""
    subjects, groups = len(plan.rates), len(log)
    pair_arms, pair_subjects = np.divmod(
        np.unique(arms.pair_arms * subjects + arms.pair_subjects), subjects
    )
    keys, trial_of_pair = np.unique(
        arms.groups[pair_arms] * subjects + pair_subjects, return_inverse=True
    )
    group, subject = np.divmod(keys, subjects)
    inside = np.bincount(trial_of_pair, minlength=len(keys))
    outside = np.bincount(arms.groups, minlength=groups)[group] - inside
    played = np.isin(arms.groups, group[outside > 0])
    game, tick, mover = log[arms.rows[played]][:, [at.GAME, at.TICK, at.MOVER]].T
    records = play_out(np.column_stack([game, tick, arms.starts[played], tick]))
    worth, is_void = np.zeros(len(played)), np.zeros(len(played))
    worth[played] = plan.worth(records)[np.arange(len(mover)), mover]
    # A game without an end is no one's win, but it has no score, and an error says nothing.
    is_void[played] = ~records.ended if plan.sign else records.column(at.STATUS) == at.FAILED
    with_it = np.bincount(trial_of_pair, worth[pair_arms], len(keys))
    without = np.bincount(arms.groups, worth, groups)[group] - with_it
    valid = (outside > 0) & (np.bincount(arms.groups, is_void, groups)[group] == 0)
    gains = with_it[valid] / inside[valid] - without[valid] / outside[valid]
    games = log[arms.rows[np.searchsorted(arms.groups, group[valid])], at.GAME]
    return games, subject[valid], in_parts(gains)
