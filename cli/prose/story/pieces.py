"""Pieces, zones and values in words, as far as that needs no knowledge of their game."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence

from cli.prose.english import counted, joined, plural, spaced
from dsl.atoms import spelled
from dsl.model.ruleset import called
from tablerules.playing import Piece, Value, as_json

MOST_NAMED = 12
# Zones whose names are no nouns: "the dice aside", "the cards in play", but "the played cards".
_AFTER_THE_NOUN = re.compile("(set |put )?(aside|away)|aboard|ashore|out|(in|on|at|off|out of) .+")
_BEFORE_THE_NOUN = re.compile(
    r"\w*[aeiouy]\w*[^\We]ed|open|shut|won|lost|kept|held|spent|taken|drawn|thrown|chosen|hidden"
    "|shown|sold|bought|caught|dealt|frozen|stolen|active|dead|safe|free|face (up|down)"
    "|eaten|beaten|broken|fallen|given|seen|slain|sunk|burnt|laid|paid|found|built"
)


def zone_noun(name: str, kinds: Sequence[str]) -> str:
    """What can follow `the` or `Bo's`, for a zone that holds these kinds."""
    name, held = spaced(name), plural(spaced(kinds[0])) if len(kinds) == 1 else "pieces"
    if _AFTER_THE_NOUN.fullmatch(name):
        return f"{held} {name}"
    return f"{name} {held}" if _BEFORE_THE_NOUN.fullmatch(name) else name


def label(piece: Piece) -> str:
    """Short, and as a person would type it in a move."""
    return called(dict(piece.attributes)) or spaced(piece.kind)


def facts(piece: Piece) -> str:
    """The attributes that its label does not tell."""
    own = piece.attributes.get("name", "")
    told = piece.attributes.items() if own != "" else ()
    # The column of a card list that the name was taken from tells nothing more.
    new = ((k, v) for k, v in told if k != "name" and not (isinstance(v, str) and v == own))
    return ", ".join(f"{spaced(name)} {spelled(value)}" for name, value in new)


def described(piece: Piece) -> str:
    return f"{label(piece)} ({facts(piece)})" if facts(piece) else label(piece)


def tallied(found: Sequence[Piece], noun: Callable[[str], str]) -> str:
    """Such as `1 die and 3 chips`."""
    kinds = Counter(piece.kind for piece in found)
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
    for kind, count in Counter(piece.kind for piece in found).items():
        name = label if kind in dice else named  # The kind of a die is always told.
        names = [name(piece) for piece in found if piece.kind == kind and piece.attributes]
        if len(names) == count == 1 and kind not in dice and not names[0].lstrip("-").isdecimal():
            parts.append(names[0])
        elif len(names) == len(found) == 1 and "face" not in found[0].attributes:
            parts.append(f"{noun(kind)} {names[0]}")
        else:
            unseen = ", ..." * (len(names) < count)
            shown = f" ({', '.join(names)}{unseen})" if 0 < len(names) <= most else ""
            parts.append(counted(count, noun(kind)) + shown)
    return joined(parts) or "nothing"


def worded(value: Value) -> str:
    """A player is given by the number of their seat."""
    if isinstance(value, tuple):
        return pieces(value)
    if isinstance(value, Piece):
        return described(value) if value.attributes else pieces([value])
    return spaced(spelled(as_json(value)))
