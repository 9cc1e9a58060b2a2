"""All that a client is told of a game, as JSON data. The game is asked for that client's seat.

Seats count from 1 in a message, as they do in the log.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from cli.prose.book import tiebreak_in_words
from cli.prose.story.passages import passages, told
from cli.prose.story.standings import effect_of, last_tiebreak, scores_told, standings
from cli.web.client import encode
from cli.web.match import Match
from tablerules.playing import (
    Address,
    OfferedMove,
    TableView,
    Viewer,
    as_json,
    as_record,
    numbered,
    offered_value,
)
from tablerules.playing import events as e

Report = dict[str, Any]

_RECALLED = 60  # Events that someone who comes back is told.
_MOST_EVENTS = 400  # A step that gives more is reported as a whole new position.


def position(match: Match, seat: Viewer) -> Report:
    """For someone who has just come."""
    game = match.game
    return {
        "number": match.number,
        "players": match.table.names,
        **_table(game.view(seat)),
        "dice": list(map(as_json, game.dice())),
        "turn": None if game.turn is None else game.turn + 1,
        "out": numbered(sorted(game.out)),
        "resting": numbered(sorted(game.resting)),
        "events": _told(match, game.seen(game.events[game.latest(_RECALLED, seat) :], seat)),
        "moves": moves(match.moves.get(seat, ())),
        "seat": None if seat is None else seat + 1,
        "people": match.people,
        **_awaiting(match, seat),
    }


def is_long_step(match: Match) -> bool:
    """Only what everyone is told counts, or the kind of message would tell of the rest."""
    return len(match.events) > _MOST_EVENTS < len(match.game.seen(match.events, None))


def changes(match: Match, seats: Iterable[Viewer], seconds_left: float | None) -> Iterator[str]:
    """The message about the last step for each of these seats. What they share is encoded once."""
    news: dict[Viewer, str] = {}
    offers: dict[int, str] = {}
    before = match.earlier[-1] if match.earlier else {}
    for seat in seats:
        viewer, offered = seat if match.game.differs_by_seat else None, match.moves.get(seat, ())
        if viewer not in news:
            news[viewer] = encode(
                {"type": "change", **_change(match, viewer), "seconds_left": seconds_left}
            )
        if offered == before.get(seat):  # Without `moves`, the last ones stand.
            yield news[viewer]
            continue
        if id(offered) not in offers:
            offers[id(offered)] = encode(moves(offered))
        yield f'{news[viewer][:-1]},"moves":{offers[id(offered)]}}}'


def _change(match: Match, seat: Viewer) -> Report:
    """The last step's events, and the zones and values that they touched."""
    events = match.game.seen(match.events, seat)
    touched = {one for event in events for one in _touched(event) if one and one.storage.declared}
    afresh = any(isinstance(event, e.GameBegan) for event in events)  # That touches everything.
    table = match.game.view(seat, None if afresh else sorted(touched, key=lambda one: one.name))
    return {"events": _told(match, events), **_table(table), **_awaiting(match, seat)}


def _table(table: TableView) -> Report:
    return {
        "zones": {zone.name: as_json(pieces) for zone, pieces in table.zones.items()},
        "values": {address.name: as_json(value) for address, value in table.values.items()},
    }


def moves(offered: Iterable[OfferedMove]) -> list[Report]:
    return [
        {
            "move": move.name,
            "picks": [offered_value(pick) for pick in move.picks],
            "zones": [pick.zone and pick.zone.name for pick in move.picks],
        }
        for move in offered
    ]


def _told(match: Match, seen: Iterable[e.Event]) -> list[Report]:
    """The words for a passage go with its last event, so that they give nothing away early."""
    found: list[Report] = []
    tidies = match.narrator.is_tidying
    for passage in passages(seen):
        for event in passage:
            found.append(as_record(event) | ({"tidying": True} if tidies(event) else {}))
        if not isinstance(passage[0], e.PhaseBegan) and (lines := told(passage, match.narrator)):
            found[-1] |= {"text": " ".join(line.text for line in lines), "tone": lines[0].tone}
    return found


def _touched(event: e.Event) -> Iterable[Address | None]:
    match event:
        case e.Moved():
            return event.source, event.target
        case e.Rolled():
            return event.zones
        case e.Shuffled() | e.Changed():
            return (event.zone,)
        case e.ValueSet():
            return (event.address,)
    return ()


def _awaiting(match: Match, seat: Viewer) -> Report:
    game = match.game
    report: Report = {"round": match.round, "awaited": numbered(game.awaited(seat))}
    if game.is_over:
        return report | {"result": _result(match, seat)}
    if game.roller is None:
        return report | {"for": "race" if game.is_race else "move"}
    to_roll = [
        {"zone": part.zone.name} if part.zone else {"kind": part.kind, "count": part.dice}
        for part in game.to_roll()
    ]
    return report | {"for": "roll", "to_roll": to_roll}


def _result(match: Match, seat: Viewer) -> Report:
    game = match.game
    if game.error:
        return {"text": str(game.error_seen(game.error, seat)), "winners": [], "rows": []}
    assert game.result
    headings, rows = standings(game, match.narrator, None)
    decider = ""
    if tiebreak := last_tiebreak(game):
        rule = tiebreak_in_words(match.table.ruleset, tiebreak.rule)
        decider = f"A tiebreak {effect_of(tiebreak)}: {rule}."
    return {
        "text": match.narrator.result(game.result),
        "scores": scores_told(game, None),
        "decider": decider,
        "winners": numbered(game.result.winners),
        "headings": headings,
        "rows": rows,
    }
