"""Values that only add up. They are gains along the way, and no part of a state.

A value is such from a node on if later steps only add to it, its total does not decide how the game
ends, and each measure and score is a weighted sum of it. It then leaves every state at 0, and what
it holds on reaching the next is the gain of that outcome.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dsl.graphs import reachable
from dsl.limits import MAX_NUMBER
from interpreter.analysis.liveness import Liveness
from interpreter.machine import nodes as n
from interpreter.machine.access import may_fail, reads, writes
from interpreter.machine.storage import Variable
from interpreter.machine.terms import Calc, Cell, Const, Local, Term
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.solver.linear import UNKNOWN, Found, Held, Sum, Sums, depends, known, number
from interpreter.solver.measures import factors
from interpreter.solver.scoring import TakeScores

MOST_GAIN = MAX_NUMBER // DEFAULT_MAX_STEPS  # More at a time could overflow in a game of any use.
_MOST_STEPS = 2_000  # That are followed through an ending.


class MustBeKept(Exception):
    """The states that have been found show that points have to be part of them after all."""


class PointCell(NamedTuple):
    """One cell of such a value, with its weight in each measure and in each seat's score."""

    variable: Variable
    at: int
    measures: tuple[int, ...]
    scores: tuple[int, ...]


class Points:
    """`stops` has, for each such value, those at which it is left out. `cells` has their cells."""

    def __init__(self, liveness: Liveness, stops: set[int], wanted: bool) -> None:
        self._liveness, self._machine = liveness, liveness.machine
        self.stops: dict[Variable, set[int]] = {}
        self.cells: list[PointCell] = []
        nodes = self._machine.nodes
        self._leading: list[list[int]] = [[] for _ in nodes]
        for at, node in enumerate(nodes):
            for following in node.exits:
                self._leading[following].append(at)
        waits = {at for at in stops if not isinstance(nodes[at], n.End)}
        self._in_play = self._leading_to(waits)  # The other nodes only end the game.
        begins = {at for at, node in enumerate(nodes) if isinstance(node, n.Begin)}
        added_to = (
            node.cell.variable
            for node in nodes
            if isinstance(node, n.Store) and _adds_to(node.cell.variable, node)
        )
        for variable in dict.fromkeys(added_to) if wanted else ():
            live = {at for at in stops if liveness.of_anyone(liveness.needs[at], variable)}
            if not live & waits or (cells := self._weighed(variable)) is None:
                continue
            # Until play begins, gains could not be counted from the seat that starts.
            if (free := live - self._leading_to({*begins, *self._other_uses(variable)})) & waits:
                self.stops[variable] = free
                self.cells += cells

    def count_in(self, measure: str) -> bool:
        names = list(self._machine.measures)
        return measure in names and any(cell.measures[names.index(measure)] for cell in self.cells)

    def _leading_to(self, nodes: set[int]) -> set[int]:
        return reachable(nodes, lambda at: self._leading[at])

    def _start(self, variable: Variable) -> Held:
        machine = self._machine
        cells = tuple(Sum(((at, 1),), 0) for at in range(len(variable.cells(machine.players))))
        return {variable: cells} | ({machine.you: (number(0),)} if machine.players == 1 else {})

    def _weighed(self, variable: Variable) -> list[PointCell] | None:
        """None unless each measure and score is a weighted sum of it, the same in every ending."""
        machine, seats = self._machine, range(self._machine.players)
        sums = Sums(machine.players, self._start(variable), {})

        def weights(term: Term, lets: dict[Local, Found]) -> dict[int, int] | None:
            if variable not in reads(term):
                return {}
            found = Sums(sums.players, sums.held, lets).of(term)
            return dict(found.weights) if found and factors(term) is not None else None

        measures = [weights(shown.term, {}) for shown in machine.measures.values()]
        taken = [
            [weights(node.value, {node.seat: number(seat)}) for seat in seats]
            for node in machine.nodes
            if isinstance(node, TakeScores)
        ] or [[]]
        rows = [row for row in (*measures, *taken[0]) if row is not None]
        if len(rows) < len(measures) + len(taken[0]) or any(one != taken[0] for one in taken):
            return None
        places = range(len(variable.cells(machine.players)))
        columns = {at: tuple(row.get(at, 0) for row in rows) for at in places}
        return [
            PointCell(variable, at, column[: len(measures)], column[len(measures) :])
            for at, column in columns.items()
        ]

    def _other_uses(self, variable: Variable) -> Iterator[int]:
        for at, node in enumerate(self._machine.nodes):
            if at not in self._in_play:
                starts = any(before in self._in_play for before in self._leading[at])
                if starts and not self._ends_regardless(at, variable):
                    yield at
            elif not (self._is_idle(at) or _adds_to(variable, node)):
                yield from [at] * (variable in reads(node) | self._writes(node))

    def _writes(self, node: n.Node) -> set[Variable]:
        return {held for held in writes(node, self._machine.you) if isinstance(held, Variable)}

    def _is_idle(self, at: int) -> bool:
        node = self._machine.nodes[at]
        return at in self._liveness.needless or (isinstance(node, n.Tell) and not may_fail(node))

    def _ends_regardless(self, start: int, variable: Variable) -> bool:
        """Whether the end comes out the same for any total, as when a lone player is ranked."""
        machine, waiting = self._machine, [(start, self._start(variable))]
        seen = set[object]()
        while waiting:
            at, held = waiting.pop()
            if (mark := (at, frozenset(held.items()))) in seen:
                continue
            seen.add(mark)
            node, sums = machine.nodes[at], Sums(machine.players, held, {})
            exits, others = node.exits, {v for v in held if any(map(depends, held[v]))} - {variable}
            if len(seen) > _MOST_STEPS:
                return False
            if self._is_idle(at):
                pass
            elif isinstance(node, n.End | TakeScores):
                if others & {storage for storage, _ in self._liveness.needs[at]}:
                    return False
            elif variable in self._writes(node) and (
                others & reads(node) or not _adds_to(variable, node)
            ):
                return False
            elif isinstance(node, n.Branch):
                if depends(test := sums.of(node.test)):
                    return False
                exits = exits if known(test) is None else (exits[not known(test)],)
            elif isinstance(node, n.Store | n.Fill):
                if (cells := _stored(node, sums)) is None:
                    return False
                held = {**held, **dict.fromkeys(self._writes(node), cells)}
            elif sums.are_read_by(node):
                return False
            else:
                held = {v: cells for v, cells in held.items() if v not in self._writes(node)}
            waiting += [(following, held) for following in exits]
        return True


def _stored(node: n.Store | n.Fill, sums: Sums) -> tuple[Found, ...] | None:
    """The cells of its variable afterwards, unless the points could make it go wrong."""
    variable = node.variable if isinstance(node, n.Fill) else node.cell.variable
    size = len(variable.cells(sums.players))
    cells = list(sums.held.get(variable, [UNKNOWN] * size))
    if isinstance(node, n.Fill):
        cells = [sums.given(node.local, number(at)).of(node.value) for at in range(size)]
    elif (at := sums.place(node.cell)) is not None:
        cells[at] = sums.of(node.value)
    elif sums.are_read_by(node):
        return None
    else:
        cells = [UNKNOWN] * size
    return None if None in cells else tuple(cells)


def _adds_to(variable: Variable, node: n.Node) -> bool:
    if not (isinstance(node, n.Store) and node.cell.variable is variable):
        return False
    value, cell = node.value, node.cell
    return (
        isinstance(value, Calc)
        and set(value.operators) <= {"+", "-"}
        and _is_same(value.operands[0], cell)
        and variable not in reads((cell.owner, cell.key, *value.operands[1:]))
    )


def _is_same(one: Term, other: Term) -> bool:
    match one, other:
        case Const(value), Const(same):
            return value == same
        case Cell(variable, owner, key), Cell(same, its_owner, its_key):
            return variable is same and _is_same(owner, its_owner) and _is_same(key, its_key)
    return one is other
