"""`rules balance`: whether a game is fair, which cards are too strong, and how long it takes."""

from typing import Any

import click

from cli import flags
from cli.reporting import outputs
from cli.reporting.balance import text
from cli.reporting.balance.sections import warnings
from cli.reporting.running import balanced
from cli.terminal import remark
from tablerules.measuring.balance.run import Balancing
from tablerules.measuring.balance.seating import default_bot
from tablerules.playing.table import Table


@click.command()
@flags.for_table
@outputs.for_playing("How many. Default: as many as take about a minute on two cores.")
@outputs.as_data
@outputs.report
@outputs.for_solving
def command(as_json: bool, as_csv: bool, report: str | None, force: bool, **given: Any) -> int:
    """Find what is too strong, dead or unfair, whether skill matters, and how long it takes.

    It needs nothing but the rules. The bots are `smart,effort=1` unless --bot names others. A
    card's edge is measured by forcing the choice and playing on. Ctrl-C reports what has been
    found so far. The limits on solving are for `--bot optimal`.

    \b
    Examples:
      rules balance market-town
      rules balance banquet -p 3 --report banquet.html
      rules balance hearts --games 500 --json
    """
    out = outputs.Outputs(as_json, as_csv, report, force)
    limits, how = outputs.take_limits(given), outputs.take_simulating(given)
    rules = flags.ruleset(given["file"], given["variants"], given["settings"])
    players, (bot, bots) = flags.read_players(given["players"]), flags.read_bots(given["bots"])
    table = Table(rules, players, bot or default_bot(rules), bots, given["max_steps"])
    balancing = Balancing(table, **how, all_spreads=bool(report))
    result, status = balanced(balancing, limits)
    if report and result.length:
        from cli.reporting.balance.page import of_balance

        spreads = balancing.simulation.spreads().values()
        out.write_report(of_balance(result, rules.checked.rules.summary, spreads))
    if result.games and not out.say_data(result) and result.length:
        text.show(result)
    for warning in warnings(result):
        remark(warning, "warning")
    return status
