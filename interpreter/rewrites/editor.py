"""Derive one machine from another. What is new goes at the end of its nodes and of its state."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from dsl.model.ruleset import Variety
from dsl.model.types import Sort, Type
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import may_fail
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Kind, Storage, Variable, Zone
from interpreter.machine.terms import Local

T = TypeVar("T")
Change = Callable[[Any], Any]  # Gives what takes the place of a part, or None to look inside it.

# A number that only a rewrite keeps. It cannot grow without end, so the solver does not cap it.
BOUNDED = Type(Sort.RANKING)


def rebuilt(whole: T, change: Change) -> T:
    """A node, a term or a tuple of them, with parts replaced. What is unchanged is not copied."""
    done: dict[int, Any] = {}

    def visit(part: Any) -> Any:
        if id(part) not in done:
            done[id(part)] = change(part) or inside(part)
        return done[id(part)]

    def inside(part: Any) -> Any:
        if isinstance(part, tuple):
            items = tuple(map(visit, part))
            return part if items == part else items
        if type(part).__module__ not in (n.__name__, t.__name__) and not isinstance(part, n.Node):
            return part
        fields = {name: visit(held) for name, held in vars(part).items() if name != "origin"}
        if isinstance(part, n.Choosing):
            fields["strategies"] = {name: visit(lines) for name, lines in part.strategies.items()}
        same = all(held == vars(part)[name] for name, held in fields.items())
        return part if same else replace(part, **fields)

    found: T = visit(whole)
    return found


def cannot_go_on(origin: n.Origin) -> t.Fail:
    """For where play does what a rewrite has taken it never to do. The caller does without it."""
    return t.Fail(origin.span, "The solver has left out something that this step needs.")


class Editor:
    """Nodes are added last to first, since each names the one that follows it."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.nodes = list(machine.nodes)

    def local(self) -> Local:
        self._machine = replace(self._machine, locals=self._machine.locals + 1)
        return Local(self._machine.locals - 1)

    def variable(self, name: str, kind: Type, per_player: bool = False, width: int = 1) -> Variable:
        old = self._machine
        made = Variable(name, old.size, per_player, width, (), "nobody", kind, False)
        size = old.size + width * (old.players if per_player else 1)
        self._machine = replace(old, size=size, variables=(*old.variables, made))
        return made

    def beside(self, storage: Storage, kind: Type) -> Variable:
        """With a cell for each of its owners and keys."""
        return self.variable(storage.name, kind, storage.per_player, storage.width)

    def zone(self, like: Zone, instead: Zone | None = None) -> Zone:
        old = self._machine
        made, others = replace(like, base=old.size), (z for z in old.zones if z is not instead)
        self._machine = replace(old, size=made.cells(old.players).stop, zones=(*others, made))
        return made

    def kind(self, name: str, supply: int) -> Kind:
        """A kind of one variety."""
        old = self._machine
        made = Kind(name, "tokens", len(old.varieties), (1,))
        self._machine = replace(
            old,
            kinds=old.kinds | {name: made},
            varieties=(*old.varieties, Variety(name, {})),
            supply=(*old.supply, supply),
        )
        return made

    def add(self, node: n.Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def row(self, steps: Sequence[n.Node], then: int) -> int:
        """Adds nodes that follow each other, and gives the number of the first."""
        for step in reversed(steps):
            then = self.add(replace(step, exits=(then,)))
        return then

    def put(self, at: int, steps: Sequence[n.Node], then: int) -> None:
        """The same, with the first in the place of another node."""
        self.nodes[at] = replace(steps[0], exits=(self.row(steps[1:], then),))

    def after(self, at: int, steps: Sequence[n.Node]) -> None:
        self.put(at, [self.nodes[at], *steps], self.nodes[at].exits[0])

    def check(self, origin: n.Origin, holds: t.Term, then: int) -> n.Branch:
        stuck = self.add(n.Stuck(origin, (), cannot_go_on(origin)))
        return n.Branch(origin, (then, stuck), holds)

    def begin_with(self, steps: Sequence[n.Node]) -> None:
        """Once only, even if play comes back to the first node."""
        first = self.add(self.nodes[0])
        for at, node in enumerate(self.nodes):
            if 0 in node.exits:
                self.nodes[at] = replace(node, exits=tuple(to or first for to in node.exits))
        self.put(0, steps, first)

    def change(self, change: Change) -> None:
        """In the measures, and in every node that an engine works out."""

        def unless_idle(part: object) -> object:
            return part if isinstance(part, n.Tell) and not may_fail(part) else change(part)

        names, measures = self._machine.measures, tuple(self._machine.measures.values())
        nodes, measures = rebuilt((tuple(self.nodes), measures), unless_idle)
        self.nodes = list(nodes)
        self._machine = replace(self._machine, measures=dict(zip(names, measures, strict=True)))

    def machine(self) -> Machine:
        return replace(self._machine, nodes=tuple(self.nodes))
