"""The built-in names and functions about players and teams, as terms and groups."""

from dataclasses import replace

from dsl.model import expressions as e
from dsl.model.types import NUMBER
from interpreter.compile import expressions
from interpreter.compile.context import (
    Env,
    Value,
    always,
)
from interpreter.compile.groups import Questions
from interpreter.machine.folding import (
    calc,
    lookup,
    negation,
)
from interpreter.machine.terms import (
    ZERO,
    Const,
    Fail,
    Show,
)


def about(expr: e.Apply, env: Env) -> Value:
    given, context = expr.arguments, env.context
    match expr.name:
        case "you":
            return env.you
        case "players":
            return Const(context.players)
        case "everyone":
            return context.seats(always)
        case "still_in":
            return context.seats(context.is_in)
        case "just":
            only = expressions.term(given[0], env)
            return replace(
                context.seats(lambda seat: calc(seat, "==", expressions.term(given[0], env))),
                only=only,
            )
        case "seat":
            return calc(expressions.player(given[0], env), "+", 1)
        case "in_seat":
            seats = {seat + 1: seat for seat in range(context.players)}
            return context.let(
                expressions.term(given[0], env),
                lambda n: lookup(
                    n, seats, Fail(expr.span, "There is no seat {}.", Show(n, NUMBER))
                ),
            )
        case "team":
            names = [context.layout.code(name) for name in context.layout.team_names]
            teams = {seat: names[team] for seat, team in enumerate(context.layout.teams)}
            return lookup(expressions.player(given[0], env), teams, ZERO)
        case "partner":
            alone = Fail(expr.span, "This player has no partner.")
            return lookup(expressions.player(given[0], env), context.layout.partners, alone)
        case "out":
            return negation(context.is_in(expressions.player(given[0], env)))
    step, distance = 1 if expr.name == "left" else -1, expressions.term(given[1], env)
    neighbour = Questions(context, expr.span).neighbour
    return context.let(
        expressions.player(given[0], env),
        lambda p: context.let(distance, lambda d: neighbour(p, step, d)),
    )
