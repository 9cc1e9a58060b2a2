"""Whether a decision matters: the bot's own move against the others, in many pairs of playouts."""

import numpy as np

from interpreter.experiment import layout as at
from interpreter.experiment.laboratory import Whole
from tablerules.measuring.balance.plan import LINE, Plan, scrambled
from tablerules.measuring.balance.trials import PlayOut

ROUNDS = (64, 192, 768)  # Pairs. A decision that is clear after one round gets no more.
_SURE = 2.5  # Standard errors.


def slight(decisions: Whole, plan: Plan, play_out: PlayOut) -> int:
    """Of these rows of the log, in how many the gain of the move made is within the line."""
    return sum(abs(_stake(row, plan, play_out)) < LINE for row in decisions.tolist())


def _stake(row: list[int], plan: Plan, play_out: PlayOut) -> float:
    game, tick, mover, options, taken, _ = row
    gains = np.zeros(0)
    for pairs in ROUNDS:
        numbers = np.arange(len(gains), len(gains) + pairs)
        others = (taken + 1 + scrambled(numbers) % (options - 1)) % options
        jobs = np.empty((pairs, 2, at.JOB), np.int64)
        jobs[:] = game, tick, taken, 0
        jobs[:, 1, at.JOB_START], jobs[:, :, at.JOB_LUCK] = others, ~numbers[:, None]
        worth = plan.worth(play_out(jobs.reshape(-1, at.JOB)))[:, mover]
        gains = np.concatenate([gains, worth[::2] - worth[1::2]])
        # One made-up pair that differs stands for those that are too rare to have come up.
        error = np.sqrt((gains.var() + 1 / len(gains)) / len(gains))
        if abs(abs(gains.mean()) - LINE) > _SURE * error:
            break
    return float(gains.mean())
