"""`rules print`: cards, dice, tokens and rules to print and cut out."""

import re
from pathlib import Path
from typing import Any

import click

from cli import flags
from cli.prose.language import Language
from cli.terminal import FAILED, complain, remark
from dsl.diagnostics import UsageError, suggest

PARTS = ("cards", "dice", "tokens", "rules")
OLDEST_TYPST = (0, 15, 2)
# The flags on which it depends whether new cards fit into an old set.
_REMEMBERED = ("players", "lang", "paper", "size", "backs", "pictures_only")


def _as_before(context: click.Context, flag: click.Parameter, old: str | None) -> str | None:
    """An earlier file gives the defaults, which are then checked as if they were typed."""
    if old is not None:
        from cli.printing.changes import flags_in

        before = flags_in(old)
        context.default_map = {name: str(before[name]) for name in _REMEMBERED if name in before}
    return old


@click.command()
@flags.for_rules
@flags.players
@flags.lang
@flags.output("A .pdf file, or a .png file for a virtual tabletop. Default: the game's name.pdf.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="Default: a4.",
)
@click.option(
    "--size",
    default="poker",
    metavar="NAME|WxH",
    help="Of the cards: poker (the default), bridge, euro, mini, tarot, square, "
    "or such as 63x88 (millimetres) or 2.5x3.5in.",
)
@click.option("--backs/--no-backs", help="Add the cards' backs, to print on both sides.")
@click.option(
    "--only",
    multiple=True,
    metavar="PART",
    help="Just cards, dice, tokens or rules. Repeatable.",
)
@click.option(
    "--changed-since",
    "old",
    metavar="OLD",
    is_eager=True,
    callback=_as_before,
    help="Just the cards that are new or changed since an earlier PDF, PNG or rule file.",
)
@click.option("--pictures-only", is_flag=True, help="A card with a picture shows just that.")
@click.option("--font", metavar="NAME|FILE", help="An installed font, or a .ttf or .otf file.")
@click.pass_context
def command(
    context: click.Context,
    file: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    players: str | None,
    lang: Language,
    output: Path | None,
    force: bool,
    paper: str,
    size: str,
    backs: bool,
    only: tuple[str, ...],
    old: str | None,
    pictures_only: bool,
    font: str | None,
) -> None:
    """Make a set to print and cut out: cards, special dice, tokens and the rules.

    Variants and options are applied. There are pieces for the most who can play, or for `-p`.
    To keep a column such as your notes from players, write `skip: [Notes]` beside its `file`.

    \b
    Examples:
      rules print hiyaloo -o hiyaloo.pdf
      rules print market-town --paper letter --backs
      rules print banquet -o banquet.png
      rules print mine.yaml --changed-since mine.pdf
    """
    _check_typst()
    from cli.printing import output_files, sizes
    from cli.printing.box import Box
    from cli.printing.job import Order
    from cli.printing.printing import print_set
    from cli.printing.typesetting import CannotPrint

    output = output or Path(f"{Path(file).stem}{'-changes' * bool(old)}.pdf")
    format = output_files.format_of(output)
    sheet = sizes.PAPERS[paper.lower()]
    parts = _parts(only, "a PNG" if format == "png" else "`--changed-since`" if old else "")
    order = Order(format, sheet, sizes.card_size(size, sheet), parts, backs, font)
    output_files.check(output, force)
    table = flags.table(file, variants, settings, players) if players else None
    ruleset = table.ruleset if table else flags.ruleset(file, variants, settings)
    box = Box(ruleset, len(table.names) if table else None, lang, pictures_only)
    chosen = _chosen(context, box.chosen_players, lang)
    try:
        print_set(box, order, chosen, old, output, force)
    except CannotPrint as error:
        complain(str(error))
        context.exit(FAILED)


def _chosen(context: click.Context, players: int | None, lang: Language) -> dict[str, str | bool]:
    """The flags to remember. It tells of those that an earlier file has given."""
    values: dict[str, Any] = context.params | {"players": str(players or ""), "lang": lang.code}
    usual = {flag.name: flag.default for flag in context.command.params}
    chosen = {
        name: values[name] for name in _REMEMBERED if values[name] and values[name] != usual[name]
    }
    if taken := [
        f"--{name.replace('_', '-')}{'' if value is True else f' {value}'}"
        for name, value in chosen.items()
        if context.get_parameter_source(name) is click.core.ParameterSource.DEFAULT_MAP
    ]:
        remark(f"As in {context.params['old']}: {' '.join(taken)}")
    return chosen


def _check_typst() -> None:
    try:
        import typst

        found = tuple(map(int, re.findall(r"\d+", getattr(typst, "__version__", ""))))
    except ImportError:
        found = ()
    if found < OLDEST_TYPST:
        needed = ".".join(map(str, OLDEST_TYPST))
        hint = 'Install the `print` extra: in the project\'s folder, `pip install ".[print]"`.'
        raise UsageError(f"Printing needs Typst {needed} or later. {hint}")


def _split(texts: tuple[str, ...]) -> list[str]:
    return [part.strip() for text in texts for part in text.split(",") if part.strip()]


def _parts(only: tuple[str, ...], cards_only: str) -> list[str]:
    parts = [part.lower() for part in _split(only)]
    for part in parts:
        if part not in PARTS:
            raise UsageError(f"A set has no part `{part}`.", suggest(part, PARTS))
        if cards_only and part != "cards":
            raise UsageError(f"With {cards_only} there are only cards, and no {part}.")
    return parts or (["cards"] if cards_only else list(PARTS))
