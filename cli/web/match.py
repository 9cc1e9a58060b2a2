"""A game at the web table, as it stands between two steps. It knows no clock, disk or socket.

A step leaves its match as it was and gives a new one, which a room adopts only once the step's
events are on disk. So no one ever sees a position that a crash could take back. A client names the
`round` that its tap was meant for, so that a late tap never counts in the next.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cli.prose.language import Language, translatable
from cli.web.limits import Late, Refusal
from cli.web.offered import named
from cli.web.voice import Voice
from tablerules import GameError
from tablerules.playing import Choice, OfferedMove, Viewer
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

Offered = dict[Viewer, list[OfferedMove]]

_CHANCES_AT_ONCE = 500  # More wait for another step, so that other tables get their turn.


class Match:
    def __init__(self, game: LiveGame, number: int) -> None:
        self.game, self.table, self.number = game, game.table, number
        self.has_captions = bool(game.table.machine.script.offers)
        self.people = len(game.people)  # They have the first seats.
        self._voices: dict[Language, Voice] = {}  # Shared with the matches that follow from it.
        self.events: list[e.Event] = []  # Those of the last step.
        self.said: list[e.Said] = []  # Those of them.
        self.before: LiveGame | None = None  # As it stood before that step.
        self.moves = _offered(game)
        self.earlier: list[Offered] = []  # The moves as they were, in this race.
        self.round = f"{number}.{game.progress.acts}"

    @property
    def awaited(self) -> list[int]:
        """Who can roll or move."""
        return self.game.deciders if self.game.roller is None else [self.game.roller]

    def voice(self, lang: Language) -> Voice:
        if lang not in self._voices:
            self._voices[lang] = Voice(self.table, self.people, lang)
        return self._voices[lang]

    @property
    def holds(self) -> bool:
        """Whether the table is to stand still now.

        Not for a line that only some hear, since that would tell of it, nor within a race.
        """
        return not self.earlier and any(map(is_hold, self.said))

    def was_wrong(self, seat: int) -> bool:
        return any(isinstance(one, e.WasWrong) and one.player == seat for one in self.events)

    def why_wrong(self, seat: int, lang: Language) -> str:
        heard = self.game.seen(self.said, seat)
        reasons = (one for one in heard if isinstance(one, e.Said) and one.role == "wrong")
        own = next((one for one in reasons if one.player == seat), None)
        return self.voice(lang).narrator.said(own)

    # Steps

    def begun(self) -> "Match":
        return self._after(LiveGame.begin)

    def settled(self) -> "Match":
        """After the roll, shuffle or draw that is due."""
        return self._after(LiveGame.take_chance)

    def rolled(self, seat: int, meant_for: str) -> "Match":
        if meant_for != self.round:
            raise Late(translatable("Those dice have been rolled."))
        if seat != self.game.roller:
            raise Refusal(translatable("It is not your roll."))
        return self.settled()

    def claimed(self, seat: int, meant_for: str, name: str, picks: list[Any]) -> "Match":
        if meant_for != self.round or self.game.is_over:
            raise Late(translatable("That round is over."))
        if move := named(self.moves.get(seat, ()), name, picks):
            return self.decided(seat, move)
        # Going by what was offered, the answer tells nothing about a hidden zone.
        if any(named(then.get(seat, ()), name, picks) for then in self.earlier):
            if seat in self.game.deciders:
                raise Late(translatable("Someone was quicker."))
            raise Late(translatable("You have had your move."))
        if seat in self.awaited:
            raise Refusal(translatable("That is not a legal move."))
        raise Refusal(translatable("It is not your move."))

    def stands_as(self, earlier: "Match") -> bool:
        """Whether a move that was thought out then holds now. Secret choices change nothing."""
        return self is earlier or (self.round == earlier.round and not self.game.is_race)

    def by_bot(self, seat: int) -> "Match":
        if self.game.roller == seat:
            return self.settled()
        return self._after(lambda game: game.let_bot_move(seat), seat)

    def by_search(self, seat: int, choice: Choice | None) -> "Match":
        """If the search has failed, and gives no choice, any move will do."""
        moves = self.moves[seat]
        move = next((one for one in moves if one.choice == choice), None) or random.choice(moves)
        return self._after(lambda game: game.move(seat, move), seat)

    def decided(self, seat: int, move: OfferedMove) -> "Match":
        """`move` is one of those in `moves`."""

        def step(game: LiveGame) -> None:
            game.move(seat, move)
            goes_on = not self.game.is_race and game.roller == seat
            if goes_on and game.has_only_chosen(seat, len(self.game.events)):
                game.take_chance()  # Choosing to roll needs no second tap.

        return self._after(step, seat)

    def _after(self, step: Callable[[LiveGame], None], mover: int | None = None) -> "Match":
        match = object.__new__(Match)
        vars(match).update(vars(self))  # As `copy` does, in a fifth of its time.
        match.game = game = self.game.copy()
        with suppress(GameError):  # The game keeps it as its `error`.
            step(game)
            for _ in range(_CHANCES_AT_ONCE):
                if game.is_over or match.awaited:
                    break
                game.take_chance()
        match.moves = _offered(game)
        match.events = game.events[len(self.game.events) :]
        match.said = [event for event in match.events if isinstance(event, e.Said)]
        match.before = self.game
        if mover is not None and game.is_in_round_of(self.game, mover):
            match.earlier = [*self.earlier, self.moves]
        elif game.is_over or match.awaited:
            match.round, match.earlier = f"{self.number}.{game.progress.acts}", []
        else:
            match.round, match.earlier = f"{self.round}+", []
        return match


def is_hold(event: e.Event) -> bool:
    """One that waits for everyone's tap. A trick only rests for a moment."""
    return isinstance(event, e.Said) and event.hold and event.to is None and event.role != "sweep"


def _offered(game: LiveGame) -> Offered:
    try:
        return {seat: game.moves(seat) for seat in game.deciders}
    except GameError as error:  # In a race, a player's moves may be listed only now.
        game.error = error
        return {}
