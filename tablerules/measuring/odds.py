"""Solve a table exactly, and make figures of the answers."""

import math
import time
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from dsl.diagnostics import UsageError, suggest
from interpreter.play.errors import GameError
from interpreter.simulation.totals import endings
from interpreter.solver.budget import Budget
from interpreter.solver.limits import Limits, Progress, TooLarge
from interpreter.solver.model import Model
from interpreter.solver.policy import Policy
from interpreter.solver.solve import Answer, Solver
from tablerules.measuring.scores import about_the_score, is_asked_for
from tablerules.playing.table import Table
from tablerules.results import Distribution, Figure, Result, Seat

_LEAST_SHARE = 1e-13  # A distribution's tail is cut here.
# Scores that need states of their own get so many times those of the rest, and a few more.
_MORE_FOR_SCORES, _FEW_STATES = 2, 100_000


class Solution:
    """Solves at once."""

    def __init__(
        self,
        table: Table,
        fractions: bool = False,
        distribution: str | None = None,
        limits: Limits | None = None,
        progress: Progress | None = None,
    ) -> None:
        table.refuse_cheats()
        if table.has_functions:
            raise UsageError("A bot that is a function cannot be solved for. Use `simulate`.")
        known = [*table.machine.measures, "length"]
        if distribution is not None and distribution not in known:
            hint = suggest(distribution, known)
            raise UsageError(f"There is no measure called `{distribution}`. {hint}")
        self.table, self.fractions, self.distribution = table, fractions, distribution
        self._start, budget = time.perf_counter(), Budget(limits or Limits(), progress)
        model, scored = _models(table)
        try:
            try:
                self.solver = Solver(model, budget)
                self._answers = self.solver.answers(fractions)
                result = self._result()
                self.result = self._with_scores(result, scored, budget) if scored else result
            except MemoryError:
                raise budget.out_of_memory(on_this_machine=True) from None
        except (TooLarge, GameError) as error:
            error.command = "" if table.optimal else table.command("simulate")
            raise

    def policy(self) -> Policy:
        return Policy(self.solver)

    def _result(self) -> Result:
        table, machine, answers = self.table, self.table.machine, self._answers
        ends, drawn = answers["ends", ""], answers["drawn", ""]
        endless = _figure(Answer(1 - ends.value, ends.error), 1)

        def seats(counted: str) -> list[Seat]:
            wins = (answers[counted, seat] for seat in range(machine.players))
            return [
                Seat(seat, _figure(win, 1), _figure(_less(ends, drawn, win), 1))
                for seat, win in enumerate(wins, 1)
            ]

        asked = ["--fractions"] * self.fractions
        asked += ["--distribution", self.distribution] if self.distribution else []
        distribution = self._distribution(self.distribution) if self.distribution else None
        measures = {name: self._mean(name) for name in machine.measures if ends.value}
        return Result(
            **table.described(),
            **about_the_score(table),
            command=table.command("odds", *asked),
            engine="exact",
            states=len(self.solver.graph),
            unfinished=endless.value,
            endless=endless,
            seats=seats("win"),
            order=seats("win in order"),
            shared=_figure(answers["shared", ""], 1),
            drawn=_figure(drawn, 1),
            endings={name: _figure(answers["ending", name], 1) for name in endings(machine)},
            tiebreaks={
                rule: _figure(answers["tiebreak", n], 1) for n, rule in machine.tiebreaks.items()
            },
            measures={name: mean for name, mean in measures.items() if mean},
            unsolved=[name for name, mean in measures.items() if not mean],
            length=self._given_an_end(answers["length", ""]) if ends.value else None,
            distribution=distribution,
            seconds=self._seconds(),
        )

    def _with_scores(self, result: Result, scored: Model, budget: Budget) -> Result:
        """They come last, as the other figures are worth having without them."""
        if result.length is None:
            return result
        try:
            solver = self.solver
            if scored is not solver.model:
                most = min(_MORE_FOR_SCORES * len(solver.graph) + _FEW_STATES, budget.limits.states)
                budget.limits = replace(budget.limits, states=most)
                solver = Solver(scored, budget)
            answers = solver.scores(self.fractions)
        except (TooLarge, MemoryError):
            return result

        def seats(counted: str, seats: list[Seat]) -> list[Seat]:
            means = (self._given_an_end(answers[counted, seat.seat - 1]) for seat in seats)
            return [replace(seat, score=mean) for seat, mean in zip(seats, means, strict=True)]

        return replace(
            result,
            seats=seats("score", result.seats),
            order=seats("score in order", result.order),
            seconds=self._seconds(),
        )

    def _seconds(self) -> float:
        return round(time.perf_counter() - self._start, 4)

    def _given_an_end(self, total: Answer) -> Figure:
        ends = self._answers["ends", ""]
        mean = total.value / ends.value
        if not (total.error or ends.error):
            return _figure(Answer(mean, 0))
        error = (total.error + abs(float(mean)) * ends.error) / max(ends.value - ends.error, 1e-200)
        return _figure(Answer(mean, error))

    def _mean(self, name: str) -> Figure | None:
        if ("measure", name) in self._answers:
            return self._given_an_end(self._answers["measure", name])
        with suppress(TooLarge):  # The other figures are worth having without it.
            chances = self.solver.spread(name)
            total = math.fsum(value * chance for value, chance in chances.items())
            largest = max(abs(value) for value, chance in chances.items() if chance > 1e-18)
            return self._given_an_end(Answer(total, largest * self.solver.rounding + 1e-12))
        return None

    def _distribution(self, name: str) -> Distribution | None:
        chances = self.solver.spread(name if name in self.table.machine.measures else None)
        ends = float(self._answers["ends", ""].value)
        shares = {value: chance / ends for value, chance in chances.items()}
        kept = [value for value, share in shares.items() if share >= _LEAST_SHARE]
        if not kept:
            return None
        return Distribution(name, {v: s for v, s in shares.items() if kept[0] <= v <= kept[-1]})


def _models(table: Table) -> tuple[Model, Model | None]:
    """That of the figures, and that of the scores, which is nearly always the same one.

    A score that the rules do not ask for must not make a game larger. It would where one ending
    ranks by a value that is forgotten on the way to another.
    """
    bots, goal = [bot.spec for bot in table.bots], table.optimal.goal if table.optimal else None
    if not table.ruleset.checked.rules.score:
        return Model(table.compiled, bots, goal), None
    scored = Model(table.compiled, bots, goal, scores=True)
    if is_asked_for(table):
        return scored, scored
    plain = Model(table.compiled, bots, goal)
    return scored if scored.has_the_states_of(plain) else plain, scored


def _less(whole: Answer, *parts: Answer) -> Answer:
    return Answer(
        whole.value - sum(p.value for p in parts), whole.error + sum(p.error for p in parts)
    )


def _figure(answer: Answer, most: float | None = None) -> Figure:
    """With `most` it is a chance, which rounding may not push below 0 or above that."""
    value = float(answer.value)
    three = [value, value - answer.error, value + answer.error]
    value, low, high = three if most is None else (min(max(n, 0.0), float(most)) for n in three)
    return Figure(value, low, high, answer.value if isinstance(answer.value, Fraction) else None)
