"""Find out soon that a tree is too large, by Knuth's estimate from a few random games.

The product of the branches along a random path has the number of paths as its mean. It is seldom
far above that, so a game is refused if most of several such means pass the limit clearly.
"""

import math
from collections.abc import Hashable, Sequence
from statistics import median
from typing import NoReturn, TypeVar

from interpreter.equilibrium.histories import Histories
from interpreter.equilibrium.steps import Branching, Steps
from interpreter.play.random import Stream
from interpreter.solver.limits import TooLarge

T = TypeVar("T")
MAX_LENGTH = 1000  # Moves, rolls and draws in one game.
_MEANS, _GAMES_EACH = 5, 6
_CLEARLY = 2
_LEAST_BYTES = 50  # For each position of the tree.


class _Sampling(Branching):
    def __init__(self, stream: Stream, most: float) -> None:
        self.stream, self.most, self.paths = stream, most, 1.0

    def among(self, branches: Sequence[T]) -> Sequence[T]:
        self.paths *= len(branches)
        if self.paths > self.most:
            raise OverflowError
        return [branches[self.stream.below(len(branches))]]


def refuse_endless() -> NoReturn:
    raise TooLarge(
        "",
        f"This game has secrets, and can go on for ever or for over {MAX_LENGTH:,} moves, "
        "so there is no end to what a player may have seen.",
    )


def estimated(steps: Steps, histories: Histories) -> float:
    """The positions of the tree. The same game always gets the same answer."""
    budget = steps.budget
    if (found := _up_to(budget.limits.states, steps, histories)) < math.inf:
        return found
    error = budget.too_many_states()
    if _up_to(budget.most_states(_LEAST_BYTES), steps, histories) == math.inf:
        error.rule_out_any_limit()
    raise error


def _up_to(limit: int, steps: Steps, histories: Histories) -> float:
    """Infinity if they are clearly more."""
    means, stream = list[float](), Stream(0)
    while len(means) < _MEANS:
        means.append(0.0)
        for _ in range(_GAMES_EACH):
            means[-1] += _one_game(limit, steps, histories, stream) / _GAMES_EACH
            if means[-1] > _CLEARLY * limit:
                break
        if sum(mean > _CLEARLY * limit for mean in means) > _MEANS // 2:
            return math.inf
    return median(means)


def _one_game(limit: int, steps: Steps, histories: Histories, stream: Stream) -> float:
    limits, position, passed = steps.budget.limits, steps.start(), set[Hashable]()
    paths = positions = 1.0
    while not position.game.result and positions <= _CLEARLY * _GAMES_EACH * limit:
        if (key := position.key()) in passed or len(passed) > MAX_LENGTH:
            refuse_endless()
        passed.add(key)
        # Each way to go on from one position takes a run, though some turn out to be the same.
        sampling = _Sampling(stream, max(limit, limits.work / steps.work_of_a_run))
        try:
            step = next(steps.following(position, sampling))
        except OverflowError:
            return math.inf
        paths *= max(sampling.paths / histories.orders_dealt(step.events), 1)
        position, positions = step.to, positions + paths
    return positions
