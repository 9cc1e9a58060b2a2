"""All that a client is told of a game, as JSON data. The game is asked for that client's seat.

Seats count from 1 in a message, as they do in the log.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from cli.prose.book import tiebreak_in_words
from cli.prose.language import ENGLISH, Language
from cli.prose.story.outcomes import is_foregone
from cli.prose.story.passages import passages, told
from cli.prose.story.standings import effect_of, final_scores, last_tiebreak, scores_told, standings
from cli.web.client import encode
from cli.web.figures import figures, totals_at
from cli.web.match import Match
from cli.web.offered import reported
from cli.web.voice import Voice
from tablerules.playing import (
    Address,
    OfferedMove,
    Piece,
    TableView,
    Viewer,
    as_json,
    as_record,
    numbered,
)
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

Report = dict[str, Any]

_RECALLED = 60  # Events that someone who comes back is told.
_MOST_EVENTS = 400  # A step that gives more is reported as a whole new position.
SECONDS_TO_REST = 1.5  # For a full trick, before it is swept.

_tiebreak_in_words = lru_cache(32)(tiebreak_in_words)  # Every table waits while it reads the rules.


def position(match: Match, seat: Viewer, voice: Voice) -> Report:
    """For someone who has just come."""
    game = match.game
    recalled = game.seen(game.events[game.latest(_RECALLED, seat) :], seat)
    table = _table(game.view(seat))
    table["values"] |= figures(game, None, seat)
    return {
        "number": match.number,
        "players": voice.names,
        **table,
        "dice": list(map(as_json, game.dice())),
        "turn": None if game.progress.turn is None else game.progress.turn + 1,
        "out": numbered(sorted(game.progress.out)),
        "resting": numbered(sorted(game.progress.resting)),
        "events": _told(recalled, voice, None),
        **_offer(match, seat, voice),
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
    offers: dict[object, str] = {}
    before = match.earlier[-1] if match.earlier else {}
    differs = match.game.differs_by_seat or any(said.to is not None for said in match.said)
    for seat, lang in hearers:
        viewer, offered = seat if differs else None, match.moves.get(seat, ())
        if not (text := news.get((viewer, lang))):
            change = {"type": "change", **_change(match, viewer, match.voice(lang)), **standstill}
            text = news[viewer, lang] = encode(change)
        if offered == before.get(seat):  # Without `moves`, the last ones stand.
            yield text
            continue
        key = (seat, lang) if offered and match.has_captions else id(offered)
        if key not in offers:
            offers[key] = encode(_offer(match, seat, match.voice(lang)))
        yield f"{text[:-1]},{offers[key][1:]}"


def _change(match: Match, seat: Viewer, voice: Voice) -> Report:
    """The last step's events, and the zones and values that they touched."""
    game = match.game
    events = game.seen(match.events, seat)
    touched = {one for event in events for one in _touched(event) if one and one.storage.declared}
    # A held table is laid as it was then, and so all of it has to be brought up to date.
    afresh = any(
        isinstance(event, e.GameBegan) or (isinstance(event, e.Said) and event.hold)
        for event in events
    )
    table = _table(game.view(seat, None if afresh else sorted(touched, key=lambda one: one.name)))
    table["values"] |= figures(game, match.before, seat)
    if afresh:
        table["values"] |= figures(game, None, seat)
    return {"events": _told(events, voice, (game, seat)), **table, **_awaiting(match, seat, voice)}


def _table(table: TableView) -> Report:
    return {
        "zones": {zone.name: as_json(pieces) for zone, pieces in table.zones.items()},
        "values": {address.name: as_json(value) for address, value in table.values.items()},
    }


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


# What has happened


def _told(
    seen: Iterable[e.Event], voice: Voice, watching: tuple[LiveGame, Viewer] | None
) -> list[Report]:
    """The words for a passage go with its last event, so that they give nothing away early.

    Someone who is `watching` as it happens is also shown the table wherever it is held.
    """
    found: list[Report] = []
    narrator = voice.narrator
    for passage in passages(seen):
        last, plain = None, []
        for event in passage:
            if not isinstance(event, e.Said):
                tidying = {"tidying": True} if narrator.is_tidying(event) else {}
                found.append(last := as_record(event) | tidying)
            elif event.role == "wrong":
                found.append(_said(event, voice, watching))
                continue  # The reason is for whoever erred, and so stands apart.
            elif len(passage) == 1 and (said := _said(event, voice, watching)):
                found.append(said)
            plain.append(event)
        if last and not isinstance(passage[0], e.PhaseBegan) and (lines := told(plain, narrator)):
            last |= {"text": " ".join(line.text for line in lines), "tone": lines[0].tone}
    return found


def _said(said: e.Said, voice: Voice, watching: tuple[LiveGame, Viewer] | None) -> Report:
    """Empty if there is nothing to read or to look at."""
    text = voice.narrator.said(said)
    report = {"event": "say", "role": said.role, "player": said.player + 1, "text": text}
    report |= {"tone": "", "said": bool(said.name)}
    if said.role == "wrong":
        pieces = (one for one in said.values.values() if isinstance(one, Piece))
        return report | {"tone": "bad", "pieces": list(map(as_json, pieces))}
    if not (said.hold and watching):
        return report if text else {}
    game, viewer = watching
    pause = {"rest": SECONDS_TO_REST} if said.role == "sweep" else {"hold": True}
    view = _table(game.view_at(said, viewer))
    view["values"] |= totals_at(game, said, viewer)
    return report | pause | {"view": view}


# What comes next


def moves(offered: Iterable[OfferedMove]) -> list[Report]:
    return list(map(reported, offered))


def _offer(match: Match, seat: Viewer, voice: Voice) -> Report:
    """The seat's moves, with the question, what each is called or scores, and what is barred."""
    game, offered = match.game, moves(match.moves.get(seat, ()))
    report: Report = {"moves": offered}
    if seat is None or not offered or not match.has_captions:
        return report
    for at, caption in enumerate(game.captions(seat)):
        texts = {
            "label": voice.narrator.said(caption.choice),
            "note": voice.narrator.said(caption.note),
        }
        offered[at] = offered[at] | {key: text for key, text in texts.items() if text}
    if prompt := voice.narrator.said(game.prompt(seat)):
        report["prompt"] = prompt
    if refusals := game.refusals(seat):
        report["barred"] = [
            {
                "move": one.move,
                "piece": as_json(one.piece),
                "zone": one.zone and one.zone.name,
                "reason": voice.narrator.said(one.why),
            }
            for one in refusals
        ]
    return report


def _awaiting(match: Match, seat: Viewer, voice: Voice) -> Report:
    game = match.game
    report: Report = {"round": match.round, "awaited": numbered(game.awaited(seat))}
    if revealed := [found for one in game.revealed(seat) if (found := _revealed(one))]:
        report["revealed"] = revealed
    if game.is_over:
        return report | {"result": _result(game, seat, voice)}
    if game.roller is None:
        return report | {"for": "race" if game.is_race else "move"}
    to_roll = [
        {"zone": part.zone.name} if part.zone else {"kind": part.kind, "count": part.dice}
        for part in game.to_roll()
    ]
    return report | {"for": "roll", "to_roll": to_roll}


def _revealed(shown: e.ZoneShown | e.ValueShown) -> Report:
    """Empty for a number or a word, which the log has told."""
    if isinstance(shown, e.ZoneShown):
        return {"zone": shown.zone.name, "pieces": as_json(shown.pieces)}
    pieces = (shown.value,) if isinstance(shown.value, Piece) else shown.value
    return {"zone": None, "pieces": as_json(pieces)} if isinstance(pieces, tuple) else {}


# The end


def _result(game: LiveGame, seat: Viewer, voice: Voice) -> Report:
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
    # The standings may have no room on a phone, so whatever the ending ranked by is told too.
    telling = scores_told if game.progress.final_count else final_scores
    scores = telling(game, voice.narrator, None)
    text = voice.narrator.result(game.result)
    return {
        "text": text,
        "instead": (scores or text) if is_foregone(game.result, game.table) else "",
        "reason": voice.narrator.said(game.reason),
        "scores": scores,
        "decider": _decider(game, voice),
        "winners": numbered(game.result.winners),
        "headings": headings,
        "rows": rows,
    }


def _decider(game: LiveGame, voice: Voice) -> str:
    if not (tiebreak := last_tiebreak(game)):
        return ""
    if voice.lang is not ENGLISH:
        return voice.narrator.tiebreak(tiebreak)
    rule = _tiebreak_in_words(game.table.ruleset, tiebreak.rule)
    return f"A tiebreak {effect_of(tiebreak)}: {rule}."
