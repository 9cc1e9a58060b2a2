"""`rules compare`: rulesets, variants, table sizes, options or bots side by side."""

from typing import Any

import click

from cli import flags
from cli.reporting import outputs, summary, sweeps
from cli.reporting.cases import cases
from cli.reporting.progress import progress_bar
from cli.reporting.running import settle_games, simulated
from cli.terminal import INTERRUPTED, remark
from tablerules import Result
from tablerules.measuring import Limits
from tablerules.measuring.differences import Blocks
from tablerules.measuring.simulate import Simulation
from tablerules.playing.table import Table
from tablerules.results import Subject


@click.command(cls=sweeps.KeepsArguments)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "-v",
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME[+NAME]",
    help="Set a variant, or several together, beside the plain game. Repeatable.",
)
@click.option(
    "--with", "always", multiple=True, metavar="NAME", help="Apply a variant in every case."
)
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=VALUES",
    help="Set an option, or sweep it: 1..5, 2,4 or 10..50 by 10. Repeatable.",
)
@click.option("-p", "--players", multiple=True, metavar="N|NAMES", help="Or a sweep: 3..8 or 2,4.")
@flags.bots
@flags.max_steps
@click.option("--exact", is_flag=True, help="Solve each case, as `rules odds` does.")
@outputs.for_simulating
@outputs.as_data
@outputs.report
@outputs.for_solving
@click.pass_context
def command(
    ctx: click.Context,
    /,
    exact: bool,
    as_json: bool,
    as_csv: bool,
    report: str | None,
    force: bool,
    **given: Any,
) -> int:
    """Set games, variants, table sizes, options or bots side by side.

    Two bots for the same seats are alternatives. Every combination is a case.

    \b
    Examples:
      rules compare aces -v pub -v pass-threes
      rules compare aces -p 3..8 --report tables.html
      rules compare aces -p 3 --set dice_each=1..5 --exact
      rules compare pig --bot 1=random --bot 1=hold-at-20
    """
    from cli.reporting.comparison import Comparison

    out = outputs.Outputs(as_json, as_csv, report, force)
    limits, how = outputs.take_limits(given), outputs.take_simulating(given)
    tables = cases(**given)
    blocks: dict[str, dict[Subject, Blocks]] = {}
    if exact:
        sweeps.refuse_with_exact(ctx, [*how, "max_steps"])
        results, status = _solved(tables, limits), 0
    else:
        sweeps.settle_seed(ctx, how)
        settle_games(how, tables.values())
        results, blocks, status = _simulated(tables, limits, how)
    if played := {name: result for name, result in results.items() if result.games != 0}:
        comparison = Comparison(played, blocks)
        if report:
            from cli.reporting import page

            out.write_report(page.of_comparison(comparison, sweeps.command_line(ctx)))
        if not out.say_data(comparison):
            comparison.show()
    for name, result in results.items():
        for warning in summary.warnings(result):
            remark(f"{name}: {warning}", "warning")
    return status


def _solved(tables: dict[str, Table], limits: Limits) -> dict[str, Result]:
    from tablerules.measuring.odds import Solution

    with progress_bar() as update:
        return {
            name: Solution(table, limits=limits, progress=update).result
            for name, table in tables.items()
        }


def _simulated(
    tables: dict[str, Table], limits: Limits, how: dict[str, Any]
) -> tuple[dict[str, Result], dict[str, dict[Subject, Blocks]], int]:
    results, blocks, status = {}, {}, 0
    for name in list(tables):
        # Each table goes once it is played, since one with best play holds all of its states.
        simulation = Simulation(tables.pop(name), **how, in_blocks=True)
        results[name], ended = simulated(simulation, limits, name)
        blocks[name] = simulation.blocks()
        status = max(status, ended)
        if status == INTERRUPTED:
            break
    return results, blocks, status
