"""Which kind of best play the `optimal` bots of a table get, and what they play for."""

from collections.abc import Sequence
from dataclasses import replace

from dsl.bots import OPTIMAL
from dsl.diagnostics import UsageError
from dsl.model.ruleset import BotSpec, Ruleset
from interpreter.analysis.sides import is_cooperative, sides
from interpreter.equilibrium.bot import OptimalWithSecrets
from interpreter.machine.machine import Machine
from interpreter.solver.goal import goal_of
from interpreter.solver.optimal import Optimal


def best_player(
    rules: Ruleset,
    machine: Machine,
    specs: Sequence[BotSpec],
    seats: frozenset[int],
    smart: frozenset[int],
) -> Optimal | OptimalWithSecrets:
    """For all of these `seats`. It takes the `smart` ones for perfect rivals."""
    aim, *others = {specs[seat].aim or rules.play_for for seat in seats}
    if others:
        raise UsageError(
            "Best play is not defined where one plays for the win and another for the score.",
            "Give every `optimal` bot the same `for`, or seat `smart` bots.",
        )
    if smart and (len(sides(machine)) != 2 or is_cooperative(machine)):
        raise UsageError(
            "The `optimal` bot cannot foresee `smart`, except as a perfect rival in a game of "
            "two sides.",
            "Seat only one of the two kinds.",
        )
    foreseen = [
        replace(spec, strategy=OPTIMAL, slip=0) if seat in smart else spec
        for seat, spec in enumerate(specs)
    ]
    goal = goal_of(machine, foreseen, seats | smart, rules.score if aim == "score" else None)
    return (OptimalWithSecrets if goal.secret else Optimal)(machine, foreseen, goal)
