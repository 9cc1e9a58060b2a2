"""What one game's pieces are called. Only the whole game shows what could be mistaken for what."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from cli.prose.english import in_words, joined, plural, spaced
from cli.prose.story import pieces
from cli.prose.story.card_faces import CardFaces, Face
from dsl.atoms import Atom, spelled
from dsl.model.ruleset import FACE_UP
from tablerules.playing import Piece
from tablerules.playing.table import Table

_FEW_CARDS = 5  # More than these are listed by suit.


class Naming:
    def __init__(self, table: Table) -> None:
        self._labels, self._varieties = table.labels, table.machine.varieties
        self._faces = CardFaces(table.ruleset.checked.rules)
        faces = {
            kind.name: {variety.label for variety in kind.varieties}
            for kind in table.ruleset.checked.rules.kinds.values()
            if kind.family == "dice"
        }
        self.dice = set(faces)
        uses = Counter(face for shown in faces.values() for face in shown)
        # A face alone does not say which of these dice shows it.
        self.lookalikes = {
            name for name, shown in faces.items() if any(uses[face] > 1 for face in shown)
        } - {"die", "dice"}

    def noun(self, kind: str) -> str:
        """A kind of dice is often called by its colour alone."""
        name = spaced(kind)
        if kind not in self.dice or name.rpartition(" ")[2] in ("die", "coin", "spinner"):
            return name
        return f"{name.removesuffix('dice').strip()} die".strip() if name.isascii() else name

    def _sort(self, kind: str) -> str:
        return self.noun(kind).removesuffix(" die")

    def label(self, piece: Piece) -> str:
        """As a person would type it in a move."""
        return self._labels[piece.variety or 0] if piece.attributes else pieces.label(piece)

    def face(self, piece: Piece) -> Face:
        if piece.variety is None:
            return Face({}, "", {})
        return self._faces.of(self._varieties[piece.variety])

    def described(self, piece: Piece, whole: bool = False) -> str:
        """With its facts. A card that has a text goes by its name alone, or else `whole`."""
        face = self.face(piece)
        more = face.told if whole or not face.text else ""
        return pieces.label(piece) + f" ({more})" * bool(more)

    def changed(self, before: Piece, after: Piece) -> tuple[str, str]:
        """Its name, and what is said of it, such as `is no longer tired`."""
        said = []
        for name, value in after.attributes.items():
            if value == before.attributes[name]:
                continue
            if before.face_up != after.face_up and name == FACE_UP:
                said.append(f"is turned face {'up' if value else 'down'}")
            elif isinstance(value, bool):
                said.append(f"is {'now' if value else 'no longer'} {spaced(name)}")
            elif isinstance(value, str):
                said.append(f"is now {spaced(value)}")
            else:
                said.append(f"now has {spaced(name)} {value}")
        return self._varieties[after.variety or 0].name, joined(said) or "stays as it is"

    def listed(
        self, found: Sequence[Piece], most: int = pieces.MOST_NAMED, stack: bool = False
    ) -> str:
        """Counted by kind, such as `2 red dice (1, 4) and 3 chips`. A stack keeps its order."""
        briefly = (lambda _: None) if stack else self._briefly
        return pieces.pieces(found, most, self.noun, self.label, self.dice, briefly)

    def _briefly(self, cards: list[Piece]) -> list[str] | None:
        """Such as `clubs 2 5 Q, hearts A`, or `Penny ×7, Shed`."""
        if not cards or "name" not in cards[0].attributes:
            return None
        plain = all(self.label(card) == card.attributes["name"] for card in cards)
        if len(cards) <= _FEW_CARDS or not plain or len(self.face(cards[0]).parts) != 2:
            copies = Counter(map(self.label, cards))
            return [name + f" ×{count}" * (count > 1) for name, count in copies.items()]
        suits: dict[Atom, list[str]] = {}
        for card in sorted(cards, key=self.order):
            rank, suit = self.face(card).parts.values()
            suits.setdefault(suit, []).append(spelled(rank))
        return [" ".join([spelled(suit), *ranks]) for suit, ranks in suits.items()]

    def order(self, piece: Piece) -> tuple[int, int]:
        """As a hand is sorted: by suit, if its name has two parts, and then as they are written."""
        parts = list(self.face(piece).parts.items())
        suit = self._first_with[piece.kind, *parts[1]] if len(parts) == 2 else 0
        return suit, piece.variety or 0

    @cached_property
    def _first_with(self) -> dict[tuple[str, str, Atom], int]:
        numbered = reversed(list(enumerate(self._varieties)))
        return {(v.kind, part, v.attributes[part]): n for n, v in numbered for part in v.named_by}

    def in_prose(self, found: Sequence[Piece]) -> str:
        """Such as `a 1 and two 5s`, `a red die (brain)` or `Blobbo`."""
        parts = []
        for kind in dict.fromkeys(piece.kind for piece in found):
            alike, noun = [piece for piece in found if piece.kind == kind], self.noun(kind)
            shown = [piece for piece in alike if piece.attributes]
            if kind in self.dice and shown:
                parts += self._showing(kind, [die.attributes["face"] for die in shown])
                more = f"more {plural(noun)}"
                if rest := len(alike) - len(shown):
                    parts.append(f"another {noun}" if rest == 1 else in_words(rest, "", more))
            elif not shown and noun.isascii() and (kind in self.dice or len(alike) == 1):
                parts.append(in_words(len(alike), noun, plural(noun)))
            else:
                parts.append(self.listed(alike))
        return joined(parts) or "nothing"

    def _showing(self, kind: str, faces: list[Atom]) -> list[str]:
        if all(type(face) is int for face in faces):
            sort = f"{self._sort(kind)} " * (kind in self.lookalikes)
            return [in_words(n, f"{sort}{f}", f"{sort}{f}s") for f, n in Counter(faces).items()]
        noun = self.noun(kind)
        dice = in_words(len(faces), noun, plural(noun))
        return [f"{dice} ({', '.join(map(pieces.worded, faces))})"]

    def rolled(self, dice: Sequence[Piece]) -> str:
        """Such as `3 1 4`, `3 1 (red) and 4 (blue)` or `green brain, red feet`."""
        kinds, faces = [die.kind for die in dice], [die.attributes.get("face") for die in dice]
        told = ["?" if face is None else pieces.worded(face) for face in faces]
        unclear = not self.lookalikes.isdisjoint(kinds)
        if all(isinstance(face, int) for face in faces) and (unclear or len(set(kinds)) > 1):
            runs = groupby(zip(kinds, told, strict=True), lambda die: die[0])
            return joined(f"{' '.join(f for _, f in run)} ({self._sort(k)})" for k, run in runs)
        told = [
            f"{self._sort(kind)} {face}" if kind in self.lookalikes else face
            for kind, face in zip(kinds, told, strict=True)
        ]
        return (", " if any(" " in face for face in told) else " ").join(told)
