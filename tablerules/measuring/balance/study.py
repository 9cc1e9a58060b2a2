"""The engine of the experiment: it watches games, plays on from some moments, and adds it all up.

What it does with a game follows from the seed, the game's number and the plan, so the totals do
not depend on how the games are shared out.
"""

from functools import partial
from typing import Any

import numpy as np

from interpreter.analysis.sides import sides
from interpreter.experiment import layout as at
from interpreter.experiment.laboratory import Bench, Records, Whole
from interpreter.simulation.engine import Engine
from interpreter.simulation.totals import Totals
from tablerules.measuring.balance import course, stakes, trials
from tablerules.measuring.balance.plan import Plan, scrambled
from tablerules.measuring.balance.seating import by_policy, laboratory
from tablerules.measuring.balance.spreads import note
from tablerules.playing.table import Table

_JOB_WORK, _ROW_WORK = 300, 250  # What Python adds for each playout, and each row of the log.


def study_for(table: Table, plan: dict[str, Any]) -> "Study":
    return Study(table, Plan(**plan))


class Study(Engine):
    def __init__(self, table: Table, plan: Plan) -> None:
        super().__init__(())
        self.table, self.plan, self.laboratory = table, plan, laboratory(table, plan.with_ladder)
        self.rules, self.sides = table.ruleset.checked.rules, sides(table.machine)
        self.sign = -1 if self.rules.score and self.rules.score.low_is_good else 1

    def bench(self) -> Bench:
        bench, plan = self.laboratory.bench, self.plan
        bench.fields["slip"][:] = [bot.spec.slip for bot in self.table.bots]
        bench.fields["by_policy"][:] = by_policy(self.table)
        bench.fields["rate"][:] = plan.rates or 0
        bench.fields["decision_rate"][0] = plan.decision_rate
        return bench

    def play(self, seed: int, games: range) -> Totals:
        totals, bench = Totals(), self.bench()
        while totals.games < len(games):
            numbers = np.array(games[totals.games :][: self.plan.batch], np.int64)
            records, log = self.watched(bench, seed, numbers)
            for name in ("offered", "taken", "made", "reached"):
                _add(totals, name, bench.fields[name])
            self._count(totals, records)
            self._experiment(totals, seed, numbers[: len(records.rows)], records, log)
        return totals

    def watched(self, bench: Bench, seed: int, numbers: Whole) -> tuple[Records, Whole]:
        bench.fields["longest"][0] = self.table.max_steps
        return bench.games(seed, numbers, self.halted)

    def play_out(self, totals: Totals, seed: int, jobs: Whole) -> Records:
        bench = self.laboratory.bench
        bench.fields["longest"][0] = min(self.plan.longest, self.table.max_steps)
        records = bench.jobs(seed, jobs, self.halted)
        totals.sums["playouts", ""] += int((jobs[:, at.JOB_START] != at.SCORES_ONLY).sum())
        _count_work(totals, records, self.plan.weight)
        return records

    def _count(self, totals: Totals, records: Records) -> None:
        totals.games += len(records.rows)
        _count_work(totals, records, self.plan.weight)
        decisions, single = records.column(at.DECISIONS), records.column(at.SINGLE)
        each = (decisions > 0, decisions, single, single * single, single * decisions, decisions**2)
        for name, amounts in zip(trials.SUMS, each, strict=True):
            totals.sums[name, "forced"] += int(amounts.sum())
        ended, pace = records.where(records.ended), self.rules.pace
        quick = ended.column(at.ROLLS) + ended.column(at.GLANCES)
        note(totals, "seconds", quick * pace.roll + ended.column(at.PAUSES) * pace.decision)
        note(totals, "turns", ended.column(at.TURNS))
        if self.rules.score:
            scores = np.sort(ended.scores[:, self.sides] * self.sign, axis=1)
            note(totals, "score", scores.ravel() * self.sign)
            note(totals, "winning score", scores[:, -1] * self.sign)
            if len(self.sides) > 1:
                note(totals, "margin", scores[:, -1] - scores[:, -2])

    def _experiment(
        self, totals: Totals, seed: int, numbers: Whole, records: Records, log: Whole
    ) -> None:
        plan, play_out = self.plan, partial(self.play_out, totals, seed)
        totals.sums["work", ""] += _ROW_WORK * len(log)
        log = log[log[:, at.TICK] < plan.longest]
        is_whole = log[:, at.SUBJECT] == at.WHOLE_DECISION
        moves = len(self.laboratory.subjects.moves)
        for name, counts in trials.tried(log[~is_whole], moves, plan, play_out).items():
            _add(totals, name, counts)
        totals.sums["stakes", ""] += int(is_whole.sum())
        totals.sums["slight", ""] += stakes.slight(log[is_whole], plan, play_out)
        follows = records.ended & (scrambled(numbers) < plan.course_rate)
        follows &= (records.column(at.LENGTH) > 0) & (records.column(at.LENGTH) <= plan.longest)
        if follows.any():
            games, by = records.where(follows), plan.places_by
            found = course.standings(numbers[follows], games, by, self.sign, self.sides, play_out)
            sums, changes = course.followed(found, games.winners[:, self.sides], plan)
            totals.sums.update(sums)
            note(totals, "lead changes", changes)


def _count_work(totals: Totals, records: Records, weight: int) -> None:
    totals.sums["work", ""] += int(records.column(at.WORK).sum()) * weight + _JOB_WORK * len(
        records.rows
    )
    totals.sums["failed", ""] += int((records.column(at.STATUS) == at.FAILED).sum())


def _add(totals: Totals, name: str, counts: Whole) -> None:
    places = np.flatnonzero(counts)
    found = zip(places.tolist(), counts[places].tolist(), strict=True)
    totals.sums.update({(name, place): count for place, count in found})
