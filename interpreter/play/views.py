"""The one filter between a game and a person: what a seat may see of the table and of the log.

`seat` counts from 0, and is None for an onlooker. All results are JSON data in the log's words,
shared between callers, so they must not be changed. A piece that the viewer cannot see has only its
`kind`, and where that would tell something too, the kind is `piece`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from dsl.model.types import Sort
from interpreter.machine import nodes
from interpreter.machine.access import parts
from interpreter.machine.storage import NOTHING, Storage, Zone
from interpreter.machine.terms import Cell, Place
from interpreter.play.errors import GameError
from interpreter.play.evaluate import Reader
from interpreter.play.game import Game
from interpreter.play.moves import Choice, Pick, Picked
from interpreter.play.program import Program
from interpreter.play.secrecy import Secrecy, pieces_picked_from
from interpreter.play.wording import Event
from interpreter.play.zones import Cells, State

Piece = dict[str, Any]
Seat = int | None

_PUBLIC = {"phase", "wrong", "penalty", "tie", "tiebreak", "reverse", "skip", "skipped", "out"}
_MOST_KEPT = 1000
_OF_THE_START = ("event", "format", "game", "players", "variants", "bots")


class Move(NamedTuple):
    """A legal move as its player sees it.

    There are several `choices` if it picks among pieces that they cannot see: draw one at random.
    """

    name: str
    picks: list[Any]
    choices: list[Choice]
    zones: list[str | None]  # For each pick, where its pieces lie.


class _Cell(NamedTuple):
    name: str
    storage: Any
    at: int
    owner: Seat

    def is_seen_by(self, seat: Seat) -> bool:
        seen_by = self.storage.seen_by
        return seen_by == "everyone" or (
            seen_by == "owner" and seat is not None and seat == self.owner
        )


class Views:
    def __init__(self, program: Program) -> None:
        self.machine, self.wording = program.machine, program.wording
        self.terms = program.terms
        self.secrecy = Secrecy(self.machine)
        self.differ = self.secrecy.between_players  # If not, all see what an onlooker sees.
        self.pieces = [self.wording.piece(n) for n in range(len(self.machine.varieties))]
        self.cells = {
            name: _Cell(name, storage, at, _owner(name, storage))
            for name, storage, at in self.wording.cells()
        }
        self.shapes = {zone: Cells(zone) for zone in self.machine.zones}
        self._starting_at = {cell.at: cell for cell in self.cells.values()}
        self._grounds: dict[nodes.Node, tuple[list[slice], bool]] = {}
        self._offered: dict[tuple[nodes.Node, Seat], tuple[list[State], list[Move]]] = {}
        self._fixed: dict[nodes.Node, dict[Choice, Move]] = {}  # Alike in any position.
        self._addresses: dict[Pick, Reader | None] = {}

    # The table

    def table(self, game: Game, seat: Seat, only: Iterable[str] | None = None) -> dict[str, Any]:
        """`zones` and `values` by their names in the log: all, or `only` these.

        A stack is listed from the top down. A value that the viewer cannot see is left out.
        """
        zones, values, state = {}, {}, game.state
        for name in self.cells if only is None else only:
            cell = self.cells[name]
            if isinstance(cell.storage, Zone):
                zones[name] = self._contents(cell, state, seat)
            elif cell.is_seen_by(seat):
                values[name] = self.wording.value(state[cell.at], cell.storage.type)
        return {"zones": zones, "values": values}

    def dice(self, game: Game) -> list[Piece]:
        """The last throw of each kind of loose dice, which everyone sees."""
        found: list[int] = []
        for tray in self.secrecy.trays:
            if isinstance(tray, Zone):
                found += self.shapes[tray].contents(game.state, tray.base)
            elif game.state[tray.base] != NOTHING:
                found.append(game.state[tray.base])
        return [self.pieces[die] for die in found]

    def to_roll(self, game: Game) -> list[dict[str, Any]]:
        """What waits to be rolled: a `zone`, or a `count` of loose dice of one `kind`."""
        node, found = game.node, list[dict[str, Any]]()
        for throw in game.program.throws(node) if isinstance(node, nodes.Roll) else ():
            at = throw.address(game.state)
            if cell := self._starting_at.get(at):
                found.append({"zone": cell.name})
            elif dice := throw.dice(game.state, at):
                found.append({"kind": self.pieces[dice[0]]["kind"], "count": len(dice)})
        return found

    def _contents(self, cell: _Cell, state: State, seat: Seat) -> list[Piece]:
        zone, size = cell.storage, state[cell.at]
        if cell.is_seen_by(seat):
            return [self.pieces[piece] for piece in self.shapes[zone].contents(state, cell.at)]
        top = [self.pieces[state[cell.at + size]]] if zone.shows_top and size else []
        return top + [_back(zone)] * (size - len(top))

    # Legal moves

    def moves(self, game: Game, seat: int) -> list[Move]:
        """The very same list, for as long as nothing changes that these moves depend on.

        In a race everyone's moves are wanted after every claim, and they are mostly alike.
        """
        if seat not in game.deciders:
            return []
        node, state = game.node, game.trial_state(seat)
        if node not in self._grounds:
            self._grounds[node] = self._grounds_of(node)
        spans, by_seat = self._grounds[node]
        key, grounds = (node, seat if by_seat else None), [state[span] for span in spans]
        if key not in self._offered or self._offered[key][0] != grounds:
            self._offered[key] = (grounds, self._moves(game, seat, state))
        return self._offered[key][1]

    def _grounds_of(self, node: nodes.Node) -> tuple[list[slice], bool]:
        """The parts of the state that its offers read, and whether they differ between seats."""
        assert isinstance(node, nodes.Choosing)
        found = list(parts(node.offers))
        read: set[Storage] = {part.zone for part in found if isinstance(part, Place)}
        read |= {part.variable for part in found if isinstance(part, Cell)}
        by_seat = self.machine.you in read or not read.isdisjoint(self.secrecy.hidden)
        read -= {pick.cell.variable for offer in node.offers for pick in offer.picks}
        return [_span(storage, self.machine.players) for storage in read], by_seat

    def _moves(self, game: Game, seat: int, state: State) -> list[Move]:
        menus, plain, blind = game.menus, [], dict[str, Move]()
        fixed = self._fixed.setdefault(game.node, {})
        for choice in game.legal(seat):
            if choice in fixed:
                plain.append(fixed[choice])
                continue
            menu, sighted = menus[choice.offer], True
            move = Move(menu.move, [], [choice], [])
            for pick, picked in zip(menu.picks, choice.picks, strict=True):
                cell = self._picked_from(pick, state)
                seen = not cell or cell.is_seen_by(seat) or _is_on_top(picked, cell, state)
                move.picks.append(
                    self._picked(pick, picked) if seen else _backs(picked, pick.picking)
                )
                move.zones.append(cell.name if cell else None)
                sighted &= seen
                if pick is not menu.picks[-1]:
                    pick.store(state, picked)  # A later pick's zone may depend on it.
            if sighted:
                plain.append(move)
                if len(fixed) < _MOST_KEPT and all(map(_is_fixed, menu.picks)):
                    fixed[choice] = move
            elif (alike := blind.setdefault(repr((move.name, move.picks)), move)) is not move:
                alike.choices.append(choice)
        # The legal order follows the hidden pieces, so it must not show.
        return plain + [blind[key] for key in sorted(blind)]

    def _picked_from(self, pick: Pick, state: State) -> _Cell | None:
        if pick not in self._addresses:
            place = pieces_picked_from(pick.picking)
            self._addresses[pick] = self.terms.address(place) if place else None
        address = self._addresses[pick]
        return self._starting_at.get(address(state)) if address else None

    def _picked(self, pick: Pick, picked: Picked) -> Any:
        if not isinstance(picked, int):
            return [self.pieces[piece] for piece in picked]
        if pick.picking.type.sort is Sort.PIECE and picked != NOTHING:
            return self.pieces[picked]
        return self.wording.value(picked, pick.picking.type)

    # The log

    def event(self, event: Event, seat: Seat) -> Event | None:
        """None if the viewer does not learn of it at all."""
        # A rule's line would tell which way a secret had sent the rules.
        seen = {key: value for key, value in event.items() if key != "line"}
        match event["event"]:
            case "start":
                return {key: event[key] for key in _OF_THE_START if key in event}
            case "draw":
                return None
            case "shuffle":
                return {"event": "shuffle", "zone": event["zone"]}
            case kind if kind in _PUBLIC or not self.secrecy.any:
                return seen
            case "roll":
                return seen | self._roll(event, seat)
            case "move":
                return seen | {"pieces": self._moved(event, seat)}
            case "choice":
                return seen | self._choice(event, seat)
            case "set":
                return seen if self.cells[event["name"]].is_seen_by(seat) else None
            case "score":
                return seen if event["rule"] in self.secrecy.final_counts else None
            case "reveal" if "to" not in event or event["to"] - 1 == seat:
                return seen
            case "reveal" if "zone" in event:
                cell = self.cells.get(event["zone"])
                if cell and not cell.is_seen_by(seat):
                    seen["pieces"] = [_back(cell.storage)] * len(event["pieces"])
                return seen
            case "end":
                return {key: value for key, value in seen.items() if key != "measures"}
        return None  # What is not known to be safe stays hidden.

    def error(self, error: GameError) -> str:
        """A message may quote a piece or a number, so with secrets in play it gives the place."""
        return f"{error.span}: The rules cannot go on here." if self.secrecy.any else str(error)

    def _roll(self, event: Event, seat: Seat) -> Event:
        faces, kinds = list(event["faces"]), list(event["kinds"])
        for number, name in enumerate(event["zones"]):
            if name and not self.cells[name].is_seen_by(seat):
                faces[number], kinds[number] = None, _back(self.cells[name].storage)["kind"]
        return {"faces": faces, "kinds": kinds}

    def _moved(self, event: Event, seat: Seat) -> list[Piece]:
        pieces: list[Piece] = event["pieces"]
        target, source = self.cells.get(event["to"]), self.cells.get(event["from"])
        if not target or target.is_seen_by(seat) or (source and source.is_seen_by(seat)):
            return pieces
        seen = [_back(target.storage, *([source.storage] if source else []))] * len(pieces)
        if target.storage.shows_top and "bottom" not in event:
            seen[-1] = pieces[-1]
        if source and (source.storage, target.storage) in self.secrecy.off_the_top:
            seen[0] = pieces[0]
        return seen

    def _choice(self, event: Event, seat: Seat) -> Event:
        own = event["player"] - 1 == seat
        if "secret" in event and not own:
            return {"move": None, "value": None}
        picks = self.secrecy.blind_picks if own else self.secrecy.private_picks
        hidden, value = picks.get(event["move"]), event["value"]
        if not hidden:
            return {}
        if event["move"] not in self.secrecy.with_several_picks:
            return {"value": _backs(value, next(iter(hidden.values())))}
        return {"value": value | {name: _backs(value[name], pick) for name, pick in hidden.items()}}


def _owner(name: str, storage: Storage) -> Seat:
    return int(name.partition(".")[0]) - 1 if storage.per_player else None


def _span(storage: Storage, players: int) -> slice:
    cells = storage.width * (players if storage.per_player else 1)
    return slice(
        storage.base, storage.base + cells * (storage.stride if isinstance(storage, Zone) else 1)
    )


def _back(*zones: Zone) -> Piece:
    """All that is known of a piece that has been in each of these zones."""
    kinds = set.intersection(*({kind.name for kind in zone.kinds} for zone in zones))
    return {"kind": kinds.pop() if len(kinds) == 1 else "piece"}


def _is_fixed(pick: Pick) -> bool:
    place = pieces_picked_from(pick.picking)
    return not place or (
        place.zone.seen_by == "everyone" and not place.zone.per_player and not place.zone.keys
    )


def _is_on_top(picked: Picked, cell: _Cell, state: State) -> bool:
    return bool(cell.storage.shows_top) and picked == state[cell.at + state[cell.at]]


def _backs(picked: object, picking: nodes.Picking) -> Any:
    if not (place := pieces_picked_from(picking)):
        return None
    return (
        [_back(place.zone)] * len(picked) if isinstance(picked, list | tuple) else _back(place.zone)
    )
