"""The whole distribution of a measure: chance flows from the start, level by level of counters."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import REAL
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.graph import Components, Graph

Level = tuple[int, ...]
_NEGLIGIBLE = 1e-22  # Even times the largest number of the language.


def spread(
    graph: Graph,
    parts: Components,
    ends: Numbers,
    can_end: Numbers,
    rises: Numbers,
    worth: Callable[[Level, Numbers], Numbers],
    budget: Budget,
) -> dict[int, float]:
    """`rises` has a row for each label, of at least 0. `worth` values final states at a level."""
    flow, size = _library().function("flow"), len(graph)
    steps, kind = np.unique(np.vstack([rises, 0 * rises[:1]]), axis=0, return_inverse=True)
    order = parts.states[::-1].astype(np.int64)
    order = order[can_end[order] & (np.diff(graph.first)[order] > 0)]
    levels: dict[Level, Numbers] = defaultdict(lambda: budget.zeros(size, np.float64))
    levels[(0,) * rises.shape[1]][0] = 1
    chances, visited = defaultdict[int, float](float), np.zeros(1, np.int64)
    while levels:
        level = min(levels, key=sum)
        here = levels[level]
        if (arriving := here[can_end].sum()) > _NEGLIGIBLE:
            outs = np.array([levels[tuple((step + level).tolist())].ctypes.data for step in steps])
            while here[order].sum() > arriving * _NEGLIGIBLE:
                given = (graph.first, graph.edges, order, graph.labels.chances, kind.ravel())
                flow(*given, outs, visited, len(order))
                budget.spend(2 * int(visited[0]) + 10 * size + 20_000)
            reached = ends[here[ends] > 0]
            values, which = np.unique(worth(level, reached), return_inverse=True)
            for value, chance in zip(
                values.tolist(), np.bincount(which, here[reached]), strict=True
            ):
                chances[value] += float(chance)
            budget.progress("Distribution", int(1000 * sum(chances.values())), 1000)
        del levels[level]
    return dict(sorted(chances.items()))


@cache
def _library() -> Library:
    module = Module()
    _write_flow(module.function("flow", arrays=7, numbers=1))
    return Library(module)


def _write_flow(code: Function) -> None:
    """The first of `outs` is this level itself."""
    first, edges, order, chances, kind, outs, visited = code.arrays
    edges, chances, here = edges.of("i32"), chances.of(REAL), outs.pointed(0, REAL)
    visited[0] = 0
    for place in code.range(0, code.numbers[0]):
        state = order[place]
        chance = here[state]
        with code.when(chance > 0.0):
            here[state] = 0.0
            visited[0] += first[state + 1] - first[state]
            for edge in code.range(first[state], first[state + 1]):
                label = edges[edge * 2 + 1]
                outs.pointed(kind[label], REAL)[edges[edge * 2]] += chance * chances[label]
    code.give()
