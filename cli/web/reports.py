"""All that a client is told of a game. Every piece, value and move here comes through the views.

Seats count from 1 in a message, as they do in the log.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from cli.prose.book import tiebreak_in_words
from cli.prose.story.passages import passages, told
from cli.prose.story.standings import effect_of
from cli.web.client import encode
from cli.web.match import Match
from interpreter.play.views import Move, Seat
from interpreter.play.wording import Event

Report = dict[str, Any]

MOST_EVENTS = 400  # A step that gives more is reported as a whole new position.


def position(match: Match, seat: Seat) -> Report:
    """For someone who has just come."""
    views = match.views
    return {
        "number": match.number,
        "players": match.table.names,
        **views.table(match.game, seat),
        "dice": views.dice(match.game),
        "turn": match.turn,
        "out": sorted(match.out),
        "events": _told(match, match.recent, seat),
        "moves": moves(match.moves.get(seat, ())),
        "seat": None if seat is None else seat + 1,
        "people": match.people,
        **_awaiting(match, seat),
    }


def changes(match: Match, seats: Iterable[Seat], seconds_left: float | None) -> Iterator[str]:
    """The message about the last step for each of these seats. What they share is encoded once."""
    news: dict[Seat, str] = {}
    offers: dict[int, str] = {}
    before = match.earlier[-1] if match.earlier else {}
    for seat in seats:
        viewer, offered = seat if match.views.differ else None, match.moves.get(seat, ())
        if viewer not in news:
            news[viewer] = encode(
                {"type": "change", **_change(match, viewer), "seconds_left": seconds_left}
            )
        if offered is before.get(seat):  # Without `moves`, the last ones stand.
            yield news[viewer]
            continue
        if id(offered) not in offers:
            offers[id(offered)] = encode(moves(offered))
        yield f'{news[viewer][:-1]},"moves":{offers[id(offered)]}}}'


def _change(match: Match, seat: Seat) -> Report:
    """The last step's events, and the zones and values that they touched."""
    events = _told(match, match.events, seat)
    touched = {name for event in events for name in _touched(event) if name in match.views.cells}
    table = match.views.table(match.game, seat, sorted(touched))
    return {"events": events, **table, **_awaiting(match, seat)}


def moves(offered: Iterable[Move]) -> list[Report]:
    return [{"move": move.name, "picks": move.picks, "zones": move.zones} for move in offered]


def _seen(match: Match, events: Iterable[Event], seat: Seat) -> list[Event]:
    return [seen for event in events if (seen := match.views.event(event, seat))]


def _told(match: Match, events: Iterable[Event], seat: Seat) -> list[Event]:
    """The words for a passage go with its last event, so that they give nothing away early."""
    found: list[Event] = []
    for passage in passages(_seen(match, events, seat)):
        *earlier, last = passage
        if last["event"] != "phase" and (lines := told(passage, match.narrator)):
            last = {**last, "text": " ".join(line.text for line in lines), "tone": lines[0].tone}
        found += [*earlier, last]
    return found


def _touched(event: Event) -> Iterable[str]:
    match event["event"]:
        case "move":
            return event["from"], event["to"]
        case "roll":
            return list(event["zones"])
        case "shuffle":
            return (event["zone"],)
        case "set":
            return (event["name"],)
    return ()


def _awaiting(match: Match, seat: Seat) -> Report:
    if match.is_over:
        return {"round": match.round, "awaited": [], "result": _result(match, seat)}
    report: Report = {"round": match.round, "awaited": [one + 1 for one in match.awaited]}
    if match.roller is not None:
        return report | {"for": "roll", "to_roll": match.views.to_roll(match.game)}
    return report | {"for": "race" if match.is_race else "move"}


def _result(match: Match, seat: Seat) -> Report:
    if match.failure:
        return {"text": match.views.error(match.failure), "winners": [], "rows": []}
    assert match.game.result
    *counting, end = _seen(match, [*match.counting, match.game.result], seat)
    standings = match.blank_standings()
    for event in counting:
        standings.note(event)
    headings, rows = standings.table(match.game, secrets=False)
    return {
        "text": match.narrator.result(end),
        "decider": _decider(match, standings.tiebreak),
        "winners": end["winners"],
        "headings": headings,
        "rows": rows,
    }


def _decider(match: Match, tiebreak: Event | None) -> str:
    if not tiebreak:
        return ""
    rule = tiebreak_in_words(match.table.ruleset, tiebreak["rule"])
    return f"A tiebreak {effect_of(tiebreak)}: {rule}."
