"""Single figures of `balance`, for a search that needs one of them at many tables."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict

from dsl.diagnostics import UsageError, suggest
from interpreter.simulation.totals import Totals
from tablerules.measuring.balance.crew import Crew
from tablerules.measuring.balance.pilot import planned
from tablerules.measuring.balance.plan import Plan
from tablerules.measuring.balance.results import Edge
from tablerules.measuring.balance.seating import laboratory
from tablerules.measuring.balance.spreads import in_minutes, spread
from tablerules.measuring.balance.study import study_for
from tablerules.measuring.balance.verdicts import edges
from tablerules.playing.table import Table
from tablerules.results import Figure

Progress = Callable[[int, int], None]  # Told the games that are done, and of how many.


def card_edge(
    table: Table,
    name: str,
    seed: int,
    games: int,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Edge:
    """The other cards are tried too, since the band of fair edges depends on them."""
    table.refuse_cheats()
    plan = planned(table, seed, with_ladder=False).plan
    totals = _totals(Crew(table, seed, workers, scheduler), plan, games, progress)
    pieces, _ = edges(laboratory(table, False).subjects, totals, plan)
    for piece in pieces:
        if piece.name == name:
            return piece
    hint = suggest(name, [piece.name for piece in pieces]) if pieces else ""
    raise UsageError(f"No move of this game picks a card called `{name}`.", hint)


def mean_minutes(
    table: Table, seed: int, games: int, workers: int | None = None, scheduler: str | None = None
) -> Figure:
    """Of the games that end, at the ruleset's `pace`."""
    table.refuse_cheats()
    totals = _totals(Crew(table, seed, workers, scheduler), Plan(batch=1024), games, None)
    if not (seconds := spread(totals, "seconds")):
        raise UsageError("No game ended within `--max-steps`, so there is no length to go by.")
    return in_minutes(seconds.mean)


def _totals(crew: Crew, plan: Plan, games: int, progress: Progress | None) -> Totals:
    totals = Totals()
    with closing(crew.running(games, study_for, asdict(plan))) as running:
        for totals, _ in running:
            if progress:
                progress(totals.games, games)
    return totals
