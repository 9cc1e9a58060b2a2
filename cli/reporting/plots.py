"""Plots as SVG. Labels stay text, for the browser to set in any script."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from textwrap import fill
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cli.reporting import wording
from cli.terminal import safe
from tablerules import Figure
from tablerules.results import Distribution


class Plots:
    """`drawn` has each plot's title and picture."""

    def __init__(self) -> None:
        self.drawn: list[tuple[str, bytes]] = []

    @contextmanager
    def axes(self, title: str, inches: tuple[float, float] = (6.2, 3.6)) -> Iterator[Axes]:
        settings = {"svg.fonttype": "none", "svg.hashsalt": "rules", "text.parse_math": False}
        with rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
            warnings.simplefilter("ignore", UserWarning)  # About letters that its own font lacks.
            canvas = Canvas(figsize=inches, layout="constrained")
            axes = canvas.subplots()
            axes.spines[["top", "right"]].set_visible(False)
            axes.set_title(safe(title), loc="left", fontweight="bold")
            yield axes
            picture = io.BytesIO()
            canvas.savefig(
                picture, format="svg", metadata={"Date": None, "Creator": None, "Type": None}
            )
        self.drawn.append((title, picture.getvalue()))

    def by_seat(self, title: str, cases: Mapping[str, Sequence[Figure]], as_shares: bool) -> None:
        with self.axes(title) as axes:
            lines = []
            for number, seats in enumerate(cases.values()):
                aside = (number - (len(cases) - 1) / 2) * min(0.08, 0.5 / len(cases))
                places = [seat + 1 + aside for seat in range(len(seats))]
                values = [figure.value for figure in seats]
                lines.append(axes.errorbar(places, values, reach(seats), fmt="o:", capsize=3))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            if as_shares:
                axes.yaxis.set_major_formatter(PercentFormatter(1))
            axes.grid(axis="y", alpha=0.3)
            _legend(axes, lines, list(cases))

    def means(self, title: str, cases: Mapping[str, Figure]) -> None:
        with self.axes(title) as axes:
            means, rows = list(cases.values()), range(len(cases))
            axes.barh(rows, [mean.value for mean in means], 0.6, xerr=reach(means), capsize=3)
            axes.set_yticks(rows, [fill(safe(name), 28) for name in cases])
            axes.invert_yaxis()

    def histogram(self, title: str, distribution: Distribution) -> None:
        with self.axes(title) as axes:
            names, shares = zip(*wording.bars(distribution), strict=True)
            axes.bar(range(len(names)), shares, 0.9)
            axes.set_xticks(range(len(names)), names, rotation=45, ha="right", fontsize=8)
            axes.yaxis.set_major_formatter(PercentFormatter(1))

    def finishing(self, title: str, cases: Mapping[str, Distribution]) -> None:
        with self.axes(title) as axes:
            lines = [
                axes.step(list(case.shares), list(accumulate(case.shares.values())), where="post")[
                    0
                ]
                for case in cases.values()
            ]
            axes.set_xlim(0, max(case.percentile(99.5) for case in cases.values()) + 1)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
            axes.grid(alpha=0.3)
            _legend(axes, lines, list(cases))


def reach(figures: Sequence[Figure]) -> list[list[float]]:
    below = [0 if f.low is None else max(f.value - f.low, 0) for f in figures]
    return [below, [0 if f.high is None else max(f.high - f.value, 0) for f in figures]]


def _legend(axes: Axes, lines: Sequence[Any], names: list[str]) -> None:
    if len(names) > 1:
        labels = [fill(safe(name), 24) for name in names]
        axes.legend(
            lines, labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=8
        )
