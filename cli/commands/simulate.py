"""`rules simulate`: play many games among bots, and report on them."""

from typing import Any

import click

from cli import flags
from cli.reporting import outputs, summary
from cli.reporting.running import settle_games, simulated
from cli.terminal import remark
from tablerules.measuring.simulate import Simulation


@click.command()
@flags.for_table
@outputs.for_simulating
@outputs.distribution
@outputs.as_data
@outputs.report
@outputs.for_solving
def command(
    distribution: str | None,
    as_json: bool,
    as_csv: bool,
    report: str | None,
    force: bool,
    **given: Any,
) -> int:
    """Play many games among bots: who wins, and how long it takes.

    Ctrl-C reports the games finished so far. The limits on solving are for `--bot optimal`.

    \b
    Examples:
      rules simulate aces.yaml
      rules simulate hiyaloo -p 4 --games 1M --report hiyaloo.html
      rules simulate pig --bot 1=random --precision 0.001
      rules simulate farkle --distribution winning_score
    """
    out = outputs.Outputs(as_json, as_csv, report, force)
    limits, how = outputs.take_limits(given), outputs.take_simulating(given)
    table = flags.table(**given)
    settle_games(how, [table])
    simulation = Simulation(table, **how, distribution=distribution, all_spreads=bool(report))
    result, status = simulated(simulation, limits)
    if report and result.length:
        from cli.reporting import page

        out.write_report(page.of_result(result, simulation.spreads().values()))
    if result.games and not out.say_data(result) and result.length:
        summary.show(result)
    for warning in summary.warnings(result):
        remark(warning, "warning")
    return status
