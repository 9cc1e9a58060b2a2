"""Several results side by side, with the differences from the first that are larger than chance."""

import shutil
import sys
import textwrap
from typing import Any, TypeVar

from rich.cells import cell_len

from cli.reporting import wording
from cli.reporting.summary import Grid, footnotes, paragraph
from cli.terminal import say
from tablerules import Result
from tablerules.measuring.differences import Blocks, apart, paired_apart
from tablerules.results import OF_SEATS, Subject

T = TypeVar("T")

_ORDER = [*OF_SEATS, "shared", "drawn", "endless", "ending", "tiebreak", "length", "measure"]


class Comparison:
    """`blocks` has the blocks of games of each case, unless the cases were solved."""

    def __init__(
        self, results: dict[str, Result], blocks: dict[str, dict[Subject, Blocks]]
    ) -> None:
        self.results = results
        self.exact = all(result.engine == "exact" for result in results.values())
        self.figures = {name: result.figures() for name, result in results.items()}
        informative = dict.fromkeys(
            about
            for name, figures in self.figures.items()
            for about in figures
            if wording.is_informative(results[name], about)
        )
        if not {Subject("drawn"), Subject("endless")} & informative.keys():
            # Then who does not win loses.
            informative = {about: None for about in informative if about.figure != "lose"}
        self.subjects = sorted(informative, key=_place)
        first, *others = self.figures
        tested = [
            (name, about)
            for name in others
            for about in self.figures[name]
            if about in informative and about in self.figures[first]
        ]

        def pairs(cases: dict[str, dict[Subject, T]]) -> dict[tuple[str, Subject], tuple[T, T]]:
            return {(name, s): (cases[first][s], cases[name][s]) for name, s in tested}

        self.marked = (
            apart(pairs(self.figures), exact=True) if self.exact else paired_apart(pairs(blocks))
        )

    def method(self) -> str:
        some = next(iter(self.results.values()))
        if self.exact:
            return "Solved exactly. * marks a figure that differs from the first column."
        counts = {result.games or 0 for result in self.results.values()}
        games = f"{min(counts):,}" + f" to {max(counts):,}" * (len(counts) > 1)
        return (
            f"{games} games each, seed {some.seed}. ± gives a 95% interval, and * marks a "
            "difference from the first column that is larger than chance."
        )

    def grid(self) -> Grid:
        return Grid(
            ["", *self.results],
            [
                [wording.subject_text(about), *(self._cell(name, about) for name in self.results)]
                for about in self.subjects
            ],
        )

    def _cell(self, name: str, about: Subject) -> str:
        if about not in self.figures[name]:
            return ""
        figure = self.figures[name][about]
        text = wording.figure_text(figure, about, self.exact, most_digits=9)
        marks = wording.few_games_mark(figure) + " *" * ((name, about) in self.marked)
        return text + (marks or "  ")

    def footnotes(self) -> list[str]:
        """Each once, with its cases unless it holds for all."""
        cases: dict[str, list[str]] = {}
        for name, result in self.results.items():
            good = [f"Scores are means, and {result.good_score} is good."]
            for note in good * bool(result.seats[0].score) + footnotes(result):
                cases.setdefault(note, []).append(name)
        return [
            note + f" ({'; '.join(names)})" * (len(names) < len(self.results))
            for note, names in cases.items()
        ]

    def show(self) -> None:
        """In as many tables as it takes to fit a terminal."""
        for line in textwrap.wrap(self.method(), 100):
            say(line)
        headings, rows = self.grid()
        widths = [2 + max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
        room = shutil.get_terminal_size().columns if sys.stdout.isatty() else 160
        left = list(range(1, len(headings)))
        while left:
            shown = [0, left.pop(0)]
            while left and sum(widths[column] for column in (*shown, left[0])) <= room:
                shown.append(left.pop(0))
            some = [[row[column] for column in shown] for row in (headings, *rows)]
            Grid(some[0], [row for row in some[1:] if any(row[1:])]).show()
        paragraph(self.footnotes())
        say()
        for name, result in self.results.items():
            if verdicts := wording.fairness(result):
                say(f"{name}: {' '.join(verdicts)}")

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"case": name, **row, "differs": (name, (row["figure"], row["of"])) in self.marked}
            for name, result in self.results.items()
            for row in result.rows()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "cases": [
                {
                    "case": name,
                    **result.to_dict(),
                    "differs": [s._asdict() for s in self.subjects if (name, s) in self.marked],
                }
                for name, result in self.results.items()
            ]
        }


def _place(about: Subject) -> tuple[bool, int, int]:
    counting, _, number = about.of.partition(" ")
    if about.figure in OF_SEATS:
        return (
            False,
            len(OF_SEATS) * (counting == "order") + _ORDER.index(about.figure),
            int(number),
        )
    return True, _ORDER.index(about.figure), 0
