"""The states of a stretch, with blanks for what it carries. They are found once for all turns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from interpreter.machine.storage import Storage
from interpreter.play.errors import GameError
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.explorer import Explorer
from interpreter.solver.stepper import Stepper
from interpreter.solver.turns.stretch import Stretch

_MOST_STATES, _MOST_EDGES = 200_000, 20_000_000  # Of all patterns, before they are merged.
_STATE_WORK = 3_000  # For what is done in Python.
_OPEN = -1


class Unsuitable(Exception):
    """The game is not one to be solved turn by turn along this stretch."""


class Pattern(NamedTuple):
    """Its states are numbered from the `exits`, where play leaves it, back to where it begins."""

    exits: Numbers  # Rows of keys.
    blanks: Numbers  # The places in them of what is carried,
    fillers: Numbers  # and where each is found in a key of the stop at which it begins.
    first: Numbers  # For each of the other states, as in a graph.
    edges: Numbers
    states: list[int]  # As `state_of` gives them.

    def filled(self, key: Numbers) -> Numbers:
        keys = self.exits.copy()
        keys.ravel()[self.blanks] = key[self.fillers]
        return keys


class Patterns:
    """States with the same outcomes are merged, as when the same dice are kept from other rolls."""

    def __init__(self, stepper: Stepper, stretch: Stretch, budget: Budget) -> None:
        self.stepper, self.stretch, self.budget = stepper, stretch, budget
        caps = stepper.no_caps()
        for stop in stepper.lengths.keys() - stretch.stops:
            stepper.caps_at(stop, caps)[0] = -1
        self.explorer = Explorer(stepper, budget, caps)
        self._own = {stop: self._own_words(stop) for stop in stepper.lengths}
        self._merged = np.zeros(0, np.int64)  # The state that stands for each, counted from 1.
        self._alike: dict[bytes, int] = {}
        self._known: dict[bytes, Pattern] = {}

    def _own_words(self, stop: int) -> Numbers:
        """1 for each word of its key that is not carried."""
        own = np.ones(self.stepper.lengths[stop], np.int64)
        for storage, words in self.stepper.words.get(stop, {}).items():
            own[words] = storage not in self.stretch.carried
        return own

    def carried(self, key: Numbers) -> list[tuple[Storage, list[int]]]:
        words = self.stepper.words[key[0]].items()
        return [(held, key[at].tolist()) for held, at in words if held in self.stretch.carried]

    def state_of(self, key: Numbers) -> int:
        """The one that stands for it in a pattern."""
        explorer = self.explorer
        number = explorer.states.number(key * self._own[key[0]])
        if number >= len(self._merged):
            try:
                if not explorer.explore(_MOST_STATES, _MOST_EDGES):
                    raise Unsuitable
            except GameError as error:
                carried = self.stretch.carried
                error.table = {
                    a: held for a, held in error.table.items() if a.storage not in carried
                }
                raise
            self.budget.spend(_STATE_WORK * (len(explorer.states) - len(self._merged)))
            self._merged = np.pad(self._merged, (0, len(explorer.states) - len(self._merged)))
            self._merge(number)
        return int(self._merged[number]) - 1

    def _edges(self, state: int) -> Numbers:
        first = self.explorer.first
        return self.explorer.edges[first[state] : first[state + 1]]

    def _merged_edges(self, state: int) -> Numbers:
        edges = self._edges(state).copy()
        edges[:, 0] = self._merged[edges[:, 0]] - 1
        return edges

    def _merge(self, start: int) -> None:
        merged, waiting = self._merged, [start]
        while waiting:
            if merged[state := waiting[-1]] > 0:
                waiting.pop()
            elif merged[state] == _OPEN:
                name = self._merged_edges(state).tobytes()
                merged[state] = 1 + (self._alike.setdefault(name, state) if name else state)
            else:
                merged[state], targets = _OPEN, self._edges(state)[:, 0]
                if (merged[targets] == _OPEN).any():
                    raise Unsuitable
                waiting += targets[merged[targets] == 0].tolist()

    def starting_at(self, key: Numbers) -> Pattern:
        """Outside the stretch, that is only the state itself."""
        stop = int(key[0])
        is_inside = stop in self.stretch.stops
        name = (key * self._own[stop] if is_inside else key[:1]).tobytes()
        if name not in self._known:
            self._known[name] = (
                self.of(stop, [self.state_of(key)]) if is_inside else self._bare(key)
            )
        return self._known[name]

    def _bare(self, key: Numbers) -> Pattern:
        exits, words = np.zeros((1, self.stepper.longest_key), np.int64), np.arange(len(key))
        return Pattern(exits, words, words, np.zeros(1, np.int64), np.zeros((0, 2), np.int32), [])

    def of(self, stop: int, starts: Sequence[int]) -> Pattern:
        """From these states on, to be filled in from a key of that stop."""
        outcomes, order, waiting = dict[int, Numbers](), dict[int, None](), list(starts)
        while waiting:
            if (state := waiting[-1]) in outcomes:
                order[waiting.pop()] = None
            else:
                outcomes[state] = self._merged_edges(state)
                waiting += [to for to in outcomes[state][:, 0].tolist() if to not in outcomes]
        ordered = sorted(order, key=lambda state: len(outcomes[state]) > 0)
        numbers = np.zeros(len(self._merged), np.int32)
        numbers[ordered] = np.arange(len(ordered))
        edges = np.concatenate([outcomes[state] for state in ordered])
        edges[:, 0] = numbers[edges[:, 0]]
        sizes = [len(outcomes[state]) for state in ordered]
        exits = self._exits(stop, ordered[: sizes.count(0)])
        self.budget.spend(_STATE_WORK * len(ordered))
        self.budget.hold(edges.nbytes + 3 * exits[0].nbytes + 100 * len(ordered))
        first = np.cumsum([0, *filter(None, sizes)])
        return Pattern(*exits, first, edges, ordered)

    def _exits(self, stop: int, states: Sequence[int]) -> tuple[Numbers, Numbers, Numbers]:
        longest, words = self.stepper.longest_key, self.stepper.words
        keys, fillers = np.zeros((len(states), longest), np.int64), np.zeros((len(states), longest))
        for row, state in enumerate(states):
            key = self.explorer.states.key(state)
            keys[row, : len(key)] = key
            for storage in self.stretch.carried & words[key[0]].keys():
                there = words[stop][storage]
                fillers[row, words[key[0]][storage]] = range(there.start, there.stop)
        blanks = np.flatnonzero(fillers)
        return keys, blanks, fillers.ravel()[blanks].astype(np.int64)
