"""A player's legal moves as that player sees them. Only `Knowledge` asks for them."""

from dataclasses import dataclass, field, replace
from functools import partial

from interpreter.analysis.sight import Sight, contents_read, sees, storage_of
from interpreter.machine import nodes
from interpreter.machine.access import free_locals, may_fail, reads
from interpreter.machine.folding import selected
from interpreter.play.events import Picked
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.script import Spelling, spelled_out
from interpreter.play.values import Address, Piece
from interpreter.play.wording import Wording
from interpreter.play.zones import State

_MOST_KEPT = 1000


@dataclass(frozen=True, slots=True)
class OfferedMove:
    """Two are equal if they look the same. Where a pick is blind, `choice` stands for several."""

    offer: nodes.Offer
    picks: tuple[Picked, ...]
    choice: Choice = field(compare=False)
    spelling: Spelling = field(compare=False)  # A piece that is picked blind is `?`.

    @property
    def name(self) -> str:
        return self.offer.move

    @property
    def text(self) -> str:
        return spelled_out(self.spelling)


class Offered:
    """In a race everyone's moves are wanted after every claim, so recent answers are kept."""

    def __init__(self, sight: Sight, wording: Wording) -> None:
        self.sight, self.wording, self.machine = sight, wording, sight.machine
        self._inputs: dict[nodes.Node, tuple[list[slice], bool]] = {}
        self._latest: dict[
            tuple[nodes.Node, int | None], tuple[list[State], list[OfferedMove]]
        ] = {}
        self._fixed: dict[nodes.Node, dict[Choice, OfferedMove]] = {}  # Alike in any position.
        self._open: dict[nodes.Race, bool] = {}

    def is_open(self, race: nodes.Race) -> bool:
        """Whether everyone can tell who has a legal move."""
        if race not in self._open:
            lets = reads(race.offers) & self.machine.lets
            self._open[race] = not self.sight.hidden or (
                self.sight.is_open(race.offers) and not lets
            )
        return self._open[race]

    def moves(self, game: Game, seat: int) -> list[OfferedMove]:
        if seat not in game.deciders:
            return []
        node, state = game.node, game.trial_state(seat)
        assert isinstance(node, nodes.Choosing)
        if node not in self._inputs:
            self._inputs[node] = self._inputs_of(node)
        spans, by_seat = self._inputs[node]
        key, inputs = (node, seat if by_seat else None), [state[span] for span in spans]
        if key not in self._latest or self._latest[key][0] != inputs:
            self._latest[key] = (inputs, self._moves(game, seat, state))
        return self._latest[key][1]

    def _inputs_of(self, node: nodes.Choosing) -> tuple[list[slice], bool]:
        """The parts of the state that its offers read, and whether they differ between seats."""
        read = reads(node.offers)
        by_seat = self.machine.you in read or not read.isdisjoint(self.sight.hidden)
        read -= {pick.cell.variable for offer in node.offers for pick in offer.picks}
        spans = (storage.cells(self.machine.players) for storage in read)
        return [slice(span.start, span.stop) for span in spans], by_seat

    def _moves(self, game: Game, seat: int, state: State) -> list[OfferedMove]:
        """Those with a blind pick come last."""
        menus, sighted, blind = game.menus, list[OfferedMove](), list[OfferedMove]()
        fixed = self._fixed.setdefault(game.node, {})
        for choice in game.options(seat):
            if choice in fixed:
                sighted.append(fixed[choice])
                continue
            menu = menus[choice.offer]
            spelling = [[menu.move], *menu.labels(choice.picks)]
            picks = map(partial(_placed, seat), menu.picked(state, choice), menu.offer.picks)
            move = OfferedMove(menu.offer, tuple(picks), choice, spelling)
            if any(pick.blind for pick in move.picks):
                blind.append(move)
                continue
            sighted.append(move)
            if len(fixed) < _MOST_KEPT and all(map(_has_one_place, menu.offer.picks)):
                fixed[choice] = move
        # Where blind items of a list would look alike, each says where it comes from.
        items: dict[tuple[int, int], set[int]] = {}
        for move in blind:
            for number, (pick, look) in enumerate(zip(move.picks, move.choice.looks, strict=True)):
                if pick.blind and not isinstance(pick.value, tuple):
                    items.setdefault((move.choice.offer, number), set()).add(look)
        several = {which for which, looks in items.items() if len(looks) > 1}
        return sighted + [self._blind(game, state, move, several) for move in blind]

    def _blind(
        self, game: Game, state: State, move: OfferedMove, several: set[tuple[int, int]]
    ) -> OfferedMove:
        picks, spelling = list(move.picks), list(move.spelling)
        for number, pick in enumerate(move.offer.picks):
            if not picks[number].blind:
                continue
            picked = picks[number] = self.hidden(picks[number], pick)
            each = picked.value if isinstance(picked.value, tuple) else (picked.value,)
            # A token has nothing to hide, so it keeps its name.
            named = [isinstance(one, Piece) and one.variety is not None for one in each]
            spelling[number + 1] = spelling[number + 1] if all(named) else ["?"] * len(each)
            if (move.choice.offer, number) in several:
                source = self._source(game, state, pick, move.choice.looks[number] - nodes.BLIND)
                picks[number] = replace(picked, source=source)
                spelling[number + 1] = [f"? {picks[number].source_name}"]
        return replace(move, picks=tuple(picks), spelling=spelling)

    def _source(self, game: Game, state: State, pick: nodes.Picking, item: int) -> Address | int:
        """The hidden zone or value that an item of a list reads, or else its place in the list."""
        sources = []
        for term in selected(pick.value, pick.local):
            wheres = [w for w, _ in contents_read(term) if storage_of(w) in self.sight.hidden]
            plain = [
                self.wording.address(storage, game.terms.address(where)(state))
                for where in wheres
                for storage in [storage_of(where)]
                if not (may_fail(where) or free_locals(where.owner) or free_locals(where.key))
            ]
            sources.append(plain[0] if plain else None)
        source = sources[item]
        return source if source and sources.count(source) == 1 else item + 1

    def hidden(self, picked: Picked, pick: nodes.Picking) -> Picked:
        """As someone sees it who is not shown what it is."""
        if not pick.is_of_pieces:
            return replace(picked, value=None)
        kinds = sorted(pick.type.kinds)
        back = Piece(kinds[0] if len(kinds) == 1 else "piece")
        back = self.wording.back(pick.place.zone) if pick.place else back
        count = len(picked.value) if isinstance(picked.value, tuple) else None
        return replace(picked, value=back if count is None else (back,) * count)


def _placed(seat: int, picked: Picked, pick: nodes.Picking) -> Picked:
    """A piece that was only revealed lies face down again, so it cannot be pointed at."""
    zone = picked.zone
    in_sight = not zone or pick.may_be_blind or sees(seat, zone.storage, zone.owner, zone.index)
    face_up = isinstance(picked.value, Piece) and picked.value.face_up
    return picked if in_sight or face_up else replace(picked, zone=None)


def _has_one_place(pick: nodes.Picking) -> bool:
    return not pick.place or not (pick.place.zone.per_player or pick.place.zone.keys)
