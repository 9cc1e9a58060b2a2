"""`rules odds`: exact chances and best play."""

from typing import Any

import click

from cli import earlier_output, flags
from cli.reporting import outputs, sheet, summary
from cli.reporting.progress import progress_bar
from cli.terminal import remark
from dsl.diagnostics import UsageError
from tablerules.measuring import EXPLOITABILITY
from tablerules.output_files import check_output


@click.command()
@flags.for_rules
@flags.players
@flags.bots
@click.option("--fractions", is_flag=True, help="Give exact fractions too, for a small game.")
@outputs.distribution
@click.option("--policy", metavar="FILE.csv", help="Write the moves of the `optimal` bot.")
@click.option(
    "--exploitability",
    type=float,
    default=EXPLOITABILITY,
    metavar="E",
    help=f"How close to come to an equilibrium, in a game with secrets. Default: {EXPLOITABILITY}.",
)
@flags.force
@outputs.as_data
@outputs.for_solving
def command(
    fractions: bool,
    distribution: str | None,
    policy: str | None,
    exploitability: float,
    force: bool,
    as_json: bool,
    as_csv: bool,
    **given: Any,
) -> None:
    """Work out exact chances among bots, or under best play.

    \b
    Examples:
      rules odds aces.yaml
      rules odds craps --fractions --distribution rolls
      rules odds pig --set goal=20 --bot optimal --policy pig.csv
      rules odds leduc --bot optimal
    """
    from tablerules.measuring.odds import Solution

    out, limits = outputs.Outputs(as_json, as_csv), outputs.take_limits(given)
    if policy is not None:
        check_output(policy, "a policy", earlier_output.is_policy, force)
    table = flags.table(**given)
    if policy is not None and not table.optimal:
        raise UsageError("`--policy` writes the moves of best play. Add `--bot optimal`.")
    with progress_bar() as update:
        solution = Solution(
            table, fractions, distribution, limits, update, exploitability, bool(policy)
        )
        if policy:
            moves = solution.policy()
            # With a byte order mark, a spreadsheet reads names in any script.
            with open(policy, "w", encoding="utf-8-sig", newline="") as file:
                sheet.write_rows(file, moves.headings, moves.rows())
    if not out.say_data(solution.result):
        summary.show(solution.result)
    for warning in summary.warnings(solution.result):
        remark(warning, "warning")
