"""What is shown: the story that all at the keyboard may see, or one person's private view."""

import shutil
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from cli.keyboard.board import Board
from cli.keyboard.keys import Keys
from cli.keyboard.menu import Menu
from cli.keyboard.terminal_game import Sitting
from cli.prose.story.narrator import Line, Narrator
from cli.prose.story.story import Story, say_line
from cli.terminal import safe, say, say_table
from interpreter.machine.nodes import Race, Tell
from interpreter.play.wording import Event

_RECAP = 8  # Events told again to someone who comes back, besides those meant for them alone.
_ONE_COLUMN = 12  # The longest list of moves that is not set in columns.


class Screen:
    def __init__(self, sitting: Sitting, keys: Keys) -> None:
        self.sitting = sitting
        self.keys = keys
        table, people = sitting.table, sitting.people
        self.story = Story(table, sitting.events[0])
        self.narrator = Narrator(table.machine, table.names)  # For private views.
        self.common = people[0] if len(people) == 1 else None
        self.takes_turns = len(people) > 1 and (
            any(cell.storage.seen_by == "owner" for cell in sitting.views.cells.values())
            or any(isinstance(node, Race) and node.secret for node in table.machine.nodes)
            or any(_is_for_one(node) for node in table.machine.nodes)
        )
        self.holder: int | None = None  # Whose private view is up.
        self.unread = False  # Whether it has news that no prompt has followed yet.
        self.told: dict[int | None, int] = dict.fromkeys([None, *people], 1)

    @property
    def viewer(self) -> int | None:
        return self.common if self.holder is None else self.holder

    # Events

    def skip_to_the_latest(self) -> None:
        """For a game that is resumed."""
        self.story.quiet, last = True, max(1, len(self.sitting.events) - _RECAP)
        self._tell_all(last)
        self.story.quiet = False
        self.told = dict.fromkeys(self.told, last)

    def tell(self) -> None:
        if self.holder is None:
            self._tell_all(len(self.sitting.events))
        else:
            self._tell_holder(self.holder)

    def _tell_all(self, stop: int) -> None:
        for event in self.sitting.events[self.told[None] : stop]:
            if seen := self.sitting.views.event(event, self.common):
                self.story.tell(seen)
        self.story.pause()
        self.told[None] = stop

    def _tell_holder(self, seat: int, recap: bool = False) -> None:
        events, view = self.sitting.events, self.sitting.views.event
        for at in range(self.told[seat], len(events)):
            seen = view(events[at], seat)
            private = seen != view(events[at], None)
            if not seen or seen["event"] in ("phase", "end"):
                continue
            wanted = private or not recap or at >= len(events) - _RECAP
            if wanted and (line := self.narrator.tell(seen)):
                say_line(line)
                self.unread |= private and seen["event"] != "choice"
        self.told[seat] = len(events)

    def go_back(self, choice: Event) -> None:
        """After that move has been undone. Whoever was told of it is told so."""
        kept = len(self.sitting.events)
        known_to_all = self.told[None] > kept
        self.told = {who: min(at, kept) for who, at in self.told.items()}
        if known_to_all or self.holder != choice["player"] - 1:
            self.uncover()
        self.story.heading = self.story.narrator.phase = None
        seen = self.sitting.views.event(choice, self.viewer)
        if line := seen and self.narrator.tell(seen):
            say(f"Undone: {line.text}", "warning")

    # Private views

    def cover(self, seat: int) -> None:
        self.holder = seat
        self.keys.cover()
        say(f"For {self.narrator.names[seat]} alone", "heading")
        self._tell_holder(seat, recap=True)

    def uncover(self) -> None:
        if self.holder is not None:
            self.keys.uncover()
        self.holder, self.unread = None, False
        self.tell()

    # The table and the moves

    def show_table(self, menus: Sequence[Menu] = (), everything: bool = False) -> None:
        if self.holder is None:
            self.story.flush()
        offered = [piece for menu in menus for entry in menu.entries for piece in entry.pieces]
        if rows := Board(self.sitting, self.narrator, self.viewer, offered).rows(everything):
            say()
            say_table(["", ""], [(f"  {name}", text) for name, text in rows])
        say()

    def show_moves(self, rows: list[list[str]]) -> None:
        rows = [[*map(safe, row)] for row in rows]
        digits, widest = (max(cell_len(row[n]) for row in rows) for n in (0, 1))
        cells = [
            f"{number:>{digits}}  " * bool(digits) + f"{set_cell_size(text, widest)}  {remark}"
            for number, text, remark in rows
        ]
        width = max(map(cell_len, cells)) + 1
        columns = max(1, (shutil.get_terminal_size().columns - 2) // width)
        height = len(cells) if len(cells) <= _ONE_COLUMN else -(-len(cells) // columns)
        for top in range(height):
            say_line(Line("".join(set_cell_size(c, width) for c in cells[top::height]).rstrip()))


def _is_for_one(node: object) -> bool:
    return isinstance(node, Tell) and node.event == "reveal" and "to" in dict(node.fields)
