"""Run a simulation under a progress bar, and keep what it has found if it is cut short."""

from functools import partial

from cli.reporting.progress import progress_bar
from cli.terminal import FAILED, INTERRUPTED, complain
from tablerules import ClusterError, Result
from tablerules.measuring import Limits
from tablerules.measuring.simulate import Simulation


def simulated(simulation: Simulation, limits: Limits, stage: str = "Games") -> tuple[Result, int]:
    """With the exit status."""
    try:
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
