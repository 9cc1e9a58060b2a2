"""What each seat knows of a game: the table, the events, its moves, and what it remembers.

Everything that reaches a person or a bot function is asked of `Knowledge`. It keeps one law: two
games that look the same from a seat give that seat the same answers. Who sees which zone, value or
pick is settled before play, in `analysis.sight`; here that is applied to one position or event.

A viewer is a seat, counted from 0, or `None` for an onlooker, or `REFEREE`. Answers may be shared
between callers, so they must not be changed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import Sight, sees
from interpreter.machine import nodes
from interpreter.machine.storage import NOTHING, Zone
from interpreter.machine.terms import Attempt, Cell
from interpreter.play import events as e
from interpreter.play.errors import GameError
from interpreter.play.game import Game
from interpreter.play.memory import Memory
from interpreter.play.offered import Offered, OfferedMove
from interpreter.play.program import Program
from interpreter.play.script import read_move
from interpreter.play.values import Address, Piece, Value
from interpreter.play.zones import Cells, State

Viewer = int | None
Revealed = e.ZoneShown | e.ValueShown
REFEREE = -1  # Sees everything, as whoever reads a log does.

_PUBLIC = (
    *(e.PhaseBegan, e.WasWrong, e.Penalised, e.Reversed, e.WillMiss, e.Missed, e.WentOut),
    *(e.Tied, e.TieBroken, e.CameBack, e.DealBegan, e.GameOver, e.GameBegan),
)


class TableView(NamedTuple):
    """A stack is listed from the top down. A value that the viewer cannot see is left out."""

    zones: dict[Address, tuple[Piece, ...]]
    values: dict[Address, Value]


class ToRoll(NamedTuple):
    """The dice of a `zone`, or so many loose dice of one `kind`."""

    zone: Address | None
    kind: str = ""
    dice: int = 0


class Knowledge:
    def __init__(self, program: Program) -> None:
        self.machine, self.wording = program.machine, program.wording
        self.sight = Sight(self.machine)
        self.flow = SecretFlow(self.sight)
        self._offered = Offered(self.sight, self.wording)
        self._shapes = {zone: Cells(zone) for zone in self.machine.zones}

    def sees(self, viewer: Viewer, address: Address) -> bool:
        return viewer == REFEREE or sees(viewer, address.storage, address.owner, address.index)

    # The table

    def table(self, game: Game, viewer: Viewer, only: Iterable[Address] | None = None) -> TableView:
        """What lies in sight now: in all the declared zones and values, or `only` in these."""
        return self._table(game.state, viewer, only)

    def table_at(self, moment: e.Moment, viewer: Viewer) -> TableView:
        """What lay in sight at a line that holds the table, with the zones that lay revealed."""
        found = self._table(moment.state, viewer, None)
        for shown in self.revealed(moment.revealed, viewer):
            if isinstance(shown, e.ZoneShown) and not self.sees(viewer, shown.zone):
                found.zones[shown.zone] = shown.pieces
        return found

    def revealed(self, events: Iterable[Revealed], viewer: Viewer) -> list[Revealed]:
        shown = (one for one in events if viewer == REFEREE or one.to in (None, viewer))
        return [one for one in self.events(shown, viewer) if isinstance(one, Revealed)]

    def _table(self, state: State, viewer: Viewer, only: Iterable[Address] | None) -> TableView:
        found = TableView({}, {})
        for address in self.wording.addresses if only is None else only:
            if isinstance(storage := address.storage, Zone):
                found.zones[address] = self._contents(address, state, viewer)
            elif self.sees(viewer, address):
                found.values[address] = self.wording.value(state[address.at], storage.type)
        return found

    def _contents(self, address: Address, state: State, viewer: Viewer) -> tuple[Piece, ...]:
        zone, size, pieces = address.zone, state[address.at], self.wording.pieces
        if self.sees(viewer, address):
            return tuple(pieces[n] for n in self._shapes[zone].contents(state, address.at))
        if self.sight.face_up:
            lying = [pieces[n] for n in self._shapes[zone].contents(state, address.at)]
            if not zone.stack:  # Its order would tell of the cards that are face down.
                lying.sort(key=lambda piece: not piece.face_up)
            seen = _but_face_up(lying, self.wording.back(zone))
            return (*lying[: zone.shows_top], *seen[zone.shows_top :])
        top = (pieces[state[address.at + size]],) if zone.shows_top and size else ()
        return top + (self.wording.back(zone),) * (size - len(top))

    @cached_property
    def trays(self) -> list[Address]:
        """Where loose dice lie."""
        rolls = (node for node in self.machine.nodes if isinstance(node, nodes.Roll))
        landed = (
            throw.cell.variable if isinstance(throw, nodes.Toss) else throw.place.zone
            for roll in rolls
            for throw in roll.throws
        )
        return [self.wording.address(t, t.base) for t in dict.fromkeys(landed) if not t.declared]

    def dice(self, game: Game) -> list[Piece]:
        """The last throw of each kind of loose dice, which everyone sees."""
        found: list[int] = []
        for tray in self.trays:
            if isinstance(tray.storage, Zone):
                found += self._shapes[tray.storage].contents(game.state, tray.at)
            elif game.state[tray.at] != NOTHING:
                found.append(game.state[tray.at])
        return [self.wording.pieces[die] for die in found]

    def to_roll(self, game: Game) -> list[ToRoll]:
        node, found = game.node, list[ToRoll]()
        for throw in game.program.throws(node) if isinstance(node, nodes.Roll) else ():
            at = throw.address(game.state)
            if throw.zone:
                found.append(ToRoll(self.wording.address(throw.zone, at)))
            elif dice := throw.dice(game.state, at):
                found.append(ToRoll(None, self.wording.pieces[dice[0]].kind, len(dice)))
        return found

    # Moves

    def moves(self, game: Game, seat: int) -> list[OfferedMove]:
        return self._offered.moves(game, seat)

    def read_move(self, game: Game, seat: int, text: str) -> OfferedMove:
        """A piece that the seat cannot see cannot be named, and no error names one."""
        moves = {move.choice: move for move in self.moves(game, seat)}
        return moves[read_move(game, seat, text, {c: move.spelling for c, move in moves.items()})]

    def awaited(self, game: Game, viewer: Viewer) -> list[int]:
        """Who may move, for all that the viewer knows: a rival's hand may hold no legal move."""
        node = game.node
        if not game.deciders or not isinstance(node, nodes.Race) or self._offered.is_open(node):
            return game.deciders
        return [seat for seat in game.waiting if seat != viewer or seat in game.deciders]

    # Events

    def events(self, events: Iterable[e.Event], viewer: Viewer) -> list[e.Event]:
        return [seen for event in events if (seen := self.event(event, viewer))]

    def event(self, event: e.Event, viewer: Viewer) -> e.Event | None:
        """None if the viewer does not learn of it at all."""
        if viewer == REFEREE:
            return event
        match event:
            case e.Drew():
                return None
            case e.Said():
                return event if event.to is None or viewer in event.to else None
            case e.Shuffled():
                return replace(event, pieces=())
            case _ if not self.sight.has_secrets or isinstance(event, _PUBLIC):
                return event
            case e.Rolled():
                return replace(event, dice=tuple(self._rolled(event, viewer)))
            case e.Moved():
                return self._moved(event, viewer)
            case e.Changed():
                return self._changed(event, viewer)
            case e.Chose(secret=True) if event.player != viewer or not event.offer:
                return e.Chose(event.node, event.player, None, (), True)
            case e.Chose():
                picks = self._picks(event, viewer)
                return replace(event, picks=picks, twin=0)
            case e.ChoiceShown():
                return replace(event, picks=self._picks(event, viewer))
            case e.ValueSet():
                return event if self.sees(viewer, event.address) else None
            case e.Scored():
                return event if event.node in self.sight.final_counts else None
            case e.ValueShown() if event.to in (None, viewer):
                return event if self._is_placed_openly(event) else replace(event, cell=None)
            case e.ZoneShown() if event.to in (None, viewer):
                return event
            case e.ZoneShown() if not self.sees(viewer, event.zone):
                backs = (self.wording.back(event.zone.zone),) * len(event.pieces)
                return replace(event, pieces=backs)
            case e.ZoneShown():
                return event
            case e.Ended():
                scoring = event.node.scoring if isinstance(event.node, nodes.End) else None
                stated = scoring and not isinstance(scoring.value, Attempt)
                return replace(event, measures=None, scores=event.scores if stated else ())
        return None  # What is not known to be safe stays hidden.

    def _is_placed_openly(self, event: e.ValueShown) -> bool:
        """`reveal spy.score` must not say who the spy is."""
        assert isinstance(event.node, nodes.Tell)
        cell = dict(event.node.fields).get("cell")
        return not isinstance(cell, Cell) or self.flow.is_public((cell.owner, cell.key))

    def _rolled(self, event: e.Rolled, viewer: Viewer) -> Iterable[Piece]:
        for die, zone in zip(event.dice, event.zones, strict=True):
            yield self.wording.back(zone.zone) if zone and not self.sees(viewer, zone) else die

    def _moved(self, event: e.Moved, viewer: Viewer) -> e.Moved:
        """A piece is seen by whoever sees either place, however the move was chosen."""
        places = [place for place in (event.source, event.target) if place]
        if any(self.sees(viewer, place) for place in places):
            return event
        in_order = places[0].zone.stack or event.target.zone.stack
        moved = event.pieces if in_order else sorted(event.pieces, key=lambda p: not p.face_up)
        seen = _but_face_up(moved, self.wording.back(*(place.zone for place in places)))
        if event.target.zone.shows_top and not event.to_bottom:
            seen[-1] = event.pieces[-1]
        taken = event.node.pieces if isinstance(event.node, nodes.Transfer) else None
        if places[0].zone.shows_top and isinstance(taken, nodes.Ends) and not taken.bottom:
            seen[0] = event.pieces[0]
        return replace(event, pieces=tuple(seen))

    def _changed(self, event: e.Changed, viewer: Viewer) -> e.Changed | None:
        """Even that a hidden piece has changed may tell what it was."""
        on_top = event.depth == 0 and event.zone.zone.shows_top
        shown = on_top or event.before.face_up or event.after.face_up
        return event if shown or self.sees(viewer, event.zone) else None

    def _picks(self, event: e.Chose | e.ChoiceShown, viewer: Viewer) -> tuple[e.Picked, ...]:
        assert event.offer
        shown = self.sight.laid_open if isinstance(event, e.ChoiceShown) else ()
        found = []
        for picked, pick in zip(event.picks, event.offer.picks, strict=True):
            secret = picked.blind or (pick.private and viewer != event.player)
            face_up = isinstance(picked.value, Piece) and picked.value.face_up and not picked.blind
            hidden = secret and pick.cell.variable not in shown and not face_up
            found.append(self._offered.hidden(picked, pick) if hidden else picked)
        return tuple(found)

    def error(self, error: GameError, viewer: Viewer) -> GameError:
        """Its message may quote a piece or a number, and its position has the whole table."""
        if viewer == REFEREE or not self.sight.has_secrets:
            return error
        seen = GameError(error.span, error.reason)
        seen.phase, seen.turn, seen.command = error.phase, error.turn, error.command
        for address, held in error.table.items():
            if self.sees(viewer, address):
                seen.table[address] = held
            elif isinstance(held, tuple):
                seen.table[address] = (self.wording.back(address.zone),) * len(held)
        return seen

    # Remembering

    def memory(self, events: Sequence[e.Event], viewer: Viewer) -> Memory:
        """What a viewer who forgets nothing knows of the hidden zones, after these events."""
        memory = Memory(self.wording, lambda address: self.sees(viewer, address))
        for seen in self.events(events, viewer):
            memory.follow(seen)
        return memory


def _but_face_up(pieces: Iterable[Piece], back: Piece) -> list[Piece]:
    return [piece if piece.face_up else back for piece in pieces]
