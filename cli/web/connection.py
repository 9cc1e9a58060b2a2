"""One WebSocket from its greeting to its end. Every message gets one answer."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from cli.web.guest import Guest
from cli.web.hall import Hall
from cli.web.limits import MAX_REFUSED, MESSAGES_A_SECOND, SECONDS_TO_GREET, Refusal
from cli.web.messages import Allowance, read_message
from cli.web.room import Room
from interpreter.play.errors import TooLate
from tablerules import Error

_TOO_FAST = f"Too many messages: the limit is {MESSAGES_A_SECOND} a second."
_SECONDS_TO_PART = 5


async def attend(socket: WebSocket, hall: Hall, table: str) -> None:
    await socket.accept()
    guest, room = Guest(socket), None
    try:
        token = await _greeting(socket)
        room = await hall.find(table)
        room.enter(guest, token)
        with suppress(Refusal):  # The disk is full, and so the bot plays on beside them.
            await room.welcome_back(guest)
        await _listen(guest, room)
    except (Refusal, Error) as refusal:
        guest.dismiss(str(refusal))
    except OSError as error:
        guest.dismiss(f"The server could not read this table: {error.strerror}.")
    except WebSocketDisconnect:
        pass
    finally:
        if room:
            room.leave(guest)
        if guest.dismissed:
            await asyncio.wait([guest.writer], timeout=_SECONDS_TO_PART)
        guest.writer.cancel()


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


async def _listen(guest: Guest, room: Room) -> None:
    allowance = Allowance()
    while True:
        text = await _receive(guest.socket)
        if guest.dismissed:
            return
        allowed, answer = allowance.spend(), partial(_answer, guest, None)
        if allowance.overdrawn > MAX_REFUSED:
            raise Refusal(_TOO_FAST)
        try:
            message = read_message(text)
            answer = partial(_answer, guest, message.get("id"))
            if not allowed:
                raise Refusal(_TOO_FAST)
            if message["type"] in ("ping", "hello"):
                answer("done")
            else:
                await room.handle(guest, message, answer)
        except TooLate as lateness:
            answer("too late", reason=str(lateness))
        except Refusal as refusal:
            answer("refused", reason=str(refusal))


def _answer(guest: Guest, number: int | None, verdict: str, **fields: object) -> None:
    guest.tell("answer", id=number, verdict=verdict, **fields)
