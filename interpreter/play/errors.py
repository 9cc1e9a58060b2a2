"""What can go wrong while a game is played."""

from typing import Any

from dsl.diagnostics import Error
from dsl.limits import MAX_MOVES, MAX_NUMBER, MAX_WAYS, MIN_NUMBER
from dsl.source import Span
from interpreter.play.values import Address, Value, as_json


class GameError(Error):
    """The rules asked for something impossible.

    `position` is the table at that moment, and `command` plays the same game again. `reason` is the
    message without any piece or number that it quotes, which may be a secret.
    """

    def __init__(self, span: Span, message: str, reason: str = "") -> None:
        super().__init__(f"{span}: {message}")
        self.span, self.message, self.reason = span, message, reason or message
        self.phase = ""  # Set with `turn` and `table`, where the position is known.
        self.turn = 0
        self.table: dict[Address, Value] = {}
        self.command = ""

    @property
    def position(self) -> dict[str, Any]:
        """By the names and in the forms of the log."""
        where = {"phase": self.phase, "you": self.turn + 1} if self.phase else {}
        return where | {address.name: as_json(held) for address, held in self.table.items()}


class IllegalMove(Error):
    """The game was told a move, roll or shuffle that cannot happen now. Nothing has changed."""


class TooLate(IllegalMove):
    """A claim in a race on a piece that has gone. The player may still move."""


# The errors that no rule spells out. Every engine words them here.


def too_much_work(span: Span, is_loop: bool) -> GameError:
    """`span` is the loop or the question about a group that the last of the work went into."""
    cause = "A loop may never end." if is_loop else "It looks through too many pieces or numbers."
    return GameError(span, f"This passes the limit on work within one phase. {cause}")


def zero_divisor(span: Span) -> GameError:
    return GameError(span, "This divides by zero.")


def overflow(span: Span, result: int) -> GameError:
    limit = f"{MIN_NUMBER:,} to {MAX_NUMBER:,}"
    reason = f"This comes to a number past the limit of {limit}."
    return GameError(span, f"This comes to {result:,}, past the limit of {limit}.", reason)


def too_many_picks(span: Span, move: str) -> GameError:
    hint = "Make it several choices, or say how many pieces a set has: `3 cards in hand`."
    limit = f"the limit of {MAX_MOVES:,}"
    return GameError(span, f"`{move}` has more possible picks than {limit}. {hint}")


def too_many_ways(span: Span, move: str) -> GameError:
    limit = f"more ways than the limit of {MAX_WAYS:,}"
    return GameError(span, f"`{move}` can take its pieces blind in {limit}. Use `deal` instead.")


def no_move(span: Span, seat: int) -> GameError:
    reason = f"The player in seat {seat + 1} has no legal move here."
    hint = (
        "Among moves, offer one that is always legal: `choose ... or else pass`. "
        "If the step picks from a group, end it with `if any GROUP`."
    )
    return GameError(span, f"{reason} {hint}", reason)
