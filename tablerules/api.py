"""Run, simulate or solve a game. Each takes a `Ruleset`, a path or a bundled game's name."""

from typing import Unpack

from interpreter.solver.limits import EXPLOITABILITY, Limits
from tablerules.arguments import Rules, Seating, seated
from tablerules.game import Game
from tablerules.results import Result


def run(
    rules: Rules, *, seed: int | None = None, number: int = 1, **seating: Unpack[Seating]
) -> Game:
    """Plays one game among bots to its end: the same game as `rules run --seed --game`."""
    game = Game(rules, seed=seed, number=number, **seating)
    while not game.over:
        game.step()
    return game


def simulate(
    rules: Rules,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    engine: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    distribution: str | None = None,
    **seating: Unpack[Seating],
) -> Result:
    """Plays `games` games among bots, or until every 95% interval is within ±`precision`.

    The engine is `native`, unless a bot searches or is a function. Only `python` plays those.
    """
    from tablerules.measuring.simulate import Simulation

    table = seated(rules, **seating)
    engine = engine or ("python" if table.has_functions else "native")
    how = (games, precision, seed, engine, workers, scheduler)
    return Simulation(table, *how, distribution=distribution).run()


def odds(
    rules: Rules,
    *,
    fractions: bool = False,
    distribution: str | None = None,
    exploitability: float = EXPLOITABILITY,
    max_states: int = Limits.states,
    max_memory: int = Limits.memory,
    max_work: int = Limits.work,
    **seating: Unpack[Seating],
) -> Result:
    """Exact chances among bots, which may be `optimal`. `max_memory` is in bytes.

    Two `optimal` rivals with secrets are solved until their `exploitability` is that low.
    Raises `TooLarge` at a limit. `max_steps` has no effect, as every length is solved for.
    """
    from tablerules.measuring.odds import Solution

    table, limits = seated(rules, **seating), Limits(max_states, max_memory, max_work)
    return Solution(table, fractions, distribution, limits, None, exploitability).result
