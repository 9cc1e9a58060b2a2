"""One game told in the terminal: a title, a line for each event, and the standings."""

import shutil
import sys
import textwrap

from cli.prose.english import counted, joined, spaced, words
from cli.prose.story import passages
from cli.prose.story.match_scores import MatchScores
from cli.prose.story.narrator import Line, Narrator
from cli.prose.story.pieces import worded
from cli.prose.story.standings import effect_of, last_tiebreak, scores_told, standings
from cli.terminal import FAILED, INVALID, remark, safe, say, say_table
from tablerules.playing import REFEREE, LogError, Viewer
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame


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

    def __init__(self, game: LiveGame, quiet: bool = False) -> None:
        self.game, self.table, self.quiet = game, game.table, quiet
        self.narrator = Narrator(game.table)
        self.phases = 0
        self.contested = False  # Whether the players have vied for the start.
        self.in_setup = True
        self.match_scores = MatchScores(game.table)
        self.heading: Line | None = None  # Held back until something happens under it.
        self.passage: list[e.Event] = []  # Held back until it is complete, or there is a pause.

    @property
    def seed(self) -> str:
        number: int = self.game.header.get("number", 1)
        seed = f"seed {self.game.header['seed']}" if "seed" in self.game.header else "no seed"
        return seed + f", game {number}" * (number != 1)

    def open(self, *notes: str) -> None:
        if not self.quiet:
            variants = joined(self.game.header.get("variants", []))
            title = self.table.ruleset.title + f" with {variants}" * bool(variants)
            say(f"{title}: {joined(self.table.names)} ({self.seed})", "heading")
            teams = [f"{self.narrator.teams()}."] * bool(self.table.teams)
            for note in (*teams, *notes, ""):
                say(note)

    def tell(self, event: e.Event) -> None:
        if isinstance(event, e.Drew):
            return
        self.phases += isinstance(event, e.PhaseBegan)
        self.match_scores.follow(event)
        starts = self.in_setup and isinstance(event, e.PhaseBegan)
        self.in_setup = isinstance(event, e.GameBegan) or (self.in_setup and not starts)
        if self.passage and not passages.continues(self.passage, event):
            self.pause()
        if self.quiet or isinstance(event, e.Ended) or self.game.is_final_count(event):
            return
        if isinstance(event, e.GameBegan):
            self._between_games()
        self.contested |= isinstance(event, e.Scored)
        if isinstance(event, e.Chose) and event.player != (self.narrator.phase or ("", -1))[1]:
            self.narrator.phase = None  # A round in which all take part gets a heading each time.
        if not isinstance(event, e.PhaseBegan):
            self.passage.append(event)
            return
        if starts and self.contested:
            say_line(Line(f"{self.table.names[event.player]} starts."))
        self.heading = self.narrator.tell(event) or self.heading

    def _between_games(self) -> None:
        for line in self.match_scores.lines():
            say_line(line)
        say()
        self.contested, self.heading = False, None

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

    def close(self, viewer: Viewer = REFEREE) -> None:
        assert self.game.result
        self.pause()
        (end,) = self.game.seen([self.game.result], viewer)
        assert isinstance(end, e.Ended)
        result = self.narrator.result(end)
        if tiebreak := last_tiebreak(self.game):
            result += f" The tiebreak `{tiebreak.rule}` {effect_of(tiebreak)}."
        result = words(result, scores_told(self.game, viewer))
        if self.quiet:
            say(f"{result} ({self.seed})")
            return
        say()
        headings, rows = standings(self.game, self.narrator, viewer)
        say_table(headings, rows, " " + "r" * (len(headings) - 2))
        rules = self.table.ruleset.checked.rules
        if end.ending and end.ending != "end" and len(rules.endings) > 1 and not rules.match:
            say(f"Ending: {spaced(end.ending)}.", "dim")
        if figures := [f"{spaced(name)} {worded(v)}" for name, v in (end.measures or {}).items()]:
            say(f"Measures: {', '.join(figures)}.", "dim")
        say()
        say(result, "warning" if end.unfinished else "good")

    def status(self) -> int:
        """The exit status of a game that is over, with the reason if it is not 0."""
        if not (self.game.result and self.game.result.unfinished):
            return 0
        limit = f"the limit of {counted(self.table.max_steps, 'phase')} (--max-steps)"
        remark(f"The game did not end within {limit}. Played like this it may never end.", "bad")
        return FAILED
