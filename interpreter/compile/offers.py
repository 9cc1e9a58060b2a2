"""What a decision offers, and what each strategy prefers among that."""

from contextlib import ExitStack
from dataclasses import replace

from dsl.limits import MAX_MOVES
from dsl.model.expressions import Expr, Pick
from dsl.model.types import NUMBER, Sort
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, Value, cell, term_in
from interpreter.compile.expressions import group, rank, term
from interpreter.compile.patterns import Pattern
from interpreter.machine.folding import all_of, calc
from interpreter.machine.nodes import Offer, Picking, PickParts, Preference, SetBounds
from interpreter.machine.terms import ONE, ZERO, Cell, Const, Place, Present, Range, Seats, Term

Picked = tuple[Value, ...]  # How a move's own steps see each of its picks.
_FEW = 12  # Up to so many varieties, it is quicker to try each than to find which are there.

_TYPICAL_PICKS = 100  # With at most MAX_MOVES of them, an unmetered strategy still ends.


def offer(
    out: Builder, move: str, when: Expr | None, picks: tuple[Pick, ...], env: Env, owner: Term
) -> tuple[Offer, Picked]:
    """With an `owner` other than zero, each player's picks are kept apart."""
    legal = term(when, env) if when else ONE
    pickings: list[Picking] = []
    values: list[Value] = []
    with ExitStack() as nested:
        for pick in picks:
            members = group(pick.group, env)
            as_set = pick.binder.type.sort is Sort.GROUP
            nested.enter_context(out.context.repeated(MAX_MOVES if as_set else members.most))
            picking = (_set if as_set else _one)(out, pick, members, owner)
            values.append(_while_picking(picking))
            before, env = env, env.bound(pick.binder, values[-1])
            if isinstance(pieces := values[-1], Group):
                pattern = Pattern(pick.binder, pick.size, pick.test, before)
                bounds = SetBounds(pattern.least, pattern.most, pattern.viable(pieces))
                pickings.append(replace(picking, bounds=bounds, accept=pattern.accepts(pieces)))
            else:
                pickings.append(replace(picking, accept=term(pick.test, env) if pick.test else ONE))
        wish: Term | None = None
        for test in (test for pick in picks for test in pick.wishes):
            wish = calc(calc(wish or ZERO, "*", 2), "+", term(test, env))
    return Offer(move, legal, tuple(pickings), wish=wish), tuple(values)


def _one(out: Builder, pick: Pick, members: Group, owner: Term) -> Picking:
    local, binder = out.context.local(), pick.binder
    domain = Seats(ZERO, ONE) if isinstance(members.domain, Seats) else members.domain
    target = cell(out.scratch(binder.name, binder.type, owner is not ZERO), owner)
    parts = PickParts(members.test(local), out.ask.is_first(members, local), members.copies(local))
    test, value = all_of(parts.test, parts.is_first), term_in(members.item(local))
    return Picking(
        binder.name,
        binder.type,
        target,
        local,
        domain,
        test,
        value,
        None,
        ONE,
        members.place,
        parts,
    )


def _set(out: Builder, pick: Pick, members: Group, owner: Term) -> Picking:
    assert members.place
    zone, local, binder = members.place.zone, out.context.local(), pick.binder
    counts = out.scratch(binder.name, NUMBER, owner is not ZERO, zone.varieties)
    test, copies = members.test(local), members.copies(local)
    target = cell(counts, owner, calc(local, "-", zone.first))
    return Picking(
        binder.name,
        binder.type,
        target,
        local,
        members.domain,
        test,
        local,
        copies,
        ONE,
        members.place,
        PickParts(test, ONE, copies),
    )


def _while_picking(picking: Picking) -> Value:
    """A set still lies in its zone, so a fold over it need look only at what lies there."""
    value = value_of(picking, picking.place)
    if not (isinstance(value, Group) and picking.place):
        return value
    zone = picking.place.zone
    if zone.varieties <= _FEW:
        return value
    return replace(value, domain=Present(picking.place), most=min(zone.varieties, zone.capacity))


def value_of(picking: Picking, place: Place | None) -> Value:
    if picking.copies is None:
        return Piece(picking.cell, place) if picking.type.sort is Sort.PIECE else picking.cell
    assert place
    return counted_pieces(picking.cell, place)


def counted_pieces(counts: Cell, place: Place) -> Group:
    """Pieces of a heap, with a count for each variety in a variable."""
    first, varieties = place.zone.first, place.zone.varieties

    def copies(variety: Term) -> Term:
        return cell(counts.variable, counts.owner, calc(variety, "-", first))

    domain = Range(Const(first), Const(first + varieties - 1))
    return Group(
        domain,
        varieties,
        lambda v: calc(copies(v), ">", 0),
        copies,
        lambda v: Piece(v, place),
        place,
        counts=counts,
    )


def strategies(
    out: Builder, offered: list[tuple[Offer, Picked]], env: Env
) -> dict[str, tuple[Preference, ...]]:
    numbers = {offer.move: number for number, (offer, _) in enumerate(offered)}
    result = {}
    for strategy in out.layout.rules.strategies.values():
        preferences = []
        for line in strategy.lines:
            if line.move not in numbers:
                continue
            inner = env
            for binder, value in zip(line.binders, offered[numbers[line.move]][1], strict=True):
                inner = inner.bound(binder, value)
            test = term(line.test, env) if line.test else ONE
            with out.context.repeated(_TYPICAL_PICKS):
                where = term(line.where, inner) if line.where else ONE
                score = rank(line.score, inner) if line.score else None
            score = calc(0, "-", score) if score and line.lowest else score
            times = term(line.times, env) if line.times else ONE
            chance = (times, term(line.out_of, env)) if line.out_of else None
            preferences.append(
                Preference(numbers[line.move], test, where, score, line.span, chance)
            )
        result[strategy.name] = tuple(preferences)
    return result
