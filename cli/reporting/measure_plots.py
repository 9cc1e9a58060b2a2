"""Plots of measures: the spread of a single one, and the means of one per card or seat."""

from collections.abc import Iterable

from cli.reporting import measure_parts, summary
from cli.reporting.plots import Plots
from tablerules import Distribution, Result

_MOST_BARS = 16  # More would overlap. The tables have them all.


def plot_measures(plots: Plots, result: Result, spreads: Iterable[Distribution] = ()) -> None:
    for spread in spreads:
        if spread != result.distribution and len(spread.shares) > 1:
            plots.histogram(summary.spread_title(spread), spread)
    for measure, rows in measure_parts.gathered(result).items():
        title = measure_parts.title(measure)
        means = {key: [result.measures[n] for n in row.values()] for key, row in rows.items()}
        keys = sorted(means, key=lambda key: -sum(mean.value for mean in means[key]))[:_MOST_BARS]
        if cut := len(keys) < len(means):
            title += f": the highest {len(keys)} of {len(means)}"
        shown = {key: means[key] for key in (keys if cut else means)}
        if None in next(iter(rows.values())):
            plots.means(title, {key: row[0] for key, row in shown.items()})
        else:
            plots.by_seat(f"{title}, by seat", shown, as_shares=False)
