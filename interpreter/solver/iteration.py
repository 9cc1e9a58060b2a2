"""Solve the equations in floating point, component by component, with a bound on the error.

The last column is that bound. An equation is off by at most TOLERANCE once its component has
settled, plus its rounding, and what is off adds up along a game like any other gain.
"""

from functools import cache

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import REAL, Slot, Value
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.equations import Equations

TOLERANCE = 1e-14  # Relative to a column's largest worth, or to 1.
_ROUNDING = 2.0**-53 / TOLERANCE
_BURST = 100_000_000  # Edges in one call.
_MOST_SWEEPS = 2_000  # Before a small component is solved by elimination instead.
_MOST_ELIMINATED = 5_000  # Unknowns, whose factors take at most 300 MB.
_DONE, _VISITED, _SWEEPS = range(3)


def settle(equations: Equations, worth: Numbers, todo: Numbers, budget: Budget) -> None:
    """Fills in the worth of some components, from that of those which they lead to."""
    graph, parts, columns = equations.graph, equations.components, worth.shape[1]
    seats_gain = bool(equations.gains[:, : equations.seats].any())
    sweep = _library(equations.seats, columns, seats_gain).function("sweep")
    outer = budget.zeros((int(np.diff(parts.bounds).max()), columns), np.float64)
    stand, gains = budget.zeros(3), equations.gains.astype(np.float64)
    given = (graph.first, graph.edges, parts.states, parts.bounds, parts.inner, todo)
    tables = (graph.labels.chances, equations.turn, gains, equations.ending)
    eliminated = -1
    while stand[_DONE] < len(todo):
        stand[_VISITED] = 0
        sweep(*given, *tables, worth, outer, stand, len(todo))
        budget.spend(int(stand[_VISITED]) * (1 + columns // 4))
        budget.progress("Solving", int(stand[_DONE]), len(todo))
        if stand[_SWEEPS] >= _MOST_SWEEPS and (stuck := todo[stand[_DONE]]) != eliminated:
            _eliminate(equations, eliminated := stuck, worth, outer, budget)


def _eliminate(
    equations: Equations, component: int, worth: Numbers, outer: Numbers, budget: Budget
) -> None:
    from scipy.sparse import csc_array, identity
    from scipy.sparse.linalg import splu

    members = equations.components.members(component)
    if len(members) > _MOST_ELIMINATED:
        return
    for system in equations.systems(component):
        if system.size <= _MOST_ELIMINATED:
            budget.allow(12 * system.size**2)
            entries = (equations.graph.labels.chances[system.labels], (system.rows, system.targets))
            matrix = identity(system.size, format="csc") - csc_array(entries, (system.size,) * 2)
            known = outer[: len(members), system.columns].reshape(system.size, -1)
            worth[members, system.columns] = splu(matrix).solve(known).reshape(len(members), -1)


@cache
def _library(seats: int, columns: int, seats_gain: bool) -> Library:
    module = Module()
    _write_sweep(module.function("sweep", arrays=13, numbers=1), seats, columns, seats_gain)
    return Library(module)


def _write_sweep(code: Function, seats: int, columns: int, seats_gain: bool) -> None:
    first, edges, states, bounds, inner, todo, chances, turn, gains, ending = code.arrays[:10]
    worth, outer, stand = code.arrays[10:]
    edges, states, inner = (array.of("i32") for array in (edges, states, inner))
    chances, gains, ending, worth, outer = (
        a.of(REAL) for a in (chances, gains, ending, worth, outer)
    )

    def add_up(totals: list[Slot], start: Value, stop: Value) -> None:
        stand[_VISITED] += stop - start + 1
        for edge in code.range(start, stop):
            label, there = edges[edge * 2 + 1], worth.at(edges[edge * 2] * columns)
            chance, back = chances[label], turn[label] * -1
            for column, total in enumerate(totals):
                at = (
                    (back + column < 0).pick(seats, 0) + back + column if column < seats else column
                )
                total.add(chance * there[at])

    for number in code.range(stand[_DONE], code.numbers[0]):
        start, stop = bounds[todo[number]], bounds[todo[number] + 1]
        with code.when(stand[_SWEEPS].equals(0)):
            for place in code.range(start, stop):
                state, totals = states[place], [code.slot(0.0) for _ in range(columns)]
                add_up(totals, first[state] + inner[state], first[state + 1])
                for edge in code.range(first[state], first[state + 1]):
                    label = edges[edge * 2 + 1]
                    share = chances[label] * ending[edges[edge * 2]]
                    for column in range(0 if seats_gain else seats, columns - 1):
                        totals[column].add(share * gains[label * columns + column])
                totals[-1].add(((first[state + 1] - first[state]) * 2 + 4) * _ROUNDING + 1.0)
                for column, total in enumerate(totals):
                    outer[(place - start) * columns + column] = total
        with code.loop() as settled:
            moved = code.slot(False)
            for place in code.range(start, stop):
                state, row = states[place], outer.at((place - start) * columns)
                totals = [code.slot(row[column]) for column in range(columns)]
                add_up(totals, first[state], first[state] + inner[state])
                for column, total in enumerate(totals):
                    held = worth.at(state * columns + column)
                    moved.set(moved | ((total - held[0]).abs() > total.abs().max(1.0) * TOLERANCE))
                    held[0] = total
            code.jump_unless(moved & (inner[states[start]] > 0), settled)
            stand[_SWEEPS] += 1
            with code.when((stand[_VISITED] > _BURST) | stand[_SWEEPS].equals(_MOST_SWEEPS)):
                code.give()
        stand[_DONE], stand[_SWEEPS] = number + 1, 0
        with code.when(stand[_VISITED] > _BURST):
            code.give()
    code.give()
