"""The `optimal` bot in a game with secrets. It solves the game before its first move."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from dsl.model.ruleset import BotSpec
from interpreter.machine.machine import Machine
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.random import Stream
from interpreter.solver.goal import Goal
from interpreter.solver.limits import EXPLOITABILITY, Limits, Progress, pointing_to_smart

if TYPE_CHECKING:
    from interpreter.equilibrium.lookup import Lookup


class OptimalWithSecrets:
    """It is a bot's `search`, since it goes by the game's past."""

    def __init__(self, machine: Machine, bots: Sequence[BotSpec], goal: Goal) -> None:
        self.machine, self.bots, self.goal = machine, bots, goal
        self.limits = Limits()
        self._lookup: Lookup | None = None
        self._solving = threading.Lock()

    def prepare(self, progress: Progress | None = None) -> Lookup:
        with self._solving, pointing_to_smart():
            if self._lookup is None:
                from interpreter.equilibrium.lookup import Lookup
                from interpreter.equilibrium.solve import Equilibrium
                from interpreter.solver.budget import Budget

                budget = Budget(self.limits, progress)
                solved = Equilibrium(self.machine, self.bots, self.goal, EXPLOITABILITY, budget)
                self._lookup = Lookup(solved)
            return self._lookup

    def __call__(self, game: Game, seat: int, spec: BotSpec, word: int) -> Choice:
        mix = self.prepare().mix(game, seat)
        return list(mix)[Stream(word).weighted(list(mix.values()))]
