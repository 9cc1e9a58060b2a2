"""What one game's pieces are called. Only the whole game shows what could be mistaken for what."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from cli.prose.english import in_words, joined, plural, spaced
from cli.prose.story import pieces
from dsl.atoms import Atom
from tablerules.playing import Piece
from tablerules.playing.table import Table


class Naming:
    def __init__(self, table: Table) -> None:
        self._labels = table.labels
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

    def listed(self, found: Sequence[Piece], most: int = pieces.MOST_NAMED) -> str:
        """Counted by kind, such as `2 red dice (1, 4) and 3 chips`."""
        return pieces.pieces(found, most, self.noun, self.label, self.dice)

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
