"""The routes. docs/serve.md says which of them are promised."""

import asyncio
import io
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from cli.prose.language import LANGUAGES, Language, language, translatable
from cli.web.client import encode
from cli.web.connection import attend
from cli.web.guard import PICTURE_POLICY, Guard
from cli.web.limits import MAX_MESSAGE, Refusal
from cli.web.messages import read_language, read_order
from cli.web.new_game import names
from cli.web.room import Room
from cli.web.rooms import Rooms
from cli.web.rule_sheet import rule_sheet
from cli.web.voice import Voice
from tablerules import Error
from tablerules.playing.table import Table

STATIC = Path(__file__).parent / "static"
_SOCKET = re.compile("/t/([^/]+)/socket")

# Windows takes these from its registry, where they are often wrong.
for _suffix, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}.items():
    mimetypes.add_type(_type, _suffix)


class Json(JSONResponse):
    def render(self, content: object) -> bytes:
        return encode(content).encode()


class Routes:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms

    async def page(self, request: Request) -> Response:
        token = request.path_params.get("table")
        known = token is None or self.rooms.store.has(token)
        return FileResponse(STATIC / "index.html", 200 if known else 404)

    async def words(self, request: Request) -> Response:
        return Response(_catalogue(_language(request)), media_type="application/json")

    async def games(self, request: Request) -> Response:
        async with self.rooms.reading:
            return Json(await asyncio.to_thread(self.rooms.catalogue.covers, _language(request)))

    async def form(self, request: Request) -> Response:
        asked = request.query_params.getlist("variant")
        variants = [name for name in asked if name] if asked else None
        async with self.rooms.reading:
            key, lang = request.path_params["game"], _language(request)
            return Json(await asyncio.to_thread(self.rooms.catalogue.form, key, variants, lang))

    async def open_table(self, request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_MESSAGE:
                break
        table, seat = await self.rooms.create(read_order(body))
        return Json({"table": table, "token": seat}, 201)

    async def rules(self, request: Request) -> Response:
        room = await self.rooms.find(request.path_params["table"])
        async with self.rooms.reading:
            lineup = room.company.lineup
            return Json(await asyncio.to_thread(_rules, room, lineup, _language(request)))

    async def qr_code(self, request: Request) -> Response:
        room, drawing = await self.rooms.find(request.path_params["table"]), io.BytesIO()
        if not room.invitation:
            raise Refusal("Phones can join only with `rules serve --lan`.", 404)
        segno.make_qr(room.invitation).save(drawing, kind="svg", light="#fff", omitsize=True)
        return Response(drawing.getvalue(), media_type="image/svg+xml")

    async def download(self, request: Request) -> Response:
        room = await self.rooms.find(request.path_params["table"])
        number = request.path_params["number"]
        title = re.sub(r"\W+", "-", room.ruleset.title.lower()).strip("-") or "game"
        file = room.finished_log(int(number) if re.fullmatch("[0-9]{1,9}", number) else 0)
        return FileResponse(
            file, media_type="application/jsonl", filename=f"{title}-{number}.jsonl"
        )

    async def picture(self, request: Request) -> Response:
        headers = {
            "content-security-policy": PICTURE_POLICY,
            "cache-control": "max-age=31536000, immutable",
        }
        return FileResponse(self.rooms.store.picture(request.path_params["name"]), headers=headers)


def _rules(room: Room, lineup: list[int], lang: Language) -> dict[str, Any]:
    """Before the first game, for as many players as it would have now."""
    if match := room.match:
        table, people = match.table, match.people
    else:
        table, people = Table(room.ruleset, names(room.record, lineup)), len(lineup)
    return rule_sheet(Voice(table, people, lang), room.record.pictures)


def _language(request: Request) -> Language:
    return read_language(request.headers.get("accept-language", ""))


@cache
def _catalogue(lang: Language) -> str:
    return encode(lang.as_json() | {"choices": {code: language(code).name for code in LANGUAGES}})


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        error = Refusal(
            translatable("The server's disk failed: {cause}."), 507, cause=error.strerror
        )
    refusal = error if isinstance(error, Refusal) else Refusal(str(error))
    return Json({"reason": refusal.worded(_language(request))}, refusal.status)


def application(rooms: Rooms, lan: bool = False) -> ASGIApp:
    routes = Routes(rooms)
    app = Starlette(
        routes=[
            Route("/", routes.page),
            Route("/t/{table}", routes.page),
            Route("/t/{table}/game-{number}.jsonl", routes.download),
            Route("/t/{table}/rules", routes.rules),
            Route("/t/{table}/qr.svg", routes.qr_code),
            Route("/words", routes.words),
            Route("/games", routes.games),
            Route("/games/{game}", routes.form),
            Route("/tables", routes.open_table, methods=["POST"]),
            Route("/pictures/{name}", routes.picture),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        exception_handlers=dict.fromkeys((Refusal, Error, OSError, ClientDisconnect), _refuse),
    )

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        """A socket goes past Starlette, or each message would wake ten layers of it."""
        if scope["type"] != "websocket":
            await app(scope, receive, send)
        elif found := _SOCKET.fullmatch(scope["path"]):
            await attend(WebSocket(scope, receive, send), rooms, found[1])
        else:
            await send({"type": "websocket.close"})

    return Guard(either, lan, urlsplit(rooms.link).hostname or "")
