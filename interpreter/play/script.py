"""Rolls and moves given as text: by `--rolls`, by an example, or by a saved game."""

import re
from collections import deque
from collections.abc import Iterable

from dsl.atoms import atom, clean
from dsl.diagnostics import listing, suggest
from interpreter.machine.storage import Kind
from interpreter.play.errors import IllegalMove, TooLate
from interpreter.play.game import Game
from interpreter.play.moves import Choice


def face_of(game: Game, kind: Kind, face: object) -> int:
    faces = {
        game.machine.varieties[v].attributes["face"]: v for v in range(kind.first + 1, kind.stop)
    }
    for known, variety in faces.items():
        if known == face and type(known) is type(face):
            return variety
    for known, variety in faces.items():
        if isinstance(face, str) and str(known).casefold() == face.casefold():
            return variety
    raise IllegalMove(f"`{kind.name}` has no face `{face}`. {suggest(str(face), faces)}")


def split_faces(text: str) -> list[str]:
    """A face of several words stands in double quotes."""
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]+)"|([^\s,;،/]+)', clean(text))]


class Rolls:
    """Faces that real dice showed, to be used up in order."""

    def __init__(self, faces: Iterable[str] = ()) -> None:
        self.left = deque(atom(face) for face in faces)
        self.used = 0

    @classmethod
    def from_text(cls, text: str) -> "Rolls":
        return cls(split_faces(text))

    def take(self, game: Game, kind: Kind, count: int) -> list[int]:
        """Up to `count` faces."""
        faces: list[int] = []
        while self.left and len(faces) < count:
            self.used += 1
            try:
                faces.append(face_of(game, kind, self.left.popleft()))
            except IllegalMove as error:
                raise IllegalMove(f"Roll number {self.used} cannot be used: {error}") from None
        return faces


def words(text: str) -> list[str]:
    """As they are compared: case, commas, spacing and the script of digits do not count."""
    return [str(atom(word)) for word in re.findall(r"[^\s,،]+", clean(text).casefold())]


def read_move(game: Game, player: int, text: str) -> Choice:
    """The legal move that a text such as `bid 3 4` names. A set may be given in any order."""
    texts: dict[str, Choice] = {}
    for choice in game.legal(player):
        texts.setdefault(game.menus[choice.offer].text(choice.picks), choice)
    if not texts:
        seats = listing([seat + 1 for seat in game.deciders], "or")
        others = f"; seat {seats} has" if seats else ""
        raise IllegalMove(f"Seat {player + 1} has no move to make now{others}.")
    wanted = words(text)
    alike = [known for known in texts if sorted(words(known)) == sorted(wanted)]
    # Two cards may differ by case alone, so the very text comes first.
    for known in sorted(alike, key=lambda known: (known != text, words(known) != wanted)):
        if _spells(wanted, _parts(game, texts[known])):
            return texts[known]
    for number, menu in enumerate(game.menus):
        for variety in range(len(game.machine.varieties) if menu.picks_one_piece else 0):
            claim = Choice(number, (variety,))
            if words(menu.text(claim.picks)) == wanted and game.is_too_late(player, claim):
                raise TooLate(f"`{text}` is too late: that piece is not there.")
    raise IllegalMove(f"`{text}` is not a legal move. The legal moves are {listing(texts)}.")


def _parts(game: Game, choice: Choice) -> list[list[list[str]]]:
    """The move's name and then each pick, as the labels in it, as their words."""
    menu, label = game.menus[choice.offer], game.program.wording.label
    picks = [
        [label(picked, pick.picking.type)]
        if isinstance(picked, int)
        else [game.program.wording.typed[piece] for piece in picked]
        for pick, picked in zip(menu.picks, choice.picks, strict=True)
    ]
    return [[words(text) for text in labels] for labels in [[menu.move], *picks]]


def _spells(wanted: list[str], parts: list[list[list[str]]]) -> bool:
    """Whether the words are these parts in order, with the labels of each in any order."""
    if not parts:
        return not wanted
    labels, *rest = parts
    if not labels:
        return _spells(wanted, rest)
    return any(
        _spells(wanted[len(label) :], [labels[:n] + labels[n + 1 :], *rest])
        for n, label in enumerate(labels)
        if wanted[: len(label)] == label and labels.index(label) == n
    )
