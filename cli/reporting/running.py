"""Run a simulation under a progress bar, and keep what it has found if it is cut short."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from cli.learning import learn
from cli.reporting.progress import progress_bar
from cli.terminal import FAILED, INTERRUPTED, complain, remark
from tablerules import ClusterError, Result
from tablerules.measuring import Limits
from tablerules.measuring.simulate import DEFAULT_GAMES, Simulation, default_games
from tablerules.playing.table import Table


def settle_games(how: dict[str, Any], tables: Iterable[Table]) -> None:
    """Where bots are slow, all the tables get the same smaller number, and the user is told."""
    games = min(map(default_games, tables))
    if how["games"] is None and how["precision"] is None and games < DEFAULT_GAMES:
        how["games"] = games
        remark(f"These bots are slow, so they play {games:,} games. --games sets more.", "hint")


def simulated(simulation: Simulation, limits: Limits, stage: str = "Games") -> tuple[Result, int]:
    """With the exit status."""
    try:
        if not simulation.scheduler:
            learn(simulation.table, simulation.table.smart_bots())
        with progress_bar() as update:
            if optimal := simulation.table.optimal:
                optimal.limits = limits
                if not simulation.scheduler:
                    optimal.prepare(update)
            result = simulation.run(partial(update, stage))
    except KeyboardInterrupt:
        return simulation.result(), INTERRUPTED
    except ClusterError as error:
        if not simulation.totals.games:
            raise
        complain(str(error))
        return simulation.result(), FAILED
    return result, FAILED if result.stopped else 0
