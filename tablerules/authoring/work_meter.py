"""Count the work that a game takes, and stop it when its allowance is used up.

A unit is about one look at a piece, a player or a number. Unlike time, it is the same everywhere.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from dsl.source import Span
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import Shuffle
from interpreter.machine.terms import Domain, Present
from interpreter.play.evaluate import Evaluator
from interpreter.play.game import Game
from interpreter.play.zones import State

_STEP = 20  # A roll or a decision, apart from what the rules look at.
_PASS = 2  # Once round a loop.
_CELLS_PER_UNIT = 100  # A decision copies the state, and a heap is scanned for its pieces.


class OutOfWork(Exception):
    """The game is left in the middle of a step, and cannot go on."""


class Meter(Evaluator):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.left = 0
        self.passes: Counter[Span] = Counter()  # Of each loop, within one phase.

    def charge(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork

    def charge_step(self, game: Game) -> None:
        moves = sum(len(game.legal(player)) for player in game.deciders[:1])
        shuffled = len(game.to_shuffle()) if isinstance(game.node, Shuffle) else 0
        self.charge(_STEP + moves + shuffled + len(game.state) // _CELLS_PER_UNIT)

    def spend(self, state: State, work: int, span: Span, is_loop: bool = False) -> None:
        if not state[self.work]:
            self.passes.clear()
        super().spend(state, work, span, is_loop)
        self.passes[span] += 1
        self.charge(_PASS)

    def members(self, domain: Domain) -> Callable[[State], Iterable[int]]:
        unmetered = super().members(domain)
        scanned = domain.place.zone.varieties if isinstance(domain, Present) else 0

        def metered(state: State) -> Iterable[int]:
            found = unmetered(state)
            found = found if isinstance(found, range | list) else list(found)
            self.charge(1 + len(found) + scanned // _CELLS_PER_UNIT)
            return found

        return metered
