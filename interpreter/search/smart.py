"""The `smart` bot. It compiles its code and learns its policy when it is first asked for a move."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dsl.model.ruleset import BotSpec, Score
from interpreter.machine.nodes import Race
from interpreter.play.clues import Proofs
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.moves import Choice
from interpreter.play.program import Program
from interpreter.play.random import Stream
from interpreter.play.zones import State

if TYPE_CHECKING:
    from interpreter.search.imagination import Imagination
    from interpreter.search.instinct import Chooser, Instinct
    from interpreter.search.learning import Learnt


class Advice(NamedTuple):
    """In `win` a shared win counts as its part. There is a `score` if play is for that."""

    choice: Choice
    playouts: int
    win: float
    score: float | None


class Smart:
    """For one program. Many threads may ask it at once, about games that keep their past."""

    def __init__(self, program: Program, score: Score | None, play_for: str) -> None:
        self.program, self.score, self.play_for = program, score, play_for
        self._imagination: Imagination | None = None
        self._learnt: dict[bool, Learnt] = {}
        self._choosers: dict[bool, Chooser] = {}
        self._preparing = threading.RLock()

    @property
    def imagination(self) -> Imagination:
        if self._imagination:  # Without the lock, which is held while another aim is learnt.
            return self._imagination
        with self._preparing:
            if self._imagination is None:
                from interpreter.search.code import Code
                from interpreter.search.imagination import Imagination

                knowledge = Knowledge(self.program)
                low_is_good = bool(self.score and self.score.low_is_good)
                code = Code(self.program.machine, knowledge.flow, low_is_good)
                self._imagination = Imagination(code, knowledge, Proofs(self.program))
            return self._imagination

    def is_for_score(self, spec: BotSpec) -> bool:
        return (spec.aim or self.play_for) == "score"

    def prepare(self, spec: BotSpec, progress: Callable[[float], None] | None = None) -> Learnt:
        """`progress` is told the share of the learning that is done, if there is any to do."""
        from interpreter.search import cache, learning

        if (for_score := self.is_for_score(spec)) in self._learnt:
            return self._learnt[for_score]
        with self._preparing:
            if for_score not in self._learnt:
                code = self.imagination.code
                key = cache.key_of(code.fingerprint, for_score, learning.settings())
                learnt = cache.recalled(key, code.features.rows, code.features.lanes)
                if learnt is None:
                    learnt = learning.learn(code, for_score, progress)
                    cache.keep(key, learnt)
                self._learnt[for_score] = learnt
            return self._learnt[for_score]

    def advice(self, game: Game, seat: int, spec: BotSpec, word: int) -> list[Advice]:
        """The best of the seat's options first. All of its luck follows from the one `word`."""
        import numpy as np

        from interpreter.search.halving import search

        learnt, imagination, stream = self.prepare(spec), self.imagination, Stream(word)
        (tables, plan), code = imagination.worlds(game, seat, stream), imagination.code
        for table in tables:
            _give_the_move(game, seat, table)
        bench, options, for_score = code.bench, game.options(seat), self.is_for_score(spec)
        learnt.put_on(bench, for_score)
        states, at = np.stack([bench.load(table) for table in tables]), code.decision_of[game.at]
        found = search(bench, learnt, states, plan, at, seat, len(options), spec.effort, stream)
        sign = -1 if self.score and self.score.low_is_good else 1
        return [
            Advice(options[option], count, min(max(win, 0), 1), sign * lead if for_score else None)
            for option, count, win, lead in found
        ]

    def __call__(self, game: Game, seat: int, spec: BotSpec, word: int) -> Choice:
        options = game.options(seat)
        if not options[1:]:
            return options[0]
        if spec.effort > 1:
            return self.advice(game, seat, spec, word)[0].choice
        code, table = self.imagination.code, game.state[: self.program.machine.size]
        _give_the_move(game, seat, table)
        state, at = code.bench.load(table), code.decision_of[game.at]
        return options[self._chooser(spec).option(state, at, seat, word)]

    def _chooser(self, spec: BotSpec) -> Chooser:
        from interpreter.search.instinct import Chooser, ready_weights

        if (for_score := self.is_for_score(spec)) not in self._choosers:
            with self._preparing:
                if for_score not in self._choosers:
                    weights = ready_weights(self.prepare(spec))
                    self._choosers[for_score] = Chooser(self.imagination.code, weights)
        return self._choosers[for_score]

    def instinct(self, specs: Sequence[BotSpec]) -> Instinct:
        """Play at effort 1 for native code, in each seat for the aim of its bot."""
        from interpreter.search.instinct import Instinct, ready_weights

        weights = [ready_weights(self.prepare(spec)) for spec in specs]
        return Instinct(self.imagination.code.features, weights)


def _give_the_move(game: Game, seat: int, table: State) -> None:
    """In a race, it is this seat that acts next."""
    if isinstance(race := game.node, Race):
        table[game.machine.you.base], table[race.waiting.base + seat] = seat, 0
