"""Narrow a set of players: for who starts, who wins, and each tiebreak."""

from functools import partial

from dsl.model import expressions as e
from dsl.model.types import NUMBER, PLAYER, TRUTH
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, always, cell, term_in
from interpreter.compile.expressions import group, term
from interpreter.compile.hoist import acts, hoist
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ONE, ZERO, Fail, Show, Term

_WORST = 2**40  # Beyond any score.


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
        score = out.copy(term(who.body, hoist(out, env.bound(who.binder, seat), who.body)), NUMBER)
        out.tell(
            "score", player=Show(seat, PLAYER), value=Show(score, NUMBER), rule=out.origin.text
        )
        with out.when(calc(score, ">" if highest else "<", best)):
            out.store(best, score)
            out.fill(tied, lambda _: ZERO)
        out.store(cell(tied, seat), calc(score, "==", best))
    return tied


def _count(out: Builder, flags: Variable) -> Term:
    return out.ask.count(out.flagged(flags))


def start_with(out: Builder, who: e.Expr, env: Env) -> None:
    tied = out.flags(out.context.seats(always), "tied")
    again = out.label()
    out.mark(again)
    narrowed = narrow(out, tied, who, env)
    out.fill(tied, lambda seat: cell(narrowed, seat))
    if isinstance(who, e.Over) and acts(who.body):
        with out.when(calc(_count(out, tied), ">", 1)):
            out.tell("tie", players=tied)
            out.add(nodes.Spend)
            out.jump(again)
    nobody = Fail(who.span, "This names no player to start.")
    out.store(out.context.you, out.ask.fold("first", out.flagged(tied), nobody))


def finish(out: Builder, targets: dict[str, int], env: Env) -> None:
    """Write the endings. Those that name players share one copy of the tiebreaks."""
    rules = out.layout.rules
    naming = [ending for ending in rules.endings.values() if ending.who]
    shared = rules.tiebreaks and len(naming) > 1
    if shared:
        tied, breaking = out.scratch("named", TRUTH, per_player=True), out.label()
        which = cell(out.scratch("ending", NUMBER))
    for ending in rules.endings.values():
        out.origin = nodes.Origin(ending.span, ending.name, ending.name)
        out.mark(targets[ending.name])
        out.tally(ending.name)
        if ending.who is None:
            named = out.flags(out.context.seats(lambda _: ZERO), "named")
        else:
            with out.at(ending.who.span, ending.who_text):
                named = narrow(out, None, ending.who, env)
            if shared:
                out.fill(tied, partial(cell, named))
                out.store(which, naming.index(ending))
                out.jump(breaking)
                continue
            _break_ties(out, named, env)
        out.fork(nodes.End, (), ending.name, ending.outcome, named)
    if shared:
        out.mark(breaking)
        _break_ties(out, tied, env)
        for number, ending in enumerate(naming):
            out.origin = nodes.Origin(ending.span, ending.name, ending.name)
            with out.when(calc(which, "==", number) if ending is not naming[-1] else ONE):
                out.fork(nodes.End, (), ending.name, ending.outcome, tied)


def _break_ties(out: Builder, named: Variable, env: Env) -> None:
    for number, tiebreak in enumerate(out.layout.rules.tiebreaks, 1):
        with out.at(tiebreak.who.span, tiebreak.text), out.when(calc(_count(out, named), ">", 1)):
            kept = narrow(out, named, tiebreak.who, env)
            left = _count(out, kept)
            with out.when(all_of(calc(left, ">", 0), calc(left, "<", _count(out, named)))):
                out.tell("tiebreak", rule=tiebreak.text, tied=named, players=kept)
                out.tally(tiebreak_counter(number))
                out.fill(named, partial(cell, kept))


def tiebreak_counter(number: int) -> str:
    return f"tiebreak {number}"
