"""Among bots a race is a draw of who acts next, and then that player's own decision."""

from collections.abc import Sequence

from dsl.model.types import TRUTH
from interpreter.machine import nodes as n
from interpreter.machine.access import always_has_a_move
from interpreter.machine.derived_nodes import FindMovers
from interpreter.machine.machine import Machine
from interpreter.machine.terms import ONE, ZERO, Calc, Cell, Const, Fold, Lookup, Range
from interpreter.rewrites.editor import Editor


def without_races(machine: Machine, speeds: Sequence[int]) -> Machine:
    edit = Editor(machine)
    you, seats = Cell(machine.you, ZERO, ZERO), Range(ZERO, Const(machine.players - 1))
    for number, race in enumerate(machine.nodes):
        if not isinstance(race, n.Race):
            continue
        origin, seat = race.origin, edit.local()
        able = race.waiting if always_has_a_move(race) else edit.variable("able", TRUTH, True)
        flag = Cell(able, seat, ZERO)
        decides = edit.add(n.Decision(origin, race.exits[:-1], race.offers, race.strategies, you))
        acts = edit.add(n.Store(origin, (decides,), Cell(race.waiting, you, ZERO), ZERO))
        if race.secret:
            first = Fold("first", seat, seats, flag, seat, ZERO, None)
            chosen = edit.add(n.Store(origin, (acts,), you, first))
        else:
            weight = Calc((flag, Lookup(seat, dict(enumerate(speeds)), ZERO)), ("*",))
            chosen = edit.add(n.Draw(origin, (acts,), you, seat, seats, weight))
        anyone = Fold("max", seat, seats, ONE, flag, ZERO, None)
        edit.nodes[number] = n.Branch(origin, (chosen, race.exits[-1]), anyone)
        if able is not race.waiting:
            asked = edit.add(edit.nodes[number])
            edit.nodes[number] = FindMovers(origin, (asked,), race.offers, race.waiting, able)
    return edit.machine()
