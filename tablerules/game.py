"""A game that a program steps through, one move at a time."""

from copy import copy
from typing import Any, Unpack

from dsl.diagnostics import UsageError
from interpreter.play.errors import IllegalMove
from interpreter.play.log_format import as_record, numbered
from interpreter.play.values import as_json
from tablerules.arguments import Rules, Seating, seated
from tablerules.playing.given import counted_from_one, settled_seed
from tablerules.playing.hints import HINT_EFFORT, best_few, hinting_bot
from tablerules.playing.live_game import LiveGame
from tablerules.playing.log_file import whole_log
from tablerules.playing.logs import log_line
from tablerules.ruleset import FilePath
from tablerules.views import Hint, Move, View, as_move, as_view, offered

_OF_THE_HEADER = ("event", "format", "game", "players", "variants", "bots")  # No seed, no rules.


class Game:
    """Dice and shuffles follow from the seed, so the game always waits at a move, or is over.

    Seats count from 1. `number` is that of the game within its seed, as in `simulate`.
    """

    def __init__(
        self, rules: Rules, *, seed: int | None = None, number: int = 1, **seating: Unpack[Seating]
    ) -> None:
        self.seed, self.number = settled_seed(seed), counted_from_one(number, "`number`")
        self._live = LiveGame.new(seated(rules, **seating), self.seed, number)
        self._live.begin()
        self._settle()

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.over else f"{self.to_move} to move"
        return f"<Game of {self._live.table.ruleset.title}, {state}>"

    @property
    def players(self) -> list[str]:
        return list(self._live.table.names)

    @property
    def to_move(self) -> list[int]:
        """One seat; several in a race or a secret choice; none once the game is over."""
        return numbered(self._live.deciders)

    @property
    def over(self) -> bool:
        return self._live.result is not None

    @property
    def unfinished(self) -> bool:
        """Whether it is over only because it reached `max_steps`."""
        return bool(self._live.result and self._live.result.unfinished)

    @property
    def winners(self) -> list[int]:
        return numbered(self._live.result.winners if self._live.result else ())

    @property
    def losers(self) -> list[int]:
        return numbered(self._live.result.losers if self._live.result else ())

    @property
    def scores(self) -> list[int]:
        """By seat, once a game that has a score has ended."""
        return list(self._live.result.scores) if self._live.result else []

    @property
    def measures(self) -> dict[str, int]:
        return dict(self._live.result.measures or {}) if self._live.result else {}

    @property
    def log(self) -> list[dict[str, Any]]:
        """Every event so far, secrets included."""
        return self._live.log()

    def events(self, seat: int | None) -> list[dict[str, Any]]:
        """The log as a seat, or an onlooker, has seen it."""
        live = self._live
        seen = map(as_record, live.seen(live.events, self._viewer(seat)))
        return [{key: live.header[key] for key in _OF_THE_HEADER}, *seen]

    def view(self, seat: int | None) -> View:
        """The table as a seat, or an onlooker, sees it now."""
        live, viewer = self._live, self._viewer(seat)
        moves = [] if viewer is None else live.moves(viewer)
        return as_view(viewer, live.phase, live.view(viewer), live.dice(), moves)

    def known(self, seat: int | None) -> dict[str, list[dict[str, Any]]]:
        """The pieces that a seat which forgets nothing knows to lie in zones that it cannot see."""
        found = self._live.known(self._viewer(seat))
        return {zone.name: list(map(as_json, pieces)) for zone, pieces in found.items()}

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """Those of one seat, or else of all that may move."""
        seats = self._live.deciders if seat is None else [self._index(seat)]
        return [as_move(one, move) for one in seats for move in self._live.moves(one)]

    def apply(self, move: Move | str, seat: int | None = None) -> None:
        """Makes a move, and plays on to the next. A text needs a `seat` if several may move.

        Raises `IllegalMove`, and then nothing has changed.
        """
        live, seat = self._live, move.seat if seat is None and isinstance(move, Move) else seat
        index = self._mover(seat)
        live.move(
            index, offered(index, move, live.moves(index)) or live.read_move(index, str(move))
        )
        self._settle()

    def step(self, seat: int | None = None) -> None:
        """Lets a bot make one move: that of a seat, or else whichever is next or quickest."""
        self._check_going()
        index = self._live.next_bot() if seat is None else self._index(seat)
        self._check_may_move(index)
        self._live.let_bot_move(index)
        self._settle()

    def hint(self, seat: int | None = None, effort: int = HINT_EFFORT) -> list[Hint]:
        """The best few moves that `smart` finds in so many playouts, the best first.

        It goes by what the seat knows alone, and changes nothing in the game.
        """
        live, index, spec = self._live, self._mover(seat), hinting_bot(effort)
        self._check_may_move(index)
        found = best_few(live.advice(index, spec), live.moves(index))
        return [Hint(as_move(index, one.move), one.win, one.score, one.playouts) for one in found]

    def imagine(self, seat: int, seed: int | None = None) -> "Game":
        """An independent game that the seat cannot tell from this one, with the rest dealt afresh.

        It holds nothing of this game that the seat does not know. The seed settles all its luck.
        """
        self._check_going()
        twin = object.__new__(Game)
        twin.seed, twin.number = settled_seed(seed), 1
        twin._live = self._live.imagine(self._index(seat), twin.seed)
        twin._settle()
        return twin

    def copy(self, seed: int | None = None) -> "Game":
        """An independent game from here on. It rolls the same dice, unless given another seed."""
        twin = copy(self)
        twin._live = self._live.copy(None if seed is None else settled_seed(seed))
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def save(self, file: FilePath) -> None:
        """Writes the log, for `rules replay`. It replaces a saved game, but no other file."""
        if self._live.is_imagined:
            reason = "Its log lacks what the seat did not see, so it could not be replayed."
            raise UsageError(f"An imagined game cannot be saved. {reason}")
        with whole_log(file, keep_unfinished=False) as out:
            out.writelines(map(log_line, self.log))

    def _index(self, seat: int) -> int:
        if not isinstance(seat, int):
            raise UsageError(f"A seat is a number from 1, not `{seat!r}`.")
        return self._live.table.seat_of(seat)

    def _mover(self, seat: int | None) -> int:
        self._check_going()
        if seat is None and len(self.to_move) > 1:
            raise IllegalMove(f"Seats {self.to_move} may all move now. Say which one does.")
        return self._live.deciders[0] if seat is None else self._index(seat)

    def _check_may_move(self, index: int) -> None:
        if index not in self._live.deciders:
            raise IllegalMove(f"Seat {index + 1} has no move to make now.")

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._index(seat)

    def _check_going(self) -> None:
        if self._live.error:
            raise self._live.error
        if self.over:
            raise IllegalMove("The game is over.")

    def _settle(self) -> None:
        while not self._live.is_over and not self._live.deciders:
            self._live.take_chance()
