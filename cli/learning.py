"""Get the `smart` bot ready under a progress bar, before anything else is printed."""

from collections.abc import Iterable

from cli.prose.language import ENGLISH, Language
from cli.reporting.progress import progress_bar
from dsl.model.ruleset import BotSpec
from tablerules.playing.table import Table


def learn(table: Table, specs: Iterable[BotSpec], lang: Language = ENGLISH) -> None:
    learning = lang.text("Learning the game")
    for spec in specs:
        with progress_bar(delay=0) as update:  # Compiling takes a while, and reports nothing.
            update(lang.text("Compiling the search"), 0, 0)
            table.learn(spec, lambda share: update(learning, round(100 * share), 100))
