"""`rules new`: write a rule file to start from."""

import click

from cli.terminal import say
from tablerules import shell


@click.command()
@click.argument("name")
@click.option("--from", "parent", metavar="GAME", help="Write a variant of this game or file.")
def command(name: str, parent: str | None) -> None:
    """Write NAME.yaml: a small game to change, or a variant of another.

    It never overwrites a file.

    \b
    Examples:
      rules new my-game
      rules new house-aces --from aces
    """
    from tablerules.authoring.new import create

    path = create(name, parent)
    file = shell.quote(str(path))
    say(f"Wrote {path}. Edit it, and try:", "good")
    say(f"  rules run {file}")
    say(f"  rules validate {file}")
    say(f"  rules test {file}")
    if parent is not None:
        say(f"  rules show {file} --diff")
