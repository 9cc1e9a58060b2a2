"""Run an application under uvicorn, on sockets that are listening already."""

import gc
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from cli.web.client import WRITE_NOW
from cli.web.limits import MAX_MESSAGE

_OPEN_FILES = 8192  # Each player is a socket, and some systems start with room for 256.
# A phone that falls asleep closes nothing. Only a ping without an answer shows that it has gone.
SECONDS_BETWEEN_PINGS, SECONDS_TO_ANSWER = 10, 15


class _WebSocket(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][WRITE_NOW] = {"write": self._write_now}
        await super().run_asgi()

    def _write_now(self, texts: Iterable[str]) -> bool:
        """In one write, and without a task's turn for each. False if they have to wait."""
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        if not (is_open and self.writable.is_set()):
            return False
        for text in texts:
            self.conn.send_text(text.encode())
        self.transport.write(b"".join(self.conn.data_to_send()))
        return True

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # uvicorn would wait to send what is queued, which no one reads.


class _Server(uvicorn.Server):
    async def on_tick(self, counter: int) -> bool:
        # Python collects when objects have grown in number. Here new positions only replace old
        # ones, so those of all the tables would pile up for one long pause.
        gc.collect(1)
        return await super().on_tick(counter)


def server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws=_WebSocket,
        # Up to here an oversized message gets an answer. Past it, the connection is closed.
        ws_max_size=4 * MAX_MESSAGE,
        ws_ping_interval=SECONDS_BETWEEN_PINGS,
        ws_ping_timeout=SECONDS_TO_ANSWER,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=1024,
        timeout_graceful_shutdown=3,
    )
    return _Server(config)


def raise_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def serve(app: ASGIApp, *listening: socket.socket) -> None:
    raise_file_limit()
    # A full collection walks every table's rules while all players wait, so it should be rare,
    # and the others small.
    gc.freeze()
    gc.set_threshold(5000, 2, 1000)
    server(app).run(list(listening))
