"""One table's names and sentences in one language."""

from collections.abc import Sequence
from copy import copy

from cli.prose.language import Language
from cli.prose.story.narrator import Narrator
from cli.prose.words import words_in
from tablerules.playing.table import Table

BOT = "Bot "  # With a number, a bot's name in a log.


def shown_names(names: Sequence[str], people: int, lang: Language) -> list[str]:
    """The first so many are people's own. The rest are bots', which are translated."""
    numbers = (int(name.removeprefix(BOT)) for name in names[people:])
    return [*names[:people], *(lang.text("Bot {number}", number=number) for number in numbers)]


class Voice:
    def __init__(self, table: Table, people: int, lang: Language) -> None:
        self.lang, self.table = lang, copy(table)
        self.names = self.table.names = shown_names(table.names, people, lang)
        self.narrator, self.words = Narrator(self.table, lang), words_in(table.ruleset, lang)
