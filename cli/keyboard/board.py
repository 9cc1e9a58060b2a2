"""The table as one seat sees it, in rows of a name and a text."""

from collections.abc import Sequence

from cli.prose.english import spaced
from cli.prose.story.narrator import Narrator
from cli.prose.story.pieces import described, facts, label, tallied
from dsl.limits import MAX_PIECES
from tablerules.playing import Address, Piece
from tablerules.playing.live_game import LiveGame

_TOP_OF_A_STACK = 3  # Pieces named of a stack that lies open, until all are asked for.


class Board:
    """Pieces that are `offered` in the list of moves are described there, and not here."""

    def __init__(
        self, game: LiveGame, narrator: Narrator, seat: int | None, offered: Sequence[Piece] = ()
    ) -> None:
        self.game = game
        self.narrator = narrator
        self.seat = seat
        self.offered = offered

    def rows(self, everything: bool = False) -> list[tuple[str, str]]:
        seen, rows = self.game.view(self.seat), []
        held: dict[int | None, dict[str, list[str]]] = {}
        details: dict[tuple[int | None, str], list[Piece]] = {}
        for address in (*seen.zones, *seen.values):
            owner, bare = address.owner, address.storage.name
            if address in seen.zones:
                text, spelled_out = self._zone(address, seen.zones[address], everything)
                details.setdefault((owner, bare), []).extend(spelled_out)
            else:
                text = self.narrator.value(seen.values[address])
            key = "" if address.key is None else f"{spaced(str(address.key))}="
            held.setdefault(owner, {}).setdefault(bare, []).append(key + text)
        for bare, texts in held.pop(None, {}).items():
            rows += [(spaced(bare), ", ".join(texts)), *_described(details.get((None, bare), []))]
        for owner, own in held.items():
            assert owner is not None
            parts = (f"{spaced(bare)}: {', '.join(texts)}" for bare, texts in own.items())
            rows.append(
                (self.narrator.names[owner] + " (out)" * (owner in self.game.out), "; ".join(parts))
            )
            rows += _described([one for bare in own for one in details.get((owner, bare), [])])
        if dice := [die for die in self.game.dice() if die.attributes]:
            rows.append(("last roll", self.narrator.naming.rolled(dice)))
        return rows

    def _zone(
        self, cell: Address, found: Sequence[Piece], everything: bool
    ) -> tuple[str, list[Piece]]:
        """In brief, and the pieces that get a row each."""
        naming, visible = self.narrator.naming, [piece for piece in found if piece.attributes]
        is_own = cell.owner is not None and cell.owner == self.seat
        in_hand = is_own and cell.storage.seen_by == "owner"
        count = tallied(found, naming.noun) or "empty"
        if not visible:
            return count, []
        if cell.zone.stack and not in_hand and not (everything and len(visible) == len(found)):
            more = ", ..." * (len(found) > min(len(visible), _TOP_OF_A_STACK))
            top = ", ".join(map(naming.label, visible[:_TOP_OF_A_STACK]))
            return f"{count} (from the top: {top}{more})" if found[1:] else described(found[0]), []
        if any(map(facts, visible)) and (everything or is_own or cell.owner is None):
            return count, [piece for piece in visible if everything or piece not in self.offered]
        return naming.listed(found, most=MAX_PIECES), []


def _described(found: Sequence[Piece]) -> list[tuple[str, str]]:
    width = max((len(label(piece)) for piece in found), default=0)
    return [("", f"  {label(piece):{width}}  {facts(piece)}") for piece in found]
