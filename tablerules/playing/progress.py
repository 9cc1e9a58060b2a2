"""How far a game has come: whose turn it is, and who is out. It follows from the events alone."""

from collections.abc import Callable
from typing import NamedTuple

from interpreter.play import events as e


class Progress(NamedTuple):
    """It is never changed, so copies of a game share it."""

    turn: int | None = None
    out: frozenset[int] = frozenset()
    resting: frozenset[int] = frozenset()  # Those of them who are out for this deal.
    acts: int = 0  # Rolls and moves. Unlike the number of events, this is no secret.
    final_count: tuple[e.Scored | e.TieBroken, ...] = ()

    def after(self, event: e.Event, is_final_count: Callable[[e.Event], bool]) -> "Progress":
        if isinstance(event, e.PhaseBegan):
            return self._replace(turn=event.player)
        if isinstance(event, e.Chose | e.Rolled):
            return self._replace(acts=self.acts + 1)
        if isinstance(event, e.WentOut):
            one = {event.player}
            resting = self.resting | one if event.until else self.resting - one
            return self._replace(out=self.out | one, resting=resting)
        if isinstance(event, e.CameBack):
            one = {event.player}
            return self._replace(out=self.out - one, resting=self.resting - one)
        if isinstance(event, e.GameOver):
            return Progress(self.turn, acts=self.acts)
        if isinstance(event, e.TieBroken) or (
            isinstance(event, e.Scored) and is_final_count(event)
        ):
            return self._replace(final_count=(*self.final_count, event))
        return self
