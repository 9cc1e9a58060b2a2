"""What each move picks and reaches for, so that a front can let a tap on a piece make it."""

from typing import Any

from dsl.model.ruleset import Ruleset
from interpreter.machine import nodes
from interpreter.machine.access import looks
from interpreter.machine.machine import Machine

MOST_OF_A_ROW = 8  # Cards shown of a stack that the rules read through.


def zones_picked_from(machine: Machine) -> set[str]:
    offers = (o for node in machine.nodes if isinstance(node, nodes.Choosing) for o in node.offers)
    return {pick.place.zone.name for offer in offers for pick in offer.picks if pick.place}


def stacks_read_through(machine: Machine) -> set[str]:
    """Open stacks, such as a trick, in which more than the top bears on what happens next."""
    asking = (
        n for n in machine.nodes if isinstance(n, nodes.Branch | nodes.Store | nodes.Choosing)
    )
    found = {zone for node in asking for zone, deep in looks(node, machine).items() if deep}
    return {z.name for z in found if z.stack and z.seen_by == "everyone" and not z.per_player}


def move_shapes(rules: Ruleset, machine: Machine) -> dict[str, Any]:
    found = {}
    for node in machine.nodes:
        for number, offer in enumerate(node.offers if isinstance(node, nodes.Choosing) else ()):
            move = rules.moves.get(offer.move)
            plain = move and not offer.picks and isinstance(node, nodes.Decision)
            found[offer.move] = {
                "help": move.help if move else "",
                "picks": [{"name": p.name, "sort": p.type.sort.name.lower()} for p in offer.picks],
                "judged": bool(move and move.right),
                **(_handled(machine, node.exits[number]) if plain else {}),
            }
    return found


def _handled(machine: Machine, at: int) -> dict[str, Any]:
    """What a move without picks reaches for first, so that tapping that can make the move."""
    for _ in machine.nodes:
        node = machine.nodes[at]
        if isinstance(node, nodes.Roll):
            throw = node.throws[0]
            if isinstance(throw, nodes.Reroll) and throw.place.zone.declared:
                return {"rolls": throw.place.zone.name}
            return {"rolls": True}
        if isinstance(node, nodes.Transfer):
            zone = node.source.zone
            draws = zone.seen_by == "nobody" and not zone.per_player and not zone.keys
            return {"draws": zone.name} if draws else {}
        stores_value = isinstance(node, nodes.Store) and node.cell.variable.declared
        if stores_value or not isinstance(node, nodes.Effect):
            break
        at = node.exits[0]
    return {}
