"""What a playout was worth to each seat. One that was cut off is judged by what has been learnt.

A seat's *lead* is its score, or in play for the win its score less its best rival's, in standard
deviations. Its *worth* is that lead in play for the score. In play for the win it is twice the
chance of winning and a little of the lead, which tells a near loss from a rout.
"""

from interpreter.analysis.sides import side_of_each
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.terms import Attempt
from interpreter.native.state import State
from interpreter.native.terms import Terms
from interpreter.native.values import Value
from interpreter.native.vectors import Vector, quotient
from interpreter.native.writer import Function
from interpreter.search.desk import ENDED, Desk, Fields
from interpreter.search.features import LEAD, WIN, Features
from interpreter.search.policy import position


def write_judge(
    code: Function, machine: Machine, features: Features, layout: Desk, low_is_good: bool
) -> None:
    """Takes the kernel's arrays, and why play has stopped."""
    memory, _, weights, _ = code.arrays
    desk, terms = Fields(layout, code.arrays[1]), Terms(State(code, machine, memory))
    is_cut, scores = code.numbers[0].differs(ENDED), desk.array("score")
    scoring = next((node.scoring for node in machine.nodes if isinstance(node, n.End)), None)
    for seat in code.range(0, is_cut.pick(machine.players, 0)) if scoring else ():
        assert scoring
        terms.locals[scoring.seat] = seat
        scores[seat] = terms.value(Attempt(scoring.value, 0))
    for seat in code.range(0, machine.players):
        ahead = _ahead(code, machine, desk, seat, -1 if low_is_good else 1)
        lead = code.slot((ahead - desk["centre"]) * desk["scale"])
        with code.when(is_cut):
            seen = position(terms, features, weights, seat, desk)
            seen = seen.with_lane(features.lanes - 1, lead.now)
            seen.store(desk.array("position"), seat)
            win, gain = (Vector.load(code, weights, row, features.lanes) for row in (WIN, LEAD))
            desk.array("win")[seat] = (seen * win).total()
            desk.array("lead_now")[seat] = lead
            lead.add((seen * gain).total())
        desk.array("lead")[seat] = lead
        little = quotient(code, lead * desk["shaping"], lead.abs() * 0.25 + 1.0)
        for_the_win = desk.array("win")[seat] * 2.0 + little
        desk.array("worth")[seat] = desk["for_score"].pick(lead, for_the_win)
    code.give()
    code.mark(terms.failed)
    code.give()


def _ahead(code: Function, machine: Machine, desk: Fields, seat: Value, sign: int) -> Value:
    scores, teams = desk.array("score"), side_of_each(machine)
    if len(set(teams)) == 1:
        return scores[seat] * sign
    best = code.slot(-(2**40))
    for other in code.range(0, machine.players):
        is_rival = code.entry(teams, other).differs(code.entry(teams, seat))
        best.set(is_rival.pick(best.max(scores[other] * sign), best))
    return scores[seat] * sign - desk["for_score"].pick(0, best)
