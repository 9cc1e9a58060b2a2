"""`rules show`: the rules with their variants and options applied."""

from pathlib import Path

import click

from cli import card_lists, diagnostics, flags
from cli.terminal import remark, say, say_json
from dsl.diagnostics import UsageError
from dsl.limits import MAX_FILE_BYTES
from dsl.load import RuleFile
from dsl.reading.files import LIBRARIES, find, locate
from tablerules import Ruleset


@click.command()
@flags.for_rules
@click.option("--diff", is_flag=True, help="Print only what was changed.")
@click.option("--cards", is_flag=True, help="Print only the cards, as a table.")
@flags.as_json
def command(
    file: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    diff: bool,
    cards: bool,
    as_json: bool,
) -> None:
    """Print the rules with variants and options applied.

    What comes out is a ruleset that needs no other file. A bundled library is printed as it is.

    \b
    Examples:
      rules show aces -v pub -v pass-threes
      rules show pig --set goal=50 --diff
      rules show aces-sixes-across --diff
      rules show hiyaloo --cards
      rules show standard-deck
    """
    from tablerules.authoring.show import as_yaml, changes, unedited

    if diff and (as_json or cards):
        other = "--json" if as_json else "--cards"
        raise UsageError(f"`--diff` prints lines of YAML, so it cannot go with `{other}`.")
    if not find(file, Path()) and (library := find(file, Path(), bundled=LIBRARIES)):
        if variants or settings or diff or cards or as_json:
            raise UsageError(f"`{file}` is a library, which is shown only as it is written.")
        click.echo(library.read_text(encoding="utf-8"), nl=False)
        return
    rule_file = RuleFile.read(path := locate(file))
    checked = rule_file.check(variants, flags.read_settings(settings).items())
    diagnostics.show(checked.warnings)
    kinds = card_lists.card_kinds(checked)
    if cards and as_json:
        say_json({kind.name: list(card_lists.cards_of(kind)) for kind in kinds})
    elif cards:
        card_lists.say_cards(checked)
        if not kinds:
            remark("This game has no cards.")
    elif as_json:
        say_json(Ruleset(checked, file).to_dict())
    elif diff:
        old = unedited(rule_file, path, parent=not (variants or settings)).without("examples")
        lines = list(changes(old, checked.tree))
        for mark, text in lines:
            say(f"{mark} {text}", {"-": "bad", "+": "good"}.get(mark, "dim"))
        if not lines:
            remark("Nothing is changed. `-v`, `--set` and `extends` change rules.")
    else:
        click.echo(text := as_yaml(checked.tree), nl=False)
        if len(text.encode()) > MAX_FILE_BYTES:
            remark("With its cards inline, this is past the size limit of a rule file.", "warning")
