"""States and the outcomes between them, and their strongly connected components."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers


@dataclass(frozen=True)
class Labels:
    """What many outcomes have in common, kept once."""

    fractions: list[tuple[int, int]]
    turn: Numbers  # The seat that is the first in the next state.
    chooser: Numbers  # The `optimal` bot that picks this outcome, or -1. In a duel, its side.
    counts: Numbers  # The phases entered on the way, then each counter's rise, then points.
    scores: Numbers  # What each seat gains. There are no columns unless scores are solved for.

    @cached_property
    def chances(self) -> Numbers:
        return np.array([ways / among for ways, among in self.fractions])


@dataclass(frozen=True)
class Graph:
    """State 0 is the start. The edges of a state run from its `first` to that of the next."""

    nodes: Numbers
    first: Numbers
    edges: Numbers  # Rows of the next state and the label.
    labels: Labels

    def __len__(self) -> int:
        return len(self.nodes)

    def edges_of(self, state: int) -> Numbers:
        return self.edges[self.first[state] : self.first[state + 1]]


class Components:
    """Each comes after all that it leads to. A state's edges within its own are put first."""

    def __init__(self, graph: Graph, budget: Budget) -> None:
        size = len(graph)
        self.states, self.of, self.inner = (budget.zeros(size, np.int32) for _ in range(3))
        bounds, scratch = budget.zeros(size + 1), [budget.zeros(size) for _ in range(4)]
        self.of -= 1
        budget.spend(10 * len(graph.edges))
        found = (self.states, self.of, self.inner, bounds)
        self.count = _tarjan()(graph.first, graph.edges, *found, *scratch, size)
        self.bounds = bounds[: self.count + 1]
        leaving = np.diff(graph.first) - self.inner
        self.has_exit = np.add.reduceat(leaving[self.states], self.bounds[:-1]) > 0

    def members(self, component: int) -> Numbers:
        return self.states[self.bounds[component] : self.bounds[component + 1]]


@cache
def _library() -> Library:
    module = Module()
    _write_tarjan(module.function("tarjan", arrays=10, numbers=1))
    return Library(module)


def _tarjan() -> Callable[..., int]:
    return _library().function("tarjan")


def _write_tarjan(code: Function) -> None:
    """States join their component in the order in which they finish, which suits Gauss-Seidel."""
    code.is_compact = True
    first, pairs, states, of, inner, bounds, entered, low, path, finished = code.arrays
    edges, states, of, inner = (array.of("i32") for array in (pairs, states, of, inner))
    clock, depth, waiting, count = (code.slot() for _ in range(4))
    for root in code.range(0, code.numbers[0]):
        path[0] = root
        depth.set(entered[root].equals(0))
        with code.loop() as searched, code.block() as again:
            code.jump_unless(depth, searched)
            state = path[depth - 1]
            with code.when(entered[state].equals(0)):
                clock.add(1)
                entered[state] = low[state] = clock.now
            for edge in code.range(first[state] + inner[state], first[state + 1]):
                target = edges[edge * 2]
                with code.when(entered[target].equals(0)):
                    inner[state], path[depth] = edge - first[state], target  # Where to go on.
                    depth.add(1)
                    code.jump(again)
                with code.when(of[target] < 0):
                    low[state] = low[state].min(low[target])
            finished[waiting] = state
            waiting.add(1)
            depth.add(-1)
            code.jump_if(low[state] < entered[state], again)
            top = waiting.now
            with code.loop() as popped:
                code.jump_unless(waiting, popped)
                code.jump_if(entered[finished[waiting - 1]] < entered[state], popped)
                waiting.add(-1)
            for at in code.range(waiting, top):
                states[bounds[count] + at - waiting], of[finished[at]] = finished[at], count
            bounds[count + 1] = bounds[count] + top - waiting
            count.add(1)
    for state in code.range(0, code.numbers[0]):
        front = code.slot(first[state])
        for edge in code.range(first[state], first[state + 1]):
            with code.when(of[edges[edge * 2]].equals(of[state])):
                pairs[edge], pairs[front] = pairs[front], pairs[edge]
                front.add(1)
        inner[state] = front - first[state]
    code.give(count)
