"""Games that a seat cannot tell from the real one, made from nothing but what that seat knows."""

import threading
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from interpreter.machine import nodes as n
from interpreter.machine.storage import Variable
from interpreter.play import events as e
from interpreter.play.clues import Proofs
from interpreter.play.errors import GameError
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.random import Stream
from interpreter.play.runner import drawn
from interpreter.play.zones import State
from interpreter.search.code import Code, Words
from interpreter.search.deals import Witness
from interpreter.search.guesses import Glimpses, Guesses
from interpreter.search.redeal import header_length

_MOST_TABLES = 64  # Sets of guesses that one search draws on.
_MOST_TRIES = 500
_SHUFFLES = 12  # Before the first deal is used, which is only one that fits.


class Worlds(NamedTuple):
    """Each imagined game is one of the `tables`, with the pieces of the plan dealt onto it."""

    tables: list[State]
    plan: Words


class _Follower:
    def __init__(self, witness: Witness, glimpses: Glimpses) -> None:
        self.witness, self.glimpses, self.events = witness, glimpses, 0


class Imagination:
    def __init__(self, code: Code, knowledge: Knowledge, proofs: Proofs) -> None:
        self.code, self.knowledge, self.proofs, self.machine = code, knowledge, proofs, code.played
        self._followers = WeakKeyDictionary[Game, dict[int, _Follower]]()
        self._lock = threading.Lock()

    @cached_property
    def _guesses(self) -> Guesses:
        return Guesses(self.code, self.knowledge)

    def _follower(self, game: Game, seat: int) -> _Follower:
        with self._lock:
            seats = self._followers.setdefault(game, {})
        if seat not in seats:
            witness = Witness(self.knowledge, self.proofs, seat)
            seats[seat] = _Follower(witness, Glimpses(self._guesses))
        follower = seats[seat]
        if self.knowledge.sight.hidden:
            fresh = game.history(follower.events)
            seen, follower.events = self.knowledge.events(fresh, seat), follower.events + len(fresh)
            follower.witness.follow(seen)
            follower.glimpses.follow(seen)
        return follower

    def worlds(self, game: Game, seat: int, stream: Stream) -> Worlds:
        """The game waits at a decision. In a secret choice the others have yet to choose."""
        follower, state = self._follower(game, seat), game.state[: self.machine.size]
        plan = np.array(follower.witness.plan(game, state), np.int64)
        self._reopen(game, seat, state)
        glimpses = follower.glimpses.at(game.node)
        tables = self._guessed(game, seat, state, glimpses, stream)
        bench = self.code.bench
        bench.set(dealer=stream.word())
        if plan[0]:
            bench.redeal(bench.load(state), plan, _SHUFFLES)
        if others := [event for event in glimpses if not event.cell]:
            tries = (self._dealt(tables[n % len(tables)], plan) for n in range(_MOST_TRIES))
            fitting = (table for table in tries if all(self._holds(one, table) for one in others))
            if found := list(islice(fitting, _MOST_TABLES)):
                return Worlds(found, np.zeros(header_length(self.machine), np.int64))
        return Worlds(tables, plan)

    def _reopen(self, game: Game, seat: int, state: State) -> None:
        race = game.node
        if not (isinstance(race, n.Race) and race.secret):
            return
        note = self.machine.nodes[race.exits[0]]
        assert isinstance(note, n.Store)
        picks = (pick.cell.variable for offer in race.offers for pick in offer.picks)
        noted: list[Variable] = [note.cell.variable, *picks]
        for other in range(self.machine.players):
            if other != seat and state[noted[0].base + other]:
                state[race.waiting.base + other] = 1
            for variable in noted if other != seat else ():
                at = variable.base + other * variable.width
                state[at : at + variable.width] = [0] * variable.width

    def _guessed(
        self, game: Game, seat: int, state: State, glimpses: list[e.ValueShown], stream: Stream
    ) -> list[State]:
        unknown, idle = self._guesses.unknown(game, seat)
        for at in idle:
            state[at] = 0
        # It has not changed since it was revealed, so the seat knows what the game has there.
        known = {event.cell.at: state[event.cell.at] for event in glimpses if event.cell}
        if not (unknown := [at for at in unknown if at not in known]):
            return [state]
        with self._lock:
            alike = self._guesses.like(game, seat, known, unknown)
        tables = []
        for guess in stream.shuffled(range(len(alike)))[:_MOST_TABLES]:
            tables.append(list(state))
            for at, value in zip(unknown, alike[guess], strict=True):
                tables[-1][at] = value
        for at in unknown:
            state[at] = 0
        return tables

    def _dealt(self, table: State, plan: Words) -> State:
        bench = self.code.bench
        return bench.save(bench.redeal(bench.load(table), plan))

    def _holds(self, glimpse: e.ValueShown, table: State) -> bool:
        terms, shown = self.proofs.program.terms, glimpse.source
        try:
            coded = terms.reader(shown.term)(table + [0] * (terms.length - len(table)))
        except GameError:
            return False
        return terms.wording.value(coded, shown.type) == glimpse.value

    def game(self, game: Game, seat: int, stream: Stream) -> Game:
        """One imagined game, if possible one in which the seat has the moves that it really has."""
        tables, plan = self.worlds(game, seat, stream)
        offered, twin = self.knowledge.moves(game, seat), game
        for _ in range(_MOST_TRIES):
            twin = game.with_state(self._dealt(tables[stream.below(len(tables))], plan))
            twin.past, twin.log = self.knowledge.events(game.history(), seat), None
            with suppress(GameError):
                twin.advance()
                if twin.node is game.node and self.knowledge.moves(twin, seat) == offered:
                    break
        self._choose_again(game, twin, stream)
        return twin

    def _choose_again(self, game: Game, twin: Game, stream: Stream) -> None:
        """Those who had made their secret choice make one at random."""
        race = game.node
        again = set(twin.waiting) - set(game.waiting) if isinstance(race, n.Race) else set()
        twin.log = []
        for seat in sorted(again):
            if twin.node is race and (options := twin.options(seat)):
                twin.make(seat, drawn(twin, seat, options[stream.below(len(options))], stream))
        twin.log.clear()
