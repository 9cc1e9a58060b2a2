"""Keep other web sites away from the tables, and tell browsers to run nothing but our own page."""

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# For a picture opened by itself. Within the page it is an <img>, which runs no script anyway.
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


def is_own_host(host: str, lan: bool, invited: str = "") -> bool:
    """A stranger's domain can be pointed at this machine; an address cannot be a stranger's."""
    if not (found := _HOST.fullmatch(host)):
        return False
    name = found[1] or found[2]
    try:
        return ip_address(name).is_loopback or lan
    except ValueError:
        own = socket.gethostname().lower().partition(".")[0]
        return name == "localhost" or (lan and name in (own, f"{own}.local", invited))


class Guard:
    def __init__(self, app: ASGIApp, lan: bool, invited: str) -> None:
        """`invited` is the name in the links for friends, which `--host` may have chosen."""
        self.app = app
        self.lan = lan
        self.invited = invited

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        reason = self.objection(host, headers.get("origin"))
        if scope["type"] == "websocket":
            await (send({"type": "websocket.close"}) if reason else self.app(scope, receive, send))
            return
        if reason:
            await PlainTextResponse(reason, 403)(scope, receive, send)
            return

        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added.setdefault("content-security-policy", _PAGE_POLICY.format(host=host))
                added.setdefault("cache-control", "no-cache")
                added["x-content-type-options"] = "nosniff"
                added["referrer-policy"] = "same-origin"  # A table's address is its key.
                added["cross-origin-resource-policy"] = "same-origin"
            await send(message)

        await self.app(scope, receive, with_policy)

    def objection(self, host: str, origin: str | None) -> str:
        if not is_own_host(host, self.lan, self.invited):
            return "This server does not go by that Host. Use the link that `rules serve` printed."
        # Browsers always name the Origin where it matters; other programs could name any.
        if origin is not None and origin.lower() != f"http://{host}":
            return "A page from another Origin cannot use this server."
        return ""
