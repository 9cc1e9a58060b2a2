"""Queue the messages for one WebSocket, and close it if they pile up.

Sending never waits, so a slow client holds up no one else.
"""

import asyncio
import json
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from cli.prose.language import ENGLISH
from cli.web.limits import MAX_UNSENT, Refusal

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
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.lang = ENGLISH
        self.holds = False  # Whether it answers a hold.
        self.token = ""
        self.person: int | None = None  # Their place among the people, once they have joined.
        self.dismissed = False
        self._outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def send(self, text: str) -> None:
        if self._outbox.qsize() >= MAX_UNSENT:
            self._close(1013)  # "Try again later", when it will be told the table afresh.
        elif not self.dismissed:
            self._outbox.put_nowait(text)

    def tell(self, kind: str, **fields: object) -> None:
        self.send(encode({"type": kind, **fields}))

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
            await self.socket.close(item)
