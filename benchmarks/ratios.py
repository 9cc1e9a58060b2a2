"""Two ways of doing the same work, measured in turn and compared by their medians."""

import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any

ROUNDS = 9
Rate = Callable[[], float]


def compare(name: str, unit: str, ours: Rate, theirs: Rate, target: str) -> None:
    one, other = map(median, zip(*((ours(), theirs()) for _ in range(ROUNDS)), strict=True))
    print(f"{name:34} {one:8.3g} beside {other:8.3g} {unit:18} {one / other:5.2f}× ({target})")


def millions(play: Callable[[], float]) -> Rate:
    """In a second of processor time. `play` gives how many games or moves it has made."""

    def rate() -> float:
        start = time.process_time()
        return play() / (time.process_time() - start) / 1e6

    return rate


def rollouts(game: Any, count: int, deals: int = 1) -> int:
    """OpenSpiel plays so many random games wholly in C++, as one simulation of its MCTS bot.

    A search has to start at a decision, so they start from a few deals, and are spared dealing.
    """
    import pyspiel

    evaluator = pyspiel.RandomRolloutEvaluator(count // deals, 1)
    for _ in range(deals):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False).mcts_search(state)
    return count // deals * deals
