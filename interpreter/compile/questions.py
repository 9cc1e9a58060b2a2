"""The built-in functions of a group, each by the quickest folds that its members allow."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dsl.model import expressions as e
from dsl.model.types import Sort
from interpreter.compile import expressions, ordering, sets
from interpreter.compile.context import (
    Env,
    Group,
    Piece,
    Value,
    term_in,
)
from interpreter.compile.groups import Questions
from interpreter.machine.folding import (
    calc,
    chain,
    either,
    negation,
)
from interpreter.machine.storage import NOTHING
from interpreter.machine.terms import (
    ONE,
    ZERO,
    At,
    Fail,
    OfBits,
    Size,
    Term,
)


def about(expr: e.Apply, members: Group, env: Env) -> Value:
    name, context, ask = expr.name, env.context, Questions(env.context, expr.span)
    if answer := _by_values(expr, members, env):
        return answer
    if name == "best_split":
        total = context.fold("split", members, lambda m: term_in(members.item(m)), ZERO, expr.span)
        return chain((total, ZERO), "+", expr.span)
    if name == "first" and expr.type.of:
        return sets.first_of(members, expr.span, context)
    simple: dict[str, Callable[[Group], Term]] = {
        "count": ask.count,
        "sum": ask.sum,
        "any": ask.any,
        "no": lambda members: negation(ask.any(members)),
        "alike": ask.alike,
        "different": lambda members: ask.count(ask.distinct(members)),
        "run": ask.run,
        "only": ask.only,
    }
    if name in simple:
        return simple[name](members)
    if name == "without":
        return ask.without(members, expressions.group(expr.arguments[1], env))
    if name in ("sets", "nth"):
        return context.let(
            expressions.term(expr.arguments[1], env),
            partial(ask.sets if name == "sets" else ask.nth, members),
        )
    if name in ("next", "previous"):
        nearest = partial(ask.next_player, members, way=name)
        return context.let(expressions.player(expr.arguments[1], env), nearest)
    if name in ("top", "bottom"):
        assert members.place
        size = Size(members.place)
        at = At(members.place, ZERO if name == "top" else calc(size, "-", ONE))
        return Piece(either(calc(size, ">", 0), at, NOTHING), members.place, name)
    found = ask.fold(name, members, _nothing(expr))
    return Piece(found, members.place) if expr.type.sort is Sort.PIECE else found


def _nothing(expr: e.Apply) -> Fail:
    return Fail(expr.span, f"There is nothing here to take the `{expr.name}` of.")


def _by_values(expr: e.Apply, members: Group, env: Env) -> Term | None:
    """The questions that go by the order of words, or that one pass can answer with bits."""
    name, context, kind = expr.name, env.context, expr.arguments[0].type.member
    layout, ask = context.layout, Questions(context, expr.span)
    if kind.order:
        if name == "run" and ordering.fits_in_bits(words := list(map(layout.code, kind.order))):
            return OfBits("run", ordering.as_bits(members, words, context, expr.span))
        places = replace(
            members, item=lambda m: ordering.place_of(term_in(members.item(m)), kind, layout)
        )
        if name == "run":
            return ask.run(places)
        if name == "nth":
            found = context.let(expressions.term(expr.arguments[1], env), partial(ask.nth, places))
            return ordering.word_at(found, kind, layout)
        return ordering.word_at(ask.fold(name, places, _nothing(expr)), kind, layout)
    if name == "run" or (name == "different" and not members.distinct):
        values = ordering.possible_values(members, context) or []
        spread = range(values[0], values[-1] + 1) if values and name == "run" else values
        if spread and ordering.fits_in_bits(spread):
            bits = ordering.as_bits(members, spread, context, expr.span)
            return OfBits("run" if name == "run" else "count", bits)
    return None
