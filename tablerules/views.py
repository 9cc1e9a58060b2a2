"""A game as one player sees it, in plain data, for programs and for bots that are functions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from interpreter.play.errors import IllegalMove
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge, TableView
from interpreter.play.log_format import offered_value
from interpreter.play.moves import Choice
from interpreter.play.offered import OfferedMove
from interpreter.play.program import Program
from interpreter.play.values import Piece, as_json


@dataclass(frozen=True)
class Move:
    """`picks` are as in the log, and `text` is as a person would type the move."""

    seat: int
    name: str
    picks: tuple[Any, ...] = field(hash=False)
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Hint:
    """A move, and what came of it in so many `playouts`.

    In `win` a shared win counts as its part. `score` is the mean, if play is for the score.
    """

    move: Move
    win: float
    score: float | None
    playouts: int


@dataclass(frozen=True)
class View:
    """Zones and values go by their names in the log, such as `centre` or `2.hand`.

    A stack is listed from the top down. A piece that the seat cannot see has only its `kind`, and
    a value that it cannot see is left out. An onlooker's `seat` is `None`.
    """

    seat: int | None
    phase: str
    zones: dict[str, list[dict[str, Any]]]
    values: dict[str, Any]
    dice: list[dict[str, Any]]  # The last throw of each kind of loose dice.
    moves: list[Move]


BotFunction: TypeAlias = Callable[[View], Move | str]


def as_move(seat: int, move: OfferedMove) -> Move:
    return Move(seat + 1, move.name, tuple(map(offered_value, move.picks)), move.text)


def as_view(
    seat: int | None, phase: str, table: TableView, dice: list[Piece], moves: list[OfferedMove]
) -> View:
    return View(
        seat=None if seat is None else seat + 1,
        phase=phase or "setup",
        zones={zone.name: as_json(pieces) for zone, pieces in table.zones.items()},
        values={address.name: as_json(value) for address, value in table.values.items()},
        dice=list(map(as_json, dice)),
        moves=[] if seat is None else [as_move(seat, move) for move in moves],
    )


def offered(seat: int, move: object, moves: list[OfferedMove]) -> OfferedMove | None:
    """The one that a program's move is, unless its text has yet to be read."""
    if not isinstance(move, Move | str):
        raise IllegalMove(f"A move is a `Move` or its text, not `{move!r}`.")
    same_text = (one for one in moves if one.text == str(move))
    return next((one for one in same_text if move in (one.text, as_move(seat, one))), None)


class AskFunction:
    """Stands in for a bot's strategy. The function gets nothing but its seat's view."""

    def __init__(self, function: BotFunction) -> None:
        self.function = function
        self._knowledge: dict[Program, Knowledge] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.function,)

    def __call__(self, game: Game, seat: int) -> list[Choice]:
        if game.program not in self._knowledge:
            self._knowledge[game.program] = Knowledge(game.program)
        known = self._knowledge[game.program]
        moves = known.moves(game, seat)
        view = as_view(seat, game.phase, known.table(game, seat), known.dice(game), moves)
        move = self.function(view)
        return [(offered(seat, move, moves) or known.read_move(game, seat, str(move))).choice]
