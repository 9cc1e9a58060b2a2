"""Narrow a set of players: for who starts, who wins, and each tiebreak."""

from dsl.limits import RANKING_BITS
from dsl.model import expressions as e
from dsl.model.types import NUMBER, PLAYER, TRUTH, Sort
from dsl.model.walk import acts
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, always, cell, term_in
from interpreter.compile.expressions import group, rank, term
from interpreter.compile.hoist import hoist
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ZERO, Fail, Show, Term

_WORST = 2**RANKING_BITS  # Beyond any score.


def narrow(out: Builder, among: Variable | None, who: e.Expr, env: Env) -> Variable:
    """Flags for those of `among` (or of everyone) whom `who` names."""

    def candidates(players: e.Expr, env: Env) -> Group:
        named = group(players, hoist(out, env, players))
        if among is None:
            return named
        return out.context.seats(
            lambda seat: all_of(cell(among, seat), out.ask.has_seat(named, seat))
        )

    if not (isinstance(who, e.Over) and who.how in ("highest", "lowest")):
        return out.flags(candidates(who, env), "named")
    # A running best and a tied set: a solver meets few of those, but many joint outcomes.
    highest = who.how == "highest"
    tied = out.scratch("tied", TRUTH, per_player=True)
    out.fill(tied, lambda _: ZERO)
    best = out.copy(-_WORST if highest else _WORST, NUMBER, "best")
    with out.for_each(candidates(who.group, env), PLAYER) as member:
        seat = term_in(member)
        inner = hoist(out, env.bound(who.binder, seat), who.body)
        score = out.copy(rank(who.body, inner), NUMBER)
        told = who.body.keys[0] if isinstance(who.body, e.Ranking) else who.body
        if told.type.sort is Sort.NUMBER:
            value = Show(score if told is who.body else term(told, inner), NUMBER)
            out.tell("score", player=Show(seat, PLAYER), value=value, rule=out.origin.text)
        with out.when(calc(score, ">" if highest else "<", best)):
            out.store(best, score)
            out.fill(tied, lambda _: ZERO)
        out.store(cell(tied, seat), calc(score, "==", best))
    return tied


def count_of(out: Builder, flags: Variable) -> Term:
    return out.ask.count(out.flagged(flags))


def start_with(out: Builder, who: e.Expr, env: Env) -> None:
    tied = out.flags(out.context.seats(always), "tied")
    again = out.label()
    out.mark(again)
    narrowed = narrow(out, tied, who, env)
    out.fill(tied, lambda seat: cell(narrowed, seat))
    if isinstance(who, e.Over) and acts(who.body):
        with out.when(calc(count_of(out, tied), ">", 1)):
            out.tell("tie", players=tied)
            out.add(nodes.Spend)
            out.jump(again)
    nobody = Fail(who.span, "This names no player to start.")
    out.store(out.context.you, out.ask.fold("first", out.flagged(tied), nobody))
