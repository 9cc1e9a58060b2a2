"""What `optimal` bots play for, and the games in which best play is not defined that way."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from dsl.diagnostics import UsageError
from dsl.model.ruleset import BotSpec
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.machine.terms import Const
from interpreter.rewrites.shuffles import looks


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
    stored: list[Zone | Variable] = [*machine.zones, *machine.variables]
    hidden = [held for held in stored if _is_hidden(held, machine)]
    if secret := _secret(machine, hidden):
        _refuse(f"{secret}, and a solver would see it")
    duel = len(seats) > 1 and not _is_cooperative(machine)
    if duel and machine.players > 2:
        one = f"`--bot {min(seats) + 1}=optimal` gives one seat's best play against the other bots"
        _refuse(f"among {machine.players} rivals it depends on who sides with whom", one)
    return Goal(seats, duel, frozenset(machine.zones).difference(hidden))


def _refuse(reason: str, instead: str = "") -> NoReturn:
    instead = instead or "Write `strategies`, and set them against each other with `rules compare`"
    raise UsageError(f"Best play is not defined here: {reason}. {instead}.")


def _is_hidden(held: Zone | Variable, machine: Machine) -> bool:
    alone = machine.players == 1 and held.seen_by == "owner"
    return held.declared and held.seen_by != "everyone" and not alone


def _secret(machine: Machine, hidden: Sequence[Storage]) -> str:
    """A hidden zone is no secret while a player who forgets nothing can tell what lies in it."""
    for held in hidden:
        if not isinstance(held, Zone):
            return f"the value `{held.name}` is secret"
    shuffled = {node.place.zone for node in machine.nodes if isinstance(node, n.Shuffle)}
    for node in machine.nodes:
        if isinstance(node, n.Race) and node.secret and machine.players > 1:
            return "a move is made in secret"
        for zone in _unseen_changes(node, hidden):
            return f"what lies in `{zone.name}` is hidden"
        for zone in shuffled.intersection(hidden):
            if zone.shows_top or zone in looks(node, machine):
                return f"the order of `{zone.name}` is partly hidden"
    return ""


def _unseen_changes(node: n.Node, hidden: Sequence[Storage]) -> list[Zone]:
    if isinstance(node, n.Roll):
        rolled = (throw.place.zone for throw in node.throws if isinstance(throw, n.Reroll))
        return [zone for zone in rolled if zone in hidden]
    if not isinstance(node, n.Transfer):
        return []
    source, target, pieces = node.source.zone, node.target.zone, node.pieces
    count = pieces.count if isinstance(pieces, n.Ends) else None
    shown = (
        isinstance(count, Const) and count.value == 1 and target.shows_top and not node.to_bottom
    )
    return [target] if source in hidden and target in hidden and not shown else []


def _is_cooperative(machine: Machine) -> bool:
    """Whether every ending names all of the players, or none."""
    named = {node.named for node in machine.nodes if isinstance(node, n.End)}
    return all(
        isinstance(node.value, Const) if isinstance(node, n.Fill) else False
        for node in machine.nodes
        if (isinstance(node, n.Fill) and node.variable in named)
        or (isinstance(node, n.Store) and node.cell.variable in named)
    )
