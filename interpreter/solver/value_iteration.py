"""The worth of every state, if each choice is made to raise or to lower it."""

import math
from typing import NamedTuple

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import REAL
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.graph import Components, Graph

_BURST = 100_000_000


class Aim(NamedTuple):
    """By label. An outcome is worth its gain, plus its share of the worth of the next state."""

    shares: Numbers
    gains: Numbers
    wishes: Numbers  # 1 if its chooser wants the most, -1 if the least, and 0 if it is luck.


def iterate(
    graph: Graph,
    parts: Components,
    aim: Aim,
    worth: Numbers,
    settled: float,
    budget: Budget,
    most_work: float = math.inf,
) -> bool:
    """Until no worth moves by more than `settled` times itself, or times 1 if that is more.

    It gives whether it has got so far within `most_work`.
    """
    module = Module()
    _write(module.function("iterate", arrays=10, numbers=1), settled, bool(aim.gains.any()))
    sweep, stand = Library(module).function("iterate"), np.zeros(2, np.int64)
    given = (graph.first, graph.edges, parts.states, parts.bounds, parts.inner)
    until = budget.work + most_work
    while stand[0] < parts.count and budget.work < until:
        sweep(*given, *aim, worth, stand, parts.count)
        budget.spend(2 * int(stand[1]))
        budget.progress("Weighing the states", int(parts.bounds[stand[0]]), len(graph))
    return bool(stand[0] == parts.count)


def without_gains(graph: Graph, wish: int) -> Aim:
    """The mean worth of where play stops, if all choices seek the most (1) or the least (-1)."""
    chances = graph.labels.chances
    return Aim(chances, 0 * chances, wish * (graph.labels.chooser >= 0))


def _write(code: Function, settled: float, has_gains: bool) -> None:
    first, edges, states, bounds, inner, shares, gains, wishes, worth, stand = code.arrays
    edges, states, inner = (array.of("i32") for array in (edges, states, inner))
    shares, gains, worth = (array.of(REAL) for array in (shares, gains, worth))
    stand[1] = 0
    for component in code.range(stand[0], code.numbers[0]):
        with code.loop() as done:
            moved = code.slot(False)
            for place in code.range(bounds[component], bounds[component + 1]):
                state = states[place]
                with code.when(first[state] < first[state + 1]):
                    wish = wishes[edges[first[state] * 2 + 1]]
                    mean, best = code.slot(0.0), code.slot(-np.inf)
                    for edge in code.range(first[state], first[state + 1]):
                        label = edges[edge * 2 + 1]
                        share = shares[label] * worth[edges[edge * 2]]
                        share = share + gains[label] if has_gains else share
                        mean.add(share)
                        best.set(best.max(share * wish))
                    found = wish.pick(best * wish, mean)
                    step = (found - worth[state]).abs()
                    moved.set(moved | (step > found.abs().max(1.0) * settled))
                    worth[state] = found
                    stand[1] += first[state + 1] - first[state] + 1
            code.jump_unless(moved & (inner[states[bounds[component]]] > 0), done)
            with code.when(stand[1] > _BURST):
                code.give()
        stand[0] = component + 1
    code.give()
