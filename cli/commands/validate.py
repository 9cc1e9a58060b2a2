"""`rules validate`: report every mistake in some rule files and their variants."""

import click

from cli import card_lists, diagnostics, flags
from cli.prose.english import counted
from cli.terminal import INVALID, WRONG_USAGE, complain, say, say_json
from dsl.diagnostics import joined
from tablerules import UsageError
from tablerules.authoring.validate import report_on


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@flags.variants
@flags.settings
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--no-trials", is_flag=True, help="Only read the rules; play no trial games.")
@flags.as_json
def command(
    files: tuple[str, ...],
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    strict: bool,
    no_trials: bool,
    as_json: bool,
) -> int:
    """Find mistakes and broken rules, and play a few trial games.

    The plain game and each variant are checked in turn. With -v or --set, just that
    combination is. It also says what it read from each card list.

    \b
    Examples:
      rules validate aces.yaml
      rules validate aces.yaml hiyaloo.yaml --strict
      rules validate aces -v pub -v pass-threes --set roll_off=false
    """
    status, reports, options = 0, [], flags.read_settings(settings)
    for file in files:
        try:
            found, editions, begun, finished, cut_short = report_on(
                file, variants, options, trials=not no_trials
            )
        except UsageError as error:
            complain(str(error))
            status = WRONG_USAGE
            continue
        errors = sum(diagnostic.severity == "error" for diagnostic in found)
        valid = not (found if strict else errors)
        status = status or (0 if valid else INVALID)
        lists, faults = card_lists.summaries(editions), list(map(diagnostics.as_data, found))
        reports.append({"file": file, "valid": valid, "diagnostics": faults})
        reports[-1] |= {"card_lists": lists} if lists else {}
        trials = {"begun": begun, "finished": finished, "cut_short": cut_short}
        reports[-1] |= {"trials": trials} if begun else {}
        if not as_json:
            diagnostics.show(found, err=False)
            for summary in lists:
                card_lists.say_summary(summary)
            if begun:
                say(f"{file}: {_how_far(**trials)}", "dim" if finished else "warning")
            counts = {"error": errors, "warning": len(found) - errors}
            verdict = joined(counted(n, what) for what, n in counts.items() if n) or "valid"
            say(f"{file}: {verdict}", "good" if valid else "bad")
    if as_json:
        say_json({"valid": not status, "files": reports})
    return status


def _how_far(begun: int, finished: int, cut_short: int) -> str:
    fates = {
        "played to the end": finished,
        "stopped by an error": begun - finished - cut_short,
        "cut short only to keep this check quick": cut_short,
    }
    (fate, count), *others = (pair for pair in fates.items() if pair[1])
    rest = (f"{count} more {fate}" for fate, count in others)
    return "; ".join([f"{counted(count, 'trial game')} {fate}", *rest])
