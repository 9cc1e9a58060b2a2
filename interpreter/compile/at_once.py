"""`for each player at once`: one round notes what each player is to do, and a second does it."""

from collections.abc import Callable
from dataclasses import replace

from dsl.model import steps as s
from dsl.model.types import NUMBER, PLAYER, TRUTH, Type
from interpreter.compile import transfers
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, cell, term_in
from interpreter.compile.expressions import group, place, stored_cell, term
from interpreter.compile.hoist import hoist
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc, chain, either, known
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ONE, ZERO, Cell, Copies, Let, Place, Show, Size, Term


def for_each_at_once(out: Builder, step: s.ForEach, env: Env) -> None:
    players = out.flagged(out.flags(group(step.group, hoist(out, env, step.group)), "at once"))
    notes, noting, clearing, doing = _Notes(out), out.label(), out.label(), out.label()
    out.jump(clearing)
    out.mark(noting)
    with out.for_each(players, PLAYER) as seat:
        out.store(notes.seat, term_in(seat))
        notes.take(step.body, env.bound(step.binder, notes.seat))
    out.jump(doing)
    # Only now is it known which notes there are. A solver must see that old ones do not count.
    out.mark(clearing)
    for variable in notes.variables:
        out.fill(variable, lambda _: ZERO)
    out.jump(noting)
    out.mark(doing)
    with out.for_each(players, PLAYER) as seat:
        out.store(notes.seat, term_in(seat))
        for due, origin, deed in notes.deeds:
            with out.at(origin.span, origin.text), out.when(due):
                out.origin = origin
                deed()


class _Notes:
    """A noted term gives, in the second round, what it gave for the same `seat` in the first."""

    def __init__(self, out: Builder) -> None:
        self.out = out
        self.seat = cell(out.scratch("each", PLAYER))
        self.variables: list[Variable] = []
        self.deeds: list[tuple[Term, nodes.Origin, Callable[[], None]]] = []

    def variable(self, kind: Type, width: int = 1) -> Variable:
        self.variables.append(self.out.scratch("noted", kind, True, width))
        return self.variables[-1]

    def note(self, value: Term, kind: Type = NUMBER) -> Term:
        if known(value) is not None or value is self.seat:
            return value
        self.out.store(noted := cell(self.variable(kind), self.seat), value)
        return noted

    def place(self, place: Place) -> Place:
        return Place(place.zone, self.note(place.owner, PLAYER), self.note(place.key))

    def take(self, steps: s.Steps, env: Env) -> None:
        out = self.out
        for step in steps:
            with out.at(step.span, step.text):
                if isinstance(step, s.If):
                    with out.when(out.guard(term(step.test, hoist(out, env, step.test)))):
                        self.take(step.then, env)
                    continue
                out.store(due := cell(self.variable(TRUTH), self.seat), 1)
                self.deeds.append((due, out.origin, self._deed(step, env)))

    def _deed(self, step: s.Step, env: Env) -> Callable[[], None]:
        if isinstance(step, s.Transfer):
            return self._transfer(step, env)
        if isinstance(step, s.Route):
            return self._route(step, env)
        assert isinstance(step, s.Assign)
        env = hoist(self.out, env, step.value, step.target)
        own, value = (
            stored_cell(step.target, env),
            self.note(term(step.value, env), step.value.type),
        )
        target = Cell(own.variable, self.note(own.owner, PLAYER), self.note(own.key))
        if step.verb != "set":
            value = chain((target, value), "+" if step.verb == "add" else "-", step.span)
        return lambda: self.out.store(target, value)

    def _route(self, step: s.Route, env: Env) -> Callable[[], None]:
        out = self.out
        own, inner, sends = transfers.planned_route(out, step, env)
        source, noted = self.place(own), list[tuple[Place, Term, int | None]]()
        left: Term = Size(own)
        for target, wanted, variety in sends:
            count = self.note(calc(wanted, "min", left))
            left = calc(left, "-", count)
            with out.when(calc(count, ">", 0)):
                noted.append((self.place(place(target, inner)), count, variety))

        def send() -> None:
            with transfers.counting_routed(out, source):
                for goal, count, variety in noted:
                    transfers.send(out, source, goal, count, variety)

        return send

    def _transfer(self, step: s.Transfer, env: Env) -> Callable[[], None]:
        own, goal, which = transfers.planned(self.out, step, env)
        source, target = self.place(own), self.place(goal)
        # In a stack, what has arrived on top has to be passed over.
        size = self.note(Size(own)) if own.zone.stack else ZERO
        arrived = ZERO if step.to_bottom or not own.zone.stack else calc(Size(source), "-", size)
        if isinstance(which, nodes.Alike):
            which = self._alike(which, own, step.pieces.type)
        elif isinstance(which, nodes.Matching):
            which = self._matching(which, own, arrived, size)
        elif own.zone is goal.zone:
            count, depth = self.note(calc(which.count, "min", size)), self.out.context.local()
            first = calc(arrived, "+", calc(size, "-", count) if which.bottom else 0)
            taken = all_of(calc(depth, ">=", first), calc(depth, "<", calc(first, "+", count)))
            which = nodes.Matching(depth, taken)
        else:
            which = nodes.Ends(self.note(which.count), which.bottom)
        return lambda: self.out.add(nodes.Transfer, source, target, which, step.to_bottom)

    def _alike(self, which: nodes.Alike, source: Place, kind: Type) -> nodes.Alike:
        if which.missing is None:  # Tokens that are dealt.
            there = Copies(source, which.variety)
            return nodes.Alike(which.variety, self.note(calc(which.count, "min", there)))
        piece = self.note(which.variety, kind)
        return nodes.Alike(piece, which.count, replace(which.missing, culprit=Show(piece, kind)))

    def _matching(
        self, which: nodes.Matching, source: Place, arrived: Term, size: Term
    ) -> nodes.Matching:
        zone, local = source.zone, self.out.context.local()
        first, width = (0, max(zone.capacity, 1)) if zone.stack else (zone.first, zone.varieties)
        counts = self.variable(NUMBER, width)

        def count(index: Term) -> Term:
            owner, key = calc(index, "/", width), calc(index, "%", width)
            at = calc(key, "+", first)
            there = calc(at, "<", Size(source)) if zone.stack else Copies(source, at)
            wanted = either(there, calc(there, "min", Let(which.local, at, which.count)), 0)
            return either(calc(owner, "==", self.seat), wanted, cell(counts, owner, key))

        self.out.fill(counts, count)
        key = calc(calc(local, "-", first), "-", arrived)
        noted = all_of(calc(key, ">=", 0), calc(key, "<", size)) if zone.stack else ONE
        return nodes.Matching(local, either(noted, cell(counts, self.seat, key), 0))
