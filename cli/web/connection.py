"""Read one WebSocket's messages, and hand them to its room. Every message gets one answer."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from cli.prose.language import translatable
from cli.web.client import WRITE_NOW, Client
from cli.web.limits import MAX_REFUSED, MESSAGES_A_SECOND, SECONDS_TO_GREET, Late, Refusal
from cli.web.messages import Allowance, read_language, read_message
from cli.web.room import Room
from cli.web.rooms import Rooms
from tablerules import Error

_TOO_FAST = translatable("Too many messages: the limit is {most} a second.")
_SECONDS_TO_PART = 5


async def attend(socket: WebSocket, rooms: Rooms, table: str) -> None:
    await socket.accept()
    client, room = Client(socket, socket.scope["extensions"][WRITE_NOW]["write"]), None
    try:
        await _greet(client)
        room = await rooms.find(table)
        room.enter(client)
        with suppress(Refusal):  # The disk is full, and so the bot plays on beside them.
            await room.welcome_back(client)
        await _listen(client, room)
    except Refusal as refusal:
        client.dismiss(refusal)
    except Error as error:
        client.dismiss(Refusal(str(error)))
    except OSError as error:
        reason = translatable("The server could not read this table: {cause}.")
        client.dismiss(Refusal(reason, cause=error.strerror))
    except WebSocketDisconnect:
        pass
    finally:
        if room:
            room.exit(client)
        if client.dismissed:
            await asyncio.wait([client.writer], timeout=_SECONDS_TO_PART)
        client.writer.cancel()


async def _receive(socket: WebSocket) -> str | None:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return received.get("text")


async def _greet(client: Client) -> None:
    """The seat's token travels in a message, since addresses end up in logs and histories."""
    with suppress(TimeoutError):
        message = read_message(await asyncio.wait_for(_receive(client.socket), SECONDS_TO_GREET))
        if message["type"] == "hello":
            client.token, client.holds = message["token"], message.get("holds", False)
            client.lang = read_language(message.get("lang", ""))
            return
    raise Refusal("The first message must be a `hello`.")


async def _listen(client: Client, room: Room) -> None:
    allowance = Allowance()
    while True:
        text = await _receive(client.socket)
        if client.dismissed:
            return
        allowed, answer = allowance.spend(), partial(_answer, client, None)
        if allowance.overdrawn > MAX_REFUSED:
            raise Refusal(_TOO_FAST, most=MESSAGES_A_SECOND)
        try:
            message = read_message(text)
            answer = partial(_answer, client, message.get("id"))
            if not allowed:
                raise Refusal(_TOO_FAST, most=MESSAGES_A_SECOND)
            if message["type"] in ("ping", "hello"):
                answer("done")
            else:
                await room.handle(client, message, answer)
        except Refusal as refusal:
            verdict = "too late" if isinstance(refusal, Late) else "refused"
            answer(verdict, reason=refusal.worded(client.lang))


def _answer(client: Client, number: int | None, verdict: str, **fields: object) -> None:
    """The answer to a move is followed by the change that it has made."""
    client.tell("answer", verdict in ("right", "wrong"), id=number, verdict=verdict, **fields)
