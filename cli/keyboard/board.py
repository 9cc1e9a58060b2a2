"""The table as one seat sees it, in rows of a name and a text."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from cli.prose.story.narrator import Narrator
from cli.prose.story.pieces import tallied
from cli.prose.story.printer import Printer, padded
from dsl.limits import MAX_PIECES
from tablerules.playing import Address, Piece, Total, Value
from tablerules.playing import events as e
from tablerules.playing.gestures import MOST_OF_A_ROW
from tablerules.playing.live_game import LiveGame

_TOP_OF_A_STACK = 3  # Pieces named of a stack that lies open, until all are asked for.
_MOST_READ_OUT = 6  # Shared cards with a text that get a row each, until all are asked for.

Owners = tuple[int, ...]  # A seat, the seats of a team, or none.


class Row(NamedTuple):
    """The `facts` of a piece follow its text, and go on beneath themselves if they are long."""

    name: str
    text: str
    facts: str = ""


class Board:
    """Pieces that are `offered` in the list of moves are described there, and not here."""

    def __init__(
        self, game: LiveGame, narrator: Narrator, seat: int | None, offered: Sequence[Piece] = ()
    ) -> None:
        self.game = game
        self.narrator, self.lang, self.labels = narrator, narrator.lang, narrator.labels
        self.seat = seat
        self.offered = offered
        self.read_through = game.table.stacks_read_through

    def rows(self, everything: bool = False) -> list[Row]:
        game, narrator = self.game, self.narrator
        seen, revealed = game.view(self.seat), game.revealed(self.seat)
        opened = {one.zone: one.pieces for one in revealed if isinstance(one, e.ZoneShown)}
        totals = game.shown(self.seat).totals
        rows = self._rows({**seen.zones, **opened}, seen.values, totals, everything)
        for one in revealed:
            if isinstance(one, e.ValueShown):
                what = narrator.what_is_shown(one) or self.lang.text("shown")
                rows.append(Row(what, narrator.value(one.value)))
        if dice := [die for die in game.dice() if die.attributes]:
            rows.append(Row(self.lang.text("last roll"), narrator.naming.rolled(dice)))
        return rows

    def rows_at(self, hold: e.Said) -> list[Row]:
        """As the table lay when that was said. Since then the game has gone on."""
        seen = self.game.view_at(hold, self.seat)
        return self._rows({at: found for at, found in seen.zones.items() if found}, seen.values)

    def _rows(
        self,
        zones: Mapping[Address, Sequence[Piece]],
        values: Mapping[Address, Value],
        totals: Sequence[Total] = (),
        everything: bool = False,
    ) -> list[Row]:
        held: dict[Owners, dict[str, list[str]]] = {}
        details: dict[tuple[Owners, str], list[Piece]] = {}
        for address in (*zones, *values):
            team, bare = self.game.table.team_of(address), address.storage.name
            if bare in self.narrator.rules.words.hidden:
                continue
            owner = team if address.owner is None else (address.owner,)
            if address in zones:
                text, spelled_out = self._zone(address, zones[address], everything)
                details.setdefault((owner, bare), []).extend(spelled_out)
            else:
                text = self.narrator.in_box(address, values[address])
            key = "" if address.key is None or team else self.labels.atom(address.key)
            texts = held.setdefault(owner, {}).setdefault(bare, [])
            if key and isinstance(truth := values.get(address), bool):
                texts += [key] * truth  # Of a row of truths, the keys that hold.
            else:
                texts.append("=".join(map(self.lang.inserted, (key, text))) if key else text)
        for name, seat, value in totals:
            text = self.narrator.words.named(value, self.narrator.names)
            held.setdefault(() if seat is None else (seat,), {})[name] = [text]
        rows = []
        for bare, texts in held.pop((), {}).items():
            rows.append(Row(self.labels.stored(bare), self._all(texts)))
            rows += self._described({bare: details.get(((), bare), [])}, everything)
        for owner, own in sorted(held.items(), key=lambda row: (len(row[0]) == 1, row[0])):
            parts = (self.labels.named(self.labels.stored(b), self._all(own[b])) for b in own)
            rows.append(Row(self._heading(owner), self.lang.clauses(parts)))
            listed = {bare: found for bare in own if (found := details.get((owner, bare)))}
            rows += self._described(listed, everything)
        return rows

    def _all(self, texts: Sequence[str]) -> str:
        return self.lang.listed(texts) or self.lang.text("none")

    def _heading(self, owners: Owners) -> str:
        game, (seat, *others) = self.game, owners
        if others:
            return self.narrator.several(owners)
        together = any({seat, self.seat} <= set(team) for team in game.table.teams.values())
        lang = self.lang
        notes = [lang.text("partner")] * (together and seat != self.seat)
        if seat in game.progress.out:
            notes.append(
                lang.text("sits out") if seat in game.progress.resting else lang.text("out")
            )
        return self.labels.noted(self.narrator.names[seat], lang.listed(notes))

    def _zone(
        self, cell: Address, found: Sequence[Piece], everything: bool
    ) -> tuple[str, list[Piece]]:
        """In brief, and the pieces that get a row each."""
        naming, visible = self.narrator.naming, [piece for piece in found if piece.attributes]
        is_own = cell.owner is not None and cell.owner == self.seat
        in_hand = is_own and cell.storage.seen_by in ("owner", "team")
        count = tallied(found, self.labels) or self.lang.text("empty")
        if not visible:
            return count, []
        faces = [naming.face(piece) for piece in dict.fromkeys(visible)]
        described = any(face.told for face in faces)
        if cell.zone.stack and not in_hand and not (everything and len(visible) == len(found)):
            if not found[1:]:
                return naming.described(found[0], whole=True), []
            top = self.lang.text("from the top: {pieces}", pieces=self._from_the_top(cell, found))
            return self.labels.noted(count, top), []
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
        return self.lang.listed(labels + ["..."] * (len(shown) < len(found)))

    def _described(self, zones: dict[str, list[Piece]], everything: bool) -> list[Row]:
        """Of several zones all pieces are told, since a move does not say where its piece lies."""
        several, naming, rows = len(zones) > 1, self.narrator.naming, list[list[str]]()
        for bare, found in zones.items():
            told = (piece for piece in found if several or everything or piece not in self.offered)
            for at, (piece, run) in enumerate(groupby(told)):
                zone = f"{self.labels.stored(bare)}:" * (several and not at)
                name = naming.copies(naming.name(piece), len([*run]))
                rows.append([zone, name, naming.face(piece).told])
        cell = Printer(self.lang).cell
        rows = [[cell(zone), cell(name), facts] for zone, name, facts in rows]
        indent = max(cell_len(self.labels.stored(bare)) + 2 for bare in zones) if several else 0
        width = max((cell_len(name) for _, name, _ in rows), default=0)
        return [
            Row("", f"  {padded(zone, indent)}{padded(name, width)}  ", facts)
            for zone, name, facts in rows
        ]
