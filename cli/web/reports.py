"""All that a client is told of a game, as JSON data. The game is asked for that client's seat.

Seats count from 1 in a message, as they do in the log.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from cli.prose.book import tiebreak_in_words
from cli.prose.language import ENGLISH, Language
from cli.prose.story.passages import passages, told
from cli.prose.story.standings import effect_of, final_scores, last_tiebreak, standings
from cli.web.client import encode
from cli.web.match import Match
from cli.web.voice import Voice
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
from tablerules.playing.live_game import LiveGame

Report = dict[str, Any]

_RECALLED = 60  # Events that someone who comes back is told.
_MOST_EVENTS = 400  # A step that gives more is reported as a whole new position.


def position(match: Match, seat: Viewer, voice: Voice) -> Report:
    """For someone who has just come."""
    game = match.game
    return {
        "number": match.number,
        "players": voice.names,
        **_table(game.view(seat)),
        "dice": list(map(as_json, game.dice())),
        "turn": None if game.turn is None else game.turn + 1,
        "out": numbered(sorted(game.out)),
        "resting": numbered(sorted(game.resting)),
        "events": _told(voice, game.seen(game.events[game.latest(_RECALLED, seat) :], seat)),
        "moves": moves(match.moves.get(seat, ())),
        "seat": None if seat is None else seat + 1,
        "people": match.people,
        **_awaiting(match, seat, voice),
    }


def is_long_step(match: Match) -> bool:
    """Only what everyone is told counts, or the kind of message would tell of the rest."""
    return len(match.events) > _MOST_EVENTS < len(match.game.seen(match.events, None))


def changes(
    match: Match, hearers: Iterable[tuple[Viewer, Language]], standstill: Report
) -> Iterator[str]:
    """The message about the last step for each seat and language. What they share is made once."""
    news: dict[tuple[Viewer, Language], str] = {}
    offers: dict[int, str] = {}
    before, differs = match.earlier[-1] if match.earlier else {}, match.game.differs_by_seat
    for seat, lang in hearers:
        viewer, offered = seat if differs else None, match.moves.get(seat, ())
        if not (text := news.get((viewer, lang))):
            change = {"type": "change", **_change(match, viewer, match.voice(lang)), **standstill}
            text = news[viewer, lang] = encode(change)
        if offered == before.get(seat):  # Without `moves`, the last ones stand.
            yield text
            continue
        if id(offered) not in offers:
            offers[id(offered)] = encode(moves(offered))
        yield f'{text[:-1]},"moves":{offers[id(offered)]}}}'


def _change(match: Match, seat: Viewer, voice: Voice) -> Report:
    """The last step's events, and the zones and values that they touched."""
    events = match.game.seen(match.events, seat)
    touched = {one for event in events for one in _touched(event) if one and one.storage.declared}
    afresh = any(isinstance(event, e.GameBegan) for event in events)  # That touches everything.
    table = match.game.view(seat, None if afresh else sorted(touched, key=lambda one: one.name))
    return {"events": _told(voice, events), **_table(table), **_awaiting(match, seat, voice)}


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


def _told(voice: Voice, seen: Iterable[e.Event]) -> list[Report]:
    """The words for a passage go with its last event, so that they give nothing away early."""
    found: list[Report] = []
    tidies = voice.narrator.is_tidying
    for passage in passages(seen):
        for event in passage:
            found.append(as_record(event) | ({"tidying": True} if tidies(event) else {}))
        if not isinstance(passage[0], e.PhaseBegan) and (lines := told(passage, voice.narrator)):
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


def _awaiting(match: Match, seat: Viewer, voice: Voice) -> Report:
    game = match.game
    report: Report = {"round": match.round, "awaited": numbered(game.awaited(seat))}
    if game.is_over:
        return report | {"result": _result(match, seat, voice)}
    if game.roller is None:
        return report | {"for": "race" if game.is_race else "move"}
    to_roll = [
        {"zone": part.zone.name} if part.zone else {"kind": part.kind, "count": part.dice}
        for part in game.to_roll()
    ]
    return report | {"for": "roll", "to_roll": to_roll}


def _result(match: Match, seat: Viewer, voice: Voice) -> Report:
    game = match.game
    if game.error:
        error = game.error_seen(game.error, seat)
        fault = {
            "heading": voice.lang.text("The game has stopped at a fault in its rules."),
            "place": str(error.span),
            "reason": error.message,
            "rule": error.span.source.line_text(error.span.line).strip(),
        }
        return {"text": str(error), "fault": fault, "winners": [], "rows": []}
    assert game.result
    headings, rows = standings(game, voice.narrator, None)
    return {
        "text": voice.narrator.result(game.result),
        "decider": _decider(game, voice),
        "scores": final_scores(game, voice.narrator, None),
        "winners": numbered(game.result.winners),
        "headings": headings,
        "rows": rows,
    }


def _decider(game: LiveGame, voice: Voice) -> str:
    if not (tiebreak := last_tiebreak(game)):
        return ""
    if voice.lang is not ENGLISH:
        return voice.narrator.tiebreak(tiebreak)
    rule = tiebreak_in_words(game.table.ruleset, tiebreak.rule)
    return f"A tiebreak {effect_of(tiebreak)}: {rule}."
