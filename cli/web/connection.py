"""Read one WebSocket's messages, and hand them to its room. Every message gets one answer."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from cli.web.client import Client
from cli.web.limits import MAX_REFUSED, MESSAGES_A_SECOND, SECONDS_TO_GREET, Refusal
from cli.web.messages import Allowance, read_message
from cli.web.room import Room
from cli.web.rooms import Rooms
from tablerules import Error
from tablerules.playing import TooLate

_TOO_FAST = f"Too many messages: the limit is {MESSAGES_A_SECOND} a second."
_SECONDS_TO_PART = 5


async def attend(socket: WebSocket, rooms: Rooms, table: str) -> None:
    await socket.accept()
    client, room = Client(socket), None
    try:
        token = await _greeting(socket)
        room = await rooms.find(table)
        room.enter(client, token)
        with suppress(Refusal):  # The disk is full, and so the bot plays on beside them.
            await room.welcome_back(client)
        await _listen(client, room)
    except (Refusal, Error) as refusal:
        client.dismiss(str(refusal))
    except OSError as error:
        client.dismiss(f"The server could not read this table: {error.strerror}.")
    except WebSocketDisconnect:
        pass
    finally:
        if room:
            room.leave(client)
        if client.dismissed:
            await asyncio.wait([client.writer], timeout=_SECONDS_TO_PART)
        client.writer.cancel()


async def _receive(socket: WebSocket) -> str | None:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return received.get("text")


async def _greeting(socket: WebSocket) -> str:
    """The seat's token travels in a message, since addresses end up in logs and histories."""
    with suppress(TimeoutError):
        message = read_message(await asyncio.wait_for(_receive(socket), SECONDS_TO_GREET))
        if message["type"] == "hello":
            return str(message["token"])
    raise Refusal("The first message must be a `hello`.")


async def _listen(client: Client, room: Room) -> None:
    allowance = Allowance()
    while True:
        text = await _receive(client.socket)
        if client.dismissed:
            return
        allowed, answer = allowance.spend(), partial(_answer, client, None)
        if allowance.overdrawn > MAX_REFUSED:
            raise Refusal(_TOO_FAST)
        try:
            message = read_message(text)
            answer = partial(_answer, client, message.get("id"))
            if not allowed:
                raise Refusal(_TOO_FAST)
            if message["type"] in ("ping", "hello"):
                answer("done")
            else:
                await room.handle(client, message, answer)
        except TooLate as lateness:
            answer("too late", reason=str(lateness))
        except Refusal as refusal:
            answer("refused", reason=str(refusal))


def _answer(client: Client, number: int | None, verdict: str, **fields: object) -> None:
    client.tell("answer", id=number, verdict=verdict, **fields)
