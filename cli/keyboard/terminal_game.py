"""One game among people and bots, with its log. It saves and undoes, and knows no terminal."""

import os
from collections.abc import Callable, Sequence

from dsl.diagnostics import UsageError
from interpreter.play.bots import choose
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.random import Stream
from interpreter.play.replay import replay
from interpreter.play.runner import take_chance
from interpreter.play.views import Views
from interpreter.play.wording import Event
from tablerules.playing import logs
from tablerules.playing.table import Table


class Sitting:
    """`events` is the whole log. Its `start` says in which seats people sit."""

    def __init__(self, table: Table, game: Game, events: list[Event], stream: Stream) -> None:
        self.table = table
        self.game = game
        self.events = events
        self.stream = stream
        self.views = Views(table.program)
        self.file: str | None = None

    @classmethod
    def new(cls, table: Table, seed: int, people: Sequence[int]) -> "Sitting":
        sitting = cls(table, table.new_game(), [table.start_event(seed)], Stream(seed))
        sitting.seat(people)
        return sitting

    @classmethod
    def resumed(cls, file: str) -> "Sitting":
        sitting = cls(*logs.resume(file))
        sitting.file = file
        return sitting

    @property
    def people(self) -> list[int]:
        named = self.events[0].get("people", [])
        return [seat for seat in range(len(self.table.names)) if seat + 1 in named]

    @property
    def out(self) -> set[int]:
        return {event["player"] - 1 for event in self.events if event["event"] == "out"}

    def seat(self, people: Sequence[int]) -> None:
        self.events[0]["people"] = sorted({seat + 1 for seat in people})
        if self.file:
            logs.rewrite_log(self.file, self.events)

    def save_to(self, file: str) -> None:
        if os.path.exists(file):
            if self.file and os.path.samefile(file, self.file):
                return
            if not os.path.isfile(file):
                raise UsageError(f"`{file}` is not a plain file, so no game can be kept in it.")
            if logs.is_unfinished(file):
                hint = f"Carry it on with `--resume {file}`, or save under another name."
                raise UsageError(f"`{file}` holds a game that is not over. {hint}")
        with logs.create_log(file) as out:
            logs.write_through(out, self.events)
        self.file = file

    # Steps

    def begin(self) -> None:
        self._step(self.game.advance)

    def take_chance(self) -> None:
        self._step(lambda: take_chance(self.game, self.stream))

    def decide(self, seat: int, alike: Sequence[Choice]) -> None:
        """One of some moves that the player cannot tell apart."""
        self._step(lambda: self.game.decide(seat, alike[self.draws().below(len(alike))]))

    def let_bot_decide(self, seat: int) -> None:
        self.decide(seat, [choose(self.game, seat, self.table.bots[seat], self.draws())])

    def draws(self) -> Stream:
        return logs.bots_stream(self.events[0], len(self.events))

    def _step(self, step: Callable[[], None]) -> None:
        try:
            step()
        finally:  # What led up to an error in the rules is kept too.
            fresh = self.game.take_events()
            self.events += fresh
            if self.file:
                with logs.append_log(self.file) as out:
                    logs.write_through(out, fresh)

    # Undo

    def undo(self) -> Event | None:
        """Takes back the last move of a person and all after it, and gives its `choice`."""
        people = self.people
        for at in range(len(self.events) - 1, 0, -1):
            event = self.events[at]
            if self._is_news(event, people):
                break
            if event["event"] == "choice" and event["player"] - 1 in people:
                game = type(self.game)(self.table.program, self.table.max_steps)
                self.events[1:] = list(replay(game, enumerate(self.events[1:at], 2)))
                self.game = game
                if self.file:
                    logs.rewrite_log(self.file, self.events)
                return event
        return None

    def _is_news(self, event: Event, people: list[int]) -> bool:
        """Whether it is chance, or may have shown a person something that they could not see."""
        if event["event"] == "move" and event["from"]:
            source = self.views.cells[event["from"]]
            return any(
                source.storage.shows_top or any(one in event["pieces"] for one in seen["pieces"])
                for seat in people
                if not source.is_seen_by(seat) and (seen := self.views.event(event, seat))
            )
        return event["event"] in ("roll", "shuffle", "draw", "reveal")
