"""What is shown: the story that all at the keyboard may see, or one person's private view."""

import shutil
from collections.abc import Sequence

from rich.cells import cell_len

from cli.keyboard.board import Board
from cli.keyboard.keyboard import Keyboard
from cli.keyboard.menu import Menu
from cli.prose.language import Language
from cli.prose.story.narrator import Narrator
from cli.prose.story.printer import padded
from cli.prose.story.story import Story
from cli.terminal import safe, say
from tablerules.playing import as_record
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

_RECAP = 8  # Events told again to someone who comes back, besides those meant for them alone.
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
        for event in self.game.seen(self.game.events[self.told[None] : stop], self.common):
            self.story.tell(event)
        self.story.pause()
        self.told[None] = stop

    def _tell_holder(self, seat: int, recap: bool = False) -> None:
        game = self.game
        recent = game.latest(_RECAP, seat) if recap else 0
        for at, event in enumerate(game.events[self.told[seat] :], self.told[seat]):
            for seen in game.seen([event], seat):
                private = [as_record(seen)] != list(map(as_record, game.seen([event], None)))
                wanted = (private or at >= recent) and not isinstance(seen, e.PhaseBegan | e.Ended)
                wanted = wanted and not self.narrator.is_tidying(seen)
                if wanted and (line := self.narrator.tell(seen)):
                    self.out.line(line)
                    self.unread |= private and not isinstance(seen, e.Chose)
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
        return Menu(self.narrator, self.game.moves(seat))

    def show_table(self, menus: Sequence[Menu] = (), everything: bool = False) -> None:
        if self.holder is None:
            self.story.flush()
        offered = [piece for menu in menus for entry in menu.entries for piece in entry.pieces]
        if rows := Board(self.game, self.narrator, self.viewer, offered).rows(everything):
            say()
            self.out.table(["", ""], [(f"  {name}", text) for name, text in rows])
        say()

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
