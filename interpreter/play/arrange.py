"""Rearrange the pieces of a game by hand.

Pieces are moved or put away, never made. A stack has room only for those that the setup makes, so
one more could overrun its cells, if not at once then after some later move.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from interpreter.machine.storage import Kind, Zone
from interpreter.play.game import Game
from interpreter.play.zones import Cells

Wanted = int | Sequence[Sequence[int]]
"""How many pieces; or each piece from the top down, as the varieties that would do for it."""


class Shortage(Exception):
    """The game has too few pieces for `zone`: for its count, or for its piece number `index`."""

    def __init__(self, zone: str, index: int | None, found: int) -> None:
        self.zone = zone
        self.index = index
        self.found = found


def arrange(game: Game, wanted: Mapping[str, Wanted]) -> None:
    """Fill the named zones, first from each other and then from the fullest of the rest.

    Pieces left over make good what the rest have given, and then leave the game.
    """
    zones = (one for one in game.program.wording.addresses if isinstance(one.storage, Zone))
    cells = {address.name: (address.zone, address.at) for address in zones}
    stock = _Stock(game, cells, wanted)
    after: dict[str, list[int]] = {name: [] for name in wanted}
    counts = {name: count for name, count in wanted.items() if isinstance(count, int)}
    for name, listed in wanted.items():
        for index, varieties in enumerate(() if isinstance(listed, int) else listed):
            if (piece := stock.take_one_of(varieties)) is None:
                raise Shortage(name, index, index)
            after[name].append(piece)
    for name, count in counts.items():
        for piece in stock.contents(name):
            if len(after[name]) < count and stock.take_spare(piece.__eq__) is not None:
                after[name].append(piece)
    for name, count in counts.items():
        zone = cells[name][0]
        while len(after[name]) < count:
            if (piece := stock.take(_held_by(zone), zone.kinds)) is None:
                raise Shortage(name, None, len(after[name]))
            after[name].append(piece)
    for name in stock.lenders:
        if (piece := stock.take_spare(_held_by(cells[name][0]))) is not None:
            stock.others[name].append(piece)
    for name, pieces in (stock.others | after).items():
        zone, at = cells[name]
        Cells(zone).clear(game.state, at)
        Cells(zone).add(game.state, at, reversed(pieces))


def _held_by(zone: Zone) -> Callable[[int], bool]:
    return lambda piece: any(kind.first <= piece < kind.stop for kind in zone.kinds)


class _Stock:
    def __init__(
        self, game: Game, cells: dict[str, tuple[Zone, int]], named: Mapping[str, Wanted]
    ) -> None:
        self.machine, self.state, self.cells = game.machine, game.state, cells
        self.spare = Counter(piece for name in named for piece in self.contents(name))
        self.sizes = {name: game.state[at] for name, (_, at) in cells.items() if name not in named}
        self.others: dict[str, list[int]] = {}  # Only those that have been looked into.
        self.lenders: list[str] = []  # A zone, once for each piece that it has given.

    def contents(self, name: str) -> list[int]:
        zone, at = self.cells[name]
        return Cells(zone).contents(self.state, at)

    def take_spare(self, fits: Callable[[int], bool]) -> int | None:
        piece = next(filter(fits, self.spare), None)
        if piece is not None:
            self.spare[piece] -= 1
            if not self.spare[piece]:
                del self.spare[piece]
        return piece

    def take(self, fits: Callable[[int], bool], kinds: Sequence[Kind]) -> int | None:
        if (piece := self.take_spare(fits)) is not None:
            return piece
        for name in sorted(self.sizes, key=self.sizes.__getitem__, reverse=True):
            if not any(kind in kinds for kind in self.cells[name][0].kinds):
                continue
            if name not in self.others:
                self.others[name] = self.contents(name)
            pieces = self.others[name]
            for depth in reversed(range(len(pieces))):
                if fits(pieces[depth]):
                    self.sizes[name] -= 1
                    self.lenders.append(name)
                    return pieces.pop(depth)
        return None

    def take_one_of(self, varieties: Sequence[int]) -> int | None:
        for variety in varieties:
            kind = self.machine.kind_of(variety)
            # Any die of a kind can be turned to the face that is wanted, and a card to any state.
            if self.take(kind.forms(variety).__contains__, [kind]) is not None:
                return variety
        return None
