"""Events as JSON data, in the format of docs/data.md. Seats count from 1 here."""

from collections.abc import Iterable, Sequence
from typing import Any

from interpreter.play import events as e
from interpreter.play.values import Piece, as_json

Record = dict[str, Any]

_PLAIN = {kind: name for name, kind in e.TOLD.items()} | {e.PhaseBegan: "phase"}


def logged(event: e.Event) -> Record:
    """With the line of its rule, unless the rules came from a log and have no lines."""
    record, span = as_record(event), event.node.origin.span
    if span.source.text and not isinstance(event, e.Ended):
        record["line"] = span.line
    if "bottom" in record:  # It has always come last, and logs are compared to the byte.
        record["bottom"] = record.pop("bottom")
    return record


def as_record(event: e.Event) -> Record:
    """Without the line, which would tell a player which way a secret had sent the rules."""
    who = {"player": event.player + 1} if isinstance(event, e.ByPlayer) else {}
    match event:
        case e.PhaseBegan():
            return {"event": "phase", "name": event.name, **who}
        case e.Rolled():
            return {
                "event": "roll",
                **who,
                "faces": [die.attributes.get("face") for die in event.dice],
                "kinds": [die.kind for die in event.dice],
                "zones": [zone and zone.name for zone in event.zones],
            }
        case e.Shuffled():
            order = _given(pieces=as_json(event.pieces))
            return {"event": "shuffle", "zone": event.zone.name, **order}
        case e.Drew():
            return {"event": "draw", "outcome": event.outcome + 1, "of": event.of}
        case e.Chose():
            move = {"move": event.offer and event.offer.move, "value": picks_value(event.picks)}
            return {
                "event": "choice",
                **who,
                **move,
                **_given(secret=event.secret, twin=event.twin),
            }
        case e.ChoiceShown():
            move = {"move": event.offer.move, "value": picks_value(event.picks)}
            return {"event": "reveal", **who, **move}
        case e.Moved():
            way = {"from": event.source and event.source.name, "to": event.target.name}
            under = _given(bottom=event.to_bottom)
            return {"event": "move", **way, "pieces": as_json(event.pieces), **under}
        case e.Changed():
            pieces = {"before": as_json(event.before), "after": as_json(event.after)}
            return {"event": "change", "zone": event.zone.name, **pieces}
        case e.WentOut():
            return {"event": "out", **who, **_given(until=event.until)}
        case e.ValueSet():
            return {"event": "set", "name": event.address.name, "value": as_json(event.value)}
        case e.ZoneShown():
            shown = {"zone": event.zone.name, "pieces": as_json(event.pieces)}
            return {"event": "reveal", **shown, **_audience(event.to)}
        case e.ValueShown():
            shown = {"name": event.name, "value": as_json(event.value)}
            return {"event": "reveal", **shown, **_audience(event.to)}
        case e.Said():
            values = {name: as_json(value) for name, value in event.values.items()}
            said = {"role": event.role, "name": event.name, **who, "values": values}
            return {"event": "say", **said, **_given(hold=event.hold)}
        case e.Ended():
            seats = {"winners": numbered(event.winners), "losers": numbered(event.losers)}
            how = _given(unfinished=event.unfinished, ending=event.ending)
            measures = {} if event.measures is None else {"measures": dict(event.measures)}
            return {"event": "end", **seats, **how, **measures}
    fields = {
        name: numbered(value) if isinstance(value, tuple) else value
        for name, value in vars(event).items()
        if name != "node"
    }
    return {"event": _PLAIN[type(event)], **fields, **who}


def numbered(seats: Iterable[int]) -> list[int]:
    return [seat + 1 for seat in seats]


def picks_value(picks: Sequence[e.Picked]) -> Any:
    """Nothing, the one pick, or several by name."""
    values = {pick.name: as_json(pick.value) for pick in picks}
    return values if len(values) > 1 else next(iter(values.values()), None)


def offered_value(pick: e.Picked) -> Any:
    """A pick of a move that is on offer. Blind items of one list each say where they come from."""
    if not pick.source:
        return as_json(pick.value)
    if isinstance(pick.value, Piece):
        return {**as_json(pick.value), "from": pick.source_name}
    return f"? {pick.source_name}"


def _audience(to: int | None) -> Record:
    return {} if to is None else {"to": to + 1}


def _given(**fields: Any) -> Record:
    return {name: value for name, value in fields.items() if value}
