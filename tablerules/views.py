"""A game as one player sees it, for programs and for bots that are functions."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from dsl.model.ruleset import BotSpec
from interpreter.play.bots import Bot
from interpreter.play.errors import IllegalMove
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.program import Program
from interpreter.play.script import read_move
from interpreter.play.views import Views
from tablerules.playing.table import FUNCTION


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


class Viewer:
    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def views(self) -> Views:
        return Views(self._program)

    def moves(self, game: Game, seat: int) -> list[tuple[Move, list[Choice]]]:
        """A move that picks among pieces which the player cannot see stands for several choices."""
        found = []
        for seen in self.views.moves(game, seat):
            menu, picks = game.menus[seen.choices[0].offer], seen.choices[0].picks
            true = menu.value(picks).values() if len(picks) > 1 else [menu.value(picks)]
            each = zip(menu.labels(picks), true, seen.picks, strict=False)
            text = " ".join(
                [seen.name, *(label if it == shown else "?" for label, it, shown in each)]
            )
            found.append(
                (Move(seat + 1, seen.name, deepcopy(tuple(seen.picks)), text), seen.choices)
            )
        return found

    def view(self, game: Game, seat: int | None) -> View:
        table = self.views.table(game, seat)
        return View(
            seat=None if seat is None else seat + 1,
            phase=game.phase or "setup",
            zones={name: list(map(dict, pieces)) for name, pieces in table["zones"].items()},
            values=table["values"],
            dice=list(map(dict, self.views.dice(game))),
            moves=[] if seat is None else [move for move, _ in self.moves(game, seat)],
        )

    def choices(self, game: Game, seat: int, move: Move | str) -> list[Choice]:
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a `Move` or its text, not `{move!r}`.")
        for legal, choices in self.moves(game, seat):
            if move in (legal, legal.text):
                return choices
        return [read_move(game, seat, str(move))]


def as_bot(function: BotFunction) -> Bot:
    eyes: dict[Program, Viewer] = {}

    def prefer(game: Game, seat: int) -> list[Choice]:
        own = eyes.setdefault(game.program, Viewer(game.program))
        return own.choices(game, seat, function(own.view(game, seat)))

    return Bot(BotSpec(FUNCTION, 1000, 0, FUNCTION), prefer)
