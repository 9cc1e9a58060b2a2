"""Which move can be taken back: the last that a person made, unless someone has learnt from it.

Chance cannot be undone, nor can a piece be unseen. Nor can a move whose outcome depended on a
secret of its player's rivals, or a guess could be tried again and again. That is found by playing
the move's steps once more, with an evaluator that notes what is read.
"""

from collections.abc import Sequence
from typing import NamedTuple

from interpreter.analysis.sight import sees
from interpreter.machine import terms as t
from interpreter.machine.folding import known
from interpreter.machine.nodes import Choosing, Matching, Transfer
from interpreter.machine.storage import Storage
from interpreter.play import events as e
from interpreter.play.evaluate import Reader
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.log_format import as_record
from interpreter.play.moves import Choice
from interpreter.play.program import Program
from interpreter.play.replay import choice_in, replay
from interpreter.play.watcher import Watcher
from interpreter.play.zones import State

_FINAL = (e.Rolled, e.Shuffled, e.Drew, e.ChoiceShown, e.ZoneShown, e.ValueShown, e.GameOver)


class Rewind(NamedTuple):
    choice: e.Chose
    kept: int  # How many events came before it.
    game: Game  # As it was then.


def undo(
    knowledge: Knowledge, game: Game, events: Sequence[e.Event], people: Sequence[int]
) -> Rewind | None:
    for kept in reversed(range(len(events))):
        event = events[kept]
        blind = isinstance(event, e.Chose) and any(pick.blind for pick in event.picks)
        if blind or isinstance(event, _FINAL):
            return None
        if isinstance(event, e.Said) and game.program.speaker.names_a_secret(event):
            return None
        if isinstance(event, e.Chose) and event.player in people:
            before, since = events[:kept], events[kept:]
            if any(_shows_a_piece(knowledge, before, since, seat) for seat in people):
                return None
            earlier = Game(game.program, game.max_steps)
            earlier.cues = game.cues
            for _ in replay(earlier, enumerate(map(as_record, e.played(before)))):
                pass
            if any(_answers(knowledge, later, event.player) for later in since):
                return None
            if knowledge.sight.hidden and _reads_a_secret(knowledge, earlier, since, event.player):
                return None
            return Rewind(event, kept, earlier)
    return None


def _shows_a_piece(
    knowledge: Knowledge, before: Sequence[e.Event], since: Sequence[e.Event], seat: int
) -> bool:
    memory = knowledge.memory(before, seat)
    return any(map(memory.follow, knowledge.events(since, seat)))


def _answers(knowledge: Knowledge, event: e.Event, asker: int) -> bool:
    """Whether a rival has openly made one of several moves, which their secrets allow or forbid."""
    if not isinstance(event, e.Chose) or event.player == asker or event.secret:
        return False
    assert isinstance(event.node, Choosing)
    offers = event.node.offers
    picks = (pick for offer in offers for pick in offer.picks if pick.private)
    filtered = any(known(test) is None for p in picks for test in (p.members.test, p.accept))
    filtered |= any(offer.wish and offer.picks[-1].private for offer in offers)
    is_open = knowledge.sight.is_open(tuple(offer.legal for offer in offers))
    return len(offers) > 1 and (filtered or not is_open)


def _reads_a_secret(knowledge: Knowledge, game: Game, since: Sequence[e.Event], seat: int) -> bool:
    watched = _WatchedGame(game, _Watcher(knowledge, seat))
    for event in since:
        if isinstance(event, e.Chose):
            watched.decide(event.player, choice_in(watched, as_record(event)))
    return watched.watcher.has_read


class _Watcher(Watcher):
    """Notes whether any term reads what one seat cannot see."""

    def __init__(self, knowledge: Knowledge, seat: int) -> None:
        super().__init__(knowledge.machine)
        self.secrets = {*knowledge.sight.hidden, *knowledge.flow.secret_lets}
        self.seat, self.has_read = seat, False
        # A filter looks into its zone even if it finds nothing there.
        moves = (node for node in self.machine.nodes if isinstance(node, Transfer))
        self.filters = {m.pieces.count: m.source for m in moves if isinstance(m.pieces, Matching)}

    def is_watched(self, storage: Storage) -> bool:
        return storage in self.secrets

    def meets(self, state: State, storage: Storage, owner: int, key: int) -> None:
        self.has_read |= not sees(self.seat, storage, owner, key)

    def build(self, term: t.Term) -> Reader:
        read = super().build(term)
        return self.watched(t.Present(self.filters[term]), read) if term in self.filters else read


class _WatchedGame(Game):
    """A copy of a game at a decision. The moves that rivals are offered tell the seat nothing."""

    def __init__(self, game: Game, watcher: _Watcher) -> None:
        super().__init__(Program(game.machine, watcher), game.max_steps, told=False)
        self.watcher, self.state, self.steps = watcher, list(game.state), game.steps
        self.advance(game.at)
        self.legal(watcher.seat)
        watcher.has_read = False

    def _listed(self, player: int) -> list[Choice]:
        before, found = self.watcher.has_read, super()._listed(player)
        if player != self.watcher.seat:
            self.watcher.has_read = before
        return found
