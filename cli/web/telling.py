"""The messages that a room sends unasked, each in its client's language.

Seats and people count from 1 in them. reports.py writes what they say of the game.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cli.prose.english import capital
from cli.prose.words import words_in
from cli.web import reports
from cli.web.appearance import appearance
from cli.web.client import Client
from cli.web.limits import SECONDS_IDLE
from cli.web.match import Match
from cli.web.new_game import names
from cli.web.voice import shown_names
from tablerules.playing import numbered

if TYPE_CHECKING:
    from cli.web.room import Room


def _company(room: "Room", client: Client) -> reports.Report:
    company = room.company
    lineup = company.lineup
    people = [
        {
            "name": person.name,
            "here": number in company.here,
            "replaced": person.replaced,
            "left": person.left,
        }
        for number, person in enumerate(company.people)
    ]
    return {
        "people": people,
        "you": None if client.person is None else client.person + 1,
        "host": None if company.host is None else company.host + 1,
        "has_room": company.has_room,
        "lineup": numbered(lineup),
        "seats": shown_names(names(room.record, lineup), len(lineup), client.lang),
    }


def company(room: "Room") -> None:
    for client in room.clients:
        client.tell("company", **_company(room, client))


def learning(room: "Room", share: float | None) -> None:
    for client in room.clients:
        client.tell("learning", share=share)


def _standstill(room: "Room") -> reports.Report:
    held = {"held": numbered(sorted(room.hold.seats))} if room.hold.seats else {}
    return {"seconds_left": room.clock.seconds_left, **held}


def hold(room: "Room") -> None:
    for client in room.clients:
        if client.holds:
            client.tell("hold", round=room.hold.round, **_standstill(room))


def table(room: "Room", clients: Iterable[Client]) -> None:
    match, record, ruleset = room.match, room.record, room.ruleset
    for client in clients:
        words, look, game = words_in(ruleset, client.lang), None, None
        if match:
            voice = match.voice(client.lang)
            look = appearance(voice, record.pictures)
            game = reports.position(match, room.seat_of(client), voice) | _standstill(room)
        client.tell(
            "table",
            title=words.title,
            summary=words.summary,
            variants=record.variants,
            variant_labels=[capital(words.word(name, of="variants")) for name in record.variants],
            max_players=ruleset.players[-1],
            seconds=record.seconds,
            seconds_idle=SECONDS_IDLE,
            games=record.games,
            started_by=room.started_by,
            hints=record.hints,
            invitation=room.invitation,
            look=look,
            company=_company(room, client),
            game=game,
        )


def change(room: "Room", match: Match) -> None:
    if reports.is_long_step(match):
        table(room, room.clients)
        return
    hearers = [(room.seat_of(client), client.lang) for client in room.clients]
    texts = reports.changes(match, hearers, _standstill(room))
    for client, text in zip(room.clients, texts, strict=True):
        client.send(text)
