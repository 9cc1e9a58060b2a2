"""One game told in the terminal: a title, a line for each event, and the standings."""

from cli.telling.narrator import Narrator
from cli.telling.words import joined, spaced, worded
from cli.terminal import say, say_table
from interpreter.machine.storage import Zone
from interpreter.play.game import Game
from interpreter.play.wording import Event
from tablerules.table import Table


class Story:
    """With `quiet`, only the result is told."""

    def __init__(self, table: Table, start: Event, quiet: bool = False) -> None:
        self.table = table
        self.start = start
        self.quiet = quiet
        self.narrator = Narrator(table.machine, table.names)
        self.scores: dict[str, dict[int, int]] = {}  # By the rule that asked for them.
        self.tiebreaks: list[str] = []
        self.phases = 0

    @property
    def seed(self) -> str:
        number = self.start.get("number", 1)
        return f"seed {self.start.get('seed')}" + ("" if number == 1 else f", game {number}")

    def open(self) -> None:
        if not self.quiet:
            variants = self.start.get("variants")
            named = joined(map(str, variants)) if isinstance(variants, list) else ""
            title = self.table.ruleset.title + f" with {named}" * bool(named)
            say(f"{title}: {joined(self.table.names)} ({self.seed})", "heading")
            say()

    def tell(self, event: Event) -> None:
        match event["event"]:
            case "phase":
                self.phases += 1
                self.scores.clear()
            case "score" if self.phases:
                self.scores.setdefault(event["rule"], {})[event["player"]] = event["value"]
                return  # The standings show these.
            case "tiebreak":
                self.tiebreaks.append(event["rule"])
            case "end":
                return
        if not self.quiet and (line := self.narrator.tell(event)):
            say(line.text if line.tone == "heading" else f"  {line.text}", line.tone)

    def close(self, game: Game) -> None:
        end = game.result
        assert end
        decided = f" The tiebreak `{self.tiebreaks[-1]}` decided." if self.tiebreaks else ""
        result = self.narrator.result(end) + decided
        if self.quiet:
            say(f"{result} ({self.seed})")
            return
        say()
        say_table(*self.standings(game))
        figures = [f"{spaced(name)} {worded(v)}" for name, v in end.get("measures", {}).items()]
        if figures:
            say(f"Measures: {', '.join(figures)}.", "dim")
        say()
        say(result, "good")

    def standings(self, game: Game) -> tuple[list[str], list[list[object]], str]:
        end, seats = game.result or {}, range(1, len(self.table.names) + 1)
        columns: dict[str, dict[int, object]] = {}
        for name, storage, at in game.program.wording.cells():
            if storage.per_player and not storage.keys:
                held = game.state[at]  # A zone's cell starts with its size.
                if not isinstance(storage, Zone):
                    held = game.program.wording.value(held, storage.type)
                shown = self.narrator.value(name, held)
                columns.setdefault(spaced(storage.name), {})[int(name.partition(".")[0])] = shown
        for rule, scores in self.scores.items():
            columns[rule.removeprefix("highest ").removeprefix("lowest ")] = {**scores}
        results = dict.fromkeys(end["winners"], "wins") | dict.fromkeys(end["losers"], "loses")
        rows: list[list[object]] = [
            [
                self.narrator.name(seat),
                *(column.get(seat, "") for column in columns.values()),
                results.get(seat, ""),
            ]
            for seat in seats
        ]
        return ["Player", *columns, "Result"], rows, " " + "r" * len(columns)
