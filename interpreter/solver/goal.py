"""What `optimal` bots play for, and the games in which best play is not defined that way."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from dsl.diagnostics import UsageError
from dsl.model.ruleset import BotSpec
from interpreter.analysis.liveness import Liveness
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import Sight
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Zone
from interpreter.machine.terms import Const
from interpreter.rewrites.races import without_races


class Goal(NamedTuple):
    """The best chance that `seat` wins; in a duel, the best lead in that over the other seat."""

    seats: frozenset[int]  # Those who play for it.
    duel: bool
    open: frozenset[Zone]  # What they can see.

    @property
    def seat(self) -> int:
        return min(self.seats)


def goal_of(machine: Machine, bots: Sequence[BotSpec], seats: frozenset[int]) -> Goal:
    if any(bots[seat].slip for seat in seats):
        raise UsageError("The `optimal` bot makes no slips. Leave out `slip`.")
    sight = Sight(machine)
    if secret := sight.unknown_to_players() or _unseen_luck(sight, bots):
        _refuse(f"{secret}, and a solver would see it")
    duel = len(seats) > 1 and not _is_cooperative(machine)
    if duel and machine.players > 2:
        one = f"`--bot {min(seats) + 1}=optimal` gives one seat's best play against the other bots"
        _refuse(f"among {machine.players} rivals it depends on who sides with whom", one)
    return Goal(seats, duel, frozenset(machine.zones).difference(sight.closed))


def _refuse(reason: str, instead: str = "") -> NoReturn:
    instead = instead or "Write `strategies`, and set them against each other with `rules compare`"
    raise UsageError(f"Best play is not defined here: {reason}. {instead}.")


def _unseen_luck(sight: Sight, bots: Sequence[BotSpec]) -> str:
    """A piece that was taken blind and not shown, if a later step still reads it."""
    if not (unseen := SecretFlow(sight).unseen_luck()):
        return ""
    needs = Liveness(without_races(sight.machine, [bot.speed for bot in bots])).needs
    held = any(storage in names for at, names in unseen.items() for storage, _ in needs[at])
    return "a piece is taken unseen and counts later" * held


def _is_cooperative(machine: Machine) -> bool:
    """Whether every ending names all of the players, or none."""
    named = {node.named for node in machine.nodes if isinstance(node, n.End)}
    return all(
        isinstance(node.value, Const) if isinstance(node, n.Fill) else False
        for node in machine.nodes
        if (isinstance(node, n.Fill) and node.variable in named)
        or (isinstance(node, n.Store) and node.cell.variable in named)
    )
