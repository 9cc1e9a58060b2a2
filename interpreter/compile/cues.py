"""Note where something is said, while the nodes are being written.

A cue is only noted here, at the label that the builder has come to. Its terms are made once the
machine is finished, by `script`, so that they take no number that a rule would have had.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from dsl.atoms import Atom
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Ending, Move, Ruleset, Transition
from dsl.model.types import NUMBER, PLAYER, Sort, Type
from dsl.model.walk import acts, find
from dsl.model.words import CAUSE, Cases, Line
from dsl.source import Span
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, cell, term_in
from interpreter.compile.expressions import inside, lower, term
from interpreter.machine.folding import all_of, calc, negation
from interpreter.machine.script import Cue, Listed, Saying
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ONE, ZERO, Const, Range, Seats, Show, Term

_MOST_CAUSES = 20  # In one `next`. Each repeats the tests of all the lines before it.
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def shown(expr: e.Expr, env: Env) -> Show | Listed:
    value = lower(expr, env)
    if not isinstance(value, Group):
        return Show(term_in(value), expr.type)
    local = env.context.local()
    with env.context.repeated(value.most):
        parts = (value.test(local), value.copies(local), term_in(value.item(local)))
    return Listed(local, value.domain, *parts, expr.type.member)


def sayings(cases: Cases, env: Env) -> tuple[Saying, ...]:
    return tuple(
        Saying(
            case.name,
            case.span,
            term(case.test, env) if case.test else ONE,
            tuple(
                (name, shown(value, env) if value else None) for name, value in case.values.items()
            ),
        )
        for case in cases
    )


def fact(value: Atom, env: Env) -> Show:
    return Show(Const(env.context.layout.code(value)), NUMBER)


# Steps


def at_step(out: Builder, moment: str, step: s.Step, env: Env) -> None:
    for line in out.layout.rules.words.lines.get((moment, step), ()):
        out.cue(partial(_line, line, env))
    if moment == "before" and (swept := _swept(step, out.layout.rules)):
        out.cue(partial(_sweep, step, swept, env))


def _line(line: Line, env: Env) -> Cue:
    to = shown(line.to, env) if line.to else None
    assert not isinstance(to, Show)
    test = term(line.test, env) if line.test else ONE
    return Cue(line.role, env.you, sayings(line.cases, env), test, to, line.hold)


def _swept(step: s.Step, rules: Ruleset) -> e.InZone | None:
    """The open zone that cards are played to, if this step clears it, or everyone's."""
    moved = step.body[0] if isinstance(step, s.ForEach) and len(step.body) == 1 else step
    if not (isinstance(moved, s.Transfer) and isinstance(pieces := moved.pieces, e.InZone)):
        return None
    zone, target = rules.zones[pieces.name], rules.zones.get(moved.target.type.member.zone)
    if moved.count or zone.seen_by != "everyone" or zone.keys:
        return None
    if zone.per_player != (isinstance(step, s.ForEach) and step.binder.type == PLAYER):
        return None
    if target and target.stack and target.seen_by == "nobody":  # A reshuffle.
        return None
    played = (
        one.target.type.member.zone
        for one in find(s.Transfer, *rules.moves.values(), within=False)
        if isinstance(one.pieces, e.Bound)
    )
    cards = all(rules.kinds[kind].family == "cards" for kind in zone.holds)
    return pieces if cards and zone.name in played else None


def _sweep(step: s.Step, zone: e.InZone, env: Env) -> Cue:
    count: e.Expr = e.Apply(NUMBER, step.span, "count", (zone,))
    if isinstance(step, s.ForEach):
        each = e.Over(
            Type(Sort.GROUP, of=NUMBER), step.span, "each", step.binder, step.group, count
        )
        count = e.Apply(NUMBER, step.span, "sum", (each,))
    test = ZERO if acts(count) else calc(term(count, env), ">", 1)
    return Cue("sweep", env.you, (Saying("", step.span),), test, hold=True)


def after_reveal(out: Builder, span: Span, audience: Term | None, env: Env) -> None:
    def cue() -> Cue:
        once = Range(ZERO, ZERO)
        to = Listed(env.context.local(), once, ONE, ONE, audience, PLAYER) if audience else None
        return Cue("reveal", env.you, (Saying("", span),), to=to, hold=True)

    out.cue(cue)


# Moves


def at_move(out: Builder, move: Move, env: Env) -> None:
    if cases := _said_of(move, "say", out.layout.rules):
        out.cue(lambda: Cue("move", env.you, sayings(cases, env)))


def at_wrong_move(out: Builder, move: Move, env: Env) -> None:
    def cue() -> Cue:
        own = sayings(_said_of(move, "wrong", out.layout.rules), env)
        plain = Saying("", move.span, values=(("move", fact(move.name, env)),))
        misses = _misses(move.right, env) if move.right else ()
        found = (miss._replace(values=plain.values + miss.values) for miss in misses)
        return Cue("wrong", env.you, (*own, *found, plain))

    if move.right:
        out.cue(cue)


def _said_of(move: Move, role: str, rules: Ruleset) -> Cases:
    words = rules.words.moves.get(move.name)
    return words.cases.get(role, ()) if words else ()


def _misses(test: e.Expr, env: Env) -> Iterator[Saying]:
    """For each comparison that must hold, what was found and what was wanted."""
    match test:
        case e.Use():
            yield from _misses(test.definition.body, inside(test, env))
        case e.Apply(name="and"):
            yield from (miss for part in test.arguments for miss in _misses(part, env))
        case e.Apply(name=sign, arguments=(found, wanted)) if sign in _COMPARISONS:
            if found.type.sort not in (Sort.NUMBER, Sort.WORD, Sort.PLAYER):
                return
            values = {"test": fact(sign, env), "found": shown(found, env)}
            values["wanted"] = shown(wanted, env)
            if isinstance(found, e.Attribute):
                values |= {"piece": shown(found.piece, env), "attribute": shown(found.name, env)}
            yield Saying("", test.span, negation(term(test, env)), tuple(values.items()), True)


# Endings


def at_transition(out: Builder, lines: Sequence[Transition], number: int, env: Env) -> None:
    """Which line led to an ending is told only if everyone can see why the others did not."""
    line, ending = lines[number], out.layout.rules.endings.get(lines[number].target)
    if ending is None or number > _MOST_CAUSES:
        return
    tests = [one.test for one in lines[: number + 1] if one.test]
    if any(map(acts, tests)):
        return

    def cue() -> Cue:
        read = all_of(*(calc(term(test, env), ">=", 0) for test in tests))
        saying = Saying(CAUSE, line.span, read, ((CAUSE, fact(line.text, env)),), True)
        return Cue("remember", env.you, (saying,))

    out.cue(cue)


def at_ending(out: Builder, ending: Ending, named: Variable, env: Env) -> None:
    def side(outcome: str) -> Group:
        def is_on_it(seat: Term) -> Term:
            flagged = cell(named, seat)
            return flagged if ending.outcome in (outcome, "draw") else negation(flagged)

        return env.context.seats(is_on_it, Seats(ZERO, ONE))

    def cue() -> Cue:
        own: tuple[Saying, ...] = ()
        if words := out.layout.rules.words.endings.get(ending.name):
            known = env.bound(words.winners, side("winner")).bound(words.losers, side("loser"))
            own = sayings(words.cases, known)
        plain = Saying("", ending.span, values=(("ending", fact(ending.name, env)),))
        caused = plain._replace(values=(*plain.values, (CAUSE, None)))
        return Cue("ending", env.you, (*own, caused, plain))

    out.cue(cue)
