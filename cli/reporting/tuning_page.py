"""The report of `rules tune`: how each aim's figure moves with each thing that is tuned."""

from math import inf
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cli.reporting import page, summary, tuning, wording
from cli.reporting.plots import Plots, reach
from cli.terminal import safe
from dsl.atoms import spelled
from tablerules.measuring.tuning.findings import Case, Tuning

_BEST: dict[str, Any] = {"marker": "*", "markersize": 14, "color": "#c0392b", "linestyle": ""}
_BEST |= {"zorder": 3, "clip_on": False}
_BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
_BESIDE |= {"fontsize": 8}


def of_tuning(found: Tuning, command: str) -> str:
    plots, best = Plots(), found.best
    for name in best.setting:
        if len(cases := _along(found, name)) > 1:
            _plot_seats(plots, found, name, cases)
            for at in tuning.shown_aims(found):
                _plot_aim(plots, found, name, cases, at)
    if len(best.setting) == 2:
        _plot_both(plots, found)
    remarks = [*tuning.verdict(found), *tuning.opening(found), *tuning.warnings(found)]
    closing = [
        page.tag("p", tuning.how_to_paste(found)),
        f"<pre>{'<br>'.join(map(page.escaped, found.variant.splitlines()))}</pre>",
        f"<p>Then: {page.tag('code', found.command)}</p>",
        page.tag("h2", f"With {best.name}"),
        *("<section>", *map(page.table, summary.grids(best)), "</section>"),
        *(page.tag("p", note) for note in summary.footnotes(best)),
        page.tag("h2", "All settings that were tried"),
        *("<section>", page.table(tuning.grid(found)), "</section>"),
    ]
    return page.whole(f"{wording.title(best)}, tuned", command, remarks, [], [], plots, closing)


def _along(found: Tuning, name: str) -> list[Case]:
    """The cases that differ from the best in nothing else."""
    best = found.best.setting
    return [case for case in found.cases if case.setting | {name: best[name]} == best]


def _places(axes: Axes, name: str, cases: list[Case], upright: bool = False) -> dict[str, int]:
    """Labels an axis, and gives each case's place on it. Words stand side by side."""
    axis = axes.yaxis if upright else axes.xaxis
    values = list(dict.fromkeys(case.setting[name] for case in cases))
    axis.set_label_text(safe(name))
    numbers = {value: value for value in values if type(value) is int}
    if len(numbers) == len(values):
        axis.set_major_locator(MaxNLocator(integer=True))
        return {case.name: numbers[int(case.setting[name])] for case in cases}
    axis.set_ticks(range(len(values)), [fill(safe(spelled(value)), 12) for value in values])
    return {case.name: values.index(case.setting[name]) for case in cases}


def _plot_seats(plots: Plots, found: Tuning, name: str, cases: list[Case]) -> None:
    if not (subjects := tuning.evened(found)):
        return
    are_wins = subjects[0].figure == "win"
    with plots.axes(f"{'Wins' if are_wins else 'Mean scores'}, by {name}") as axes:
        places, figures = _places(axes, name, cases), [case.figures() for case in cases]
        for about in subjects:
            own, label = [one[about] for one in figures], tuning.short_heading(about)
            xs, ys = list(places.values()), [one.value for one in own]
            axes.errorbar(xs, ys, reach(own), fmt=".-", elinewidth=0.6, label=label)
        axes.axvline(places[found.best.name], color=_BEST["color"], linestyle=":")
        if are_wins:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(**_BESIDE)


def _plot_aim(plots: Plots, found: Tuning, name: str, cases: list[Case], at: int) -> None:
    reading = found.best.aims[at]
    with plots.axes(f"{tuning.heading(reading)}, by {name}") as axes:
        places, figures = _places(axes, name, cases), [case.aims[at].figure for case in cases]
        values = [figure.value for figure in figures]
        axes.errorbar(list(places.values()), values, reach(figures), fmt=".", label="Tried")
        axes.plot(places[found.best.name], reading.figure.value, label="The best", **_BEST)
        edges = [edge for edge in (reading.band.least, reading.band.most) if abs(edge) < inf]
        low, high = min(*axes.get_ylim(), *edges), max(*axes.get_ylim(), *edges)
        room = (high - low) / 20  # So that an edge of the band shows as one.
        low, high = 0 if reading.about.figure == "uneven" else low - room, high + room
        band = max(reading.band.least, low), min(reading.band.most, high)
        axes.axhspan(*band, color="#2e8b57", alpha=0.2, linewidth=0, label="Reaches the aim")
        axes.set_ylim(low, high)
        if reading.is_share:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(**_BESIDE)


def _plot_both(plots: Plots, found: Tuning) -> None:
    across, up = found.best.setting
    with plots.axes("How far from the aim") as axes:
        xs, ys = _places(axes, across, found.cases), _places(axes, up, found.cases, upright=True)
        misses = [min(max(case.miss.value, 1), 1000) for case in found.cases]
        scale = LogNorm(1, max(*misses, 10))
        dots = axes.scatter([*xs.values()], [*ys.values()], c=misses, norm=scale, cmap="viridis")
        axes.plot(xs[found.best.name], ys[found.best.name], **_BEST)
        axes.figure.colorbar(dots, label="1 reaches it", format="%g")
