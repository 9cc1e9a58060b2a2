"""A game that a program steps through, one move at a time."""

from copy import copy
from typing import Any, Unpack

from dsl.diagnostics import UsageError
from interpreter.play import bots
from interpreter.play.errors import GameError, IllegalMove
from interpreter.play.moves import Choice
from interpreter.play.random import Stream
from interpreter.play.runner import take_chance
from tablerules.arguments import Rules, Seating, seated
from tablerules.playing.logs import create_log, log_line
from tablerules.playing.table import counted_from_one, settled_seed
from tablerules.ruleset import FilePath
from tablerules.views import Move, View, Viewer


class Game:
    """Dice and shuffles follow from the seed, so the game always waits at a move, or is over.

    Seats count from 1. `number` is that of the game within its seed, as in `simulate`.
    """

    def __init__(
        self, rules: Rules, *, seed: int | None = None, number: int = 1, **seating: Unpack[Seating]
    ) -> None:
        self.seed, self.number = settled_seed(seed), counted_from_one(number, "`number`")
        self._table = table = seated(rules, **seating)
        self._game, self._stream = table.new_game(), Stream(self.seed, number)
        self._eyes = Viewer(table.program)
        self._events = [table.start_event(self.seed, number)]
        self._error: GameError | None = None
        self._go_on(None)

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.over else f"{self.to_move} to move"
        return f"<Game of {self._table.ruleset.title}, {state}>"

    @property
    def players(self) -> list[str]:
        return list(self._table.names)

    @property
    def to_move(self) -> list[int]:
        """One seat; several in a race or a secret choice; none once the game is over."""
        return [] if self._error else [seat + 1 for seat in self._game.deciders]

    @property
    def over(self) -> bool:
        return self._game.result is not None

    @property
    def unfinished(self) -> bool:
        """Whether it is over only because it reached `max_steps`."""
        return bool(self._of_the_end("unfinished", False))

    @property
    def winners(self) -> list[int]:
        return list(self._of_the_end("winners", []))

    @property
    def losers(self) -> list[int]:
        return list(self._of_the_end("losers", []))

    @property
    def measures(self) -> dict[str, int]:
        return dict(self._of_the_end("measures", {}))

    def _of_the_end(self, field: str, otherwise: Any) -> Any:
        return (self._game.result or {}).get(field, otherwise)

    @property
    def log(self) -> list[dict[str, Any]]:
        """Every event so far, secrets included."""
        return list(self._events)

    def events(self, seat: int | None) -> list[dict[str, Any]]:
        """The log as a seat, or an onlooker, has seen it."""
        index, see = None if seat is None else self._index(seat), self._eyes.views.event
        return [seen for event in self._events if (seen := see(event, index))]

    def view(self, seat: int | None) -> View:
        """The table as a seat, or an onlooker, sees it now."""
        return self._eyes.view(self._game, None if seat is None else self._index(seat))

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """Those of one seat, or else of all that may move."""
        seats = self.to_move if seat is None else [seat]
        return [move for one in seats for move, _ in self._eyes.moves(self._game, self._index(one))]

    def apply(self, move: Move | str, seat: int | None = None) -> None:
        """Makes a move, and plays on to the next. A text needs a `seat` if several may move.

        Raises `IllegalMove`, and then nothing has changed.
        """
        seat = move.seat if seat is None and isinstance(move, Move) else seat
        self._check_going()
        if seat is None and len(self.to_move) > 1:
            raise IllegalMove(f"Seats {self.to_move} may all move now. Say which one does.")
        index = self._game.deciders[0] if seat is None else self._index(seat)
        choices = self._eyes.choices(self._game, index, move)
        self._go_on((index, choices[self._stream.below(len(choices))]))

    def step(self, seat: int | None = None) -> None:
        """Lets a bot make one move: that of a seat, or else whichever is next or quickest."""
        self._check_going()
        game, seats = self._game, self._table.bots
        index = bots.next_to_act(game, seats, self._stream) if seat is None else self._index(seat)
        if index not in game.deciders:
            raise IllegalMove(f"Seat {seat} has no move to make now.")
        self._go_on((index, bots.choose(game, index, seats[index], self._stream)))

    def copy(self, seed: int | None = None) -> "Game":
        """An independent game from here on. It rolls the same dice, unless given another seed."""
        twin = copy(self)
        twin._game, twin._events = self._game.copy(), list(self._events)
        twin._stream = copy(self._stream) if seed is None else Stream(settled_seed(seed))
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def save(self, file: FilePath) -> None:
        """Writes the log, for `rules replay`. It replaces a saved game, but no other file."""
        with create_log(file) as out:
            out.writelines(map(log_line, self._events))

    def _index(self, seat: int) -> int:
        if not isinstance(seat, int):
            raise UsageError(f"A seat is a number from 1, not `{seat!r}`.")
        return self._table.seat_of(seat)

    def _check_going(self) -> None:
        if self._error:
            raise self._error
        if self.over:
            raise IllegalMove("The game is over.")

    def _go_on(self, move: tuple[int, Choice] | None) -> None:
        game = self._game
        try:
            game.decide(*move) if move else game.advance()
            while game.result is None and not game.deciders:
                take_chance(game, self._stream)
        except GameError as error:
            self._error = error
            raise
        finally:
            self._events += game.take_events()
