"""What the page needs to draw a game, from its rules alone. Nothing here depends on a position."""

from collections.abc import Iterable
from typing import Any

from cli.prose.story.pieces import described
from dsl.model.ruleset import Holder
from tablerules.playing import as_json
from tablerules.playing.gestures import move_shapes, zones_picked_from
from tablerules.playing.table import Table
from tablerules.playing.tracks import tracks


def appearance(table: Table, pictures: Iterable[list[str]]) -> dict[str, Any]:
    rules, machine = table.ruleset.checked.rules, table.machine
    files = {(kind, label): f"/pictures/{file}" for kind, label, file in pictures}
    pieces = []
    for piece, variety in zip(table.pieces, machine.varieties, strict=True):
        picture = files.get((variety.kind, variety.label))
        pieces.append({"piece": as_json(piece), "text": described(piece), "picture": picture})
    picked = zones_picked_from(machine)
    return {
        "throws": next((tray.storage.name for tray in table.knowledge.trays), None),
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
        "moves": move_shapes(rules, machine),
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
