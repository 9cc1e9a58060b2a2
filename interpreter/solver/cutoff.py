"""Where a value can grow without end, follow play only as far as it has any chance to speak of.

Each value that feeds on itself has a cap, and a state that is past one is not followed. The chance
of coming to such a state is then worked out, for choices that do their best to get there. Caps are
raised, and the states found afresh, until that chance is negligible. It goes into the error bound.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from dsl.graphs import reachable
from dsl.model.types import Sort
from interpreter.machine import nodes as n
from interpreter.machine.access import reads
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.explorer import Explorer
from interpreter.solver.graph import Components, Graph
from interpreter.solver.stepper import Stepper
from interpreter.solver.value_iteration import iterate, without_gains

NEGLIGIBLE = 1e-20  # Even times the range of the language's numbers, it is below 1e-10.
FIRST_CAP = 256  # Most games that have an end stay below it, and are spared all this.
_LOW_CAP = 16  # For a game that is too large with that one.
_ROUGHLY = 1e-10  # For each step, so the chance is good to a hundredth in any game of a solver's.
_LIKELY = 1e-3
_LEAST_WORK, _WORK_AN_EDGE = 10**9, 200  # To find the chance. Past that, caps are just raised.
_LATEST = 10_000  # States.

Caps = dict[Variable, int]


class Cut(NamedTuple):
    """The states that are not followed, and at most the chance of meeting one."""

    states: Numbers
    chance: float
    variables: tuple[Variable, ...]  # Those that are past their caps in them.


def growing(machine: Machine) -> list[Variable]:
    """The numbers that are worked out from themselves, if only by way of others."""
    feeds = defaultdict[Storage, set[Storage]](set)
    for node in machine.nodes:
        if isinstance(node, n.Store | n.Fill):
            variable = node.cell.variable if isinstance(node, n.Store) else node.variable
            if variable.type.sort not in (Sort.TRUTH, Sort.PLAYER):  # These pass no growth on.
                feeds[variable] |= reads(node.value)

    def feeds_itself(variable: Variable) -> bool:
        return variable in reachable(feeds[variable], lambda source: feeds[source])

    return [v for v in machine.variables if v.type.sort is Sort.NUMBER and feeds_itself(v)]


def capped(stepper: Stepper, caps: Caps, budget: Budget) -> Explorer:
    words = stepper.no_caps()
    for stop, places in stepper.words.items():
        is_end = isinstance(stepper.model.machine.nodes[stop], n.End)
        for variable in () if is_end else caps.keys() & places.keys():
            stepper.caps_at(stop, words)[places[variable]] = caps[variable]
    return Explorer(stepper, budget, words).start()


def passed(explorer: Explorer, states: Numbers, caps: Caps) -> dict[Variable, tuple[Numbers, int]]:
    """For each value that is past its cap in some of these states: those, and its largest size."""
    found = dict[Variable, tuple[Numbers, int]]()
    nodes = explorer.states.words(states, slice(0, 1))[:, 0]
    for stop in np.unique(nodes).tolist():
        here, places = states[nodes == stop], explorer.stepper.words.get(stop, {})
        for variable in (variable for variable in caps if variable in places):
            sizes = np.abs(explorer.states.words(here, places[variable])).max(axis=1)
            if len(past := here[sizes > caps[variable]]):
                others, most = found.get(variable, (past[:0], 0))
                found[variable] = np.concatenate([others, past]), max(most, int(sizes.max()))
    return found


def lowered(explorer: Explorer, caps: Caps) -> Caps:
    """For the values that have grown large in a search that has found too many states."""
    latest = np.arange(len(explorer.states))[-_LATEST:]
    return dict.fromkeys(passed(explorer, latest, dict.fromkeys(caps, 4 * _LOW_CAP)), _LOW_CAP)


def chance_of(states: Numbers, graph: Graph, parts: Components, budget: Budget) -> float:
    worth = budget.zeros(len(graph), np.float64)
    worth[states] = 1 / NEGLIGIBLE  # So that the iteration goes on for as long as it matters.
    most_work = _LEAST_WORK + _WORK_AN_EDGE * len(graph.edges)
    if not iterate(graph, parts, without_gains(graph, 1), worth, _ROUGHLY, budget, most_work):
        return 1.0
    return min(float(worth[0] * 1.01 + 0.01) * NEGLIGIBLE, 1.0)


def raised(cap: int, largest: int, chance: float) -> int:
    """As far as a chance that goes on falling at the same rate would need, with some to spare."""
    needed = 4 if chance > _LIKELY else min(1.1 * np.log(NEGLIGIBLE) / np.log(chance), 4)
    return max(int(cap * max(needed, 1.25)), largest)
