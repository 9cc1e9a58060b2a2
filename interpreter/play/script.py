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


class Rolls:
    """Faces that real dice showed, to be used up in order."""

    def __init__(self, faces: Iterable[str] = ()) -> None:
        self.left = deque(atom(face) for face in faces)
        self.used = 0

    @classmethod
    def from_text(cls, text: str) -> "Rolls":
        quoted_or_bare = re.findall(r'"([^"]+)"|([^\s,;،/]+)', clean(text))
        return cls(quoted or bare for quoted, bare in quoted_or_bare)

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


def _words(text: str) -> list[str]:
    return [str(atom(word)) for word in clean(text).casefold().replace(",", " ").split()]


def read_move(game: Game, player: int, text: str) -> Choice:
    """The legal move that a text such as `bid 3 4` names. A set may be given in any order."""
    texts = {game.menus[choice.offer].text(choice.picks): choice for choice in game.legal(player)}
    wanted = _words(text)
    for known, choice in texts.items():
        if _words(known) == wanted:
            return choice
    for known, choice in texts.items():
        has_set = any(isinstance(picked, tuple) for picked in choice.picks)
        if has_set and sorted(_words(known)) == sorted(wanted):
            return choice
    if not texts:
        seats = listing([seat + 1 for seat in game.deciders], "or")
        raise IllegalMove(f"Seat {player + 1} has no move to make now; seat {seats} has.")
    for number, menu in enumerate(game.menus):
        for variety in range(len(game.machine.varieties) if menu.picks_one_piece else 0):
            if _words(menu.text((variety,))) == wanted and game.is_too_late(
                player, Choice(number, (variety,))
            ):
                raise TooLate(f"`{text}` is too late: that piece is not there.")
    raise IllegalMove(f"`{text}` is not a legal move. The legal moves are {listing(texts)}.")
