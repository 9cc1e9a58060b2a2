"""What is shown: the story that all at the keyboard may see, or one person's private view."""

import shutil
import textwrap
from collections.abc import Callable, Sequence

from rich.cells import cell_len

from cli.keyboard.board import Board, Row
from cli.keyboard.keyboard import Keyboard
from cli.keyboard.menu import Menu
from cli.prose.language import Language
from cli.prose.story.line import Line
from cli.prose.story.narrator import Narrator
from cli.prose.story.passages import passages, told
from cli.prose.story.printer import padded
from cli.prose.story.sheet import print_sheet
from cli.prose.story.story import Story
from cli.terminal import console, safe, say
from tablerules.playing import as_record
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

_RECAP = 8  # Events told again to someone who comes back, besides those meant for them alone.
_NARROWEST_FACTS = 20  # With less room, a card's facts run on under its name.
_ONE_COLUMN = 12  # The longest list of moves that is not set in columns.


class Screen:
    def __init__(self, game: LiveGame, keys: Keyboard, lang: Language) -> None:
        self.game = game
        self.keys = keys
        table, people = game.table, game.people
        self.story = Story(game, lang=lang)
        self.lang, self.out = lang, self.story.out
        self.narrator = Narrator(table, lang)  # For private views.
        self.common = people[0] if len(people) == 1 else None
        self.takes_turns = len(people) > 1 and game.has_private_views
        self.holder: int | None = None  # Whose private view is up.
        self.unread = False  # Whether it has news that no prompt has followed yet.
        self.told: dict[int | None, int] = dict.fromkeys([None, *people], 0)
        self._sheet: object = None  # As it was last shown.
        self.on_hold: Callable[[e.Said], None] | None = None  # Lets people look, before it goes on.

    @property
    def viewer(self) -> int | None:
        return self.common if self.holder is None else self.holder

    # Events

    def skip_to_the_latest(self) -> None:
        """For a game that is resumed."""
        self.story.quiet, last = True, self.game.latest(_RECAP, self.common)
        self._tell_all(last)
        self.story.quiet = False
        self.told = dict.fromkeys(self.told, last)

    def tell(self) -> None:
        if self.holder is None:
            self._tell_all(len(self.game.events))
        else:
            self._tell_holder(self.holder)

    def _tell_all(self, stop: int) -> None:
        while (at := self.told[None]) < stop:
            self.told[None] = at + 1  # People may stop playing at a hold.
            for event in self.game.seen(self.game.events[at : at + 1], self.common):
                self.story.tell(event)
                if isinstance(event, e.Said) and event.hold and self.on_hold:
                    self.story.pause()
                    self.on_hold(event)
        self.story.pause()

    def _tell_holder(self, seat: int, recap: bool = False) -> None:
        game, wanted = self.game, []
        recent = game.latest(_RECAP, seat) if recap else 0
        for at, event in enumerate(game.events[self.told[seat] :], self.told[seat]):
            for seen in game.seen([event], seat):
                private = [as_record(seen)] != list(map(as_record, game.seen([event], None)))
                if (private or at >= recent) and not isinstance(seen, e.PhaseBegan | e.Ended):
                    wanted.append(seen)
                    if private and not isinstance(seen, e.Chose):
                        self.unread |= bool(told([seen], self.narrator))
        for passage in passages(wanted):
            for line in told(passage, self.narrator):
                self.out.line(line)
        self.told[seat] = len(game.events)

    def go_back(self, choice: e.Chose) -> None:
        """After that move has been undone. Whoever was told of it is told so."""
        kept = len(self.game.events)
        known_to_all = self.told[None] > kept
        self.told = {who: min(at, kept) for who, at in self.told.items()}
        if known_to_all or self.holder != choice.player:
            self.uncover()
        self.story.heading = self.story.narrator.phase = None
        (seen,) = self.game.seen([choice], self.viewer)
        if line := self.narrator.tell(seen):
            self.out.say(self.lang.text("Undone: {move}", move=line.text), "warning")

    # Private views

    def cover(self, seat: int) -> None:
        self.holder = seat
        self.keys.cover()
        self.out.say(self.lang.text("For {name} alone", name=self.narrator.names[seat]), "heading")
        self._tell_holder(seat, recap=True)

    def uncover(self) -> None:
        if self.holder is not None:
            self.keys.uncover()
        self.holder, self.unread = None, False
        self.tell()

    # The table and the moves

    def menu(self, seat: int) -> Menu:
        game = self.game
        return Menu(self.narrator, game.moves(seat), game.captions(seat), game.refusals(seat))

    def show_how_to_play(self) -> None:
        if paragraphs := self.narrator.words.how_to_play:
            self.out.say(self.lang.text("How to play"), "heading")
            for one in paragraphs:
                example = self.lang.text("For example: {example}", example=one.text)
                self.out.line(Line(example if one.example else one.text))
            self.out.line(
                Line(self.lang.text("Here the keyboard takes the place of tapping."), "dim")
            )
            say()

    def show_table(self, menus: Sequence[Menu] = (), everything: bool = False) -> None:
        if self.holder is None:
            self.story.flush()
        offered = [piece for menu in menus for entry in menu.entries for piece in entry.pieces]
        self._show_rows(Board(self.game, self.narrator, self.viewer, offered).rows(everything))
        # It is long, and would push the dice and the hand off the screen at every question.
        sheet = self.game.shown(self.viewer).sheet
        if everything or self.holder is not None or sheet != self._sheet:
            print_sheet(self.game, self.narrator, self.viewer, indent="  ")
        self._sheet = sheet

    def show_table_at(self, hold: e.Said) -> None:
        self._show_rows(Board(self.game, self.narrator, self.viewer).rows_at(hold))

    def _show_rows(self, rows: list[Row]) -> None:
        if rows:
            room = console().width - max(cell_len(row.name) for row in rows) - 4
            say()
            self.out.table(["", ""], [line for row in rows for line in self._lines(row, room)])
        say()

    def _lines(self, row: Row, room: int) -> list[tuple[str, str]]:
        indent = cell_len(row.text)
        fits = room - indent >= _NARROWEST_FACTS and not self.lang.rtl
        first, *rest = (fits and textwrap.wrap(safe(row.facts), room - indent)) or [row.facts]
        below = [("", " " * indent + line) for line in rest]
        return [(f"  {row.name}", row.text + self.out.cell(first)), *below]

    def show_question(self, seat: int, menu: Menu) -> None:
        """The author's question for this decision, or else those for the picks of its only move."""
        move, words = menu.entries[0].move, self.narrator.words
        asked = [self.narrator.said(self.game.prompt(seat))]
        if not asked[0] and all(entry.move.name == move.name for entry in menu.entries):
            asked = [words.pick_prompt(move.name, pick.name) or "" for pick in move.picks]
        if any(asked):
            self.out.line(Line(self.narrator.labels.in_a_row(*asked), "hint"))

    def show_moves(self, rows: list[list[str]]) -> None:
        rows = [[self.out.cell(safe(text)) for text in row] for row in rows]
        digits, widest = (max(cell_len(row[n]) for row in rows) for n in (0, 1))
        cells = [
            f"{' ' * (digits - cell_len(number))}{number}  " * bool(digits)
            + f"{padded(text, widest)}  {remark}"
            for number, text, remark in rows
        ]
        width = max(map(cell_len, cells)) + 1
        columns = max(1, (shutil.get_terminal_size().columns - 2) // width)
        height = len(cells) if len(cells) <= _ONE_COLUMN else -(-len(cells) // columns)
        for top in range(height):
            self.out.row("  " + "".join(padded(c, width) for c in cells[top::height]).rstrip())
