"""Pieces and values in words, as far as that needs no knowledge of their game but its labels."""

from collections import Counter
from collections.abc import Callable, Sequence

from cli.prose.story.labels import PLAIN, Labels
from dsl.atoms import spelled
from tablerules.playing import Piece, Player, Value

MOST_NAMED = 12


def tallied(found: Sequence[Piece], labels: Labels) -> str:
    """Such as `1 die and 3 chips`."""
    kinds = Counter(piece.kind for piece in found)
    return labels.lang.joined(labels.counted(kind, count) for kind, count in kinds.items())


def pieces(
    found: Sequence[Piece],
    most: int = MOST_NAMED,
    labels: Labels = PLAIN,
    named: Callable[[Piece], str] = PLAIN.piece,
    briefly: Callable[[list[Piece]], list[str] | None] = lambda _: None,
) -> str:
    """Such as `2 dice (1, 1)`, `3 chips` or `Blobbo`. Past `most`, they are only counted.

    `briefly` may have a shorter way to list the pieces of one kind.
    """
    parts, lang = [], labels.lang
    for kind, count in Counter(piece.kind for piece in found).items():
        are_dice = kind in labels.dice  # The kind of a die is always told.
        seen = [piece for piece in found if piece.kind == kind and piece.attributes]
        names = [labels.piece(piece) if are_dice else named(piece) for piece in seen]
        if len(names) == count == 1 and not are_dice and not names[0].lstrip("-").isdecimal():
            parts.append(names[0])
        elif len(names) == len(found) == 1 and "face" not in found[0].attributes:
            parts.append(labels.in_a_row(labels.noun(kind), names[0]))
        else:
            names, unseen = briefly(seen) or names, count - len(names)
            if not 0 < len(names) <= most:
                names = []
            elif unseen:  # A die without a face need not be hidden: it may never have been rolled.
                hidden = lang.plural("plus {count} hidden", "plus {count} hidden", unseen)
                names = [*names, "..." if are_dice else hidden]
            parts.append(labels.noted(labels.counted(kind, count), lang.listed(names)))
    return lang.joined(parts) or lang.text("nothing")


def worded(value: Value) -> str:
    """For the author, as the rule file has it. A player is given by the number of their seat."""
    if isinstance(value, tuple):
        return pieces(value)
    if isinstance(value, Piece):
        return PLAIN.piece(value) if value.attributes else pieces([value])
    return PLAIN.name(spelled(value.seat + 1 if isinstance(value, Player) else value))
