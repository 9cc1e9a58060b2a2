"""Judge the size of a game from random walks through its states, without finding them all.

Many walks take one step at a time. Among n states, two walks meet with a chance of at least 1/n, so
the fewer that meet, the more states there must be.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.writer import Function, Module
from interpreter.solver import outcomes as o
from interpreter.solver.budget import Numbers
from interpreter.solver.keys import START
from interpreter.solver.stepper import Stepper

_SPARE = 3  # Meetings that are added to those seen, since luck may have kept walks apart.
_MOST_WORDS = 2**24  # In the keys of all walks.
_MOST_STEPS = 200
_STEP_WORK = 100
_OVER = -2  # In place of a node's number.
_MULTIPLIER = 6364136223846793005


class Survey(NamedTuple):
    states: int  # There are very likely at least so many.
    sample: Numbers  # Rows of keys from all through the game.


def survey(stepper: Stepper, enough: int, work: int, stops: Collection[int]) -> Survey:
    """Of the states at those stops. It ends on finding `enough`, or once it has done that work."""
    walks = min(math.isqrt(2 * (_SPARE + 2) * enough) + 2, _MOST_WORDS // stepper.longest_key)
    keys, random = np.zeros((walks, stepper.longest_key), np.int64), np.random.default_rng(0)
    keys[:, 0], counted = START, np.isin(np.arange(len(stepper.model.machine.nodes)), list(stops))
    module = Module()
    module.room = stepper.module.room  # It lends the stepper's code the start of its own.
    _write_step(module.function("step", arrays=2, numbers=2), stepper)
    step, least, samples, seen = Library(module).function("step"), 0, [keys[:0]], [keys[:0, 0]]
    while len(keys) > 1 and work > 0 and least < enough and len(samples) <= _MOST_STEPS:
        work -= step(keys, counted.astype(np.int64), len(keys), int(random.integers(2**62)))
        keys = keys[keys[:, 0] != _OVER]
        hashes, alike = np.unique(hashed(keys), return_counts=True)
        meetings = int((alike * (alike - 1)).sum()) // 2
        least = max(least, math.comb(len(keys), 2) // (meetings + _SPARE))
        samples.append(keys[: max(walks // 20, 100)].copy())
        seen.append(hashes)
    return Survey(max(least, len(np.unique(np.concatenate(seen)))), np.concatenate(samples))


def hashed(rows: Numbers) -> Numbers:
    """A number for each row, which nearly always differs if they do."""
    mixed = np.zeros(len(rows), np.uint64)
    for column in rows.view(np.uint64).T:
        mixed = (mixed ^ mixed >> np.uint64(29) ^ column) * np.uint64(_MULTIPLIER)
    return mixed.view(np.int64)


def _write_step(code: Function, stepper: Stepper) -> None:
    """Each fork is settled at random in turn, as it may decide which forks follow."""
    (keys, counted), (count, seed) = code.arrays, code.numbers
    follow, longest = stepper.library.address("follow"), stepper.longest_key
    trail, report = code.array(stepper.trail_length), code.array(stepper.report_length)
    next_key, luck, work = code.array(longest), code.slot(seed), code.slot()
    for walk in code.range(0, count):
        key = keys.at(walk * longest)
        with code.block() as arrived:
            for _ in code.range(0, _MOST_STEPS):
                settled, trail[0] = code.slot(), 0
                with code.loop() as followed:
                    status = code.call(follow, code.room, key, trail, next_key, report)
                    code.jump_if(status >= o.OVER, followed)
                    work.add(report[o.EFFORT] + report[o.KEY_LENGTH] + _STEP_WORK)
                    with code.when(trail[0].equals(settled)):
                        key.clear(longest)
                        key.copy(next_key, report[o.KEY_LENGTH])
                        code.jump_if(counted[key[0]], arrived)
                        code.jump(followed)
                    luck.set(luck * _MULTIPLIER + 1)
                    trail[settled * 2 + 1] = luck.high_product(trail[settled * 2 + 2])
                    settled.add(1)
                    trail[0] = settled
                with code.when(status >= o.OVER):
                    key[0] = _OVER
                    code.jump(arrived)
            key[0] = _OVER
    code.give(work)
