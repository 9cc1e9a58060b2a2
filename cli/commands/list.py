"""`rules list`: the bundled games."""

from typing import Any

import click

from cli import flags
from cli.terminal import remark, say_json, say_table
from dsl.limits import MAX_PLAYERS
from dsl.load import RuleFile
from dsl.reading.files import BUNDLED, bundled_games, bundled_libraries


@click.command()
@flags.as_json
def command(as_json: bool) -> None:
    """List the bundled games with their variants, and name the libraries.

    \b
    Example:
      rules list
    """
    games = [_entry(name) for name in bundled_games()]
    if as_json:
        say_json(games)
        return
    rows = (
        (game["name"], _players(game["players"]), ", ".join(game["variants"]), game["summary"])
        for game in games
    )
    say_table(("Game", "Players", "Variants", "Summary"), rows)
    remark(f"\nLibraries: {', '.join(bundled_libraries())}. `rules show NAME` prints one.")


def _entry(name: str) -> dict[str, Any]:
    file = RuleFile.read(BUNDLED / f"{name}.yaml")
    rules = file.check().rules
    players = {"min": rules.min_players, "max": rules.max_players, "default": rules.default_players}
    return {
        "name": name,
        "game": rules.title,
        "summary": rules.summary,
        "players": players,
        "variants": {variant: edit.text("help") for variant, edit in file.variants.items()},
        "options": {option.name: option.value for option in rules.options.values()},
        "strategies": ["random", *rules.strategies],
    }


def _players(players: dict[str, int]) -> str:
    least, most = players["min"], players["max"]
    return f"{least}+" if most == MAX_PLAYERS else f"{least}-{most}" if least < most else str(most)
