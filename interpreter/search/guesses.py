"""Guess the secrets that are no pieces: hidden values, and the rules' own names for them.

They are taken from games that random players have played to the same decision, so a guess is as
likely as the rules make it, and goes with the others. Of those games, the ones are used that agree
best with what the seat knows. What has been revealed to the seat holds until the rules may have
changed it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from interpreter.analysis.liveness import Liveness
from interpreter.machine import nodes as n
from interpreter.machine.access import reads, writes
from interpreter.machine.storage import Storage, Variable
from interpreter.play import events as e
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.random import Stream
from interpreter.play.values import Piece
from interpreter.search.code import Code, Words
from interpreter.search.desk import PAUSED

_MOST_KEPT = 256  # Positions, for each decision and mover.
_MOST_CELLS = 10_000_000  # In all of them.
_MOST_DECISIONS = 40_000  # Of the random games.
_LONGEST = 400
_FEWEST = 24  # Positions to guess from, even if they agree less well than the best.


class Guesses:
    """For one machine."""

    def __init__(self, code: Code, knowledge: Knowledge) -> None:
        self.code, self.knowledge, self.machine = code, knowledge, code.played
        self._values = [
            one for one in knowledge.wording.addresses if isinstance(one.storage, Variable)
        ]
        self._between: dict[tuple[n.Node, n.Node], set[Storage]] = {}
        self._unknown: dict[tuple[int, bool], tuple[set[Variable], set[Variable]]] = {}

    @cached_property
    def _liveness(self) -> Liveness:
        return Liveness(self.code.machine)

    def unknown(self, game: Game, seat: int) -> tuple[list[int], list[int]]:
        """The cells that the seat does not know: those that count, and those that no step reads."""
        key = (game.at, seat in game.deciders)
        if key not in self._unknown:
            secret = self.knowledge.flow.unknown_at(*key) if self.knowledge.sight.hidden else set()
            at = self.code.decision_of.get(game.at, game.at)
            needs = self._liveness.needs[at] if secret else {}
            live = secret & {held for held, _ in needs}
            self._unknown[key] = live, secret - live
        live, dead = self._unknown[key]
        if isinstance(race := game.node, n.Race) and race.secret:  # Those are chosen afresh.
            picks = {pick.cell.variable for offer in race.offers for pick in offer.picks}
            live, dead = live - picks, dead - picks
        counting, idle = (sorted(self._cells(names)) for names in (live, dead))
        return [
            one.at for one in self._values if not self.knowledge.sees(seat, one)
        ] + counting, idle

    def _cells(self, variables: set[Variable]) -> Iterator[int]:
        return (at for variable in variables for at in variable.cells(self.machine.players))

    def like(
        self, game: Game, seat: int, known: dict[int, int], cells: list[int]
    ) -> list[list[int]]:
        """These cells in random games at this decision. The `known` ones have been revealed."""
        mover = seat if seat in game.deciders else next(iter(game.deciders), seat)
        pools, columns = self._positions, self._columns
        found = pools.get((self.code.decision_of.get(game.at, -1), mover))
        found = found or [state for pool in pools.values() for state in pool[:8]]
        if not found:
            return [[0] * len(cells)]
        states = np.array(found)
        seen = [one for one in self._values if self.knowledge.sees(seat, one)]
        own = known | {
            one.at: game.state[one.at] for one in seen if one.storage.seen_by != "everyone"
        }
        for given in (own, {one.at: game.state[one.at] for one in seen}):
            misses = (states[:, [columns[at] for at in given]] != list(given.values())).sum(axis=1)
            most = misses.min() if given is own else np.sort(misses)[min(_FEWEST, len(states)) - 1]
            states = states[misses <= most]
        alike: list[list[int]] = states[:, [columns[at] for at in cells]].tolist()
        return alike

    @cached_property
    def _columns(self) -> dict[int, int]:
        """The cells that are kept of a random game, each with its place among them."""
        secret = {*self.knowledge.flow.ever_secret, *self.machine.named_cards}
        cells = sorted({*(one.at for one in self._values), *self._cells(secret)})
        return {at: column for column, at in enumerate(cells)}

    @cached_property
    def _positions(self) -> dict[tuple[int, int], list[Words]]:
        bench, stream, cells = self.code.bench, Stream(0), np.array(list(self._columns), np.int64)
        pools, seen = defaultdict[tuple[int, int], list[Words]](list), defaultdict[object, int](int)
        deciding = len(self.code.decision_of) * self.machine.players * max(len(cells), 1)
        most, decisions = max(min(_MOST_KEPT, _MOST_CELLS // max(deciding, 1)), 1), 0
        while decisions < _MOST_DECISIONS:
            state, status = bench.start(stream.word())
            decisions += 1
            for _ in range(_LONGEST):
                if status != PAUSED:
                    break
                key, options = (bench["at"], bench["mover"]), bench["total"]
                seen[key] += 1
                if (place := stream.below(seen[key])) < most:  # Each is as likely to be kept.
                    pool = pools[key]
                    place = len(pool) if len(pool) < most else place
                    pool[place : place + 1] = [bench.flat(state)[cells]]
                status = bench.apply(state, key[0], stream.below(options), options)
                decisions += 1
        return dict(pools)

    def written_between(self, start: n.Node, stop: n.Node) -> set[Storage]:
        """What may change between two nodes, if no phase begins and no one decides on the way."""
        if (start, stop) not in self._between:
            nodes = self.machine.nodes
            leading, waiting = defaultdict[n.Node, list[n.Node]](list), [start]
            while waiting:
                for later in map(nodes.__getitem__, (node := waiting.pop()).exits):
                    if later not in leading and not isinstance(later, n.Enter | n.Choosing):
                        waiting.append(later)
                    leading[later].append(node)
            on_the_way, waiting = set[n.Node](), [stop]
            while waiting:
                fresh = set(leading[waiting.pop()]) - on_the_way
                on_the_way |= fresh
                waiting += (node for node in fresh if not isinstance(node, n.Enter | n.Choosing))
            changed = (writes(node, self.machine.you) for node in on_the_way)
            self._between[start, stop] = set[Storage]().union(*changed)
        return self._between[start, stop]


class Glimpses:
    """What has been revealed to one seat, other than pieces, and is sure to hold still."""

    def __init__(self, guesses: Guesses) -> None:
        self._guesses = guesses
        self._shown: list[e.ValueShown] = []
        self._last: n.Node | None = None

    def follow(self, seen: Sequence[e.Event]) -> None:
        for event in seen:
            is_glimpse = isinstance(event, e.ValueShown) and not isinstance(event.value, Piece)
            if is_glimpse or isinstance(event, e.PhaseBegan | e.Chose):
                self._shown, self._last = self.at(event.node), event.node
            if is_glimpse and isinstance(event, e.ValueShown):
                self._shown.append(event)

    def at(self, node: n.Node) -> list[e.ValueShown]:
        if not (self._shown and self._last):
            return []
        changed = self._guesses.written_between(self._last, node)
        return [event for event in self._shown if changed.isdisjoint(_rests_on(event))]


def _rests_on(event: e.ValueShown) -> set[Storage]:
    return {event.cell.storage} if event.cell else reads(event.source)
