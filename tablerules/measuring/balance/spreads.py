"""Whole numbers that each game gives, kept as histograms among the totals."""

from collections import Counter

import numpy as np

from interpreter.experiment.laboratory import Whole
from interpreter.simulation.histogram import Histogram
from interpreter.simulation.totals import Totals
from tablerules.measuring import intervals
from tablerules.measuring.balance.results import Spread
from tablerules.results import Distribution, Figure


def note(totals: Totals, name: str, values: Whole) -> None:
    found, counts = (part.tolist() for part in np.unique(values, return_counts=True))
    more = Histogram(Counter(dict(zip(found, counts, strict=True))))
    totals.histograms.setdefault(name, Histogram()).add(more)


def spread(totals: Totals, name: str) -> Spread | None:
    counts = dict(sorted(totals.histograms.get(name, Histogram()).counts.items()))
    if not counts:
        return None
    games, total, squares = (sum(n * value**k for value, n in counts.items()) for k in range(3))
    sample = intervals.Sample(games, total, squares, min(counts), max(counts))
    shares = {value: count / games for value, count in counts.items()}
    return Spread(intervals.mean(sample), Distribution(name, shares))


def in_minutes(seconds: Figure) -> Figure:
    low, high = (None if end is None else end / 60 for end in (seconds.low, seconds.high))
    return Figure(seconds.value / 60, low, high)
