"""One game among people and bots. It knows no clock, disk or socket.

A step leaves its match as it was and gives a new one, which a room adopts only once the step's
events are on disk. So no one ever sees a position that a crash could take back.
"""

import random
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from cli.prose.story.standings import Standings
from cli.web.limits import Refusal
from interpreter.machine import nodes
from interpreter.play.bots import choose
from interpreter.play.errors import GameError, TooLate
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.random import Stream
from interpreter.play.runner import take_chance
from interpreter.play.views import Move, Seat, Views
from interpreter.play.wording import Event
from tablerules.playing.logs import bots_stream
from tablerules.playing.table import Table

Offered = dict[Seat, list[Move]]

_RECALLED = 60  # Events that someone who comes back is told.
_CHANCES_AT_ONCE = 500  # More wait for another step, so that other tables get their turn.


class Match:
    def __init__(
        self,
        table: Table,
        game: Game,
        stream: Stream,
        log: Sequence[Event],
        number: int,
        last: "Match | None" = None,
    ) -> None:
        """`last` is an earlier match at the same `table`, whose groundwork still holds."""
        self.table, self.game, self.stream, self.number = table, game, stream, number
        self.start = log[0]
        self.people = len(self.start.get("people", ()))  # They have the first seats.
        self.views: Views = last.views if last else Views(table.program)
        self._standings: Standings = last._standings if last else Standings(table)
        self.narrator = self._standings.narrator
        self.count = 0
        self.events: list[Event] = []  # Those of the last step.
        self.recent: list[Event] = []
        self.counting: list[Event] = []  # Scores and tiebreaks since the last phase began.
        self.turn: int | None = None
        self.out: frozenset[int] = frozenset()
        self.failure: GameError | None = None
        self.moves: Offered = {}
        self.earlier: list[Offered] = []  # The moves as they were, in this race.
        self._note(log)
        self.round = f"{number}.{self.count}"

    # What it waits for

    @property
    def is_over(self) -> bool:
        return self.failure is not None or self.game.result is not None

    @property
    def is_race(self) -> bool:
        return isinstance(node := self.game.node, nodes.Race) and not node.secret

    @property
    def roller(self) -> int | None:
        game = self.game
        if self.is_over or not isinstance(node := game.node, nodes.Roll):
            return None
        return game.terms.reader(node.player)(game.state)

    @property
    def awaited(self) -> list[int]:
        """Who is to roll or move."""
        if (roller := self.roller) is not None:
            return [roller]
        return [] if self.is_over else self.game.deciders

    def silence(self, seat: int) -> Choice | None:
        """The move that the rules take this player's silence for."""
        node = self.game.node
        if not isinstance(node, nodes.Choosing):
            return None
        named = [offer.move for offer in node.offers if offer.on_timeout]
        return next((m.choices[0] for m in self.moves.get(seat, ()) if m.name in named), None)

    def blank_standings(self) -> Standings:
        blank = copy(self._standings)
        blank.scores = {}
        return blank

    def was_wrong(self, seat: int) -> bool:
        return any(e["event"] == "wrong" and e["player"] == seat + 1 for e in self.events)

    # Steps

    def begun(self) -> "Match":
        return self._after(lambda match: match.game.advance())

    def restored(self) -> "Match":
        """The same position, with its moves worked out."""
        self._offer()
        return self

    def settled(self) -> "Match":
        """After the roll, shuffle or draw that is due."""
        return self._after(lambda match: take_chance(match.game, match.stream))

    def rolled(self, seat: int, meant_for: str) -> "Match":
        if meant_for != self.round:
            raise TooLate("Those dice have been rolled.")
        if seat != self.roller:
            raise Refusal("It is not your roll.")
        return self.settled()

    def claimed(self, seat: int, meant_for: str, name: str, picks: list[Any]) -> "Match":
        def among(moves: Offered) -> Move | None:
            return next(
                (m for m in moves.get(seat, ()) if m.name == name and m.picks == picks), None
            )

        if meant_for != self.round or self.is_over:
            raise TooLate("That round is over.")
        if move := among(self.moves):
            return self.decided(seat, random.choice(move.choices))
        # Going by what was offered, the answer tells nothing about a hidden zone.
        if any(map(among, self.earlier)):
            gone = seat in self.game.deciders
            raise TooLate("Someone was quicker." if gone else "You have had your move.")
        raise Refusal(
            "That is not a legal move." if seat in self.awaited else "It is not your move."
        )

    def by_bot(self, seat: int) -> "Match":
        if self.roller == seat:
            return self.settled()
        bot, stream = self.table.bots[seat], bots_stream(self.start, self.count)
        return self._after(lambda m: m.game.decide(seat, choose(m.game, seat, bot, stream)), seat)

    def decided(self, seat: int, choice: Choice) -> "Match":
        """`choice` is one of those in `moves`."""

        def step(match: Match) -> None:
            match.game.make(seat, choice)
            if not self.is_race and match.roller == seat and _only_chose(match.game.log or []):
                take_chance(match.game, match.stream)  # Choosing to roll needs no second tap.

        return self._after(step, seat)

    def _after(self, step: Callable[["Match"], None], mover: int | None = None) -> "Match":
        match = copy(self)
        match.game, match.stream = self.game.copy(), copy(self.stream)
        try:
            step(match)
            for _ in range(_CHANCES_AT_ONCE):
                if not isinstance(match.game.node, nodes.Shuffle | nodes.Draw):
                    break
                take_chance(match.game, match.stream)
        except GameError as error:
            match.failure = error
        match._note(match.game.take_events())
        match._offer()
        if mover is not None and match._is_same_race(self, mover):
            match.earlier = [*self.earlier, self.moves]
        else:
            match.round, match.earlier = f"{self.number}.{match.count}", []
        return match

    def _offer(self) -> None:
        seats = [] if self.is_over else self.game.deciders
        try:
            self.moves = {seat: self.views.moves(self.game, seat) for seat in seats}
        except GameError as error:
            self.moves, self.failure = {}, error

    def _is_same_race(self, before: "Match", mover: int) -> bool:
        node, was = self.game.node, before.game.state
        if self.is_over or not isinstance(node, nodes.Race) or node is not before.game.node:
            return False
        flags = enumerate(range(node.waiting.base, node.waiting.base + len(self.table.names)))
        called_again = any(self.game.state[at] > (was[at] and seat != mover) for seat, at in flags)
        return not called_again and self.game.steps == before.game.steps

    def _note(self, events: Sequence[Event]) -> None:
        self.events, self.count = list(events), self.count + len(events)
        self.recent = [*self.recent, *events][-_RECALLED:]
        for event in events:
            if event["event"] == "phase":
                self.turn, self.counting = event["player"], []
            elif event["event"] == "out":
                self.out |= {event["player"]}
            elif event["event"] in ("score", "tiebreak"):
                self.counting = [*self.counting, event]


def _only_chose(events: Sequence[Event]) -> bool:
    """Whether the player said to go on, and has nothing new to look at first."""
    return all(event["event"] in ("choice", "phase") for event in events) and all(
        event["player"] == events[0]["player"] for event in events
    )
