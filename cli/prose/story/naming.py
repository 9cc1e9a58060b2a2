"""What one game's pieces are called. Only the whole game shows what could be mistaken for what."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from cli.prose.story import words
from cli.prose.story.words import Piece, joined, plural, spaced
from interpreter.machine.machine import Machine
from interpreter.play.wording import Wording

_FEW = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _so_many(count: int, one: str, several: str) -> str:
    """In words, so that a count does not run into a face: `two 5s`."""
    if count == 1:
        return f"{'an' if one.startswith(('8', *'aeio')) or one in ('11', '18') else 'a'} {one}"
    return f"{_FEW[count - 2] if count - 2 < len(_FEW) else f'{count:,}'} {several}"


class Naming:
    def __init__(self, machine: Machine) -> None:
        self.label_of = Wording(machine).label_of
        faces = {
            kind.name: {machine.varieties[v].label for v in range(kind.first + 1, kind.stop)}
            for kind in machine.kinds.values()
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
        return self.label_of(piece) or words.label(piece)

    def listed(self, found: Sequence[Piece], most: int = words.MOST_NAMED) -> str:
        """Counted by kind, such as `2 red dice (1, 4) and 3 chips`."""
        return words.pieces(found, most, self.noun, self.label, self.dice)

    def in_prose(self, found: Sequence[Piece]) -> str:
        """Such as `a 1 and two 5s`, `a red die (brain)` or `Blobbo`."""
        parts = []
        for kind in dict.fromkeys(piece["kind"] for piece in found):
            alike, noun = [piece for piece in found if piece["kind"] == kind], self.noun(kind)
            shown = [piece for piece in alike if len(piece) > 1]
            if kind in self.dice and shown:
                parts += self._showing(kind, [die["face"] for die in shown])
                more = f"more {plural(noun)}"
                if rest := len(alike) - len(shown):
                    parts.append(f"another {noun}" if rest == 1 else _so_many(rest, "", more))
            elif not shown and noun.isascii() and (kind in self.dice or len(alike) == 1):
                parts.append(_so_many(len(alike), noun, plural(noun)))
            else:
                parts.append(self.listed(alike))
        return joined(parts) or "nothing"

    def _showing(self, kind: str, faces: list[Any]) -> list[str]:
        if all(type(face) is int for face in faces):
            sort = f"{self._sort(kind)} " * (kind in self.lookalikes)
            return [_so_many(n, f"{sort}{f}", f"{sort}{f}s") for f, n in Counter(faces).items()]
        noun = self.noun(kind)
        dice = _so_many(len(faces), noun, plural(noun))
        return [f"{dice} ({', '.join(map(words.worded, faces))})"]

    def rolled(self, kinds: Sequence[str], faces: Sequence[Any]) -> str:
        """Such as `3 1 4`, `3 1 (red) and 4 (blue)` or `green brain, red feet`."""
        told = ["?" if face is None else words.worded(face) for face in faces]
        unclear = not self.lookalikes.isdisjoint(kinds)
        if all(isinstance(face, int) for face in faces) and (unclear or len(set(kinds)) > 1):
            runs = groupby(zip(kinds, told, strict=True), lambda die: die[0])
            return joined(f"{' '.join(f for _, f in run)} ({self._sort(k)})" for k, run in runs)
        told = [
            f"{self._sort(kind)} {face}" if kind in self.lookalikes else face
            for kind, face in zip(kinds, told, strict=True)
        ]
        return (", " if any(" " in face for face in told) else " ").join(told)
