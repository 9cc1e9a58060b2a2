"""The `optimal` bot. It solves the game when it is first asked for a move."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from dsl.model.ruleset import BotSpec
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import Choosing
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.rewrites.shuffles import Shuffles
from interpreter.solver.goal import Goal
from interpreter.solver.limits import Limits, Progress, pointing_to_smart

if TYPE_CHECKING:
    from interpreter.native.values import Array, Value
    from interpreter.native.writer import Function
    from interpreter.solver.policy_lookup import Lookup


class Optimal:
    """Games that ask it for moves are played on `machine`, which tracks what is unseen."""

    def __init__(self, machine: Machine, bots: Sequence[BotSpec], goal: Goal) -> None:
        self.goal = goal
        self.machine = Shuffles(machine, self.goal.open).tracked()
        self.limits = Limits()
        self._given = (machine, bots, self.goal)
        self._policy_lookup: Lookup | None = None
        self._solving = threading.Lock()

    def prepare(self, progress: Progress | None = None) -> Lookup:
        with self._solving, pointing_to_smart():
            if self._policy_lookup is None:
                from interpreter.solver.budget import Budget
                from interpreter.solver.methods import solved
                from interpreter.solver.model import Model

                solver = solved(Model(*self._given), Budget(self.limits, progress))
                self._policy_lookup = solver.policy_lookup()
            return self._policy_lookup

    def __call__(self, game: Game, player: int) -> list[Choice]:
        return self.prepare()(game, player)

    def ask(self, code: Function, decision: Choosing, flat: Array, found: Array) -> Value:
        return self.prepare().ask(code, decision, flat, found)
