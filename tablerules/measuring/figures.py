"""Which totals each figure of a simulation is made from, and which interval it gets."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from interpreter.machine.machine import Machine
from interpreter.simulation.totals import Column, Totals, endings, numeric_measures, score_names
from tablerules.measuring import intervals
from tablerules.measuring.intervals import Sample
from tablerules.measuring.prizes import constant_means, prizes
from tablerules.results import MEANS, Figure, Subject


class Counts(NamedTuple):
    """Totals without their histogram, for keeping many."""

    games: int
    finished: int
    sums: Counter[Column]

    @classmethod
    def of(cls, totals: Totals) -> "Counts":
        return cls(totals.games, totals.finished, totals.sums)


class Figures:
    def __init__(self, machine: Machine) -> None:
        self.prizes, self.constant = prizes(machine), constant_means(machine)
        self.numeric = {"", *numeric_measures(machine)}
        self.scores = score_names(machine)
        self.columns: dict[Subject, Column] = {
            Subject(outcome, f"{counting} {seat + 1}"): (f"{outcome}{counted}", seat)
            for counting, counted in (("seat", ""), ("order", " in order"))
            for outcome in ("win", "lose")
            for seat in range(machine.players)
        }
        self.columns |= {Subject("score", name): ("sum", name) for name in self.scores}
        self.columns |= {Subject(what): (what, "") for what in ("shared", "drawn")}
        self.columns |= {Subject("ending", name): ("ending", name) for name in endings(machine)}
        for counter, rule in machine.tiebreaks.items():
            self.columns[Subject("tiebreak", rule)] = ("tiebreak", counter)
        self.columns[Subject("length")] = ("sum", "")
        self.columns |= {Subject("measure", name): ("sum", name) for name in machine.measures}

    def subjects(self, totals: Totals) -> list[Subject]:
        """There are no means until a game has ended."""
        found = [Subject("endless"), *self.columns]
        return found if totals.lengths else [about for about in found if about.figure not in MEANS]

    def is_share(self, about: Subject) -> bool:
        return about.figure not in MEANS or about.of not in self.numeric

    def counted(self, about: Subject, counts: Counts) -> tuple[int, int]:
        """The games that a figure is of, and their total."""
        if about.figure == "endless":
            return counts.games, counts.games - counts.finished
        games = counts.finished if about.figure in MEANS else counts.games
        return games, counts.sums[self.columns[about]]

    def sample(self, about: Subject, totals: Totals) -> Sample:
        games, total = self.counted(about, Counts.of(totals))
        if self.is_share(about):
            return Sample.of_truths(total, max(games, 1))
        assert totals.shortest and totals.longest
        lengths = totals.shortest.length, totals.longest.length
        least, most = totals.bounds[about.of] if about.of else lengths
        squares, prize = totals.sums["squares", about.of], self.prizes.get(about.of, 0)
        sample = Sample(games, total, squares, least, most, prize)
        if about.figure == "score":  # A prize that one seat has had may be out of another's reach.
            farthest = max(abs(end) for name in self.scores for end in totals.bounds[name])
            return sample if replace(sample, most=farthest).unseen else replace(sample, prize=0)
        return sample

    def figure(self, about: Subject, totals: Totals, prizes: bool = True) -> Figure:
        """Without `prizes` it goes by the games alone."""
        sample = self.sample(about, totals)
        if about.figure not in MEANS:
            return intervals.share(sample.total, sample.games)
        if self.is_share(about):
            figure = intervals.mean_of_truths(sample.total, sample.games)
        else:
            figure = intervals.mean(sample if prizes else replace(sample, prize=0))
        return replace(figure, rests_on=None) if about.of in self.constant else figure
