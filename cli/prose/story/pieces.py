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
    shown = piece.attributes and (piece.label or called(dict(piece.attributes)))
    return shown or spaced(piece.kind)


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
    briefly: Callable[[list[Piece]], list[str] | None] = lambda _: None,
) -> str:
    """Such as `2 dice (1, 1)`, `3 chips` or `Blobbo`. Past `most`, they are only counted.

    `briefly` may have a shorter way to list the pieces of one kind.
    """
    parts = []
    for kind, count in Counter(piece.kind for piece in found).items():
        name = label if kind in dice else named  # The kind of a die is always told.
        seen = [piece for piece in found if piece.kind == kind and piece.attributes]
        names = list(map(name, seen))
        if len(names) == count == 1 and kind not in dice and not names[0].lstrip("-").isdecimal():
            parts.append(names[0])
        elif len(names) == len(found) == 1 and "face" not in found[0].attributes:
            parts.append(f"{noun(kind)} {names[0]}")
        else:
            # A die without a face need not be hidden: it may never have been rolled.
            rest = "..." if kind in dice else f"plus {count - len(names)} hidden"
            unseen = f", {rest}" * (len(names) < count)
            names = briefly(seen) or names
            shown = f" ({', '.join(names)}{unseen})" if 0 < len(names) <= most else ""
            parts.append(counted(count, noun(kind)) + shown)
    return joined(parts) or "nothing"


def worded(value: Value) -> str:
    """A player is given by the number of their seat."""
    if isinstance(value, tuple):
        return pieces(value)
    if isinstance(value, Piece):
        return label(value) if value.attributes else pieces([value])
    return spaced(spelled(as_json(value)))
