"""What a choice can be about: a move, or a move with one piece or word among its picks."""

from typing import NamedTuple

from dsl.atoms import Atom, spelled
from dsl.model.types import Sort
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Kind
from interpreter.play.wording import Wording

NONE = -1
SMALL_NUMBERS = 64  # Of the numbers that stand among words, as ranks do, these are told apart.


class Subject(NamedTuple):
    """`kind` and `variety` are set if the thing is a piece."""

    move: str
    thing: str = ""
    kind: str = ""
    variety: int = NONE


class Subjects:
    """They are numbered by their place in `all`, where the moves come first."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self._labels = machine, Wording(machine).typed
        choosing = (node for node in machine.nodes if isinstance(node, n.Choosing))
        offers = [offer for node in choosing for offer in node.offers]
        self.moves = {move: at for at, move in enumerate(dict.fromkeys(o.move for o in offers))}
        self._numbers = {Subject(move): at for move, at in self.moves.items()}
        self.from_shared: set[str] = set()  # The moves that pick a piece which is no one's.
        # For each pick, the subject of each variety, or of each small number and then each word.
        self.tables: dict[n.Picking, list[int]] = {}
        for offer in offers:
            for pick in (pick for pick in offer.picks if not pick.may_be_blind):
                self._add(offer.move, pick)
        self.all = list(self._numbers)

    def _add(self, move: str, pick: n.Picking) -> None:
        machine = self.machine
        if pick.is_of_pieces:
            self.tables[pick] = table = [NONE] * len(machine.varieties)
            for name in sorted((pick.type.of or pick.type).kinds):
                kind = machine.kinds[name]
                table[kind.first : kind.stop] = (
                    self._number(self._piece(move, kind, variety))
                    for variety in range(kind.first, kind.stop)
                )
            if pick.place and not pick.place.zone.per_player:
                self.from_shared.add(move)
        elif pick.type.sort is Sort.WORD:
            things: list[Atom] = [*range(SMALL_NUMBERS), *machine.words]
            self.tables[pick] = [
                self._number(Subject(move, spelled(thing))) if thing in pick.type.values else NONE
                for thing in things
            ]

    def _piece(self, move: str, kind: Kind, variety: int) -> Subject:
        """A card is the same in any state, but a die goes by its face."""
        plain = variety if kind.family == "dice" else kind.forms(variety)[0]
        return Subject(move, self._labels[plain], kind.name, plain)

    def _number(self, subject: Subject) -> int:
        return self._numbers.setdefault(subject, len(self._numbers))
