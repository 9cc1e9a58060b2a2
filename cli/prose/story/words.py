"""Pieces, values and lists in English. They come as the JSON data of the log."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from dsl.atoms import spelled
from dsl.model.ruleset import called

Piece = dict[str, Any]

MOST_NAMED = 12
# Zones whose names are no nouns: "the dice aside", "the cards in play", but "the played cards".
_AFTER_THE_NOUN = re.compile("(set |put )?(aside|away)|aboard|ashore|out|(in|on|at|off|out of) .+")
_BEFORE_THE_NOUN = re.compile(
    r"\w*[aeiouy]\w*[^\We]ed|open|shut|won|lost|kept|held|spent|taken|drawn|thrown|chosen|hidden"
    "|shown|sold|bought|caught|dealt|frozen|stolen|active|dead|safe|free|face (up|down)"
    "|eaten|beaten|broken|fallen|given|seen|slain|sunk|burnt|laid|paid|found|built"
)


def joined(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def spaced(name: str) -> str:
    return name.replace("_", " ")


def plural(noun: str) -> str:
    """Names in other scripts are left as they are."""
    if noun == "die" or noun.endswith(" die"):
        return f"{noun[:-1]}ce"
    if not noun.isascii() or noun.endswith(("s", "dice")):
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "s")


def is_or_are(noun: str) -> str:
    return "are" if re.search(r"([^isu']s|\bdice)$", noun) else "is"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def zone_noun(name: str, kinds: Sequence[str]) -> str:
    """What can follow `the` or `Bo's`, for a zone that holds these kinds."""
    name, held = spaced(name), plural(spaced(kinds[0])) if len(kinds) == 1 else "pieces"
    if _AFTER_THE_NOUN.fullmatch(name):
        return f"{held} {name}"
    return f"{name} {held}" if _BEFORE_THE_NOUN.fullmatch(name) else name


def _attributes(piece: Piece) -> dict[str, Any]:
    return {name: value for name, value in piece.items() if name not in ("kind", "name")}


def label(piece: Piece) -> str:
    """Short, and as a person would type it in a move."""
    return called({k: v for k, v in piece.items() if k != "kind"}) or spaced(piece["kind"])


def facts(piece: Piece) -> str:
    """The attributes that its label does not tell."""
    told = _attributes(piece) if piece.get("name", "") != "" else {}
    return ", ".join(f"{spaced(name)} {spelled(value)}" for name, value in told.items())


def described(piece: Piece) -> str:
    return f"{label(piece)} ({facts(piece)})" if facts(piece) else label(piece)


def tallied(found: Sequence[Piece], noun: Callable[[str], str]) -> str:
    """Such as `1 die and 3 chips`."""
    kinds = Counter(piece["kind"] for piece in found)
    return joined(counted(count, noun(kind)) for kind, count in kinds.items())


def pieces(
    found: Sequence[Piece],
    most: int = MOST_NAMED,
    noun: Callable[[str], str] = spaced,
    named: Callable[[Piece], str] = label,
    dice: Container[str] = (),
) -> str:
    """Such as `2 dice (1, 1)`, `3 chips` or `Blobbo`. Past `most`, they are only counted."""
    parts = []
    for kind, count in Counter(piece["kind"] for piece in found).items():
        name = label if kind in dice else named  # The kind of a die is always told.
        names = [name(piece) for piece in found if piece["kind"] == kind and len(piece) > 1]
        if len(names) == count == 1 and kind not in dice and not names[0].lstrip("-").isdecimal():
            parts.append(names[0])
        elif len(names) == len(found) == 1 and "face" not in found[0]:
            parts.append(f"{noun(kind)} {names[0]}")
        else:
            unseen = ", ..." * (len(names) < count)
            shown = f" ({', '.join(names)}{unseen})" if 0 < len(names) <= most else ""
            parts.append(counted(count, noun(kind)) + shown)
    return joined(parts) or "nothing"


def worded(value: Any) -> str:
    """Any value of the log: a number, a word, a piece, some pieces, or picks by name."""
    if isinstance(value, list):
        return pieces(value)
    if isinstance(value, dict) and "kind" in value:
        return described(value) if len(value) > 1 else pieces([value])
    if isinstance(value, dict):
        return ", ".join(f"{spaced(name)} {worded(pick)}" for name, pick in value.items())
    return spaced(spelled(value))
