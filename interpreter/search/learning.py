"""Learn the playout policy from self-play. The same rules always give the same numbers."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from interpreter.play.halting import halt_if_unwanted
from interpreter.search.code import Bench, Code, Weights
from interpreter.search.features import BASELINE, LEAD, MEAN, SCALE

Progress = Callable[[float], None]  # Told the share that is done.

WORK = 4_000_000  # Decisions of self-play, or fewer where the rules' steps are costly.
HORIZON = 300  # Decisions, after which a playout is cut off.
WIDTH = 16  # Options of one offer that a playout weighs.
_STAGES = (0.2, 0.8)
_MEASURED = 0.01
_SLICES = 20
_RATE = 0.05
_CURIOSITY = 0.05  # A reward for entropy, which fades. Without it play settles on the first habit.
_STRAYING = 0.15  # The share of moves in self-play that are made at random.
_SHAPING = 0.5
_RIGHT = 4.0  # The logit with which a right move starts. Among wrong ones a game may never end.


class Learnt(NamedTuple):
    weights: Weights
    row_scale: NDArray[np.float64]
    centre: float  # Of a seat's lead,
    scale: float  # and one over its standard deviation.
    spread: float  # Of a playout's worth, about what was expected.

    def put_on(self, bench: Bench, for_score: bool) -> None:
        bench.fields["row_scale"][:] = self.row_scale
        bench.set(
            centre=self.centre, scale=self.scale, spread=self.spread, for_score=int(for_score)
        )
        bench.set(
            pause=0, width=WIDTH, horizon=HORIZON, learning=0, measuring=0, fresh=0, rivals=1.0
        )


def settings() -> tuple[object, ...]:
    """All that decides what is learnt, besides the native code."""
    return (
        WORK,
        HORIZON,
        WIDTH,
        _STAGES,
        _MEASURED,
        _SLICES,
        _RATE,
        _CURIOSITY,
        _STRAYING,
        _SHAPING,
        _RIGHT,
    )


def learn(code: Code, for_score: bool, progress: Progress | None = None) -> Learnt:
    """Better play meets other positions and scores, so their sizes are measured at each stage."""
    bench, done = Bench(code), 0.0
    learnt = Learnt(code.blank_weights(), np.ones(code.features.rows), 0.0, 1.0, 1.0)
    learnt.weights[code.features.right, 0] = _RIGHT
    bench.set(chance=1, whim=2, shaping=_SHAPING, straying=_STRAYING)
    for share in _STAGES:
        learnt = _measured(bench, learnt, for_score)
        learnt.put_on(bench, for_score)
        memory = np.concatenate([learnt.weights, np.ones_like(learnt.weights)])
        for _ in range(_SLICES):
            halt_if_unwanted()
            bench.set(
                learning=1,
                rate=_RATE,
                curiosity=_CURIOSITY * (1 - done) ** 2,
                errors=0.0,
                steps=0.0,
            )
            bench.call["learn"](bench.memory, memory, bench.no_tree, int(WORK * share / _SLICES))
            done += share / _SLICES
            if progress:
                progress(done)
        spread = math.sqrt(bench["errors"] / bench["steps"]) if bench["steps"] else 1.0
        learnt = learnt._replace(weights=memory[: len(learnt.weights)].copy(), spread=spread)
    return learnt


def _measured(bench: Bench, old: Learnt, for_score: bool) -> Learnt:
    """The same policy, with positions, amounts and leads of about the size of 1."""
    old.put_on(bench, for_score)
    for name in ("lane_sum", "lane_squares", "lane_count", "row_most", "count", "sum", "squares"):
        bench.fields[name][:] = 0
    bench.set(learning=1, measuring=1, rate=0.0)
    memory = np.concatenate([old.weights, np.ones_like(old.weights)])
    bench.call["learn"](bench.memory, memory, bench.no_tree, max(int(WORK * _MEASURED), 1))
    fields, seen = bench.fields, max(bench["lane_count"], 1.0)
    mean = fields["lane_sum"] / seen
    deviation = np.sqrt(np.maximum(fields["lane_squares"] / seen - mean * mean, 0))
    scale = np.where(deviation > 1e-6, 1 / np.maximum(deviation, 0.25), 0)
    mean[0], scale[0] = 0, 1
    shrink = np.maximum(fields["row_most"] / 2, 1)
    before = old.weights.astype(np.float64) * old.weights[SCALE]
    weights = before / np.where(scale > 0, scale, 1) * (scale > 0)
    for lane in range(1, len(mean)):  # Not as a product of matrices, whose order is the machine's.
        weights[:, 0] += before[:, lane] * (mean[lane] - old.weights[MEAN, lane])
    weights *= shrink[:, None]
    weights[MEAN], weights[SCALE], weights[BASELINE : LEAD + 1] = mean, scale, 0
    lead = bench["sum"] / bench["count"]
    spread = math.sqrt(max(bench["squares"] / bench["count"] - lead * lead, 0))
    centre, sized = (
        old.centre + lead / old.scale,
        old.scale / spread if spread > 1e-9 else old.scale,
    )
    return Learnt(weights.astype(np.float32), old.row_scale / shrink, centre, sized, 1.0)
