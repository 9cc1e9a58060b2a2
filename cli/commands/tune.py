"""`rules tune`: search options or cards' numbers for the setting that meets an aim."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from cli import flags
from cli.reporting import outputs, sweeps, tuning
from cli.reporting.progress import progress_bar
from cli.terminal import FAILED, complain, remark
from tablerules import ClusterError, TooLarge
from tablerules.measuring.simulate import DEFAULT_GAMES
from tablerules.measuring.tuning.findings import Tuning
from tablerules.measuring.tuning.search import NothingPlays, Search
from tablerules.measuring.tuning.trials import Means
from tablerules.measuring.tuning.until import usual_bot
from tablerules.playing.table import Table


@click.command(cls=sweeps.KeepsArguments)
@click.argument("file")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=A..B",
    help="What to search: an option, or a card's number such as Groat.cost. Also 2,4,8 or "
    "10..90 by 10. A single value is simply set. Repeatable.",
)
@click.option(
    "--until",
    multiple=True,
    metavar="AIM",
    help='Such as "length = 30", "seat 1 wins = 40% within 1%" or "draws < 5%". '
    "Default: even. Repeatable.",
)
@flags.variants
@flags.players
@flags.bots
@flags.max_steps
@click.option(
    "--exact/--no-exact",
    default=None,
    help="Solve every setting, or none. Default: whichever is quicker.",
)
@outputs.for_simulating
@outputs.as_data
@outputs.report
@outputs.for_solving
@click.pass_context
def command(
    ctx: click.Context,
    /,
    file: str,
    settings: Sequence[str],
    until: Sequence[str],
    variants: Sequence[str],
    exact: bool | None,
    as_json: bool,
    as_csv: bool,
    report: str | None,
    force: bool,
    **given: Any,
) -> int:
    """Find the setting that makes the seats even, or meets another aim.

    --games is the most that one setting gets; those that are far off get few. As many again
    confirm the best. Ctrl-C reports the best so far.

    \b
    Examples:
      rules tune pig --set goal=20..120 --until "length = 40"
      rules tune aces --set dice_each=1..6 --set roll_off --until even --until "rolls < 30"
      rules tune market-town --set Groat.cost=2..6 --until "Groat is fair"
    """
    out = outputs.Outputs(as_json, as_csv, report, force)
    limits, how = outputs.take_limits(given), outputs.take_simulating(given)
    if exact:
        sweeps.refuse_with_exact(ctx, [*how, "max_steps"])
        how["seed"] = 0
    sweeps.settle_seed(ctx, how)
    games, precision = how.pop("games"), how.pop("precision")
    means, ruleset = Means(**how, exact=exact, limits=limits), flags.ruleset(file, variants)
    bot, bots = flags.read_bots(given["bots"])
    bot, players = bot or usual_bot(until, ruleset), flags.read_players(given["players"])
    seat = partial(Table, players=players, bot=bot, bots=bots, max_steps=given["max_steps"])
    search = Search(ruleset, seat, _to_try(settings), until, means, games, precision)
    if not (games or precision or search.trials.always_solves) and search.games < DEFAULT_GAMES:
        remark(f"A setting gets at most {search.games:,} games here. --games sets more.", "hint")
    try:
        with progress_bar() as update:
            found = search.run(update)
    except NothingPlays as error:
        complain(str(error))
        return FAILED
    except (KeyboardInterrupt, ClusterError, TooLarge):
        if so_far := search.result():
            _tell(so_far, out, sweeps.command_line(ctx))
        raise
    _tell(found, out, sweeps.command_line(ctx))
    return 0


def _tell(found: Tuning, out: outputs.Outputs, command: str) -> None:
    if out.report:
        from cli.reporting import tuning_page

        out.write_report(tuning_page.of_tuning(found, command))
    if not out.say_data(found):
        tuning.show(found)
    for warning in tuning.warnings(found):
        remark(warning, "warning")


def _to_try(settings: Sequence[str]) -> dict[str, str | None]:
    """The values that are given for one name add up. A bare name has none."""
    texts: dict[str, list[str]] = {}
    for setting in settings:
        name, equals, values = setting.partition("=")
        texts.setdefault(name.strip(), []).extend([values] if equals else [])
    return {name: ",".join(values) if values else None for name, values in texts.items()}
