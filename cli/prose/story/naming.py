"""What one game's pieces are called. Only the whole game shows what could be mistaken for what."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from weakref import WeakKeyDictionary

from cli.prose.language import ENGLISH, Language
from cli.prose.story import pieces
from cli.prose.story.card_faces import BLANK, CardFaces, Face
from cli.prose.story.labels import Labels
from cli.prose.words import words_in
from dsl.atoms import Atom
from tablerules.playing import Piece
from tablerules.playing.table import Table

_FEW_CARDS = 5  # More than these are listed by suit.
_shared: WeakKeyDictionary[object, dict[str, "Naming"]] = WeakKeyDictionary()


def shared_naming(table: Table, lang: Language) -> "Naming":
    """Tables of the same rules share it, so that each card is worded once."""
    known = _shared.setdefault(table.program, {})
    if lang.code not in known:
        known[lang.code] = Naming(table, lang)
    return known[lang.code]


class Naming:
    def __init__(self, table: Table, lang: Language = ENGLISH) -> None:
        self.lang, self.labels = lang, Labels(table.ruleset, lang)
        self.words = words_in(table.ruleset, lang)
        self._typed, self._varieties = table.labels, table.machine.varieties
        self._cards = CardFaces(table.ruleset.checked.rules, self.labels)
        self._faces: dict[int | None, Face] = {None: BLANK}
        self._described: dict[tuple[Piece, bool], str] = {}
        self._alone: dict[Piece, str] = {}
        faces = {
            kind.name: {variety.label for variety in kind.varieties}
            for kind in table.ruleset.checked.rules.kinds.values()
            if kind.family == "dice"
        }
        uses = Counter(face for shown in faces.values() for face in shown)
        # A face alone does not say which of these dice shows it.
        self.lookalikes = {
            name for name, shown in faces.items() if any(uses[face] > 1 for face in shown)
        } - {"die", "dice"}

    def name(self, piece: Piece) -> str:
        return self.labels.piece(piece)

    def label(self, piece: Piece) -> str:
        """As a person would type it in a move: with what tells it from others of its name."""
        if not piece.attributes:
            return self.name(piece)
        return self._typed[piece.variety or 0].replace(piece.label, self.name(piece), 1)

    def face(self, piece: Piece) -> Face:
        if piece.variety not in self._faces:
            self._faces[piece.variety] = self._cards.of(self._varieties[piece.variety or 0])
        return self._faces[piece.variety]

    def described(self, piece: Piece, whole: bool = False) -> str:
        """With its facts. A card that has a text goes by its name alone, or else `whole`."""
        if (key := (piece, whole)) not in self._described:
            face = self.face(piece)
            more = face.told if whole or not face.text else ""
            self._described[key] = self.labels.noted(self.name(piece), more)
        return self._described[key]

    def unmarked(self, piece: Piece) -> str:
        """Its name in any state."""
        return self.words.attribute(piece, "name")

    def listed(
        self, found: Sequence[Piece], most: int = pieces.MOST_NAMED, stack: bool = False
    ) -> str:
        """Counted by kind, such as `2 red dice (1, 4) and 3 chips`. A stack keeps its order."""
        briefly = (lambda _: None) if stack else self._briefly
        return pieces.pieces(found, most, self.labels, self.label, briefly)

    def copies(self, name: str, count: int) -> str:
        """Such as `Penny ×7`."""
        return self.labels.in_a_row(name, f"×{self.lang.number(count)}") if count > 1 else name

    def _briefly(self, cards: list[Piece]) -> list[str] | None:
        """Such as `clubs 2 5 Q, hearts A`, or `Penny ×7, Shed`."""
        if not cards or "name" not in cards[0].attributes:
            return None
        plain = all(self._typed[card.variety or 0] == card.attributes["name"] for card in cards)
        if len(cards) <= _FEW_CARDS or not plain or len(self.face(cards[0]).parts) != 2:
            copies = Counter(map(self.label, cards))
            return [self.copies(name, count) for name, count in copies.items()]
        suits: dict[Atom, list[str]] = {}
        for card in sorted(cards, key=self.order):
            rank, suit = self.face(card).parts.values()
            suits.setdefault(suit, []).append(self.labels.atom(rank))
        return [self.labels.in_a_row(self.labels.atom(s), *ranks) for s, ranks in suits.items()]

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
        if len(found) != 1:
            return self._in_prose(found)
        if found[0] not in self._alone:  # Most moves are of one piece.
            self._alone[found[0]] = self._in_prose(found)
        return self._alone[found[0]]

    def _in_prose(self, found: Sequence[Piece]) -> str:
        parts, labels = [], self.labels
        for kind in dict.fromkeys(piece.kind for piece in found):
            alike = [piece for piece in found if piece.kind == kind]
            shown = [piece for piece in alike if piece.attributes]
            if kind in labels.dice and shown:
                parts += self._showing(kind, [die.attributes["face"] for die in shown])
                if rest := len(alike) - len(shown):
                    parts.append(labels.more(kind, rest))
            elif not shown and (kind in labels.dice or len(alike) == 1):
                parts.append(labels.some(kind, len(alike)))
            else:
                parts.append(self.listed(alike))
        return self.lang.joined(parts) or self.lang.text("nothing")

    def _showing(self, kind: str, faces: list[Atom]) -> list[str]:
        labels = self.labels
        if all(type(face) is int for face in faces):
            sort = labels.sort(kind) if kind in self.lookalikes else ""
            return [labels.showing(n, int(face), sort) for face, n in Counter(faces).items()]
        shown = self.lang.listed(map(labels.atom, faces))
        return [labels.noted(labels.some(kind, len(faces)), shown)]

    def rolled(self, dice: Sequence[Piece]) -> str:
        """Such as `3 1 4`, `3 1 (red) and 4 (blue)`, `1 leg` or `green brain, red feet`."""
        labels, kinds = self.labels, [die.kind for die in dice]
        faces = [die.attributes.get("face") for die in dice]
        told = ["?" if face is None else labels.atom(face) for face in faces]
        unclear = not self.lookalikes.isdisjoint(kinds)
        if all(isinstance(face, int) for face in faces) and (unclear or len(set(kinds)) > 1):
            runs = groupby(zip(kinds, told, strict=True), lambda die: die[0])
            return self.lang.joined(
                labels.noted(" ".join(face for _, face in run), labels.sort(kind))
                for kind, run in runs
            )
        match faces:
            case [int(count), str(word)] if kinds[0] != kinds[1] and not unclear:
                return labels.so_many(count, labels.agreeing(word, count))
        told = [
            labels.in_a_row(labels.sort(kind), face) if kind in self.lookalikes else face
            for kind, face in zip(kinds, told, strict=True)
        ]
        return self.lang.listed(told) if any(" " in one for one in told) else labels.in_a_row(*told)
