"""Keeps a table still until its people have looked at it, and go on."""

import asyncio
from collections.abc import Callable, Iterable


class Hold:
    """Once one has gone on, the others have `seconds` to follow. `changed` hears of each."""

    def __init__(self, seconds: float, changed: Callable[[], None]) -> None:
        self.seconds, self._changed = seconds, changed
        self.round = ""
        self.seats: set[int] = set()  # Those who are still looking.
        self._timer: asyncio.TimerHandle | None = None

    def begin(self, round: str, seats: Iterable[int]) -> None:
        """It takes the place of any earlier hold."""
        self._stop_timer()
        self.round, self.seats = round, set(seats)

    def hurry(self) -> None:
        if self.seats and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self.seconds, self.keep_only, ())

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
