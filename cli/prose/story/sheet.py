"""The score sheet that an author asks for, as a table with a column for each player."""

from cli.prose.story.narrator import EMPTY_BOX, Narrator
from cli.prose.story.printer import Printer
from tablerules.playing import Viewer
from tablerules.playing.live_game import LiveGame


def print_sheet(game: LiveGame, narrator: Narrator, viewer: Viewer, indent: str = "") -> None:
    """Nothing, unless the game has one. A blank line follows it."""
    if not (sheet := game.shown(viewer).sheet):
        return
    labels, seats, out = narrator.labels, range(len(narrator.names)), Printer(narrator.lang)
    rows = [
        [indent + labels.atom(row), *(labels.atom(boxes.get(seat, EMPTY_BOX)) for seat in seats)]
        for row, boxes in sheet.items()
    ]
    out.table(["", *narrator.names], rows, " " + "r" * len(seats))
    out.say()
