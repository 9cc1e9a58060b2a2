"""Rolls and moves given as text: by `--rolls`, by an example, or by a saved game."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import chain

from dsl.atoms import as_typed, atom, clean
from dsl.diagnostics import listing, suggest
from interpreter.machine.nodes import Race
from interpreter.machine.storage import Kind
from interpreter.play.errors import IllegalMove, TooLate
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.short_labels import ways_to_pick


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
    """As compared: case, commas, spacing, and the shapes of quotes and digits do not count."""
    return [str(atom(word)) for word in re.findall(r"[^\s,،]+", as_typed(text))]


Spelling = list[list[str]]  # A move's name and then each pick, as the labels in it.


def spellings(game: Game, player: int) -> dict[Choice, Spelling]:
    """Of every legal move, with the pieces of blind picks named. It is not for players."""
    return {
        choice: [[menu.move], *menu.labels(choice.picks)]
        for choice in game.legal(player)
        for menu in [game.menus[choice.offer]]
    }


def spelled_out(spelling: Spelling) -> str:
    return " ".join(chain(*spelling))


def read_move(game: Game, player: int, text: str, moves: Mapping[Choice, Spelling]) -> Choice:
    """The one of these moves that a text such as `bid 3 4` names. A set may be in any order."""
    texts: dict[str, Choice] = {}
    for choice, spelling in moves.items():
        texts.setdefault(spelled_out(spelling), choice)
    if not texts:
        # Who else can move in a race may depend on their hands.
        alone = game.deciders and not isinstance(game.node, Race)
        others = f"; seat `{game.deciders[0] + 1}` has" if alone else ""
        raise IllegalMove(f"Seat {player + 1} has no move to make now{others}.")
    wanted = words(text)
    alike = [known for known in texts if sorted(words(known)) == sorted(wanted)]
    # Two cards may differ by case alone, so the very text comes first.
    for known in sorted(alike, key=lambda known: (known != text, words(known) != wanted)):
        if spells(wanted, moves[texts[known]], lambda label: [words(label)]):
            return texts[known]
    for choice, spelling in moves.items():  # One `?` may stand for a whole blind set.
        brief = [["?"] if labels and set(labels) == {"?"} else labels for labels in spelling]
        if words(spelled_out(brief)) == wanted:
            return choice
    shorter = ways_to_pick(game.program.wording)
    ways = cache(lambda label: list(map(words, shorter.get(label, [label]))))
    meant = [known for known, choice in texts.items() if spells(wanted, moves[choice], ways)]
    if meant[1:]:
        raise IllegalMove(f"`{text}` could be {listing(meant, 'or')}. Say which.")
    if meant:
        return texts[meant[0]]
    for number, menu in enumerate(game.menus):
        for variety in range(len(game.machine.varieties) if menu.picks_one_piece else 0):
            claim = Choice(number, (variety,))
            spelling = [[menu.move], *menu.labels(claim.picks)]
            if spells(wanted, spelling, ways) and game.is_too_late(player, claim):
                raise TooLate(f"`{text}` is too late: that piece is not there.")
    raise IllegalMove(f"`{text}` is not a legal move. The legal moves are {listing(texts)}.")


def spells(
    wanted: list[str],
    parts: Spelling,
    ways: Callable[[str], list[list[str]]],
    same: Callable[[str, str], bool] = str.__eq__,
) -> bool:
    """Whether the words are these parts in order, with the labels of each in any order.

    `ways` gives the words in which a label may be written.
    """
    if not parts:
        return not wanted
    labels, *rest = parts
    if not labels:
        return spells(wanted, rest, ways, same)
    return any(
        spells(wanted[len(way) :], [labels[:n] + labels[n + 1 :], *rest], ways, same)
        for n, label in enumerate(labels)
        if labels.index(label) == n
        for way in ways(label)
        if len(way) <= len(wanted) and all(map(same, wanted, way))
    )
