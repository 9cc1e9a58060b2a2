"""What a table keeps in sight besides its zones and values. It follows from the events alone."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dsl.atoms import Atom
from dsl.model.ruleset import Ruleset, Variety
from interpreter.compile.layout import Layout
from interpreter.play import events as e
from interpreter.play.knowledge import Revealed
from interpreter.play.speaker import Total
from interpreter.play.values import Piece, Player

Sheet = dict[Atom, dict[int, int]]  # By row and by seat. An empty box is absent.


class Shown(NamedTuple):
    totals: list[Total]
    sheet: Sheet


@dataclass(frozen=True)
class Display:
    """It is never changed, so copies of a game and its held moments share it."""

    revealed: tuple[Revealed, ...] = ()
    sheet: Sheet = field(default_factory=dict)
    reason: e.Said | None = None

    def after(self, event: e.Event) -> "Display":
        if isinstance(event, e.Said):
            if event.role == "entry":
                return replace(self, sheet=_written(self.sheet, event))
            return replace(self, reason=event) if event.role == "ending" else self
        if isinstance(event, Revealed):
            return replace(self, revealed=(*self.revealed, event))
        if isinstance(event, e.GameBegan):
            return Display()
        if not self.revealed:
            return self
        return replace(self, revealed=tuple(x for x in self.revealed if _stays_open(x, event)))


def _stays_open(shown: Revealed, event: e.Event) -> bool:
    """Until its pieces are disturbed, or those who were shown it have gone on to another move."""
    if isinstance(event, e.Chose):
        return shown.to not in (None, event.player)
    if not isinstance(shown, e.ZoneShown):
        return True
    match event:
        case e.Moved():
            return shown.zone not in (event.source, event.target)
        case e.Rolled():
            return shown.zone not in event.zones
        case e.Shuffled():
            return shown.zone is not event.zone
    return True


def _written(sheet: Sheet, entry: e.Said) -> Sheet:
    whose, amount, row = entry.values["for"], entry.values["add"], entry.values.get("row")
    if not isinstance(whose, Player) or not isinstance(amount, int):
        return sheet
    if not isinstance(row, int | str):
        row = 1 + sum(type(key) is int and whose.seat in boxes for key, boxes in sheet.items())
    boxes = sheet.get(row, {})
    return sheet | {row: boxes | {whose.seat: boxes.get(whose.seat, 0) + amount}}


def pieces_of(rules: Ruleset) -> dict[Variety, Piece]:
    """Each variety as events give it, without compiling the rules."""
    numbered = enumerate(Layout(rules, rules.min_players).varieties)
    return {v: Piece(v.kind, n, v.attributes, v.label, v.is_face_up) for n, v in numbered}
