"""The flags that several commands share, and the ruleset or table that they describe."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from cli.prose.language import LANGUAGES, Language, known_code, language
from dsl.atoms import Atom, atom, clean
from dsl.diagnostics import UsageError
from tablerules import Ruleset, load
from tablerules.playing import DEFAULT_MAX_STEPS
from tablerules.playing.given import Players
from tablerules.playing.table import Table

Function = TypeVar("Function", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


variants = click.option(
    "-v",
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME",
    help="Apply a variant. Repeatable.",
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="OPTION=VALUE", help="Set an option. Repeatable."
)
players = click.option(
    "-p", "--players", metavar="N|NAMES", help="How many play, or their names: Ana,Bo,Cy."
)
bots = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="[SEAT=]NAME[,SETTING=X]",
    help="How bots play, in all seats or in one: `random`, `smart`, `optimal` or a strategy. "
    "Settings: speed, slip, effort for `smart`, and for=score for it or `optimal`. Repeatable.",
)
max_steps = click.option(
    "--max-steps",
    type=click.IntRange(1, 2**62),
    default=DEFAULT_MAX_STEPS,
    metavar="N",
    help=f"Phases entered before a game counts as unfinished. Default: {DEFAULT_MAX_STEPS:,}.",
)
seed = click.option(
    "--seed", type=int, metavar="N", help="For dice and bots alike. Default: a fresh one."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print data alone, as JSON.")
force = click.option(
    "--force", is_flag=True, help="Replace the output file, whatever it holds now."
)


def _language(context: click.Context, flag: click.Parameter, tag: str) -> Language:
    if code := known_code(tag):
        return language(code)
    raise UsageError(f"`--lang` takes one of {', '.join(LANGUAGES)}, not `{tag}`.")


lang = click.option(
    "--lang",
    default="en",
    callback=_language,
    metavar="|".join(LANGUAGES),
    help="The language that players read. Default: en.",
)

for_rules = together(click.argument("file"), variants, settings)
for_table = together(for_rules, players, bots, max_steps)


def output(help: str) -> Callable[[Function], Function]:
    """`-o`, and the `--force` that goes with it."""
    file = click.Path(dir_okay=False, path_type=Path)
    return together(click.option("-o", "--output", type=file, help=help), force)


def ruleset(file: str, variants: Sequence[str] = (), settings: Sequence[str] = ()) -> Ruleset:
    """From the values of `for_rules`. Warnings go to standard error."""
    loaded = load(file, variants, read_settings(settings))
    if loaded.warnings:
        from cli import diagnostics

        diagnostics.show(loaded.warnings)
    return loaded


def table(
    file: str,
    variants: Sequence[str] = (),
    settings: Sequence[str] = (),
    players: str | None = None,
    bots: Sequence[str] = (),
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Table:
    """From the values of `for_table`."""
    rules = ruleset(file, variants, settings)
    return Table(rules, read_players(players), *read_bots(bots), max_steps)


def read_settings(texts: Sequence[str]) -> dict[str, Atom]:
    found: dict[str, Atom] = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise UsageError(f"`--set` takes OPTION=VALUE, such as `--set {name.strip()}=2`.")
        found[name.strip()] = value
    return found


def read_players(text: str | None) -> Players:
    if text is None:
        return None
    count = atom(clean(text).strip())
    return count if isinstance(count, int) else re.split("[,،]", text.strip().rstrip(",،"))


def read_bots(texts: Sequence[str]) -> tuple[str | None, dict[int | str, str]]:
    """The bot for all seats, and those for single seats."""
    everywhere, seated = None, dict[int | str, str]()
    for text in texts:
        if "=" not in text.partition(",")[0]:
            everywhere = text
            continue
        seat, _, bot = text.partition("=")
        if seat.strip() in ("speed", "slip"):
            raise UsageError(f"A bot's strategy comes first, as in `--bot random,{text}`.")
        if seat.strip() == "effort" and bot.strip()[:1].isdigit():
            raise UsageError(f"A bot's name comes first, as in `--bot smart,{text}`.")
        seated[seat] = bot
    return everywhere, seated
