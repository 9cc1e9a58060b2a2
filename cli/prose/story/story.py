"""One game told in the terminal: a title, a line for each event, and the standings."""

from cli.prose.english import words
from cli.prose.language import ENGLISH, Language
from cli.prose.story import passages
from cli.prose.story.line import Line
from cli.prose.story.match_scores import MatchScores
from cli.prose.story.narrator import Narrator
from cli.prose.story.outcomes import is_foregone
from cli.prose.story.printer import Printer
from cli.prose.story.sheet import print_sheet
from cli.prose.story.standings import ending_reason, final_scores, last_tiebreak, standings
from cli.terminal import FAILED, INVALID, remark
from tablerules.playing import REFEREE, LogError, Viewer
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame


def refuse_log(file: str, error: LogError) -> int:
    remark(f"{file}:{error.line}:1: error: {error.message}", "bad")
    return INVALID


class Story:
    """With `quiet`, only the result is told."""

    def __init__(self, game: LiveGame, quiet: bool = False, lang: Language = ENGLISH) -> None:
        self.game, self.table, self.quiet = game, game.table, quiet
        self.lang, self.out, self.narrator = lang, Printer(lang), Narrator(game.table, lang)
        self.phases = 0
        self.contested = False  # Whether the players have vied for the start.
        self.in_setup = True
        self.match_scores = MatchScores(self.narrator)
        self.heading: Line | None = None  # Held back until something happens under it.
        self.passage: list[e.Event] = []  # Held back until it is complete, or there is a pause.

    @property
    def seed(self) -> str:
        header, lang = self.game.header, self.lang
        seed = lang.text("seed {seed}", seed=header["seed"]) if "seed" in header else ""
        parts = [seed or lang.text("no seed")]
        if (number := header.get("number", 1)) != 1:
            parts.append(lang.text("game {number}", number=number))
        return lang.listed(parts)

    def open(self, *notes: str) -> None:
        if self.quiet:
            return
        lang, labels, title = self.lang, self.narrator.labels, self.narrator.words.title
        if variants := self.game.header.get("variants"):
            named = lang.joined(labels.given(one, of="variants") or one for one in variants)
            title = lang.text("{game} with {variants}", game=title, variants=named)
        players = lang.joined(self.narrator.names)
        self.out.say(labels.noted(labels.named(title, players), self.seed), "heading")
        for note in (*self._teams(), *notes, ""):
            self.out.say(note)

    def _teams(self) -> list[str]:
        """Such as `Ana and Cy (team1) against Bo and Di (team2).`"""
        labels, lang = self.narrator.labels, self.lang
        teams = [
            labels.noted(self.narrator.several(seats), labels.name(name, "teams"))
            for name, seats in self.table.teams.items()
        ]
        if len(teams) == 2:
            return [lang.text("{team} against {other}.", team=teams[0], other=teams[1])]
        return [lang.text("Teams: {teams}.", teams=lang.listed(teams))] if teams else []

    def tell(self, event: e.Event) -> None:
        if isinstance(event, e.Drew):
            return
        self.phases += isinstance(event, e.PhaseBegan)
        self.match_scores.follow(event)
        starts = self.in_setup and isinstance(event, e.PhaseBegan)
        self.in_setup = isinstance(event, e.GameBegan) or (self.in_setup and not starts)
        if self.passage and not passages.continues(self.passage, event):
            self.pause()
        is_counting = not isinstance(event, e.Said) and self.game.is_final_count(event)
        if self.quiet or isinstance(event, e.Ended) or is_counting:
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
            name = self.narrator.names[event.player]
            self.out.line(Line(self.lang.text("{name} starts.", name=name)))
        self.heading = self.narrator.tell(event) or self.heading

    def _between_games(self) -> None:
        for line in self.match_scores.lines():
            self.out.line(line)
        self.out.say()
        self.contested, self.heading = False, None

    def pause(self) -> None:
        """Tell all that has happened, before anything else is printed."""
        passage, self.passage = self.passage, []
        for line in passages.told(passage, self.narrator) if passage else ():
            self.flush()
            self.out.line(line)

    def flush(self) -> None:
        if self.heading:
            self.out.line(self.heading)
        self.heading = None

    def close(self, viewer: Viewer = REFEREE) -> None:
        assert self.game.result
        self.pause()
        (end,) = self.game.seen([self.game.result], viewer)
        assert isinstance(end, e.Ended)
        game, narrator, out = self.game, self.narrator, self.out
        result = words(narrator.result(end), final_scores(game, narrator, viewer))
        tiebreak = narrator.tiebreak(broken) if (broken := last_tiebreak(game)) else ""
        if self.quiet:
            out.say(narrator.labels.noted(words(result, tiebreak), self.seed))
            return
        out.say()
        print_sheet(game, narrator, viewer)
        headings, rows = standings(game, narrator, viewer)
        figured = headings[1:] if is_foregone(end, self.table) else headings[1:-1]
        out.table(headings, rows, " " + "r" * len(figured))
        if figures := self.lang.listed(self._measures(end)):
            out.say(self.lang.text("Measures: {figures}.", figures=figures), "dim")
        out.say()
        reason = words(ending_reason(game, narrator, viewer), tiebreak)
        if not result.startswith(reason):  # Both may say only that the game is over.
            out.say(reason)
        out.say(result, "warning" if end.unfinished else "good")

    def _measures(self, end: e.Ended) -> list[str]:
        """Of a measure for each card or seat, only the parts that count anything."""
        labels, parts = self.narrator.labels, self.table.machine.measure_parts
        return [
            labels.in_a_row(labels.name(name, "measures"), labels.atom(value))
            for name, value in (end.measures or {}).items()
            if value or name not in parts
        ]

    def status(self) -> int:
        """The exit status of a game that is over, with the reason if it is not 0."""
        if not (self.game.result and self.game.result.unfinished):
            return 0
        told = self.lang.plural(
            "The game did not end within the limit of {limit} phase ({flag}). "
            "Played like this it may never end.",
            "The game did not end within the limit of {limit} phases ({flag}). "
            "Played like this it may never end.",
            self.table.max_steps,
            limit=self.lang.grouped(self.table.max_steps),
            flag="--max-steps",
        )
        self.out.remark(told, "bad")
        return FAILED
