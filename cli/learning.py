"""Get the `smart` bot ready under a progress bar, before anything else is printed."""

from collections.abc import Iterable

from cli.reporting.progress import progress_bar
from dsl.model.ruleset import BotSpec
from tablerules.playing.table import Table


def learn(table: Table, specs: Iterable[BotSpec]) -> None:
    for spec in specs:
        with progress_bar(delay=0) as update:  # Compiling takes a while, and reports nothing.
            update("Compiling the search", 0, 0)
            table.learn(spec, lambda share: update("Learning the game", round(100 * share), 100))
