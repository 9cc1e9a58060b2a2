"""What the page needs to draw a game, from its rules alone. Nothing here depends on a position."""

from collections.abc import Iterable
from typing import Any

from cli.prose.story.words import described
from cli.web.tracks import tracks
from dsl.model.ruleset import Holder, Ruleset
from interpreter.machine import nodes
from interpreter.machine.machine import Machine
from interpreter.play.views import Views
from tablerules.playing.table import Table


def look(table: Table, views: Views, pictures: Iterable[list[str]]) -> dict[str, Any]:
    rules, machine = table.ruleset.checked.rules, table.machine
    files = {(kind, label): f"/pictures/{file}" for kind, label, file in pictures}
    pieces = []
    for piece, variety in zip(views.pieces, machine.varieties, strict=True):
        picture = files.get((variety.kind, variety.label))
        pieces.append({"piece": piece, "text": described(piece), "picture": picture})
    offers = [o for node in machine.nodes if isinstance(node, nodes.Choosing) for o in node.offers]
    picked = {pick.place.zone.name for offer in offers for pick in offer.picks if pick.place}
    return {
        "throws": next((tray.name for tray in views.secrecy.trays), None),
        "families": {name: kind.family for name, kind in rules.kinds.items()},
        "pieces": pieces,
        "zones": [
            _holder(zone)
            | {"holds": zone.holds, "stack": zone.stack, "top": zone.shows_top}
            | {"picked": zone.name in picked}
            for zone in rules.zones.values()
        ],
        "values": [
            _holder(value) | {"sort": value.type.sort.name.lower()}
            for value in rules.values.values()
        ],
        "moves": _moves(rules, machine),
        "tracks": tracks(machine),
    }


def _holder(holder: Holder) -> dict[str, Any]:
    return {
        "name": holder.name,
        "help": holder.help,
        "per_player": holder.per_player,
        "keys": [str(key) for key in holder.keys],
        "seen_by": holder.seen_by,
    }


def _moves(rules: Ruleset, machine: Machine) -> dict[str, Any]:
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
