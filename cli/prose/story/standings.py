"""How a game ended for each player, as plain data."""

import re

from cli.prose.story.narrator import Narrator, split_name
from cli.prose.story.words import spaced
from interpreter.machine.storage import Zone
from interpreter.play.game import Game
from interpreter.play.secrecy import Secrecy
from interpreter.play.wording import Event
from tablerules.playing.table import Table


def effect_of(tiebreak: Event) -> str:
    return "decided" if len(tiebreak["players"]) == 1 else "narrowed the tie"


class Standings:
    """Is shown the events of one game, and keeps those of the final count."""

    def __init__(self, table: Table) -> None:
        self.narrator = Narrator(table.machine, table.names)
        self.final_counts = Secrecy(table.machine).final_counts
        self.scores: dict[str, dict[int, object]] = {}  # By the rule that asked for them.
        self.tiebreak: Event | None = None  # The last that narrowed a tie.

    def note(self, event: Event) -> bool:
        """True if the event is a figure of the final count."""
        if event["event"] == "tiebreak":
            self.tiebreak = event
        if event["event"] != "score" or event["rule"] not in self.final_counts:
            return False
        self.scores.setdefault(event["rule"], {})[event["player"]] = event["value"]
        return True

    def decider(self) -> str:
        if not self.tiebreak:
            return ""
        return f"The tiebreak `{self.tiebreak['rule']}` {effect_of(self.tiebreak)}."

    def table(self, game: Game, secrets: bool = True) -> tuple[list[str], list[list[object]]]:
        """Headings, and a row for each seat. A zone is given by its size."""
        assert game.result
        wording, columns = game.program.wording, dict[str, dict[int, object]]()
        for name, storage, at in wording.cells():
            seat, bare, _ = split_name(name)
            if not seat or storage.keys:
                continue
            if isinstance(storage, Zone):
                columns.setdefault(spaced(bare), {})[seat] = game.state[at]
            elif secrets or storage.seen_by == "everyone":
                value = self.narrator.value(name, wording.value(game.state[at], storage.type))
                columns.setdefault(spaced(bare), {})[seat] = value
        for rule, scores in self.scores.items():
            counted = spaced(rule.removeprefix("highest ").removeprefix("lowest "))
            if counted not in (f"count({heading})" for heading in columns):
                counted = re.sub(r"^sum\(([\w ]+)\.([\w ]+)\)$", r"\2 in \1", counted)
                columns.setdefault(counted, {}).update(scores)
        results = dict.fromkeys(game.result["winners"], "wins")
        results |= dict.fromkeys(game.result["losers"], "loses")
        rows: list[list[object]] = [
            [name, *(column.get(seat, "") for column in columns.values()), results.get(seat, "")]
            for seat, name in enumerate(self.narrator.names, 1)
        ]
        return ["Player", *columns, "Result"], rows
