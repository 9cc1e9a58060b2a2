"""How many of each piece a game needs, and what its dice and tokens show."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from cli.printing import colours
from cli.printing.naming import Naming
from cli.printing.pictures import Gallery
from cli.prose.book.pieces import thrown_at_once
from cli.prose.book.simplify import simplified
from dsl.atoms import Atom
from dsl.model.ruleset import Kind
from tablerules import Ruleset

Pictures = dict[tuple[str, str], Path]

_BOUGHT = (4, 6, 8, 10, 12, 20)  # The sides of the dice that shops have.
_MOST_PIPS = 6
_TOKEN, _LARGE_TOKEN = 25, 50  # Millimetres. One that is alone is there to be reached for.


class Token(NamedTuple):
    name: str  # Of its kind, or of its move.
    label: str
    copies: int
    is_move: bool
    number: int = 0  # Its place among the game's tokens, which gives it a colour.


def needed(ruleset: Ruleset, players: int) -> dict[str, int]:
    """For each kind, its dice, its tokens or its whole sets of cards."""
    machine, rules = ruleset.compiled(players), simplified(ruleset.checked.rules, players)
    counts = {}
    for name, kind in machine.kinds.items():
        made = sum(machine.supply[kind.first : kind.stop])
        if kind.family == "dice":
            loose = thrown_at_once(name, rules)
            made += 1 if loose is None else loose
        else:
            made //= max(sum(kind.weights), 1)
        counts[name] = max(made, 1)  # A first draft may have cards, and no setup yet.
    return counts


def sides(die: Kind) -> list[Atom] | None:
    """Of the smallest die with its odds that can be had; or else the fewest lots in a bag."""
    shares = {face.attributes["face"]: face.weight for face in die.varieties if face.weight}
    common = math.gcd(*shares.values())
    least = sum(shares.values()) // common
    count = next((n for n in (6, *_BOUGHT) if n % least == 0), least)
    if count > max(100, len(shares)):
        return None
    return [face for face, share in shares.items() for _ in range(share // common * count // least)]


def is_ordinary(die: Kind, pictures: Pictures) -> bool:
    faces = [(face.attributes["face"], face.weight) for face in die.varieties if face.weight]
    plain = not any(kind == die.name for kind, _ in pictures)
    return plain and len(faces) in _BOUGHT and set(faces) == {(n + 1, 1) for n in range(len(faces))}


class Pieces:
    def __init__(self, names: Naming, pictures: Pictures, gallery: Gallery) -> None:
        self._names, self._pictures, self._gallery = names, pictures, gallery

    def face(self, die: Kind, face: Atom, caption: str = "") -> dict[str, Any]:
        faces = (one.attributes["face"] for one in die.varieties if one.weight)
        has_pips = all(type(one) is int and 0 <= one <= _MOST_PIPS for one in faces)
        label = next(one.label for one in die.varieties if one.attributes.get("face") == face)
        # The Persian nought is a dot, which would pass for one pip.
        text = "0" if has_pips else self._names.label(face)
        return {
            "picture": self._gallery.add(self._pictures.get((die.name, label))),
            "pips": face if has_pips and face else None,
            # Upside down, the one would be the other.
            "text": f"{text}." if text in ("6", "9") else text,
            "colour": colours.named_by([face, die.name]) or colours.INK,
            "caption": caption,
        }

    def die(self, die: Kind, copies: int) -> dict[str, Any]:
        lang, shown = self._names.lang, sides(die)
        faces = [self.face(die, face) for face in shown or ()]
        if shown is None:
            note = lang.text("No die has these odds. Under each face is its share of the rolls.")
            copies, rolled = 1, [face for face in die.varieties if face.weight]
            faces = [self.face(die, f.attributes["face"], lang.number(f.weight)) for f in rolled]
        elif len(shown) == 6:
            note = lang.text("Fold and glue the cross, or stick the small faces on a die.")
        elif len(shown) in _BOUGHT:
            note = lang.text("Stick these on a die with {sides} sides.", sides=len(shown))
        else:
            copies = 1
            note = lang.text("For a roll, draw one of these from a bag, and put it back.")
        return {
            "title": self._names.kind(die.name),
            "note": note,
            "faces": faces,
            "copies": copies,
            "is_cube": shown is not None and len(shown) == 6,
        }

    def token_face(self, token: Token) -> dict[str, Any]:
        picture = None if token.is_move else self._pictures.get((token.name, token.name))
        return {
            "picture": self._gallery.add(picture),
            "text": token.label,
            "colour": colours.named_by(token.name.split("_")) or colours.numbered(token.number),
        }

    def token(self, token: Token) -> dict[str, Any]:
        return {
            "title": token.label,
            "note": self._names.lang.plural("{count} token", "{count} tokens", token.copies),
            "face": self.token_face(token),
            "copies": token.copies,
            "size": _LARGE_TOKEN if token.copies == 1 else _TOKEN,
        }
