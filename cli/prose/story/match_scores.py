"""How a match stands between its games, followed from the events."""

import re

from cli.prose.english import capital, spaced
from cli.prose.story.narrator import Line
from tablerules.playing import events as e
from tablerules.playing.table import Table


class MatchScores:
    """It keeps what the match goes by, or else the games won."""

    def __init__(self, table: Table) -> None:
        self.names, match = table.names, table.ruleset.checked.rules.match
        named = [*re.findall(r"\w+", match.ending.who_text), "total_score"] if match else []
        kept = [one for one in match.values if one in named] if match else []
        kept = [one for one in kept if one != "games_played"] or ["games_won"] * bool(match)
        self.figures: dict[str, list[object]] = {one: [0] * len(self.names) for one in kept}

    def follow(self, event: e.Event) -> None:
        if isinstance(event, e.ValueSet) and event.address.storage.name in self.figures:
            self.figures[event.address.storage.name][event.address.owner or 0] = event.value

    def lines(self) -> list[Line]:
        return [
            Line(f"{capital(spaced(name))}: {', '.join(map('{} {}'.format, self.names, row))}.")
            for name, row in self.figures.items()
        ]
