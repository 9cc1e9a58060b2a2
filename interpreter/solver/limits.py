"""How large a game the solver takes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dsl.diagnostics import Error

Progress = Callable[[str, int, int], None]  # A stage, how much of it is done, and of how much.
EXPLOITABILITY = 0.001  # How close to an equilibrium is close enough, unless `odds` is told.


@dataclass(frozen=True)
class Limits:
    states: int = 3_000_000
    memory: int = 4 * 2**30  # Bytes.
    work: int = 30 * 10**9  # In units of a few nanoseconds, counted and not timed.


class TooLarge(Error):
    """Solving would pass a limit: `states`, `memory` or `work`. `command` simulates instead."""

    def __init__(self, limit: str, message: str) -> None:
        super().__init__(limit, message)
        self.limit = limit
        self.message = message
        self.can_be_raised = bool(limit)  # Whether a higher limit could help.
        self.command = ""

    def rule_out_any_limit(self) -> None:
        self.message += " There are more states than this machine could ever hold."
        self.can_be_raised = False

    def __str__(self) -> str:
        return self.message


@contextmanager
def pointing_to_smart() -> Iterator[None]:
    """Around the work of finding best play."""
    try:
        yield
    except TooLarge as error:
        error.message += " `--bot smart` plays well in a game of any size."
        raise
