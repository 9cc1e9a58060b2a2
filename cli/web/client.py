"""Send the messages for one WebSocket. Those that it cannot take yet are queued, up to a limit.

Sending never waits, so a slow client holds up no one else.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from cli.prose.language import ENGLISH
from cli.web.limits import MAX_UNSENT, Refusal

WriteNow = Callable[[list[str]], bool]

WRITE_NOW = "tablerules.write_now"  # Under this name server.py offers it to a connection.
TURNED_AWAY = 1008  # The close code after which a page does not try again.

try:
    import orjson
except ImportError:  # It is installed only on the Pythons that it has a wheel for.
    orjson = None  # type: ignore[assignment]


def encode(data: object) -> str:
    if orjson:
        # It refuses a client's own huge number or half a character, quoted back.
        with suppress(orjson.JSONEncodeError):
            return orjson.dumps(data).decode()
    return json.dumps(data, separators=(",", ":"))


class Client:
    def __init__(self, socket: WebSocket, write_now: WriteNow = lambda _: False) -> None:
        self.socket, self._write_now = socket, write_now
        self.lang = ENGLISH
        self.holds = False  # Whether it answers a hold.
        self.token = ""
        self.person: int | None = None  # Their place among the people, once they have joined.
        self.dismissed = False
        self._batch: list[str] = []
        self._unsent = 0  # In the outbox, or on their way out of it.
        self._outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def send(self, text: str, more: bool = False) -> None:
        """With `more`, it goes out with the next one, which has to follow at once."""
        self._batch.append(text)
        if more:
            return
        batch, self._batch = self._batch, []
        if self._unsent >= MAX_UNSENT:
            self._close(1013)  # "Try again later", when it will be told the table afresh.
        elif not self.dismissed and (self._unsent or not self._write_now(batch)):
            self._unsent += len(batch)
            for one in batch:
                self._outbox.put_nowait(one)

    def tell(self, kind: str, more: bool = False, /, **fields: object) -> None:
        self.send(encode({"type": kind, **fields}), more)

    def dismiss(self, reason: Refusal) -> None:
        self.tell("dismissed", reason=reason.worded(self.lang))
        self._close(TURNED_AWAY)

    def _close(self, code: int) -> None:
        if not self.dismissed:
            self.dismissed = True
            self._outbox.put_nowait(code)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter once it has closed.
            while isinstance(item := await self._outbox.get(), str):
                await self.socket.send_text(item)
                self._unsent -= 1
            await self.socket.close(item)
