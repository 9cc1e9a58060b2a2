"""One game told in the terminal: a title, a line for each event, and the standings."""

import shutil
import sys
import textwrap

from cli.prose.story import passages
from cli.prose.story.narrator import Line, Narrator
from cli.prose.story.standings import Standings
from cli.prose.story.words import counted, joined, spaced, worded
from cli.terminal import FAILED, INVALID, remark, safe, say, say_table
from interpreter.play.game import Game
from interpreter.play.replay import LogError
from interpreter.play.wording import Event
from tablerules.playing.table import Table


def say_line(line: Line) -> None:
    """A terminal gets it wrapped between words. In a file it stays one line."""
    parts = [safe(line.text if line.tone == "heading" else f"  {line.text}")]
    if sys.stdout.isatty():
        parts = textwrap.wrap(
            parts[0], shutil.get_terminal_size().columns, subsequent_indent="    "
        )
    for part in parts:
        say(part, line.tone)


def refuse_log(file: str, error: LogError) -> int:
    remark(f"{file}:{error.line}:1: error: {error.message}", "bad")
    return INVALID


class Story:
    """With `quiet`, only the result is told."""

    def __init__(self, table: Table, start: Event, quiet: bool = False) -> None:
        self.table = table
        self.start = start
        self.quiet = quiet
        self.narrator = Narrator(table.machine, table.names)
        self.standings = Standings(table)
        self.phases = 0
        self.contested = False  # Whether the players have vied for the start.
        self.heading: Line | None = None  # Held back until something happens under it.
        self.passage: list[Event] = []  # Held back until it is complete, or there is a pause.

    @property
    def seed(self) -> str:
        number: int = self.start.get("number", 1)
        seed = f"seed {self.start['seed']}" if "seed" in self.start else "no seed"
        return seed + f", game {number}" * (number != 1)

    def open(self, *notes: str) -> None:
        if not self.quiet:
            variants = joined(self.start.get("variants", []))
            title = self.table.ruleset.title + f" with {variants}" * bool(variants)
            say(f"{title}: {joined(self.table.names)} ({self.seed})", "heading")
            for note in (*notes, ""):
                say(note)

    def tell(self, event: Event) -> None:
        kind = event["event"]
        self.phases += kind == "phase"
        if self.passage and kind != "draw" and not passages.continues(self.passage, event):
            self.pause()
        if self.standings.note(event) or kind == "end" or self.quiet:
            return
        self.contested |= kind == "score"
        if kind == "phase" and self.phases == 1 and self.contested:
            say_line(Line(f"{self.narrator.who(event)} starts."))
        if kind == "choice" and event["player"] != (self.narrator.phase or ("", 0))[1]:
            self.narrator.phase = None  # A round in which all take part gets a heading each time.
        if kind == "phase":
            self.heading = self.narrator.tell(event) or self.heading
        elif kind != "draw":
            self.passage.append(event)

    def pause(self) -> None:
        """Tell all that has happened, before anything else is printed."""
        passage, self.passage = self.passage, []
        for line in passages.told(passage, self.narrator) if passage else ():
            self.flush()
            say_line(line)

    def flush(self) -> None:
        if self.heading:
            say_line(self.heading)
        self.heading = None

    def close(self, game: Game, secrets: bool = True) -> None:
        """Without `secrets`, hidden values stay hidden, and so do the measures of them."""
        assert game.result
        self.pause()
        end = game.result
        result = " ".join(filter(None, [self.narrator.result(end), self.standings.decider()]))
        if self.quiet:
            say(f"{result} ({self.seed})")
            return
        say()
        headings, rows = self.standings.table(game, secrets)
        say_table(headings, rows, " " + "r" * (len(headings) - 2))
        if "ending" in end and len(self.table.ruleset.checked.rules.endings) > 1:
            say(f"Ending: {spaced(end['ending'])}.", "dim")
        figures = [f"{spaced(name)} {worded(v)}" for name, v in end.get("measures", {}).items()]
        if figures and secrets:
            say(f"Measures: {', '.join(figures)}.", "dim")
        say()
        say(result, "warning" if end.get("unfinished") else "good")

    def status(self, game: Game) -> int:
        """The exit status of a game that is over, with the reason if it is not 0."""
        if not (game.result or {}).get("unfinished"):
            return 0
        limit = f"the limit of {counted(self.table.max_steps, 'phase')} (--max-steps)"
        remark(f"The game did not end within {limit}. Played like this it may never end.", "bad")
        return FAILED
