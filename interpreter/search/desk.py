"""The working memory that the search's native functions share with each other and with Python."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from interpreter.native.values import REAL, Array, Slot

ENDED, PAUSED, CUT, FAILED, UNLIKE = range(5)  # Why play has stopped.
MOST_LISTED = 1024  # Options of one offer that are weighed at the root of a search.
MOST_TRACED = 2**17
MOST_IN_TREE = 64  # Decisions of one playout.
MOST_CHECKPOINTS = 64  # Of one game of self-play.

_WHOLE = (
    "chance",  # The stream of the rules' own luck.
    "whim",  # The stream of the players' choices.
    "dealer",  # The stream of re-deals.
    "at",  # The node at which play has stopped.
    "mover",
    "total",  # Of the options at that node.
    "listed",  # How many of those have been described.
    "forced",  # The option to take at the first decision, or -1.
    "expected",  # How many options that decision must have.
    "pause",  # Whether to stop at the next decision that is not forced.
    "width",  # How many options of each offer to weigh.
    "decisions",
    "phases",
    "effort",  # Passes of loops in the last stretch of play.
    "horizon",  # Of decisions.
    "learning",
    "traced",
    "seat",  # Whose search it is.
    "fresh",  # How many more new positions this playout may add to the tree.
    "depth",
    "mask",  # Of the tree's slots.
    "room",  # For more entries in the tree.
    "for_score",
    "measuring",
)
_REAL = (
    "shaping",
    "rivals",
    "straying",
    "centre",
    "scale",
    "spread",
    "rate",
    "curiosity",
    "count",
    "sum",
    "squares",
    "errors",
    "steps",
)


class Desk:
    """Where each field lies. A name stands for one number, or for an array."""

    def __init__(self, players: int, options: int, entries: int, rows: int, lanes: int) -> None:
        vector = lanes // 2
        self._reals = {
            **dict.fromkeys(_REAL, 1),
            **dict.fromkeys(("win", "lead", "lead_now", "worth", "worth_before"), players),
            **dict.fromkeys(("logit", "share"), options),
            **dict.fromkeys(("row_scale", "row_most", "row_step", "row_doubt"), rows),
            **dict.fromkeys(("lane_sum", "lane_squares"), lanes),
            "lane_count": 1,
            "checkpoint_lead": MOST_CHECKPOINTS * players,
            "trace_step": MOST_TRACED,
            "trace_doubt": MOST_TRACED,
        }
        lengths = dict.fromkeys(_WHOLE, 1) | {
            "score": players,
            "option": options,
            "start": options + 1,
            "path": 3 * MOST_IN_TREE,
            "position": players * vector,
            "checkpoint": MOST_CHECKPOINTS * players * vector,
            "entry": 2 * entries,
            "trace_row": MOST_TRACED,
            "trace_decision": MOST_TRACED,  # Its seat, and where its rows end.
            "trace_position": MOST_TRACED // 2 * vector,
        }
        self.lengths = dict(sorted((lengths | self._reals).items(), key=lambda item: item[1]))
        *starts, self.size = accumulate(self.lengths.values(), initial=0)
        self.starts = dict(zip(self.lengths, starts, strict=True))

    def array(self, memory: Array, name: str) -> Array:
        cells = memory.at(self.starts[name])
        return cells.of(REAL) if name in self._reals else cells

    def views(self, memory: NDArray[np.int64]) -> dict[str, NDArray[np.int64 | np.float64]]:
        return {
            name: memory[start : start + self.lengths[name]].view(
                np.float64 if name in self._reals else np.int64
            )
            for name, start in self.starts.items()
        }


class Fields:
    """A desk within one native function."""

    def __init__(self, desk: Desk, memory: Array) -> None:
        self.desk, self.memory = desk, memory

    def __getitem__(self, name: str) -> Slot:
        return Slot(self.array(name))

    def array(self, name: str) -> Array:
        return self.desk.array(self.memory, name)
