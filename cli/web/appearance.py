"""What the page needs to draw a game, from its rules alone. Nothing here depends on a position."""

from collections.abc import Iterable
from typing import Any

from cli.prose.story.naming import Naming
from dsl.model.ruleset import Holder, Variety
from tablerules.playing import Piece, as_json
from tablerules.playing.gestures import MOST_OF_A_ROW, move_shapes, zones_picked_from
from tablerules.playing.table import Table
from tablerules.playing.tracks import tracks


def appearance(table: Table, pictures: Iterable[list[str]]) -> dict[str, Any]:
    rules, machine = table.ruleset.checked.rules, table.machine
    files = {(kind, label): f"/pictures/{file}" for kind, label, file in pictures}
    pieces, naming = [], Naming(table)
    for piece, variety in zip(table.pieces, machine.varieties, strict=True):
        picture = files.get((variety.kind, variety.name))
        entry = {"piece": as_json(piece), "text": naming.described(piece, True), "picture": picture}
        is_card = rules.kinds[variety.kind].family == "cards"
        pieces.append(entry | (_card(piece, variety, naming) if is_card else {}))
    picked = zones_picked_from(machine)
    return {
        "throws": next((tray.storage.name for tray in table.knowledge.trays), None),
        "families": {name: kind.family for name, kind in rules.kinds.items()},
        "pieces": pieces,
        "zones": [
            _holder(zone)
            | {"holds": zone.holds, "stack": zone.stack, "top": zone.shows_top}
            | {"picked": zone.name in picked}
            | {"row": MOST_OF_A_ROW * (zone.name in table.stacks_read_through)}
            for zone in rules.zones.values()
        ],
        "values": [
            _holder(value) | {"sort": value.type.sort.name.lower()}
            for value in rules.values.values()
        ],
        "moves": move_shapes(rules, machine),
        "tracks": tracks(machine),
        "teams": [{"name": name, "seats": seats} for name, seats in rules.teams.items()],
    }


def _card(piece: Piece, variety: Variety, naming: Naming) -> dict[str, Any]:
    """What is printed on it. `parts` are what its name was made from, and `marks` its state."""
    face, fixed = naming.face(piece), variety.attributes.items()
    named = variety.attributes.get("name", "") != ""
    facts = face.facts if named else {k: v for k, v in fixed if k not in ("name", *variety.state)}
    printed = {
        "name": variety.name if named else None,
        "facts": list(facts.items()),
        "parts": list(face.parts.items()),
        "says": face.text,
        "marks": variety.marks,
    }
    return {"card": printed, "order": naming.order(piece)}


def _holder(holder: Holder) -> dict[str, Any]:
    return {
        "name": holder.name,
        "help": holder.help,
        "per_player": holder.per_player,
        "per_team": holder.per_team,
        "keys": [str(key) for key in holder.keys],
        "seen_by": holder.seen_by,
    }
