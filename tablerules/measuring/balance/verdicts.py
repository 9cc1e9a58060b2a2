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
        peers = defaultdict[tuple[str, str], list[float]](list)
        for number, ratio in ratios.items():
            if ratio.trials and (subject := self.subjects.all[number]).thing:
                peers[subject.move, subject.kind].append(ratio.value)
        middles = {
            key: median(found) for key, found in peers.items() if len(found) >= _FEWEST_PEERS
        }
        risk, found = intervals.RISK / max(len(names), 1), []
        for number, name in names.items():
            subject = self.subjects.all[number]
            middle = middles.get((subject.move, subject.kind), 0.0) if subject.thing else 0.0
            found.append(self._one(number, name, ratios[number], middle, risk))
        return sorted(found, key=lambda edge: (not edge.trials, -edge.edge.value))

    def _one(self, number: int, name: str, ratio: Ratio, middle: float, risk: float) -> Edge:
        subject, plan, sums = self.subjects.all[number], self.plan, self.totals.sums
        low, high = min(middle, 0) - LINE, max(middle, 0) + LINE
        verdict, needed = _verdict(ratio.value, ratio.reach(risk), low, high), None
        if verdict == "unknown" and ratio.trials:
            needed = rounded_up(self.totals.games * max(ratio.times_as_many(LINE / 2, risk), 1))
        offered, taken, most = (
            sums["offered", number],
            sums["taken", number],
            inf if plan.sign else 1,
        )
        return Edge(
            name=name,
            offered=offered,
            taken=taken,
            edge=ratio.figure(plan.span, -most, most),
            verdict=verdict,
            move=subject.move,
            kind=subject.kind,
            numbers=self._numbers(subject),
            trials=ratio.trials,
            fair=(low * plan.span, high * plan.span),
            dead=bool(offered) and (intervals.share(taken, offered).high or 1) < _DEAD,
            games_needed=needed,
        )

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
