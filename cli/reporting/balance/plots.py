"""The plots of a balance report. They are narrow, so that a phone can show their labels."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import product
from statistics import correlation

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from matplotlib.transforms import Bbox

from cli.prose.english import spaced
from cli.reporting.plots import Plots, reach
from cli.terminal import safe
from tablerules import Distribution, Figure
from tablerules.measuring.balance.results import Balance, Edge, cost_of

_WIDTH, _HEIGHT, _ROW = 4.9, 3.4, 0.2  # Inches.
_BLUE, _RED, _GREY, _PALE = "#1f6fb2", "#c8402f", "#77808a", "#e8f1e4"
_MARKS = {
    "strong": (_RED, "^"),
    "weak": (_BLUE, "v"),
    "fair": ("#3d7a35", "o"),
    "unknown": (_GREY, "x"),
}
_LINE = {"arrowstyle": "-", "color": _GREY, "linewidth": 0.6, "shrinkA": 0, "shrinkB": 3}
_MOST_ROWS, _MOST_LABELS, _BARS = 60, 24, 30


class BalancePlots(Plots):
    def __init__(self, result: Balance) -> None:
        super().__init__()
        self.result, self.by_score = result, result.play_for == "score"

    def of_topic(self, topic: str) -> list[tuple[str, bytes]]:
        before = len(self.drawn)
        draw = {
            "pieces": self._pieces,
            "seats": self._seats,
            "skill": self._ladder,
            "course": self._course,
            "length": self._length,
        }
        draw.get(topic, lambda: None)()
        return self.drawn[before:]

    def _axes(self, title: str, height: float = _HEIGHT) -> AbstractContextManager[Axes]:
        return self.axes(title, (_WIDTH, height))

    def _gain_axis(self, axes: Axes, which: str, name: str) -> None:
        axis, scale = axes.xaxis if which == "x" else axes.yaxis, 1 if self.by_score else 100
        axis.set_major_formatter(FuncFormatter(lambda gain, _: _signed(gain * scale)))
        axis.set_label_text(f"{name}, in {'score' if self.by_score else 'points of win chance'}")
        (axes.axvline if which == "x" else axes.axhline)(0, color=_GREY, linewidth=0.8)

    def _pieces(self) -> None:
        pieces = [one for one in self.result.pieces if one.trials and one.edge.low is not None]
        if not pieces:
            return
        if number := cost_of(pieces) or _telling_number(pieces):
            self._against(number, [piece for piece in pieces if number in piece.numbers])
        half = _MOST_ROWS // 2
        shown = pieces if len(pieces) <= _MOST_ROWS else pieces[:half] + pieces[-half:]
        title = "The edge of each card" if shown is pieces else "The best and worst cards"
        with self._axes(title, 1.3 + _ROW * len(shown)) as axes:
            for row, piece in enumerate(shown):
                axes.fill_betweenx([row - 0.5, row + 0.5], *piece.fair, color=_PALE, linewidth=0)
            for verdict, (colour, mark) in _MARKS.items():
                if rows := [row for row, piece in enumerate(shown) if piece.verdict == verdict]:
                    edges = [shown[row].edge for row in rows]
                    values = [edge.value for edge in edges]
                    axes.errorbar(
                        values,
                        rows,
                        None,
                        reach(edges),
                        mark,
                        color=colour,
                        label=verdict,
                        markersize=5,
                    )
            axes.set_yticks(range(len(shown)), [_short(piece.name) for piece in shown], fontsize=9)
            axes.set_ylim(len(shown) - 0.5, -0.5)
            axes.grid(axis="y", alpha=0.15)
            self._gain_axis(axes, "x", "Edge")
            axes.legend(loc="lower right", frameon=False, fontsize=9)

    def _against(self, number: str, pieces: list[Edge]) -> None:
        with self._axes(f"Edge against {spaced(number)}", 4.6) as axes:
            if len({piece.fair for piece in pieces}) == 1:
                axes.axhspan(*pieces[0].fair, color=_PALE, linewidth=0)
            for verdict, (colour, mark) in _MARKS.items():
                if some := [piece for piece in pieces if piece.verdict == verdict]:
                    places, edges = [p.numbers[number] for p in some], [p.edge for p in some]
                    values = [edge.value for edge in edges]
                    axes.errorbar(
                        places,
                        values,
                        reach(edges),
                        None,
                        mark,
                        color=colour,
                        label=verdict,
                        markersize=5,
                    )
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.set_xlabel(safe(spaced(number).capitalize()))
            axes.margins(x=0.2, y=0.08)
            self._gain_axis(axes, "y", "Edge")
            axes.figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=9)
            farthest = sorted(
                pieces, key=lambda piece: -abs(piece.edge.value - sum(piece.fair) / 2)
            )
            points = [(_short(p.name), (p.numbers[number], p.edge.value)) for p in farthest]
            _label(axes, points)

    def _seats(self) -> None:
        result = self.result
        ways = {"seat": result.seats}
        ways |= {"turn order": result.order} if result.order != result.seats else {}
        for by, seats in ways.items() if result.seats[1:] else ():
            figures = [seat.score if self.by_score and seat.score else seat.win for seat in seats]
            with self._axes(f"{'Mean score' if self.by_score else 'Wins'} by {by}", 2.8) as axes:
                places, values = range(1, len(seats) + 1), [figure.value for figure in figures]
                axes.bar(places, values, 0.6, yerr=reach(figures), capsize=3, color=_BLUE)
                axes.axhline(sum(values) / len(values), color=_GREY, linestyle=":")
                axes.xaxis.set_major_locator(MaxNLocator(integer=True))
                if not self.by_score:
                    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))

    def _ladder(self) -> None:
        rungs = self.result.ladder
        with self._axes("Each bot against the one below", 1.3 + 0.5 * len(rungs)) as axes:
            gains, rows = [rung.gain for rung in rungs], range(len(rungs))
            colours = [_BLUE if rung.verdict == "better" else _GREY for rung in rungs]
            axes.barh(
                rows,
                [gain.value for gain in gains],
                0.6,
                xerr=reach(gains),
                capsize=3,
                color=colours,
            )
            names = [f"{_bot(rung.bot)}\nover {_bot(rung.against)}" for rung in rungs]
            axes.set_yticks(rows, names, fontsize=9)
            self._gain_axis(axes, "x", "Gain")

    def _course(self) -> None:
        result, course = self.result, self.result.course
        assert course
        with self._axes("The chance of winning over time") as axes:
            parts = [stage.part for stage in course.stages]
            lines: dict[str, tuple[str, list[Figure]]] = {
                "The leader": (_RED, [stage.leader for stage in course.stages]),
                "The last": (_BLUE, [stage.last for stage in course.stages]),
            }
            for name, (colour, figures) in lines.items():
                axes.plot(
                    parts, [f.value for f in figures], "o-", color=colour, label=name, markersize=4
                )
                lows, highs = [f.low or 0 for f in figures], [f.high or 0 for f in figures]
                axes.fill_between(parts, lows, highs, color=colour, alpha=0.15, linewidth=0)
            axes.axhline(course.even, color=_GREY, linestyle=":", label="Anyone")
            axes.set(xlim=(0, 1), ylim=(-0.02, 1.02), xlabel="Share of the game played")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter(PercentFormatter(1))
            axes.figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
        if result.scores and result.winning_scores:
            spreads = {"All": result.scores, "The best in each game": result.winning_scores}
            self._spread(
                "The spread of scores",
                "Final score",
                {n: s.distribution for n, s in spreads.items()},
            )

    def _length(self) -> None:
        result = self.result
        if result.scores and not result.course:
            self._spread("The spread of scores", "Final score", {"": result.scores.distribution})
        if result.duration and len(result.duration.distribution.shares) > 1:
            unit = 60 if result.duration.distribution.percentile(95) > 600 else 15
            self._spread(
                "The length of a game", "Minutes", {"": result.duration.distribution}, unit, 60
            )
        elif result.turns and len(result.turns.distribution.shares) > 1:
            self._spread("The length of a game", "Turns", {"": result.turns.distribution})

    def _spread(
        self, title: str, label: str, cases: dict[str, Distribution], step: int = 1, unit: int = 1
    ) -> None:
        """Bars are a multiple of `step` wide. The farthest games in a thousand are left out."""
        low = min(case.percentile(0.1) for case in cases.values())
        high = max(case.percentile(99.9) for case in cases.values())
        width = step * ((high - low) // (step * _BARS) + 1)
        with self._axes(title) as axes:
            for (name, case), colour in zip(cases.items(), (_BLUE, _RED), strict=False):
                bars = Counter[int]()
                for value, share in case.shares.items():
                    bars[value // width] += share * (low <= value <= high)  # type: ignore[assignment]
                middles = [(bar * width + (width - 1) / 2) / unit for bar in +bars]
                axes.bar(
                    middles,
                    list((+bars).values()),
                    0.9 * width / unit,
                    color=colour,
                    alpha=0.6 if cases.keys() - {""} else 1,
                    label=name,
                )
            axes.set_xlabel(label)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
            if len(cases) > 1:
                axes.figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)


def _signed(number: float) -> str:
    return f"{number:+,g}" if round(number, 9) else "0"


def _short(name: str) -> str:
    return safe(name if len(name) <= 24 else f"{name[:23]}…")


def _bot(text: str) -> str:
    return (
        text.removeprefix("smart,")
        .replace("=", " ")
        .replace("effort 1,slip 0.25", "effort 1, slips")
    )


def _telling_number(pieces: Sequence[Edge]) -> str | None:
    """Of the numbers that all the cards have, the one that goes most with the edge."""
    edges, fits = [piece.edge.value for piece in pieces], {}
    for name in pieces[0].numbers:
        numbers = [piece.numbers[name] for piece in pieces if name in piece.numbers]
        if len(numbers) == len(pieces) and len(set(numbers)) > 1 and len(set(edges)) > 1:
            fits[name] = abs(correlation(numbers, edges))
    return max(fits, key=fits.__getitem__, default=None)


def _label(axes: Axes, points: Sequence[tuple[str, tuple[float, float]]]) -> None:
    """Each name goes beside its point where there is room, the first ones first.

    One that is not level with its point gets a line to it, or it would seem to name a neighbour.
    """
    axes.figure.draw_without_rendering()  # type: ignore[union-attr]
    spots = (axes.transData.transform(point) for _, point in points)
    taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in spots]
    for name, point in points[:_MOST_LABELS]:
        for up, side in product((0, 6, -6, 12, -12, 18, -18), (1, -1)):
            line = _LINE | {"relpos": (float(side < 0), 0.5)}
            text = axes.annotate(
                name,
                point,
                (side * (13 if up else 5), up),
                textcoords="offset points",
                arrowprops=line if up else None,
                ha="left" if side > 0 else "right",
                va="center",
                fontsize=8.5,
            )
            text.get_window_extent()  # It places the text.
            box = Text.get_window_extent(text)  # Without its line.
            if not box.count_overlaps(taken) and axes.bbox.x0 <= box.x0 and box.x1 <= axes.bbox.x1:
                taken.append(box)
                break
            text.remove()
