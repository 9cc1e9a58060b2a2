"""Keeps a table still until its people have looked at it, and go on."""

import asyncio
from collections.abc import Callable, Iterable

from cli.web.limits import SECONDS_TO_FOLLOW


class Hold:
    """Once one has gone on, the others have only so long to follow. `changed` hears of each."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self.round = ""
        self.seats: set[int] = set()  # Those who are still looking.
        self.has_waited = False  # Whether there were any.
        self._timer: asyncio.TimerHandle | None = None

    def begin(self, round: str, seats: Iterable[int]) -> None:
        """It takes the place of any earlier hold."""
        self._stop_timer()
        self.round, self.seats = round, set(seats)
        self.has_waited = bool(self.seats)

    def hurry(self) -> None:
        if self.seats and not self._timer:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(SECONDS_TO_FOLLOW, self.keep_only, ())

    def go_on(self, seat: int, meant_for: str) -> None:
        if meant_for == self.round and seat in self.seats:
            self.hurry()
            self.keep_only(self.seats - {seat})

    def keep_only(self, seats: Iterable[int]) -> None:
        if (kept := self.seats.intersection(seats)) != self.seats:
            self.seats = kept
            if not kept:
                self._stop_timer()
            self._changed()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
