"""Solve a table exactly, and make figures of the answers."""

import math
import time
from contextlib import nullcontext, suppress
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from dsl.bots import OPTIMAL, SMART
from dsl.diagnostics import UsageError
from interpreter.play.bots import Bot
from interpreter.play.errors import GameError
from interpreter.simulation.totals import endings
from interpreter.solver.answers import Answer, Question
from interpreter.solver.budget import Budget
from interpreter.solver.goal import Goal
from interpreter.solver.limits import EXPLOITABILITY, Limits, Progress, TooLarge, pointing_to_smart
from tablerules.measuring.measures import check_distribution
from tablerules.measuring.scores import about_the_score, is_asked_for
from tablerules.playing.table import Table
from tablerules.results import Distribution, Figure, Result, Seat

if TYPE_CHECKING:  # Each solver is loaded only if it is used, as one of them brings LLVM.
    from interpreter.equilibrium.policy import MixedPolicy
    from interpreter.equilibrium.solve import Equilibrium
    from interpreter.solver.model import Model
    from interpreter.solver.policy import Policy
    from interpreter.solver.solve import Solver
    from interpreter.solver.turns.solver import TurnSolver

_CLOSEST = 1e-9  # The least exploitability that is well clear of rounding.
_LEAST_SHARE = 1e-13  # A distribution's tail is cut here.
# Scores that need states of their own get so many times those of the rest, and a few more.
_MORE_FOR_SCORES, _FEW_STATES = 2, 100_000


class Solution:
    """Solves at once. `policy` can be asked for only `with_policy`."""

    solver: "Solver | TurnSolver | Equilibrium"

    def __init__(
        self,
        table: Table,
        fractions: bool = False,
        distribution: str | None = None,
        limits: Limits | None = None,
        progress: Progress | None = None,
        exploitability: float = EXPLOITABILITY,
        with_policy: bool = False,
    ) -> None:
        _check(table, fractions, distribution, exploitability)
        self.table, self.fractions, self.distribution = table, fractions, distribution
        self._as_graph = with_policy or bool(distribution)
        self._start, budget = time.perf_counter(), Budget(limits or Limits(), progress)
        try:
            with pointing_to_smart() if table.optimal else nullcontext():
                try:
                    if table.optimal and table.optimal.goal.secret:
                        self.result = self._among_secrets(
                            table.optimal.goal, exploitability, budget
                        )
                    else:
                        self.result = self._in_the_open(budget, reduced=not with_policy)
                except MemoryError:
                    raise budget.out_of_memory(on_this_machine=True) from None
        except TooLarge as error:
            error.command = _without_solving(table).command("simulate")
            raise
        except GameError as error:
            error.command = "" if table.optimal else table.command("simulate")
            raise

    def _in_the_open(self, budget: Budget, reduced: bool) -> Result:
        """An error or a refusal is that of the game as it is written, with its own zones."""
        (model, scored), limits = _models(self.table, reduced), budget.limits
        try:
            return self._solved(model, scored, budget)
        except (GameError, TooLarge) as error:
            spent = isinstance(error, TooLarge) and error.limit == "work"
            if spent or not any(one and one.is_reduced for one in (model, scored)):
                raise
        budget.limits = limits
        return self._in_the_open(budget, reduced=False)

    def _solved(self, model: "Model", scored: "Model | None", budget: Budget) -> Result:
        from interpreter.solver.methods import solved

        if self.distribution and model.points.count_in(self.distribution):
            model = model.with_points_kept()
        self.solver = solver = solved(model, budget, self.fractions, self._as_graph)
        try:
            self._answers = solver.answers(self.fractions)
        except TooLarge as error:
            error.message += " Fractions grow long: try without `--fractions`." * self.fractions
            raise
        result = self._result(solver.states)
        return self._with_scores(result, solver, scored) if scored else result

    def _among_secrets(self, goal: Goal, target: float, budget: Budget) -> Result:
        from interpreter.equilibrium.solve import Equilibrium

        bots = [bot.spec for bot in self.table.bots]
        self.solver = solved = Equilibrium(self.table.compiled, bots, goal, target, budget)
        self._answers = solved.answers()
        asked = ["--exploitability", f"{target:g}"] * (target != EXPLOITABILITY)
        result = replace(
            self._result(solved.states, *asked),
            information_sets=solved.information_sets,
            exploitability=solved.exploitability,
        )
        return self._scored(result, self._answers) if result.good_score else result

    def policy(self) -> "Policy | MixedPolicy":
        from interpreter.equilibrium.policy import MixedPolicy
        from interpreter.equilibrium.solve import Equilibrium

        if isinstance(self.solver, Equilibrium):
            return MixedPolicy(self.solver)
        from interpreter.solver.policy import Policy
        from interpreter.solver.solve import Solver

        assert isinstance(self.solver, Solver)
        return Policy(self.solver)

    def _result(self, states: int, *flags: str) -> Result:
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
            command=table.command("odds", *asked, *flags),
            engine="exact",
            states=states,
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
            measure_parts=machine.measure_parts or None,
            unsolved=[name for name, mean in measures.items() if not mean],
            length=self._given_an_end(answers["length", ""]) if ends.value else None,
            distribution=distribution,
            seconds=self._seconds(),
        )

    def _with_scores(
        self, result: Result, solver: "Solver | TurnSolver", scored: "Model"
    ) -> Result:
        """They come last, as the other figures are worth having without them."""
        from interpreter.solver.methods import solved

        if result.length is None:
            return result
        try:
            budget = solver.budget
            if not solver.model.scores:
                most = min(_MORE_FOR_SCORES * solver.states + _FEW_STATES, budget.limits.states)
                if not solver.model.is_reduced:  # Else its states are no measure of the game.
                    budget.limits = replace(budget.limits, states=most)
                solver = solved(scored, budget, self.fractions)
            answers = solver.scores(self.fractions)
        except (TooLarge, MemoryError):
            return result
        return self._scored(result, answers)

    def _scored(self, result: Result, answers: dict[Question, Answer]) -> Result:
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
            return self._given_an_end(Answer(total, max(largest, 1) * self.solver.rounding + 1e-12))
        return None

    def _distribution(self, name: str) -> Distribution | None:
        chances = self.solver.spread(name if name in self.table.machine.measures else None)
        ends = float(self._answers["ends", ""].value)
        shares = {value: chance / ends for value, chance in chances.items()}
        kept = [value for value, share in shares.items() if share >= _LEAST_SHARE]
        if not kept:
            return None
        return Distribution(name, {v: s for v, s in shares.items() if kept[0] <= v <= kept[-1]})


def _check(table: Table, fractions: bool, distribution: str | None, exploitability: float) -> None:
    table.refuse_cheats()
    if table.has_functions:
        raise UsageError("A bot that is a function cannot be solved for. Use `simulate`.")
    if table.has_smart:
        estimates = f"For close estimates: {table.command('simulate')}"
        raise UsageError(
            "The `smart` bot's moves cannot be foreseen, so it has no exact odds.", estimates
        )
    check_distribution(table, distribution)
    if fractions and table.optimal and table.optimal.goal.secret:
        raise UsageError("Best play in a game with secrets has no fractions.", "Leave them out.")
    if not (isinstance(exploitability, int | float) and _CLOSEST <= exploitability < math.inf):
        raise UsageError(
            f"An exploitability is a number from {_CLOSEST:g} up, such as 0.0001, "
            f"not {exploitability!r}."
        )


def _without_solving(table: Table) -> Table:
    """With `smart` in the `optimal` seats, only to name a command."""
    other = copy(table)
    other.bots = [
        Bot(replace(spec, text=spec.text.replace(OPTIMAL, SMART, 1)))
        if table.optimal and spec.strategy == OPTIMAL
        else Bot(spec)
        for spec in (bot.spec for bot in table.bots)
    ]
    return other


def _models(table: Table, reduced: bool) -> "tuple[Model, Model | None]":
    """That of the figures, and that of the scores, which is nearly always the same one.

    A score that the rules do not ask for must not make a game larger. It would where one ending
    ranks by a value that is forgotten on the way to another.
    """
    from interpreter.solver.model import Model

    bots, goal = [bot.spec for bot in table.bots], table.optimal.goal if table.optimal else None
    if not table.ruleset.checked.rules.score:
        return Model(table.compiled, bots, goal, reduced=reduced), None
    scored = Model(table.compiled, bots, goal, scores=True, reduced=reduced)
    if is_asked_for(table):
        return scored, scored
    plain = Model(table.compiled, bots, goal, reduced=reduced)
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
