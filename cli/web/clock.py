"""When things happen at a table without a tap: a bot's move, and the end of a round's time."""

import asyncio
import time
from collections.abc import Callable, Collection, Coroutine
from functools import partial
from typing import Any

from cli.reaction import reaction_time
from cli.web.match import Match, is_hold
from cli.web.reports import SECONDS_TO_REST
from cli.web.thinking import Thinker
from tablerules.playing import events as e

Step = Callable[[Match], Match | None]  # None if it is no longer due.

# Seconds that the page takes to show one.
_TO_WATCH = {e.Rolled: 0.9, e.Moved: 0.4, e.ChoiceShown: 1.2, e.ZoneShown: 1.2, e.ValueShown: 1.2}
_TO_WATCH[e.GameOver] = 2.5
_TO_HEAR = {"line": 1.5, "wrong": 1.8, "sweep": SECONDS_TO_REST}
_TO_GLANCE = 3.0  # At a hold that waits for no one.
_LONGEST_WATCH = 5.0
_RETRY = 2.0  # After a step that could not be saved.


def _to_watch(match: Match, was_held: bool) -> float:
    """Seconds for the last step. People have seen it as far as it was held for them."""
    seconds = 0.0
    for event in match.game.seen(match.events, None):
        if is_hold(event):
            seconds = 0 if was_held else seconds + _TO_GLANCE
        elif isinstance(event, e.Said):
            seconds += _TO_HEAR.get(event.role, 0)
        else:
            seconds += _TO_WATCH.get(type(event), 0)
    return min(seconds, _LONGEST_WATCH)


class Clock:
    """`take` makes a step, and says whether it was saved."""

    def __init__(
        self, seconds: int, take: Callable[[Step], Coroutine[Any, Any, bool]], thinker: Thinker
    ) -> None:
        self.seconds, self.take, self.thinker = seconds, take, thinker
        self.round = ""
        self.since = 0.0  # When that round began.
        self.deadline: float | None = None
        self.timers: dict[object, asyncio.TimerHandle | asyncio.Task[None]] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    @property
    def seconds_left(self) -> float | None:
        now = asyncio.get_running_loop().time()
        return None if self.deadline is None else round(max(0, self.deadline - now), 2)

    @property
    def seconds_waited(self) -> float:
        return time.monotonic() - self.since if self.round else 0

    def stop(self) -> None:
        for timer in self.timers.values():
            timer.cancel()
        self.round, self.deadline, self.timers = "", None, {}

    def plan(self, match: Match, bots: Collection[int], was_held: bool) -> None:
        """Called after every change. Within one round, what is planned already stands."""
        awaited = match.awaited
        if match.round != self.round:
            self.stop()
            self.round, self.since = match.round, time.monotonic()
            if any(map(match.game.silence, awaited)):
                self.deadline = asyncio.get_running_loop().time() + self.seconds
                self._after("deadline", self.seconds, self._time_out)
            elif not awaited and not match.game.is_over:
                self._after("chance", 0, Match.settled)
        for seat in awaited:
            if seat in bots and seat not in self.timers:
                self._plan_bot(match, seat, was_held)
            elif seat not in bots and seat in self.timers:
                self.timers.pop(seat).cancel()

    def _time_out(self, match: Match) -> Match | None:
        """One silent player at a time, for as long as its timer stands."""
        for seat in match.awaited:
            if move := match.game.silence(seat):
                return match.decided(seat, move)
        self.timers.pop("deadline", None)
        return None

    def _plan_bot(self, match: Match, seat: int, was_held: bool) -> None:
        spec = match.table.bots[seat].spec
        delay = reaction_time(spec, match.game.is_race)
        if not match.game.is_race:
            delay += _to_watch(match, was_held) * 1000 / spec.speed
        if match.table.bots[seat].search and seat in match.game.deciders:
            self._plan_search(match, seat, delay)
        else:
            self._after_bots_pause(seat, delay, lambda now: now.by_bot(seat))

    def _plan_search(self, match: Match, seat: int, delay: float) -> None:
        """It thinks during its pause, and outside the room's lock."""
        loop, table = asyncio.get_running_loop(), match.table
        due, search = loop.time() + delay, partial(match.game.copy().bots_choice, seat)

        async def think() -> None:
            choice = await self.thinker.think(table, table.bots[seat].spec, search)

            def move(now: Match) -> Match | None:
                if now.stands_as(match):
                    return now.by_search(seat, choice)
                self.timers.pop(seat).cancel()
                self._plan_search(now, seat, 0)
                return None

            self._after_bots_pause(seat, due - loop.time(), move)

        self.timers[seat] = asyncio.create_task(think())

    def _after_bots_pause(self, seat: int, delay: float, move: Step) -> None:
        def act(now: Match) -> Match | None:
            if seat not in self.timers:  # Its player has come back.
                return None
            if seat not in now.awaited:
                self.timers.pop(seat).cancel()  # It may have a move again later in this race.
                return None
            return move(now)

        self._after(seat, delay, act)

    def _after(self, key: object, delay: float, step: Step) -> None:
        meant_for = self.round

        def due(match: Match) -> Match | None:
            return step(match) if match.round == meant_for == self.round else None

        async def run() -> None:
            saved = await self.take(due)
            if self.round == meant_for and key in self.timers and (not saved or key == "deadline"):
                self._after(key, 0 if saved else _RETRY, step)

        def fire() -> None:
            task = asyncio.create_task(run())
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)

        self.timers[key] = asyncio.get_running_loop().call_later(delay, fire)
