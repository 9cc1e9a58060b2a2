"""Moves as a client is offered them, and as it names them in return."""

from collections.abc import Iterable
from typing import Any

from tablerules.playing import OfferedMove, offered_value

_MOST_KEPT = 5000

# A race offers the very same moves again after each claim. Each is kept beside its report, so that
# its `id` stays its own.
_kept: dict[int, tuple[OfferedMove, dict[str, Any]]] = {}


def reported(move: OfferedMove) -> dict[str, Any]:
    """It is shared, and must not be changed."""
    if found := _kept.get(id(move)):
        return found[1]
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    report = {
        "move": move.name,
        "picks": [offered_value(pick) for pick in move.picks],
        "zones": [pick.zone and pick.zone.name for pick in move.picks],
    }
    _kept[id(move)] = (move, report)
    return report


def named(moves: Iterable[OfferedMove], name: str, picks: list[Any]) -> OfferedMove | None:
    for move in moves:
        if (report := reported(move))["move"] == name and report["picks"] == picks:
            return move
    return None
