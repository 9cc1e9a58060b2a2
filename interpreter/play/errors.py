"""What can go wrong while a game is played."""

from dsl.diagnostics import Error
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
