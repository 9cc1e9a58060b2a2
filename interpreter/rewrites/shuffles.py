"""The unseen part of a shuffled stack, as random draws.

Two variables say at which heights that part lies. A state keeps it sorted, and a piece is drawn
from it only once a rule needs to know that piece. Pieces put on or under it keep their order.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from dsl.model.types import NUMBER, PLAYER
from interpreter.machine import nodes as n
from interpreter.machine.access import deals, looks
from interpreter.machine.derived_nodes import TurnUp, Unseen
from interpreter.machine.machine import Machine
from interpreter.machine.storage import NOTHING, Variable, Zone
from interpreter.machine.terms import (
    ONE,
    ZERO,
    Calc,
    Cell,
    Const,
    Fold,
    If,
    Place,
    Range,
    Size,
    Term,
)
from interpreter.rewrites.editor import Editor


def _calc(left: Term, operator: str, right: Term | int) -> Term:
    return Calc((left, Const(right) if isinstance(right, int) else right), (operator,))


class Shuffles:
    """The order of an `open` stack is seen as soon as it is shuffled."""

    def __init__(self, machine: Machine, open: Collection[Zone] = ()) -> None:
        self._machine, self._open = machine, open
        self._edit = edit = Editor(machine)
        shuffled = (node.place.zone for node in machine.nodes if isinstance(node, n.Shuffle))
        self.unseen = {
            zone: Unseen(
                zone, *(edit.variable(end, NUMBER, zone.per_player, zone.width) for end in "lh")
            )
            for zone in dict.fromkeys(shuffled)
        }

    def tracked(self) -> Machine:
        """Plays as before and also keeps the two variables, so its states can be looked up."""
        for number, node in enumerate(list(self._edit.nodes)):
            if not (isinstance(node, n.Shuffle) and node.place.zone in self._open):
                self._track(number)
        return self._edit.machine()

    def drawn(self) -> Machine:
        """A `Shuffle` is now to do nothing."""
        edit = self._edit
        for number, node in enumerate(self._machine.nodes):
            for zone, deep in looks(node, self._machine).items():
                if zone in self.unseen:
                    rest = edit.add(edit.nodes[number])
                    self._turn_up(self.unseen[zone], deep, number, rest)
                    number = rest
            if isinstance(node, n.Transfer) and node.source.zone in self.unseen and deals(node):
                self._deal_singly(number, node)
            elif isinstance(node, n.Shuffle) and node.place.zone in self._open:
                after = edit.add(node)
                self._turn_up(self.unseen[node.place.zone], True, after, node.exits[0])
                edit.nodes[number] = replace(node, exits=(after,))
        for number in range(len(edit.nodes)):
            self._track(number)
        return edit.machine()

    def _at(self, unseen: Unseen, index: Term) -> tuple[Term, Term, Term]:
        """Low, high and size."""
        where = (_calc(index, "/", unseen.zone.width), _calc(index, "%", unseen.zone.width))
        return Cell(unseen.low, *where), Cell(unseen.high, *where), Size(Place(unseen.zone, *where))

    def _track(self, number: int) -> None:
        node = self._edit.nodes[number]
        origin, steps = node.origin, [node]

        def fill(unseen: Unseen, end: Variable, value: Callable[..., Term]) -> n.Node:
            index = self._edit.local()
            return n.Fill(origin, (), end, index, value(*self._at(unseen, index)))

        def shifted(unseen: Unseen, sign: str) -> list[n.Node]:
            return [
                fill(unseen, unseen.low, lambda low, _, size: _calc(low, sign, size)),
                fill(unseen, unseen.high, lambda _, high, size: _calc(high, sign, size)),
            ]

        def trimmed(unseen: Unseen) -> list[n.Node]:
            def high(low: Term, high: Term, size: Term) -> Term:
                return If(_calc(low, "<", _calc(high, "min", size)), _calc(high, "min", size), ZERO)

            low = fill(unseen, unseen.low, lambda low, high, _: _calc(low, "min", high))
            return [fill(unseen, unseen.high, high), low]

        if isinstance(node, n.Shuffle):
            unseen, where = self.unseen[node.place.zone], (node.place.owner, node.place.key)
            ends = ((unseen.low, ZERO), (unseen.high, Size(node.place)))
            steps[:0] = [n.Store(origin, (), Cell(end, *where), value) for end, value in ends]
        elif isinstance(node, n.Transfer) and node.source.zone is not node.target.zone:
            if node.to_bottom and (under := self.unseen.get(node.target.zone)):
                steps = [*shifted(under, "-"), node, *shifted(under, "+"), *trimmed(under)]
            if source := self.unseen.get(node.source.zone):
                steps += trimmed(source)
        elif isinstance(node, n.Empty) and node.zone in self.unseen:
            steps += trimmed(self.unseen[node.zone])
        if len(steps) > 1:
            self._edit.put(number, steps, node.exits[0])

    def _hides(self, unseen: Unseen, index: Term, deep: bool) -> Term:
        _, high, size = self._at(unseen, index)
        return _calc(ZERO, "<", high) if deep else _calc(_calc(size, "max", 1), "==", high)

    def _turn_up(self, unseen: Unseen, deep: bool, number: int, then: int) -> None:
        """A loop at `number` over every stack of the zone: drawing too early changes no odds."""
        edit, zone = self._edit, unseen.zone
        origin, index = edit.nodes[number].origin, edit.local()
        stacks = zone.width * (self._machine.players if zone.per_player else 1)
        hides = self._hides(unseen, index, deep)
        first = Fold(
            "first", index, Range(ZERO, Const(stacks - 1)), hides, index, Const(NOTHING), None
        )
        draws = edit.add(TurnUp(origin, (number,), unseen, first))
        edit.nodes[number] = n.Branch(origin, (draws, then), _calc(ZERO, "<=", first))

    def _deal_singly(self, number: int, node: n.Transfer) -> None:
        """Pieces that land in a heap one by one leave no trace of their order."""
        assert isinstance(node.pieces, n.Ends)
        edit, origin, pins = self._edit, node.origin, list[n.Node]()

        def pinned(term: Term, is_player: bool = False) -> Cell:
            cell = Cell(edit.variable("dealing", PLAYER if is_player else NUMBER), ZERO, ZERO)
            pins.append(n.Store(origin, (), cell, term))
            return cell

        source, target = (
            Place(zone, pinned(place.owner, True) if zone.per_player else ZERO, pinned(place.key))
            for place in (node.source, node.target)
            for zone in [place.zone]
        )
        left = pinned(_calc(node.pieces.count, "min", Size(source)))
        unseen, top = self.unseen[source.zone], edit.add(node)
        index = _calc(_calc(source.owner, "*", source.zone.width), "+", source.key)
        counts = edit.add(n.Store(origin, (top,), left, _calc(left, "-", 1)))
        moves = edit.add(n.Transfer(origin, (counts,), source, target, n.Ends(ONE), node.to_bottom))
        draws = edit.add(TurnUp(origin, (moves,), unseen, index))
        asks = edit.add(n.Branch(origin, (draws, moves), self._hides(unseen, index, False)))
        edit.nodes[top] = n.Branch(origin, (asks, node.exits[0]), _calc(ZERO, "<", left))
        self._edit.put(number, pins, top)
