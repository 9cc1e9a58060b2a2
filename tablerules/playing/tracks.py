"""Find the values that players race along, so that the page can draw a track or a board.

A track is a public number per player that an ending compares with a constant. A look-up table that
sets such a number from itself gives the track's jumps.
"""

from typing import Any

from dsl.model.types import Sort
from interpreter.machine import nodes, terms
from interpreter.machine.access import reads
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Variable


def tracks(machine: Machine) -> list[dict[str, Any]]:
    goals = {}
    for node in machine.nodes:
        if isinstance(node, nodes.Branch) and node.ending:
            goals.update(_goal(node.test))
    return [
        {"value": value.name, "goal": goal, "jumps": _jumps(machine, value, goal)}
        for value, goal in goals.items()
    ]


def _goal(test: terms.Term) -> dict[Variable, int]:
    match test:
        case terms.Calc((terms.Cell(value), terms.Const(goal)), ("==",)) | terms.Calc(
            (terms.Const(goal), terms.Cell(value)), ("==" | "<=" | "<",)
        ) if value.declared and value.per_player and not value.keys and goal > 1:
            if value.seen_by == "everyone" and value.type.sort is Sort.NUMBER:
                return {value: goal}
    return {}


def _jumps(machine: Machine, value: Variable, goal: int) -> list[tuple[int, int]]:
    jumps = {}
    for node in machine.nodes:
        if isinstance(node, nodes.Store) and node.cell.variable is value:
            found = node.value.body if isinstance(node.value, terms.Let) else node.value
            if isinstance(found, terms.Lookup) and value in reads(node.value):
                jumps.update(found.table)
    return [(start, end) for start, end in jumps.items() if 0 < start <= goal and 0 < end <= goal]
