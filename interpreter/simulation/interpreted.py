"""Games played by the interpreter, and added up."""

from collections import Counter
from collections.abc import Sequence

from interpreter.analysis.sides import sides
from interpreter.play.bots import Bot
from interpreter.play.errors import GameError
from interpreter.play.game import Game
from interpreter.play.halting import Halted, halted_when
from interpreter.play.program import Program
from interpreter.play.random import Stream
from interpreter.play.runner import step
from interpreter.simulation.engine import Engine, GameFailed
from interpreter.simulation.histogram import Histogram
from interpreter.simulation.totals import (
    Column,
    Extreme,
    Totals,
    numeric_measures,
    rounded_length,
    score_names,
)


class Interpreted(Engine):
    def __init__(
        self, program: Program, bots: Sequence[Bot], max_steps: int, spread: Sequence[str] = ()
    ) -> None:
        super().__init__(spread)
        self.program = program
        self.bots = bots
        self.max_steps = max_steps
        self.numeric, self.scores = numeric_measures(program.machine), score_names(program.machine)
        self.sides = set(sides(program.machine))

    def play(self, seed: int, games: range) -> Totals:
        with halted_when(lambda: self.halted.value):  # A search looks at it too.
            return self._play(seed, games)

    def _play(self, seed: int, games: range) -> Totals:
        totals, remembers = Totals(), any(bot.search for bot in self.bots)
        for number in games:
            game, stream = Game(self.program, self.max_steps, remembers), Stream(seed, number)
            game.past = [] if remembers else None
            try:
                game.advance()
                while game.result is None:
                    if self.halted.value:
                        raise Halted
                    step(game, self.bots, stream)
            except GameError:
                raise GameFailed(number) from None
            totals.add(self._totals(game, number, stream))
        return totals

    def _totals(self, game: Game, number: int, stream: Stream) -> Totals:
        end, machine = game.result, game.machine
        assert end
        if end.ending is None or end.measures is None:
            return Totals(1, checksum=stream.position)
        sums: dict[Column, int] = {
            ("ending", end.ending): 1,
            ("shared", ""): len(self.sides.intersection(end.winners)) > 1,
            ("drawn", ""): not (end.winners or end.losers),
        }
        for outcome, seats in (("win", end.winners), ("lose", end.losers)):
            for seat in seats:
                sums[outcome, seat] = 1
                sums[f"{outcome} in order", (seat - game.starter) % machine.players] = 1
        for counter in machine.tiebreaks:
            sums["tiebreak", counter] = game.state[game.terms.counters + counter]
        scores = (*end.scores, *end.scores[game.starter :], *end.scores[: game.starter])
        means = [*end.measures.items(), *zip(self.scores, scores, strict=True), ("", game.steps)]
        for name, value in means:
            sums["sum", name] = value
        sums |= {("squares", name): sums["sum", name] ** 2 for name in (*self.numeric, "")}
        length, extreme = Counter([rounded_length(game.steps)]), Extreme(game.steps, number)
        counts = Counter({column: int(count) for column, count in sums.items()})
        bounds = {name: (sums["sum", name], sums["sum", name]) for name in self.numeric}
        values = {name: Histogram(Counter([int(end.measures[name])])) for name in self.spread}
        return Totals(1, counts, length, extreme, extreme, stream.position, bounds, values)
