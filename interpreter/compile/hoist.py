"""Rolls, random picks and choices within an expression become nodes that run before it."""

from dsl.limits import MAX_PIECES
from dsl.model import expressions as e
from dsl.model.types import NUMBER, PLAYER, Sort
from dsl.model.walk import children, is_act
from interpreter.compile import offers
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, Single, Value, cell, term_in
from interpreter.compile.expressions import group, lower, player, term
from interpreter.machine import nodes
from interpreter.machine.folding import calc, either, negation
from interpreter.machine.terms import ONE, ZERO, Cell, Fail, Seats


def hoist(out: Builder, env: Env, *parts: object) -> Env:
    """Write the nodes, innermost first, and name their results in the environment."""
    for part in parts:
        if part is None or isinstance(part, e.Definition):
            continue
        env = hoist(out, env, *children(part))
        if isinstance(part, e.Rolled):
            env = env.bound(part, _rolled(out, part, env))
        elif isinstance(part, e.Chosen):
            env = env.bound(part, _chosen(out, part, env))
        elif isinstance(part, e.Apply) and is_act(part):
            env = env.bound(part, _random(out, part, env))
    return env


def roll(out: Builder, throws: tuple[e.Throw, ...], roller: e.Expr, env: Env) -> None:
    lowered = tuple(_throw(out, throw, env) for throw in throws)
    out.add(nodes.Roll, lowered, player(roller, env))


def _throw(out: Builder, throw: e.Throw, env: Env) -> nodes.Toss | nodes.Reroll:
    dice = lower(throw.dice, env)
    if isinstance(throw.dice, e.Thrown):
        kind = out.layout.kinds[throw.dice.kind]
        if not isinstance(dice, Group):
            return nodes.Toss(cell(out.layout.named[kind.name]), kind)
        too_many = Fail(out.span, f"This rolls more dice than the limit of {MAX_PIECES:,}.")
        count = out.context.let(
            term(throw.count, env) if throw.count else ONE,
            lambda n: either(calc(n, "<=", MAX_PIECES), calc(n, "max", 0), too_many),
        )
        out.add(nodes.Put, dice.place, kind, count)
    assert isinstance(dice, Group | Piece) and dice.place
    if isinstance(dice, Group):
        return nodes.Reroll(dice.place, None if dice.whole else matching(out, dice))
    local = out.context.local()
    return nodes.Reroll(dice.place, nodes.Matching(local, calc(local, "==", dice.variety)))


def matching(out: Builder, pieces: Group) -> nodes.Matching:
    local = out.context.local()
    with out.sharing(pieces), out.context.repeated(pieces.most):
        return nodes.Matching(local, either(pieces.test(local), pieces.copies(local), 0))


def _rolled(out: Builder, expr: e.Rolled, env: Env) -> Value:
    roll(out, (expr.throw,), expr.player, env)
    return lower(expr.throw.dice, env)


def _chosen(out: Builder, expr: e.Chosen, env: Env) -> Value:
    chooser = out.pin(player(expr.player, env), PLAYER)
    offer, picked = offers.offer(out, expr.move, None, (expr.pick,), env, ZERO)
    advice = offers.strategies(out, [(offer, picked)], Env(out.context, chooser, {}))
    out.add(nodes.Decision, (offer,), advice, chooser)
    (picking,) = offer.picks
    return offers.value_of(picking, picking.place and out.pin_place(picking.place))


def draw(out: Builder, members: Group) -> Cell:
    """A member of the domain, each copy being as likely. The group must not be empty."""
    seats = isinstance(members.domain, Seats)
    drawn, weights = cell(out.scratch("drawn", PLAYER if seats else NUMBER)), matching(out, members)
    out.add(nodes.Draw, drawn, weights.local, members.domain, weights.count)
    return drawn


def _random(out: Builder, expr: e.Apply, env: Env) -> Single:
    members = group(expr.arguments[0], env)
    with out.when(negation(out.ask.any(members))):
        out.stuck("There is nothing here to take one of at random.")
    value = out.copy(term_in(members.item(draw(out, members))), expr.type)
    if expr.type.sort is not Sort.PIECE:
        return value
    return Piece(value, members.place and out.pin_place(members.place))
