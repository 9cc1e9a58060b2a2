"""Run a simulation under a progress bar, and keep what it has found if it is cut short."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from cli.learning import learn
from cli.reporting.progress import Update, progress_bar
from cli.terminal import FAILED, INTERRUPTED, complain, remark
from dsl.model.ruleset import BotSpec
from tablerules import ClusterError, Result
from tablerules.measuring import Limits
from tablerules.measuring.simulate import DEFAULT_GAMES, Simulation, default_games
from tablerules.playing.table import Table

if TYPE_CHECKING:
    from tablerules.measuring.balance.results import Balance
    from tablerules.measuring.balance.run import Balancing

Found = TypeVar("Found", bound=Result)


def settle_games(how: dict[str, Any], tables: Iterable[Table]) -> None:
    """Where bots are slow, all the tables get the same smaller number, and the user is told."""
    games = min(map(default_games, tables))
    if how["games"] is None and how["precision"] is None and games < DEFAULT_GAMES:
        how["games"] = games
        remark(f"These bots are slow, so they play {games:,} games. --games sets more.", "hint")


def simulated(simulation: Simulation, limits: Limits, stage: str = "Games") -> tuple[Result, int]:
    """With the exit status."""
    specs = [] if simulation.scheduler else simulation.table.smart_bots()
    return _watched(
        simulation,
        specs,
        limits,
        lambda update: simulation.run(partial(update, stage)),
        simulation.result,
    )


def balanced(balancing: "Balancing", limits: Limits) -> tuple["Balance", int]:
    """With the exit status. The experiment is planned here, so `smart` learns here in any case."""
    return _watched(
        balancing.simulation, balancing.learners(), limits, balancing.run, balancing.result
    )


def _watched(
    simulation: Simulation,
    learners: Iterable[BotSpec],
    limits: Limits,
    run: Callable[[Update], Found],
    so_far: Callable[[], Found],
) -> tuple[Found, int]:
    try:
        learn(simulation.table, learners)
        with progress_bar() as update:
            if optimal := simulation.table.optimal:
                optimal.limits = limits
                if not simulation.scheduler:
                    optimal.prepare(update)
            result = run(update)
    except KeyboardInterrupt:
        return so_far(), INTERRUPTED
    except ClusterError as error:
        if not simulation.totals.games:
            raise
        complain(str(error))
        return so_far(), FAILED
    return result, FAILED if result.stopped else 0
