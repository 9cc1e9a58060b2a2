"""What can go wrong while a game is played."""

from dsl.diagnostics import Error
from dsl.limits import MAX_MOVES, MAX_NUMBER, MIN_NUMBER
from dsl.source import Span


class GameError(Error):
    """The rules asked for something impossible.

    `position` is the table at that moment, and `command` plays the same game again.
    """

    def __init__(self, span: Span, message: str) -> None:
        super().__init__(f"{span}: {message}")
        self.span = span
        self.message = message
        self.position: dict[str, object] = {}
        self.command = ""


class IllegalMove(Error):
    """The game was told a move, roll or shuffle that cannot happen now. Nothing has changed."""


class TooLate(IllegalMove):
    """A claim in a race on a piece that has gone. The player may still move."""


# The errors that no rule spells out. Every engine words them here.


def too_much_work(span: Span) -> GameError:
    return GameError(span, "This passes the limit on work within one phase. A loop may never end.")


def zero_divisor(span: Span) -> GameError:
    return GameError(span, "This divides by zero.")


def overflow(span: Span, result: int) -> GameError:
    limit = f"{MIN_NUMBER:,} to {MAX_NUMBER:,}"
    return GameError(span, f"This comes to {result:,}, past the limit of {limit}.")


def too_many_picks(span: Span, move: str) -> GameError:
    hint = "Make it several choices; in place of `some`, pick the pieces one by one."
    limit = f"the limit of {MAX_MOVES:,}"
    return GameError(span, f"`{move}` has more possible picks than {limit}. {hint}")


def no_move(span: Span, seat: int) -> GameError:
    return GameError(span, f"The player in seat {seat + 1} has no legal move here.")
