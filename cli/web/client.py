"""Queue the messages for one WebSocket, and close it if they pile up.

Sending never waits, so a slow client holds up no one else.
"""

import asyncio
import json
from collections import deque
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
        # Not an `asyncio.Queue`, whose upkeep shows on a busy server.
        self._outbox = deque[str | int]()
        self._filled = asyncio.get_running_loop().create_future()
        self.writer = asyncio.create_task(self._write())

    def send(self, text: str) -> None:
        if len(self._outbox) >= MAX_UNSENT:
            self._close(1013)  # "Try again later", when it will be told the table afresh.
        elif not self.dismissed:
            self._put(text)

    def tell(self, kind: str, **fields: object) -> None:
        self.send(encode({"type": kind, **fields}))

    def dismiss(self, reason: Refusal) -> None:
        self.tell("dismissed", reason=reason.worded(self.lang))
        self._close(TURNED_AWAY)

    def _close(self, code: int) -> None:
        if not self.dismissed:
            self.dismissed = True
            self._put(code)

    def _put(self, item: str | int) -> None:
        self._outbox.append(item)
        if not self._filled.done():
            self._filled.set_result(None)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter once it has closed.
            while True:
                await self._filled
                self._filled = asyncio.get_running_loop().create_future()
                while self._outbox:
                    if isinstance(item := self._outbox.popleft(), int):
                        return await self.socket.close(item)
                    await self.socket.send_text(item)
