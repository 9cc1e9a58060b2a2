"""How a match stands between its games, followed from the events."""

import re

from cli.prose.english import capital
from cli.prose.story.line import Line
from cli.prose.story.narrator import Narrator
from tablerules.playing import Value
from tablerules.playing import events as e


class MatchScores:
    """It keeps what the match goes by, or else the games won."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self.names = narrator, narrator.names
        match = narrator.table.ruleset.checked.rules.match
        named = [*re.findall(r"\w+", match.ending.who_text), "total_score"] if match else []
        kept = [one for one in match.values if one in named] if match else []
        kept = [one for one in kept if one != "games_played"] or ["games_won"] * bool(match)
        self.figures: dict[str, list[Value]] = {one: [0] * len(self.names) for one in kept}

    def follow(self, event: e.Event) -> None:
        if isinstance(event, e.ValueSet) and event.address.storage.name in self.figures:
            self.figures[event.address.storage.name][event.address.owner or 0] = event.value

    def lines(self) -> list[Line]:
        return [Line(self._told(name, row)) for name, row in self.figures.items()]

    def _told(self, name: str, row: list[Value]) -> str:
        narrator, labels = self.narrator, self.narrator.labels
        each = narrator.lang.listed(map(labels.in_a_row, self.names, map(narrator.value, row)))
        return f"{labels.named(capital(labels.holder(name)), each)}."
