"""Read what a client sends. Whatever comes out has the fields and types that are listed here."""

import json
import time
import unicodedata
from contextlib import suppress
from typing import Any

from cli.prose.language import ENGLISH, Language, known_code, language, translatable
from cli.web.limits import BURST, MAX_BRACKETS, MAX_MESSAGE, MAX_NAME, MESSAGES_A_SECOND, Refusal
from dsl.atoms import clean

Message = dict[str, Any]
Shape = dict[str, type]

SHAPES: dict[str, Shape] = {
    "hello": {"token": str},
    "join": {"name": str},
    "start": {},
    "roll": {"round": str},
    "move": {"round": str, "move": str, "picks": list},
    "hint": {"round": str},
    "replace": {"seat": int},
    "resume": {},
    "leave": {},
    "remove": {"name": str},
    "go on": {"round": str},
    "look": {},
    "ping": {},
}
# `holds` says that a client answers a hold with `go on`. No table waits for one that does not.
_HELLO_EXTRAS: Shape = {"lang": str, "holds": bool}
_ORDER: Shape = {"game": str, "name": str}
_EXTRAS: Shape = {
    "variants": list,
    "options": dict,
    "players": int,
    "bot": str,
    "seconds": int,
    "hints": bool,
}
_WORDS = {
    str: "a text",
    int: "a whole number",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}
_JOINERS = "\u200c\u200d"  # Part of Persian words and of emoji.


def read_message(text: str | None) -> Message:
    """From a WebSocket. `id`, if given, comes back in the answer."""
    message = _object(text)
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in SHAPES:
        raise Refusal(f"A message's `type` is one of {', '.join(SHAPES)}.")
    optional: Shape = {"id": int, **(_HELLO_EXTRAS if kind == "hello" else {})}
    _check(message, {"type": str, **SHAPES[kind]}, optional)
    return message


def read_order(body: bytes) -> Message:
    """What a host asks for in opening a table."""
    order = _object(body.decode(errors="replace"))
    _check(order, _ORDER, _EXTRAS)
    if not all(isinstance(name, str) for name in order.get("variants", ())):
        raise Refusal("`variants` should be a list of names.")
    if not all(isinstance(value, str | int) for value in order.get("options", {}).values()):
        raise Refusal("An option is a whole number, a word, true or false.")
    return order


def read_name(text: str) -> str:
    name = " ".join(clean(text).split())
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in name):
        raise Refusal(translatable("A name cannot hold control characters."))
    if not name.strip(_JOINERS + " "):
        raise Refusal(translatable("Please give a name."))
    if len(name) > MAX_NAME:
        raise Refusal(translatable("A name has at most {most} characters."), most=MAX_NAME)
    return name


def read_language(wishes: str) -> Language:
    """The best that there is for a list such as `de-AT, fa;q=0.8`, as in `Accept-Language`."""
    best, chosen = 0.0, ENGLISH
    for wish in wishes.split(","):
        tag, _, weight = wish.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            if (code := known_code(tag)) and float(weight or 1) > best:
                best, chosen = float(weight or 1), language(code)
    return chosen


def _object(text: str | None) -> Message:
    if text is None:
        raise Refusal("A message is JSON text, not binary.")
    if len(text.encode(errors="replace")) > MAX_MESSAGE:
        raise Refusal(f"This message is over the limit of {MAX_MESSAGE // 1024} KB.", 413)
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise Refusal(f"This message is over the limit of {MAX_BRACKETS} lists and objects.")
    try:
        found = json.loads(text)
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise Refusal("A message is one JSON object.")
    return found


def _check(message: Message, needed: Shape, optional: Shape) -> None:
    shape = needed | optional
    if not message.keys() <= shape.keys():
        raise Refusal(f"This message can hold only {', '.join(shape)}.")
    for key, kind in shape.items():
        if (key in needed or key in message) and type(message.get(key)) is not kind:
            raise Refusal(f"`{key}` should be {_WORDS[kind]}.")


class Allowance:
    """How many messages a connection may still send: a bucket that refills at the allowed rate."""

    def __init__(self) -> None:
        self.left = float(BURST)
        self.at = time.monotonic()
        self.overdrawn = 0

    def spend(self) -> bool:
        now = time.monotonic()
        self.left = min(BURST, self.left + (now - self.at) * MESSAGES_A_SECOND)
        self.at = now
        if self.left < 1:
            self.overdrawn += 1
            return False
        self.left -= 1
        return True
