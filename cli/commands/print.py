"""`rules print`: cards, dice, tokens and rules to print and cut out."""

import re
from pathlib import Path

import click

from cli import flags
from cli.prose.language import Language
from cli.terminal import FAILED, complain
from dsl.atoms import clean
from dsl.diagnostics import UsageError, suggest
from tablerules import Ruleset

PARTS = ("cards", "dice", "tokens", "rules")
OLDEST_TYPST = (0, 15, 2)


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
@click.option("--backs", is_flag=True, help="Add the cards' backs, to print on both sides.")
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
    help="Just the cards that are new or changed since an earlier PDF, PNG or rule file.",
)
@click.option(
    "--hide", multiple=True, metavar="COLUMN", help="Leave a column off the cards. Repeatable."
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
    hide: tuple[str, ...],
    pictures_only: bool,
    font: str | None,
) -> None:
    """Make a set to print and cut out: cards, special dice, tokens and the rules.

    Variants and options are applied. There are pieces for the most who can play, or for `-p`.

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
    order = Order(format, sheet, sizes.card_size(size, sheet), parts, backs, pictures_only, font)
    output_files.check(output, force)
    table = flags.table(file, variants, settings, players) if players else None
    ruleset = table.ruleset if table else flags.ruleset(file, variants, settings)
    box = Box(ruleset, len(table.names) if table else None, lang, _columns(hide, ruleset))
    try:
        print_set(box, order, old, output, force)
    except CannotPrint as error:
        complain(str(error))
        context.exit(FAILED)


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


def _columns(hide: tuple[str, ...], ruleset: Ruleset) -> list[str]:
    kinds = [kind for kind in ruleset.checked.rules.kinds.values() if kind.family == "cards"]
    known = {name.lower(): name for kind in kinds for name in kind.attributes if name != "name"}
    names = ["_".join(clean(text).lower().split()) for text in _split(hide)]
    for name in names:
        if name not in known:
            raise UsageError(f"The cards have no column `{name}` to hide.", suggest(name, known))
    return [known[name] for name in names]
