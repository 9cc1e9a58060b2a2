"""Solve the equations in floating point, component by component, with a bound on the error.

The last column is that bound. An equation is off by at most TOLERANCE once its component has
settled, plus its rounding, and what is off adds up along a game like any other gain.
"""

import math
from contextlib import suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import REAL, Slot, Value
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.equations import Equations
from interpreter.solver.limits import TooLarge

if TYPE_CHECKING:  # It brings scipy, which few games need.
    from interpreter.solver.elimination import Elimination

TOLERANCE = 1e-14  # Relative to a column's largest worth, or to 1.
_ROUNDING = 2.0**-53 / TOLERANCE
_BURST = 100_000_000  # Work in one call.
_FIRST_LOOK = 64  # Sweeps, after which, and after twice as many each time, elimination is weighed.
_MOST_SWEEPS = 2_048  # From then on it is always weighed.
_WORTH_A_LOOK = 300_000_000  # Work that is yet to come. Loading the library takes a third of that.
_DONE, _WORK, _SWEEPS, _MOVE = range(4)  # The last is a real: how far the bound has last moved.


def settle(equations: Equations, worth: Numbers, todo: Numbers, budget: Budget) -> None:
    """Fills in the worth of some components, from that of those which they lead to."""
    graph, parts, columns = equations.graph, equations.components, worth.shape[1]
    seats_gain = bool(equations.gains[:, : equations.seats].any())
    # Where the table never turns, the seats' columns are like any others.
    turned = equations.seats if graph.labels.turn.any() else 0
    sweep = _library(turned, columns, 0 if seats_gain else equations.seats).function("sweep")
    outer = budget.zeros((int(np.diff(parts.bounds).max()), columns), np.float64)
    stand, gains = budget.zeros(4), equations.gains.astype(np.float64)
    given = (graph.first, graph.edges, parts.states, parts.bounds, parts.inner, todo)
    tables = (graph.labels.chances, equations.turn, gains, equations.ending)
    slow: _SlowComponent | None = None
    while stand[_DONE] < len(todo):
        stand[_WORK] = 0
        sweep(*given, *tables, worth, outer, stand, len(todo))
        budget.spend(int(stand[_WORK]))
        budget.progress("Solving", int(stand[_DONE]), len(todo))
        if (sweeps := int(stand[_SWEEPS])) >= _FIRST_LOOK and sweeps.bit_count() == 1:
            if not slow or slow.component != todo[stand[_DONE]]:
                slow = _SlowComponent(equations, todo[stand[_DONE]], worth, budget)
            slow.hasten(sweeps, float(stand.view(np.float64)[_MOVE]), outer)


class _SlowComponent:
    def __init__(
        self, equations: Equations, component: int, worth: Numbers, budget: Budget
    ) -> None:
        self.equations, self.component, self.worth, self.budget = (
            equations,
            component,
            worth,
            budget,
        )
        self.is_eliminated = False

    @cached_property
    def _elimination(self) -> "Elimination":
        from interpreter.solver.elimination import Elimination

        return Elimination(self.equations, self.component, self.worth.shape[1], self.budget)

    def hasten(self, sweeps: int, move: float, outer: Numbers) -> None:
        """Solves it by elimination if that is less work than the sweeps that are yet to come."""
        parts, budget = self.equations.components, self.budget
        members = parts.members(self.component)
        each = (int(parts.inner[members].sum()) + len(members)) * _edge_work(self.worth.shape[1])
        ahead = each * sweeps * (math.log(TOLERANCE) / math.log(min(max(move, 1e-99), 0.5)) - 1)
        is_slow = move > 1e-4 and ahead > _WORTH_A_LOOK
        if self.is_eliminated or not (is_slow or sweeps >= _MOST_SWEEPS):
            return
        with suppress(TooLarge):  # Sweeps need no more memory, and may yet be enough.
            elimination = self._elimination
            if elimination.work < max(ahead, _WORTH_A_LOOK):
                budget.allow(elimination.memory)
                budget.spend(0, ahead=elimination.work)
                budget.spend(elimination.work)
                self.worth[members] = elimination.solve(outer[: len(members)])
                self.is_eliminated = True
        budget.spend(0, ahead=int(ahead / 4) if is_slow and not self.is_eliminated else 0)


def _edge_work(columns: int) -> int:
    """A wide row is seldom at hand in the processor's cache."""
    return 1 + columns // 4 + max(columns - 16, 0) // 2


@cache
def _library(seats: int, columns: int, steady: int) -> Library:
    """The first `seats` columns turn with the table, and the first `steady` have no gains."""
    module = Module()
    _write_sweep(module.function("sweep", arrays=13, numbers=1), seats, columns, steady)
    return Library(module)


def ratio(one: Value, other: Value) -> Value:
    """Of two reals."""
    return Value(one.page, one.page.named(f"fdiv double {one.text}, {other.text}"), REAL)


def _write_sweep(code: Function, seats: int, columns: int, steady: int) -> None:
    first, edges, states, bounds, inner, todo, chances, turn, gains, ending = code.arrays[:10]
    worth, outer, stand = code.arrays[10:]
    edges, states, inner = (array.of("i32") for array in (edges, states, inner))
    chances, gains, ending, worth, outer = (
        a.of(REAL) for a in (chances, gains, ending, worth, outer)
    )

    def add_up(totals: list[Slot], start: Value, stop: Value) -> None:
        stand[_WORK] += (stop - start + 1) * _edge_work(columns)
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
                    for column in range(steady, columns - 1):
                        totals[column].add(share * gains[label * columns + column])
                totals[-1].add(((first[state + 1] - first[state]) * 2 + 4) * _ROUNDING + 1.0)
                for column, total in enumerate(totals):
                    outer[(place - start) * columns + column] = total
        with code.loop() as settled:
            moved, rise, steps = code.slot(False), code.slot(0.0), code.slot(0.0)
            for place in code.range(start, stop):
                state, row = states[place], outer.at((place - start) * columns)
                totals = [code.slot(row[column]) for column in range(columns)]
                add_up(totals, first[state], first[state] + inner[state])
                for column, total in enumerate(totals):
                    held = worth.at(state * columns + column)
                    moved.set(moved | ((total - held[0]).abs() > total.abs().max(1.0) * TOLERANCE))
                    if total is totals[-1]:
                        rise.add(total - held[0])
                        steps.add(total)
                    held[0] = total
            code.jump_unless(moved & (inner[states[start]] > 0), settled)
            stand[_SWEEPS] += 1
            stand.of(REAL)[_MOVE] = ratio(rise, steps)
            looks = (stand[_SWEEPS] >= _FIRST_LOOK) & stand[_SWEEPS].bits_set().equals(1)
            with code.when((stand[_WORK] > _BURST) | looks):
                code.give()
        stand[_DONE], stand[_SWEEPS] = number + 1, 0
        with code.when(stand[_WORK] > _BURST):
            code.give()
    code.give()
