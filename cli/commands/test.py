"""`rules test`: play the examples of some rule files."""

from typing import TYPE_CHECKING, Any

import click

from cli import diagnostics, flags
from cli.prose.english import counted
from cli.terminal import INVALID, WRONG_USAGE, complain, say, say_json
from dsl.diagnostics import RulesetError, UsageError, joined

if TYPE_CHECKING:
    from tablerules.authoring.examples import Result


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@flags.variants
@flags.settings
@click.option("--only", default="", metavar="TEXT", help="Play those with this in their name.")
@click.option("--steps", is_flag=True, help="Tell every step, also of examples that pass.")
@flags.as_json
def command(
    files: tuple[str, ...],
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    only: str,
    steps: bool,
    as_json: bool,
) -> int:
    """Play the examples in rule files, plain and under each variant.

    With -v they are played under those variants alone.

    \b
    Examples:
      rules test aces hiyaloo
      rules test aces -v pub -v pass-threes
      rules test pig --only hold --steps
    """
    from cli.examples import as_data, report
    from tablerules.authoring.examples import play_examples

    status, reports = 0, list[dict[str, Any]]()
    for file in files:
        try:
            results = play_examples(file, variants, flags.read_settings(settings).items(), only)
        except UsageError as error:
            complain(str(error))
            status = WRONG_USAGE
            continue
        except RulesetError as error:
            status, faults = status or INVALID, list(map(diagnostics.as_data, error.diagnostics))
            reports.append({"file": file, "passed": False, "diagnostics": faults, "examples": []})
            if not as_json:
                diagnostics.show(error.diagnostics, err=False)
                say(f"{file}: no example is played until this is mended", "bad")
            continue
        passed = all(result.passed for result in results)
        status = status or (0 if passed else INVALID)
        if as_json:
            played = list(map(as_data, results))
            reports.append({"file": file, "passed": passed, "diagnostics": [], "examples": played})
        else:
            report(results, steps)
            say(f"{file}: {_verdict(results)}", "good" if passed else "bad")
    if as_json:
        say_json({"passed": not status, "files": reports})
    return status


def _verdict(results: "list[Result]") -> str:
    names = {result.key.text for result in results}
    failed = {result.key.text for result in results if not result.passed}
    if not names:
        return "no examples"
    if failed:
        return f"{len(failed)} of {counted(len(names), 'example')} failed"
    variants = dict.fromkeys(name for result in results for name in result.variants)
    plain = any(not result.variants for result in results)
    under = f", {'plain and ' * plain}with {joined(variants)}" * bool(variants)
    return f"{counted(len(names), 'example')} passed{under}"
