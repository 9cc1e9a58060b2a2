"""From the totals of the trials to an edge and a verdict for each card and move.

An edge is against the other choices, so one strong card pulls all the others below zero, and
they would all look weak. The band of fair edges therefore spans from zero to the middle edge of
the cards that the same move picks, and a line further on each side. A verdict needs the estimate on
its side of the band's border, and the truth surely less than half a line over on the other. So any
card is settled once its interval is that narrow, even one that lies on the border.
"""

from collections import defaultdict
from math import inf
from statistics import median

from interpreter.experiment.subjects import Subject, Subjects
from interpreter.simulation.totals import Totals
from tablerules.measuring import intervals
from tablerules.measuring.balance.pieces import main_uses
from tablerules.measuring.balance.plan import LINE, PARTS, Plan
from tablerules.measuring.balance.ratios import Ratio, rounded_up
from tablerules.measuring.balance.results import Edge

_DEAD = 0.01  # Of the times that it is offered.
_FEWEST_PEERS = 3


def edges(subjects: Subjects, totals: Totals, plan: Plan) -> tuple[list[Edge], list[Edge]]:
    """Those of the pieces, and those of the moves and of all other picks. The best come first."""
    numbers = range(len(subjects.all))
    offered, taken = ([totals.sums[name, n] for n in numbers] for name in ("offered", "taken"))
    main = main_uses(subjects, offered, taken)
    others = sorted({n for n in numbers if totals.sums["trials", n]} - set(main))
    judge = _Judge(subjects, totals, plan)
    pieces = judge.all({n: subjects.all[n].thing for n in main})
    moves = judge.all({n: " ".join(filter(None, subjects.all[n][:2])) for n in others})
    return pieces, moves


class _Judge:
    def __init__(self, subjects: Subjects, totals: Totals, plan: Plan) -> None:
        self.subjects, self.totals, self.plan = subjects, totals, plan

    def all(self, names: dict[int, str]) -> list[Edge]:
        """The risk of any wrong verdict among these is shared out among them."""
        ratios = {number: Ratio.of(self.totals, number, PARTS) for number in names}
        groups, risk = defaultdict[object, list[int]](list), intervals.RISK / max(len(names), 1)
        for number in names:
            move, thing, kind, _ = self.subjects.all[number]
            groups[(move, kind) if thing else number].append(number)
        found: list[Edge] = []
        for group in groups.values():
            peers = [ratios[number] for number in group if ratios[number].trials]
            middle = median(one.value for one in peers) if len(peers) >= _FEWEST_PEERS else 0.0
            best = max([0, *(one.value - one.reach(risk) for one in peers)])
            found += (self._one(n, names[n], ratios[n], middle, best, risk) for n in group)
        return sorted(found, key=lambda edge: (not edge.trials, -edge.edge.value))

    def _one(
        self, number: int, name: str, ratio: Ratio, middle: float, best: float, risk: float
    ) -> Edge:
        """`best` is an edge that one of its peers surely has, or else zero."""
        subject, plan, sums = self.subjects.all[number], self.plan, self.totals.sums
        low, high, reach = min(middle, 0) - LINE, max(middle, 0) + LINE, ratio.reach(risk)
        verdict, needed = _verdict(ratio.value, reach, low, high), None
        if verdict == "unknown" and ratio.trials:
            needed = rounded_up(self.totals.games * max(ratio.times_as_many(LINE / 2, risk), 1))
        most = inf if plan.sign else 1
        return Edge(
            name=name,
            offered=sums["offered", number],
            taken=sums["taken", number],
            edge=ratio.figure(plan.span, -most, most),
            verdict=verdict,
            move=subject.move,
            kind=subject.kind,
            numbers=self._numbers(subject),
            trials=ratio.trials,
            fair=(low * plan.span, high * plan.span),
            # Among equal cards a bot may have a mere habit of leaving one out.
            dead=ratio.value + reach < best - LINE / 2 and self._is_shunned(number),
            games_needed=needed,
        )

    def _is_shunned(self, number: int) -> bool:
        """A move that is often the only one is in use, however seldom it is preferred."""
        sums = self.totals.sums
        made = max(sums["made", number], sums["taken", number])
        chances = sums["offered", number] + made - sums["taken", number]
        return (intervals.share(made, chances).high or 1) < _DEAD

    def _numbers(self, subject: Subject) -> dict[str, int]:
        shown = self.subjects.machine.varieties[subject.variety].attributes if subject.kind else {}
        return {name: value for name, value in shown.items() if type(value) is int}


def _verdict(value: float, reach: float, low: float, high: float) -> str:
    doubt = max(reach - LINE / 2, 0)
    if value - doubt > high:
        return "strong"
    if value + doubt < low:
        return "weak"
    return "fair" if low <= value - doubt and value + doubt <= high else "unknown"
