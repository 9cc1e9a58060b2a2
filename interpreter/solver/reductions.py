"""The rewrites that leave a game fewer states than its table has positions."""

from collections.abc import Sequence
from dataclasses import replace

from dsl.model.ruleset import BotSpec
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.play.bots import Bot
from interpreter.play.errors import GameError
from interpreter.play.game import Game
from interpreter.play.program import Program
from interpreter.play.random import Stream
from interpreter.play.runner import step
from interpreter.rewrites.face_down import with_backs
from interpreter.rewrites.leaders import with_leaders
from interpreter.rewrites.pools import with_pools_swept
from interpreter.rewrites.totals import with_totals
from interpreter.solver.goal import Goal

_TRIALS, _TRIAL_STEPS = 5, 200


def with_reductions(
    machine: Machine, bots: Sequence[BotSpec], goal: Goal | None, scores: bool
) -> Machine | None:
    """None if none applies. A run-time error in what it gives may be due to a rewrite."""
    if not scores:
        nodes = (replace(x, scoring=None) if isinstance(x, n.End) else x for x in machine.nodes)
        machine = replace(machine, nodes=tuple(nodes))
    swept = with_pools_swept(machine, seen_at_choices=bool(goal))
    smaller = with_totals(swept)
    if swept is machine:  # The interpreter cannot play the other.
        smaller = next((one for one in with_leaders(smaller) if _plays(one, bots)), smaller)
    smaller = smaller if goal else with_backs(smaller)
    return None if smaller is machine else smaller


def _plays(machine: Machine, specs: Sequence[BotSpec]) -> bool:
    """A few games find most of the errors that the solver would, and in far less time."""
    program, choices = Program(machine), [x for x in machine.nodes if isinstance(x, n.Choosing)]
    bots = [
        Bot(spec if all(spec.strategy in x.strategies for x in choices) else BotSpec("random"))
        for spec in specs
    ]
    try:
        for trial in range(_TRIALS):
            game, stream = Game(program, told=False), Stream(0, trial)
            game.advance()
            for _ in range(_TRIAL_STEPS):
                if game.result is None:
                    step(game, bots, stream)
    except GameError:
        return False
    return True
