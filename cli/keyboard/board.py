"""The table as one seat sees it, in rows of a name and a text."""

from collections.abc import Sequence
from itertools import groupby

from cli.prose.english import spaced
from cli.prose.story.narrator import Narrator
from cli.prose.story.pieces import label, tallied
from dsl.limits import MAX_PIECES
from tablerules.playing import Address, Piece
from tablerules.playing.gestures import MOST_OF_A_ROW
from tablerules.playing.live_game import LiveGame

_TOP_OF_A_STACK = 3  # Pieces named of a stack that lies open, until all are asked for.
_MOST_READ_OUT = 6  # Shared cards with a text that get a row each, until all are asked for.

Owners = tuple[int, ...]  # A seat, the seats of a team, or none.


def _all(texts: Sequence[str]) -> str:
    return ", ".join(texts) or "none"


class Board:
    """Pieces that are `offered` in the list of moves are described there, and not here."""

    def __init__(
        self, game: LiveGame, narrator: Narrator, seat: int | None, offered: Sequence[Piece] = ()
    ) -> None:
        self.game = game
        self.narrator = narrator
        self.seat = seat
        self.offered = offered
        self.read_through = game.table.stacks_read_through

    def rows(self, everything: bool = False) -> list[tuple[str, str]]:
        seen, rows = self.game.view(self.seat), []
        held: dict[Owners, dict[str, list[str]]] = {}
        details: dict[tuple[Owners, str], list[Piece]] = {}
        for address in (*seen.zones, *seen.values):
            team, bare = self.game.table.team_of(address), address.storage.name
            owner = team if address.owner is None else (address.owner,)
            if address in seen.zones:
                text, spelled_out = self._zone(address, seen.zones[address], everything)
                details.setdefault((owner, bare), []).extend(spelled_out)
            else:
                text = self.narrator.value(seen.values[address])
            key = "" if address.key is None or team else f"{spaced(str(address.key))}="
            texts = held.setdefault(owner, {}).setdefault(bare, [])
            if key and isinstance(truth := seen.values.get(address), bool):
                texts += [key[:-1]] * truth  # Of a row of truths, the keys that hold.
            else:
                texts.append(key + text)
        for bare, texts in held.pop((), {}).items():
            rows.append((spaced(bare), _all(texts)))
            rows += self._described({bare: details.get(((), bare), [])}, everything)
        for owner, own in sorted(held.items(), key=lambda row: len(row[0]) == 1):
            parts = (f"{spaced(bare)}: {_all(texts)}" for bare, texts in own.items())
            rows.append((self._heading(owner), "; ".join(parts)))
            zones = {bare: found for bare in own if (found := details.get((owner, bare)))}
            rows += self._described(zones, everything)
        if dice := [die for die in self.game.dice() if die.attributes]:
            rows.append(("last roll", self.narrator.naming.rolled(dice)))
        return rows

    def _heading(self, owners: Owners) -> str:
        game, (seat, *others) = self.game, owners
        if others:
            return self.narrator.several(owners)
        together = any({seat, self.seat} <= set(team) for team in game.table.teams.values())
        notes = ["partner"] * (together and seat != self.seat)
        notes += ["sits out" if seat in game.resting else "out"] * (seat in game.out)
        return self.narrator.names[seat] + f" ({', '.join(notes)})" * bool(notes)

    def _zone(
        self, cell: Address, found: Sequence[Piece], everything: bool
    ) -> tuple[str, list[Piece]]:
        """In brief, and the pieces that get a row each."""
        naming, visible = self.narrator.naming, [piece for piece in found if piece.attributes]
        is_own = cell.owner is not None and cell.owner == self.seat
        in_hand = is_own and cell.storage.seen_by in ("owner", "team")
        count = tallied(found, naming.noun) or "empty"
        if not visible:
            return count, []
        faces = [naming.face(piece) for piece in dict.fromkeys(visible)]
        described = any(face.told for face in faces)
        if cell.zone.stack and not in_hand and not (everything and len(visible) == len(found)):
            if not found[1:]:
                return naming.described(found[0], whole=True), []
            return f"{count} (from the top: {self._from_the_top(cell, found)})", []
        # Texts are long, so they are given where a player looks for a move, or on request.
        wordy = any(face.text for face in faces) and not in_hand
        brief = wordy and (is_own or len(faces) > _MOST_READ_OUT)
        if described and (everything or ((is_own or cell.owner is None) and not brief)):
            return count, visible
        if faces[0].parts and not cell.zone.stack and len(visible) == len(found):
            found = sorted(found, key=naming.order)
        return naming.listed(found, MAX_PIECES, cell.zone.stack), []

    def _from_the_top(self, cell: Address, found: Sequence[Piece]) -> str:
        """Down to the last card that is face up, if others are not."""
        last = max(depth for depth, piece in enumerate(found) if piece.attributes)
        most = MOST_OF_A_ROW if cell.storage.name in self.read_through else _TOP_OF_A_STACK
        shown = found[: last + 1]
        if all(piece.attributes for piece in shown):
            shown = shown[:most]
        labels = [self.narrator.naming.label(one) if one.attributes else "?" for one in shown]
        return ", ".join(labels + ["..."] * (len(shown) < len(found)))

    def _described(self, zones: dict[str, list[Piece]], everything: bool) -> list[tuple[str, str]]:
        """Of several zones all pieces are told, since a move does not say where its piece lies."""
        several, rows = len(zones) > 1, list[tuple[str, Piece]]()
        indent = max(len(spaced(bare)) + 2 for bare in zones) if several else 0
        for bare, found in zones.items():
            told = (piece for piece in found if several or everything or piece not in self.offered)
            for at, (piece, run) in enumerate(groupby(told)):
                zone, count = f"{spaced(bare)}:" * (several and not at), len([*run])
                rows.append((zone.ljust(indent) + label(piece) + f" ×{count}" * (count > 1), piece))
        width, face = max((len(name) for name, _ in rows), default=0), self.narrator.naming.face
        return [("", f"  {name:{width}}  {face(piece).told}") for name, piece in rows]
