"""The three ways to decide, and the moves and penalties that they lead to."""

from dataclasses import replace

from dsl.model import steps
from dsl.model.ruleset import Move
from dsl.model.types import NUMBER, PLAYER
from interpreter.compile import cues, offers, statements
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, cell, term_in
from interpreter.compile.expressions import group, player, term
from interpreter.compile.flow import Flow, transitions
from interpreter.compile.hoist import hoist
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ZERO, Show, Term


def decide(out: Builder, step: steps.Decide, env: Env, flow: Flow) -> None:
    env, you = hoist(out, env, step.who), out.context.you
    fresh = Env(out.context, you, {})
    moves = [out.layout.rules.moves[name] for name in step.moves]
    owner = you if step.verb == "secretly" else ZERO
    offered = [offers.offer(out, m.name, m.when, m.picks, fresh, owner) for m in moves]
    marked = (
        replace(offer, on_timeout=move.on_timeout, fallback=move.name in step.fallbacks)
        for move, (offer, _) in zip(moves, offered, strict=True)
    )
    choosing = (tuple(marked), offers.strategies(out, offered, fresh))
    exits, done = tuple(out.label() for _ in moves), out.label()
    if step.verb == "choose":
        flow, before = become(out, player(step.who, env), flow)
        out.fork(nodes.Decision, exits, *choosing, you)
        after = done
    else:
        waiting = out.flags(group(step.who, env), "waiting")
        _sit_out(out, waiting)
        before, after = out.copy(you, PLAYER, "turn"), out.label()
        flow = replace(flow, turn=flow.turn or before, race_over=done)
        if step.verb == "secretly":
            _secretly(out, moves, choosing, waiting, before, flow)
            return
        out.mark(after)
        out.fork(nodes.Race, (*exits, done), *choosing, waiting, False)
    for move, offer, label in zip(moves, choosing[0], exits, strict=True):
        out.mark(label)
        _make(out, move, offer, flow)
        out.jump(after)
    out.mark(done)
    if before:
        out.store(you, before)


def _sit_out(out: Builder, waiting: Variable) -> None:
    if not (benched := out.layout.benched):
        return
    owing = out.context.seats(lambda s: all_of(cell(waiting, s), calc(cell(benched, s), ">", 0)))
    with out.for_each(owing, PLAYER) as member:
        seat = term_in(member)
        out.bump(cell(benched, seat), -1)
        out.store(cell(waiting, seat), 0)
        out.tell("skipped", player=Show(seat, PLAYER), of="round")


def _secretly(
    out: Builder,
    moves: list[Move],
    choosing: tuple[tuple[nodes.Offer, ...], object],
    waiting: Variable,
    turn: Term,
    flow: Flow,
) -> None:
    """Note each player's move, then show them all, then make them in playing order."""
    you, chosen = out.context.you, out.scratch("chosen", NUMBER, per_player=True)
    # The last round's picks are cleared too, or a solver would take them for part of the position.
    for noted in (chosen, *(pick.cell.variable for offer in choosing[0] for pick in offer.picks)):
        out.fill(noted, lambda _: ZERO)
    exits, asking, done = tuple(out.label() for _ in moves), out.label(), out.label()
    out.mark(asking)
    out.fork(nodes.Race, (*exits, done), *choosing, waiting, True)
    for number, label in enumerate(exits, 1):
        out.mark(label)
        out.store(cell(chosen, you), number)
        out.jump(asking)
    out.mark(done)
    for showing in (True, False):
        out.store(you, turn)
        with out.for_each(
            out.context.seats(lambda seat: calc(cell(chosen, seat), ">", 0)), PLAYER
        ) as seat:
            out.store(you, term_in(seat))
            if showing:
                out.add(nodes.ShowChoice)
                continue
            for number, (move, offer) in enumerate(zip(moves, choosing[0], strict=True), 1):
                with out.when(calc(cell(chosen, you), "==", number)):
                    _make(out, move, offer, replace(flow, watched=()))
    out.store(you, turn)


def become(out: Builder, someone: Term, flow: Flow) -> tuple[Flow, Term | None]:
    """Make someone `you`, and say who to give that back to."""
    if someone is out.context.you:
        return flow, None
    before = out.copy(out.context.you, PLAYER, "turn")
    out.store(out.context.you, someone)
    return replace(flow, turn=flow.turn or before), before


def _make(out: Builder, move: Move, offer: nodes.Offer, flow: Flow) -> None:
    env = Env(out.context, out.context.you, {})
    with out.at(move.span, move.name):
        for pick, picking in zip(move.picks, offer.picks, strict=True):
            place = out.pin_place(picking.place) if picking.place else None
            env = env.bound(pick.binder, offers.value_of(picking, place))
        out.tally(move.name, env)
        cues.at_move(out, move, env)
        wrong, done = out.label(), out.label()
        if move.right:
            with out.at(move.right.span, f"{move.name} is right"):
                out.jump_unless(term(move.right, env), wrong)
        statements.lower_steps(out, move.steps, env, flow)
        transitions(out, move.next, env, flow)
        out.jump(done)
        out.mark(wrong)
        out.tell("wrong", player=Show(out.context.you, PLAYER), move=move.name)
        cues.at_wrong_move(out, move, env)
        if move.wrong:
            penalise(out, move.wrong, out.context.you, flow)
        out.mark(done)


def penalise(out: Builder, name: str, someone: Term, flow: Flow) -> None:
    flow, before = become(out, someone, flow)
    out.tally(name)
    out.tell("penalty", player=Show(out.context.you, PLAYER), name=name)
    penalty = out.layout.rules.penalties[name]
    statements.lower_steps(out, penalty.steps, Env(out.context, out.context.you, {}), flow)
    if before:
        out.store(out.context.you, before)
