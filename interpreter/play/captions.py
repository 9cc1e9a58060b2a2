"""The author's words for a decision: its question, its choices, and why others are not allowed.

They are for the player who decides, and name only what that player can see.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsl.model.types import Sort
from interpreter.machine.access import reads
from interpreter.machine.nodes import BLIND
from interpreter.machine.script import Cue
from interpreter.play.errors import GameError
from interpreter.play.events import Said
from interpreter.play.game import Game
from interpreter.play.moves import Menu
from interpreter.play.offered import OfferedMove
from interpreter.play.speaker import Speaker
from interpreter.play.values import Address, Piece
from interpreter.play.zones import State


class Caption(NamedTuple):
    choice: Said | None = None
    note: Said | None = None


class Refusal(NamedTuple):
    """Of one piece as the move's first pick; or without a piece, of the whole move."""

    move: str
    piece: Piece | None
    zone: Address | None
    why: Said


class Captions:
    """For one seat at the decision that a game waits at. `moves` are those that it is offered."""

    def __init__(self, speaker: Speaker, game: Game, seat: int, moves: Sequence[OfferedMove]):
        self.speaker, self.game, self.seat, self.moves = speaker, game, seat, moves
        self.offers = speaker.script.offers.get(game.at, ()) if moves else ()

    def _has(self, *roles: str) -> bool:
        return any(role in said for said in self.offers for role in roles)

    def _said(self, cue: Cue | None, state: State) -> Said | None:
        if cue is None:
            return None
        trial = self.speaker.trial(state, self.seat)
        return self.speaker.said(cue, self.game.node, trial, {})

    def prompt(self) -> Said | None:
        """That of the first move on offer which has one."""
        if not self._has("ask"):
            return None
        state, offered = self.game.trial_state(self.seat), {m.choice.offer for m in self.moves}
        asked = (self._said(self.offers[number].get("ask"), state) for number in sorted(offered))
        return next(filter(None, asked), None)

    def captions(self) -> list[Caption]:
        if not self._has("choice", "note"):
            return []
        state, found = self.game.trial_state(self.seat), []
        for move in self.moves:
            said = self.offers[move.choice.offer]
            if any(pick.blind for pick in move.picks):
                found.append(Caption())
                continue
            self.game.menus[move.choice.offer].store(state, move.choice.picks)
            found.append(Caption(*(self._said(said.get(role), state) for role in Caption._fields)))
        return found

    def refusals(self) -> list[Refusal]:
        found: list[Refusal] = []
        for number, said in enumerate(self.offers):
            if cue := said.get("refused"):
                found += self._refusals(number, cue)
        return found

    def _refusals(self, number: int, cue: Cue) -> Iterator[Refusal]:
        menu, state = self.game.menus[number], self.game.trial_state(self.seat)
        offered = [move for move in self.moves if move.choice.offer == number]
        if not offered and (why := self._said(_with_picks(cue, menu, 0), state)):
            yield Refusal(menu.move, None, None, why)
        first = menu.picks[0] if menu.picks else None
        if not first or first.picking.type.sort is not Sort.PIECE or not first.zone_at:
            return
        allowed, cue = {move.choice.picks[0] for move in offered}, _with_picks(cue, menu, 1)
        try:
            pieces = first.candidates(state, lambda _: None)
            zone = menu.wording.address(first.zone, first.zone_at(state)) if first.zone else None
        except GameError:  # The move's `when` may be there to guard just this.
            return
        for coded, look, _ in pieces:
            if look < BLIND and coded not in allowed and isinstance(coded, int):
                first.store(state, coded)
                if why := self._said(cue, state):
                    yield Refusal(menu.move, menu.wording.pieces[coded], zone, why)


def _with_picks(cue: Cue, menu: Menu, made: int) -> Cue:
    """Without the sayings that read a pick after the first so many."""
    unmade = {pick.cell.variable for pick in menu.offer.picks[made:]}
    return cue._replace(sayings=tuple(one for one in cue.sayings if not reads(one) & unmade))
