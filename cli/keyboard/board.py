"""The table as one seat sees it, in rows of a name and a text."""

from collections.abc import Sequence
from typing import Any

from cli.keyboard.terminal_game import Sitting
from cli.prose.story.narrator import Narrator, split_name
from cli.prose.story.words import Piece, described, facts, label, spaced, tallied
from dsl.limits import MAX_PIECES

_TOP_OF_A_STACK = 3  # Pieces named of a stack that lies open, until all are asked for.


class Board:
    """Pieces that are `offered` in the list of moves are described there, and not here."""

    def __init__(
        self, sitting: Sitting, narrator: Narrator, seat: int | None, offered: Sequence[Piece] = ()
    ) -> None:
        self.sitting = sitting
        self.narrator = narrator
        self.seat = seat
        self.offered = offered

    def rows(self, everything: bool = False) -> list[tuple[str, str]]:
        views, game = self.sitting.views, self.sitting.game
        seen, rows = views.table(game, self.seat), []
        held: dict[int | None, dict[str, list[str]]] = {}
        details: dict[tuple[int | None, str], list[Piece]] = {}
        for name, value in (seen["zones"] | seen["values"]).items():
            owner, bare, key = split_name(name)
            if name in seen["zones"]:
                text, spelled_out = self._zone(name, value, everything)
                details.setdefault((owner, bare), []).extend(spelled_out)
            else:
                text = self.narrator.value(name, value)
            held.setdefault(owner, {}).setdefault(bare, []).append(
                f"{spaced(key)}=" * bool(key) + text
            )
        for bare, texts in held.pop(None, {}).items():
            rows += [(spaced(bare), ", ".join(texts)), *_described(details.get((None, bare), []))]
        out = {seat + 1 for seat in self.sitting.out}
        for owner, own in held.items():
            parts = (f"{spaced(bare)}: {', '.join(texts)}" for bare, texts in own.items())
            rows.append((self.narrator.name(owner) + " (out)" * (owner in out), "; ".join(parts)))
            rows += _described([one for bare in own for one in details.get((owner, bare), [])])
        if dice := [(die["kind"], die["face"]) for die in views.dice(game) if "face" in die]:
            rows.append(("last roll", self.narrator.naming.rolled(*zip(*dice, strict=True))))
        return rows

    def _zone(self, name: str, found: list[Any], everything: bool) -> tuple[str, list[Piece]]:
        """In brief, and the pieces that get a row each."""
        cell, naming = self.sitting.views.cells[name], self.narrator.naming
        visible = [piece for piece in found if len(piece) > 1]
        is_own = cell.owner is not None and cell.owner == self.seat
        in_hand = is_own and cell.storage.seen_by == "owner"
        count = tallied(found, naming.noun) or "empty"
        if not visible:
            return count, []
        if cell.storage.stack and not in_hand and not (everything and visible == found):
            more = ", ..." * (len(found) > min(len(visible), _TOP_OF_A_STACK))
            top = ", ".join(map(naming.label, visible[:_TOP_OF_A_STACK]))
            return f"{count} (from the top: {top}{more})" if found[1:] else described(found[0]), []
        if any(map(facts, visible)) and (everything or is_own or cell.owner is None):
            return count, [piece for piece in visible if everything or piece not in self.offered]
        return naming.listed(found, most=MAX_PIECES), []


def _described(found: Sequence[Piece]) -> list[tuple[str, str]]:
    width = max((len(label(piece)) for piece in found), default=0)
    return [("", f"  {label(piece):{width}}  {facts(piece)}") for piece in found]
