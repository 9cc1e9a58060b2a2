"""Write nodes one after another, with labels, branches and loops. Nothing here reads a ruleset."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from dsl.model.types import NUMBER, PLAYER, TRUTH, Sort, Type
from dsl.source import Span
from interpreter.compile.context import (
    Context,
    Env,
    Group,
    Piece,
    Single,
    always,
    cell,
    itself,
    term_in,
)
from interpreter.compile.groups import Questions, within
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc, either, known, term_of
from interpreter.machine.script import Cue
from interpreter.machine.storage import NOTHING, Variable
from interpreter.machine.terms import (
    ONE,
    ZERO,
    Cell,
    Const,
    Fail,
    Joined,
    Place,
    Present,
    Range,
    Seats,
    Term,
)


class Builder:
    """Exits hold labels until `resolved` turns them into node numbers."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.layout = context.layout
        self.nodes: dict[int, nodes.Node] = {}
        self.jumps: dict[int, int] = {}
        self.labels = 1
        self.here = 0
        self.origin = nodes.Origin(context.layout.rules.span, "", "setup")
        self.held: list[Variable] = []  # The scratch variables of the steps that are under way.
        self.cues: dict[int, list[Callable[[], Cue]]] = {}

    @property
    def span(self) -> Span:
        return self.origin.span

    @property
    def ask(self) -> Questions:
        return Questions(self.context, self.span)

    @contextmanager
    def at(self, span: Span, text: str) -> Iterator[None]:
        before, self.origin = self.origin, replace(self.origin, span=span, text=text)
        yield
        self.origin = before

    def guard(self, test: Term) -> Term:
        """Notes that the rest of the step being written depends on this test."""
        self.origin = replace(self.origin, guards=(*self.origin.guards, test))
        return test

    def label(self) -> int:
        self.labels += 1
        return self.labels - 1

    def jump(self, target: int) -> None:
        self.jumps[self.here], self.here = target, self.label()

    def mark(self, label: int) -> None:
        """Go on writing at a label, which what was written last runs into."""
        self.jumps[self.here], self.here = label, label

    def fork(self, kind: type[nodes.Node], exits: tuple[int, ...], *fields: Any) -> None:
        self.context.spend(self.span)
        self.nodes[self.here], self.here = kind(self.origin, exits, *fields), self.label()

    def add(self, kind: type[nodes.Node], *fields: Any) -> None:
        following = self.label()
        self.fork(kind, (following,), *fields)
        self.here = following

    def jump_if(self, test: Term, target: int, ending: str = "") -> None:
        if known(test) is None:
            following = self.label()
            self.fork(nodes.Branch, (target, following), test, ending)
            self.here = following
        elif known(test):
            self.jump(target)

    def jump_unless(self, test: Term, target: int) -> None:
        if known(test) is None:
            following = self.label()
            self.fork(nodes.Branch, (following, target), test)
            self.here = following
        elif not known(test):
            self.jump(target)

    @contextmanager
    def when(self, test: Term) -> Iterator[None]:
        after = self.label()
        self.jump_unless(test, after)
        yield
        self.mark(after)

    @contextmanager
    def looping(self, test: Callable[[], Term]) -> Iterator[None]:
        """`test` is a function because making it may write nodes, which belong inside the loop."""
        top = self.label()
        self.mark(top)
        with self.when(test()):
            self.add(nodes.Spend)
            yield
            self.jump(top)

    @contextmanager
    def counting_down(self, times: Term) -> Iterator[None]:
        left = self.copy(times, NUMBER, "times left")
        with self.looping(lambda: calc(left, ">", 0)):
            self.bump(left, -1)
            yield

    @contextmanager
    def counting(self, stop: int) -> Iterator[Cell]:
        """From 0 up. It is the compiler's own loop, and no work of the rules."""
        number, top = self.copy(0, NUMBER, "each"), self.label()
        self.mark(top)
        yield number
        self.bump(number, 1)
        self.jump_if(calc(number, "<", stop), top)

    def store(self, target: Cell, value: Term | int) -> None:
        self.add(nodes.Store, target, term_of(value))

    def bump(self, target: Cell, amount: Term | int) -> None:
        self.store(target, calc(target, "+", amount))

    def fill(self, variable: Variable, value: Callable[[Term], Term]) -> None:
        local = self.context.local()
        with self.context.repeated(
            variable.width * (self.context.players if variable.per_player else 1)
        ):
            self.add(nodes.Fill, variable, local, value(local))

    def tell(self, event: str, **fields: nodes.Told) -> None:
        self.add(nodes.Tell, event, tuple(fields.items()))

    def cue(self, make: Callable[[], Cue]) -> None:
        """For whoever passes this place. It is made later, and is no node."""
        self.cues.setdefault(self.here, []).append(make)

    def tally(self, name: str, picks: Env | None = None) -> None:
        context = self.context
        if name in context.counters:
            self.add(nodes.Tally, context.counters[name], ONE)
        for counter, test in context.counted_if.get(name, ()):
            self.add(nodes.Tally, counter, test(picks or Env(context, context.you, {})))

    def stuck(self, message: str) -> None:
        self.fork(nodes.Stuck, (), Fail(self.span, message))

    def scratch(self, name: str, kind: Type, per_player: bool = False, width: int = 1) -> Variable:
        self.held.append(self.layout.scratch(name, kind, self.span, per_player, width))
        return self.held[-1]

    @contextmanager
    def sharing(self, group: Group) -> Iterator[None]:
        """For terms about one member at a time: what is costly is worked out beforehand."""
        with ExitStack() as stack:
            for shared in (shared for shared in group.shared if shared.costly):
                held = self.copy(self.context.shared(shared), NUMBER)
                stack.enter_context(self.context.holding(shared, held))
            yield

    def copy(self, value: Term | int, kind: Type, name: str = "held") -> Cell:
        held = cell(self.scratch(name, kind))
        self.store(held, value)
        return held

    def pin(self, value: Term, kind: Type) -> Term:
        """The value as it is now, whatever later steps change. `you` changes only in the setup."""
        steady = isinstance(value, Const) or (
            value is self.context.you and self.origin.part != "setup"
        )
        return value if steady else self.copy(value, kind)

    def pin_place(self, place: Place) -> Place:
        return Place(place.zone, self.pin(place.owner, PLAYER), self.pin(place.key, NUMBER))

    def flags(self, players: Group, name: str) -> Variable:
        flagged = self.scratch(name, TRUTH, per_player=True)
        with self.sharing(players):
            self.fill(flagged, lambda seat: self.ask.has_seat(players, seat))
        return flagged

    def flagged(self, flags: Variable) -> Group:
        return self.context.seats(lambda seat: cell(flags, seat))

    @contextmanager
    def for_each(self, group: Group, member: Type) -> Iterator[Single]:
        """Visit the members that the group has now, whatever the loop's own steps do to it."""
        domain = group.domain
        if group.only:
            only = self.pin(group.only, PLAYER)
            with self.when(calc(only, ">=", 0) if self.layout.nobody_possible else ONE):
                yield only
        elif isinstance(domain, Range) and group.test is always and group.item is itself:
            high, number = self.pin(domain.high, NUMBER), self.copy(domain.low, NUMBER, "each")
            with self.looping(lambda: calc(number, "<=", high)):
                yield number
                self.bump(number, 1)
        else:
            with self.snapshot_loop(group, member) as item:
                yield item

    @contextmanager
    def snapshot_loop(self, group: Group, member: Type) -> Iterator[Single]:
        domain, seats = group.domain, isinstance(group.domain, Seats)
        place = self.pin_place(group.place) if group.place else None
        first: Term = ZERO
        width = 1
        if isinstance(domain, Range):
            first, width = self.pin(domain.low, NUMBER), max(group.most, 1)
        elif isinstance(domain, Present):
            first, width = Const(domain.place.zone.first), domain.place.zone.varieties
        elif isinstance(domain, Joined):
            width = domain.offsets[-1]

        def slot(variable: Variable, index: Term) -> Cell:
            return cell(variable, index) if seats else cell(variable, key=index)

        def copies(index: Term) -> Term:
            at = calc(first, "+", index)
            return either(all_of(within(domain, at), group.test(at)), group.copies(at), 0)

        def item(index: Term) -> Term:
            return either(slot(to_do, index), term_in(group.item(calc(first, "+", index))), 0)

        to_do = self.scratch("to do", NUMBER, seats, width)
        with self.sharing(group):
            self.fill(to_do, copies)
        probe = self.context.local()
        items = (
            None
            if term_in(group.item(probe)) is probe
            else self.scratch("items", member, seats, width)
        )
        if items:
            self.fill(items, item)
        if isinstance(domain, Seats):
            now = self.copy(domain.origin, PLAYER, "each")
            rest: Seats | Range = Seats(now, self.pin(domain.step, NUMBER))
        else:
            now = self.copy(0, NUMBER, "each")
            rest = Range(now, Const(width - 1))

        def advance() -> Term:
            remaining = Group(
                rest, 1, lambda index: calc(slot(to_do, index), ">", 0), always, itself
            )
            self.store(now, self.ask.fold("first", remaining, Const(NOTHING)))
            return calc(now, ">=", 0)

        with self.looping(advance):
            self.bump(slot(to_do, now), -1)
            value = slot(items, now) if items else calc(first, "+", now)
            yield Piece(value, place) if member.sort is Sort.PIECE else value

    def resolved(self, label: int) -> int:
        passed = []
        while label in self.jumps:
            passed.append(label)
            label = self.jumps[label]
        self.jumps.update(dict.fromkeys(passed, label))
        return label

    def linked(self) -> dict[int, nodes.Node]:
        """The nodes, with exits that lead straight to other nodes."""
        return {
            label: replace(node, exits=tuple(map(self.resolved, node.exits)))
            for label, node in self.nodes.items()
        }
