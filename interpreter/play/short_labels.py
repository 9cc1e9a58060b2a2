"""What else a person may write for a card: `Q spades` for `queen of spades`, or no state."""

from dsl.model.ruleset import FACE_UP, Variety, called
from interpreter.play.wording import Wording


def by_attributes(piece: Variety, label: str) -> str:
    """A label of this piece, with a name that `called` made taken apart again."""
    parts = called({name: piece.attributes[name] for name in piece.named_by})
    return label.replace(piece.name, parts, 1) if parts else label


def ways_to_pick(wording: Wording) -> dict[str, list[str]]:
    """For each label that has shorter forms, itself and those. A move need not tell a state."""
    found = {}
    for piece, label in zip(wording.machine.varieties, wording.typed, strict=True):
        whole: tuple[str, ...] = (label, label.replace(piece.label, piece.name, 1))
        if FACE_UP in piece.state and not piece.is_face_up:
            whole += tuple(f"{one} face down" for one in whole)
        ways = list(dict.fromkeys((*whole, *(by_attributes(piece, one) for one in whole))))
        if ways[1:]:
            found[label] = ways
    return found
