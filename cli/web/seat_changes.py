"""The requests that change who is at a table, and who may make each. The room's lock is held."""

from typing import TYPE_CHECKING

from cli.prose.language import translatable
from cli.web.client import Client
from cli.web.limits import SECONDS_IDLE, Refusal
from cli.web.messages import read_name

if TYPE_CHECKING:
    from cli.web.room import Room


def member(client: Client) -> int:
    if client.person is None:
        raise Refusal(translatable("Join the table first."))
    return client.person


async def join(room: "Room", client: Client, text: str) -> str:
    """Gives the token of the new seat."""
    name = read_name(text)
    if client.person is not None:
        raise Refusal(translatable("You are at this table already."))
    people = room.company.joined_by(name)
    client.token = people[-1].token
    await room.keep(people)
    return client.token


async def leave(room: "Room", client: Client) -> None:
    await _part_with(room, member(client), translatable("You have left."), client)


async def remove(room: "Room", client: Client, name: str) -> None:
    """By name, since a second tap on a number would remove whoever has moved up to it."""
    company = room.company
    if member(client) != company.host:
        raise Refusal(translatable("Only the host can remove a player."))
    if (person := company.called(name)) is None:
        raise Refusal(translatable("No one here is called {name}."), name=name)
    await _part_with(room, person, translatable("The host has removed you."), client)


async def _part_with(room: "Room", person: int, reason: str, asker: Client) -> None:
    token = room.record.people[person].token
    await room.keep(room.company.without(person))
    for client in room.clients:
        if client.token == token and client is not asker:
            client.dismiss(Refusal(reason))


async def call_in_a_bot(room: "Room", client: Client, seat: int) -> None:
    company, match, asker = room.company, room.match, room.seat_of(client)
    is_host = client.person is not None and client.person == company.host
    if not match or (asker is None and not is_host):
        raise Refusal(translatable("Only a player can call in a bot."))
    may_ask = is_host or room.clock.seconds_waited >= SECONDS_IDLE
    idles = may_ask and seat in (room.hold.seats or match.game.awaited(asker))
    if not 0 <= seat < match.people or (seat in company.here and not idles):
        reason = translatable(
            "A bot can take over only from a player who has left, or keeps the table waiting."
        )
        raise Refusal(reason)
    await room.keep(company.with_bot_for(seat, True))


async def resume(room: "Room", client: Client) -> None:
    """Takes a seat back from its bot, if it has one."""
    if client.person is not None and room.record.people[client.person].replaced:
        await room.keep(room.company.with_bot_for(client.person, False))
