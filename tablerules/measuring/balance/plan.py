"""How an experiment is run: which moments it tries, and in what units it counts."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from interpreter.experiment.laboratory import Records, Whole
from interpreter.play.random import GAMMA, MIXERS

# A gain is counted in spans: a whole win, or two standard deviations of the score.
LINE = 0.03  # Of a span. From here on a choice matters.
PARTS = 1024  # Of a span. Totals are whole numbers, so that they add up alike in any order.
_MOST_SPANS = 1000  # A score that lies further out counts as this, so that no square overflows.


@dataclass(frozen=True, kw_only=True)
class Plan:
    """It is plain data, which a cluster's workers are sent. A rate is out of 2**32."""

    with_ladder: bool = False
    sign: int = 0  # In play for the score: 1 if high is good, and -1 if low is.
    span: float = 1.0
    weight: int = 1  # By which the work of these rules is multiplied.
    longest: int = 0  # In ticks. A playout is given up there, and no later moment is tried.
    rates: list[int] = field(default_factory=list)  # Of trials, by subject.
    decision_rate: int = 0  # Of the decisions whose stakes are measured.
    places_by: str = ""  # `score` or `chance`, if there is a leader to follow.
    course_rate: int = 0  # Of the games in which that is done.
    batch: int = 1  # Games that are dealt with at once.

    def worth(self, records: Records) -> NDArray[np.float64]:
        """Of each game to each seat, in spans."""
        if not self.sign:
            return records.shares
        return records.scores.astype(np.float64) * (self.sign / self.span)


def in_parts(spans: NDArray[np.float64]) -> Whole:
    return np.rint(np.clip(spans, -_MOST_SPANS, _MOST_SPANS) * PARTS).astype(np.int64)


def scrambled(*numbers: Whole) -> Whole:
    """For each place a number below 2**32, which is as good as random and follows from these."""
    word = np.zeros(len(numbers[0]), np.uint64)
    for number in numbers:
        word = (word + number.astype(np.uint64)) * np.uint64(GAMMA)
        for shift, mixer in zip((30, 27), MIXERS, strict=True):
            word = (word ^ word >> np.uint64(shift)) * np.uint64(mixer)
    return (word >> np.uint64(32)).astype(np.int64)
