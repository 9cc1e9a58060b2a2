"""Solve the equations in exact fractions, component by component."""

from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.equations import Equations, System
from interpreter.solver.graph import Labels

_TERM_WORK = 500


def chances_of(labels: Labels) -> Numbers:
    return np.array([fmpq(ways, among) for ways, among in labels.fractions], object)


def settle(equations: Equations, worth: Numbers, todo: Numbers, budget: Budget) -> None:
    """As `sweeps.settle`, with `worth` an array of objects."""
    graph, parts, seats = equations.graph, equations.components, equations.seats
    chances, gains = chances_of(graph.labels), equations.gains.astype(object)
    budget.spend(len(graph.edges) * worth.shape[1] * _TERM_WORK)
    # For each turn of the table, where each column is found in the next state.
    columns = np.tile(np.arange(worth.shape[1]), (seats, 1))
    columns[:, :seats] = (columns[:, :seats] - np.arange(seats)[:, None]) % seats
    for done, component in enumerate(todo.tolist()):
        budget.progress("Solving", done, len(todo))
        members = parts.members(component)
        for state in members:
            targets, labels = graph.edges_of(state).T
            terms = gains[labels] * equations.ending[targets, None]
            outer = slice(parts.inner[state], None)
            terms[outer] += worth[targets[outer, None], columns[equations.turn[labels[outer]]]]
            worth[state] = chances[labels] @ terms
        for system in equations.systems(component) if parts.inner[members[0]] else ():
            known = worth[members, system.columns].reshape(system.size, -1)
            solved = _solved(system, chances, known, budget)
            worth[members, system.columns] = solved.reshape(len(members), -1)
        digits = sum(_bits(number) for number in worth[members].flat)
        budget.hold(digits // 4 + 100 * len(members) * worth.shape[1])
        budget.spend(int((digits / worth[members].size) ** 1.5) * worth[members].size // 4)


def _bits(number: Any) -> int:
    return int(fmpq(number).height_bits())


def _solved(system: System, chances: Numbers, known: Numbers, budget: Budget) -> Numbers:
    size = system.size
    # Elimination cannot be interrupted, so its cost is charged ahead, from the size of its answer.
    longest = max(map(_bits, known.flat)) + size * max(map(_bits, chances[system.labels]))
    budget.allow(size * size * 100 + known.size * longest)
    budget.spend(size**3 + known.size * longest * (size + longest // 100) // 2)
    matrix = fmpq_mat(size, size)
    for index in range(size):
        matrix[index, index] = 1
    for row, target, label in zip(*(a.tolist() for a in system[3:]), strict=True):
        matrix[row, target] -= chances[label]
    return np.array(matrix.solve(fmpq_mat(known.tolist())).tolist(), object)
