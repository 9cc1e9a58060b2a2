"""`move`, `deal` and `route`, all lowered to the one `Transfer` primitive."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dsl.atoms import Atom
from dsl.model import expressions as e
from dsl.model import steps
from dsl.model.types import NUMBER, PLAYER
from dsl.model.walk import acts
from interpreter.compile import groups
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, Value, cell, term_in
from interpreter.compile.expressions import lower, place, player, term
from interpreter.compile.hoist import draw, hoist, matching
from interpreter.compile.offers import counted_pieces
from interpreter.machine import nodes
from interpreter.machine.access import parts
from interpreter.machine.folding import any_of, calc
from interpreter.machine.terms import ONE, ZERO, Const, Copies, Fail, Place, Show, Size, Term

Which = nodes.Ends | nodes.Alike | nodes.Matching
Sending = tuple[e.Expr, Term, int | None]  # Where to, how many, and of which variety if of one.


def transfer(out: Builder, step: steps.Transfer, env: Env) -> None:
    out.add(nodes.Transfer, *planned(out, step, env), step.to_bottom)


def follow(out: Builder, step: steps.Transfer, env: Env) -> Env:
    """Moves a named card, whose name then stands for it where it has gone."""
    source, target, which = planned(out, step, env)
    assert isinstance(step.pieces, e.Bound) and isinstance(which, nodes.Alike)
    target = out.pin_place(target)
    out.add(nodes.Transfer, source, target, which, step.to_bottom)
    return env.bound(step.pieces.binder, Piece(which.variety, target))


def planned(out: Builder, step: steps.Transfer, env: Env) -> tuple[Place, Place, Which]:
    """From where, to where, and which pieces. Whatever chance or a player settles is done."""
    env = hoist(out, env, step.count, step.pieces, step.origin, step.target)
    pieces, target = lower(step.pieces, env), place(step.target, env)
    if isinstance(pieces, Piece):
        source = place(step.origin, env) if step.origin else pieces.place
        assert source
        if pieces.end and not step.origin:
            return source, target, nodes.Ends(ONE, pieces.end == "bottom")
        message = f"{{}} is not in `{source.zone.name}`. If it has moved, add `from ZONE`."
        missing = Fail(step.pieces.span, message, Show(pieces.variety, step.pieces.type))
        return source, target, nodes.Alike(pieces.variety, ONE, missing)
    assert isinstance(pieces, Group) and pieces.place
    which = _dealt(out, term(step.count, env), pieces) if step.count else matching(out, pieces)
    return pieces.place, target, which


def _dealt(out: Builder, count: Term, pieces: Group) -> Which:
    assert pieces.place
    zone = pieces.place.zone
    if zone.stack and pieces.whole:
        return nodes.Ends(count)
    if zone.stack:

        def near_top(depth: Term) -> Term:
            above = groups.where(pieces, lambda other: calc(other, "<", depth))
            return calc(out.ask.count(above), "<", count)

        return matching(out, groups.where(pieces, near_top))
    if zone.varieties == 1 and pieces.whole:
        return nodes.Alike(Const(zone.first), count)
    return matching(out, _drawn(out, count, pieces, pieces.place))


def _drawn(out: Builder, count: Term, pieces: Group, source: Place) -> Group:
    """Draw from a heap without moving anything yet, so that the deal is one event."""
    counts = out.scratch("dealt", NUMBER, width=source.zone.varieties)
    dealt = counted_pieces(cell(counts), source)
    out.fill(counts, lambda _: ZERO)
    rest = replace(pieces, copies=lambda v: calc(pieces.copies(v), "-", dealt.copies(v)))
    with out.counting_down(calc(count, "min", out.ask.count(pieces))):
        out.bump(cell(counts, key=calc(draw(out, rest), "-", source.zone.first)), 1)
    return dealt


def planned_route(out: Builder, step: steps.Route, env: Env) -> tuple[Place, Env, list[Sending]]:
    """The source, the names that the table's places see, and what goes to each."""
    env = hoist(out, env, step.zone, step.dice)
    table = out.layout.rules.routing[step.table]
    source = out.pin_place(place(step.zone, env))
    inner = env.bound(table.player, out.pin(player(step.player, env), PLAYER))
    sends: list[Sending] = []
    for face, target in table.places.items():
        shown = _showing(out, face, step.dice or step.zone)
        if step.dice:
            sends.append(
                (target, out.copy(_count(out, lower(step.dice, env), shown), NUMBER), None)
            )
        else:
            # Dice that leave do not change how many show another face, so no copy is needed.
            sends += [(target, Copies(source, Const(variety)), variety) for variety in shown]
    return source, inner, sends


@contextmanager
def counting_routed(out: Builder, source: Place) -> Iterator[None]:
    routed = out.layout.routed
    before = out.copy(Size(source), NUMBER, "before") if routed else ZERO
    yield
    if routed:
        out.store(cell(routed), calc(before, "-", Size(source)))


def route(out: Builder, step: steps.Route, env: Env) -> None:
    source, inner, sends = planned_route(out, step, env)
    with counting_routed(out, source):
        _route(out, source, inner, sends)


def _route(out: Builder, source: Place, inner: Env, sends: list[Sending]) -> None:
    for target, count, variety in sends:
        if acts(target):
            with out.counting_down(count):
                send(out, source, place(target, hoist(out, inner, target)), ONE, variety)
        else:
            goal = place(target, inner)
            may_fail = any(isinstance(part, Fail) for part in parts(goal))
            with out.when(calc(count, ">", 0) if may_fail else ONE):
                send(out, source, goal, count, variety)


def _showing(out: Builder, face: Atom, dice: e.Expr) -> list[int]:
    kinds = (dice.type.of or dice.type).kinds
    faces = out.layout.attribute_table(kinds, ("face",))
    return sorted(variety for variety, shown in faces.items() if shown == out.layout.code(face))


def _count(out: Builder, dice: Value, varieties: list[int]) -> Term:
    def shows(die: Term) -> Term:
        return any_of(*(calc(die, "==", variety) for variety in varieties))

    if not isinstance(dice, Group):
        return shows(term_in(dice))
    return out.ask.count(groups.where(dice, shows))


def send(out: Builder, source: Place, target: Place, count: Term, variety: int | None) -> None:
    if variety is None:
        out.add(nodes.Transfer, source, target, _dealt(out, count, groups.of_zone(source)), False)
    else:
        out.add(nodes.Transfer, source, target, nodes.Alike(Const(variety), count), False)
