"""Steps to nodes. After each statement comes a look at every ending that has a `when`."""

from dataclasses import replace

from dsl.model import steps as s
from dsl.model.expressions import Bound, Expr, Stored
from dsl.model.ruleset import Ruleset
from dsl.model.types import PLAYER, TRUTH
from dsl.model.walk import find
from interpreter.compile import at_once, cues, decisions, ranking, resets, states, transfers
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, cell, term_in
from interpreter.compile.expressions import group, lower, place, player, stored_cell, term
from interpreter.compile.flow import Flow
from interpreter.compile.hoist import hoist, roll
from interpreter.machine import nodes
from interpreter.machine.folding import any_of, calc, chain, negation
from interpreter.machine.terms import ONE, ZERO, Cell, Show, Term


def lower_steps(out: Builder, steps: s.Steps, env: Env, flow: Flow) -> None:
    for step in steps:
        held = len(out.held)
        cues.at_step(out, "before", step, env)
        with out.at(step.span, step.text):
            if isinstance(step, s.Transfer) and step.follows:
                env = transfers.follow(out, step, env)
                held = len(out.held)  # Later steps need to know where the card has gone.
            elif isinstance(step, s.Perform | s.DoEffect | s.Decide | s.Penalise):
                with flow.identity.calling(env, _passed(step, out.layout.rules)):
                    _step(out, step, env, flow)
            else:
                _step(out, step, env, flow)
        del out.held[held:]
        cues.at_step(out, "after", step, env)
        flow.watch(out)


def _passed(step: s.Step, rules: Ruleset) -> tuple[Expr, ...]:
    """What is handed to a parameter that knows where it lies, and so keeps track of it."""
    if isinstance(step, s.DoEffect):
        return (step.card,) if rules.effects[step.effects].this.type.zone else ()
    return step.arguments if isinstance(step, s.Perform) else ()


def _for_each(out: Builder, step: s.ForEach, env: Env, flow: Flow) -> None:
    members, flow = group(step.group, hoist(out, env, step.group)), replace(flow, watched=())
    changes = (s.Change, s.Perform, s.DoEffect, s.Decide, s.Penalise)
    may_change = any(isinstance(one, changes) for one in find(s.Step, *step.body, within=False))
    tracked = may_change and members.place and flow.identity.has_state(step.binder.type)
    visits = flow.identity.before_loop(env) if tracked else None
    with out.for_each(members, step.binder.type) as member:
        if not (visits and isinstance(member, Piece) and member.place):
            lower_steps(out, step.body, env.bound(step.binder, member), flow)
            return
        card = out.copy(member.variety, step.binder.type)
        with visits.at(card, member.place):
            lower_steps(out, step.body, env.bound(step.binder, Piece(card, member.place)), flow)
        if counts := members.counts:  # A picked set goes on standing for its cards.
            for variety, more in ((member.variety, -1), (card, 1)):
                key = calc(variety, "-", member.place.zone.first)
                out.bump(cell(counts.variable, counts.owner, key), more)


def _step(out: Builder, step: s.Step, env: Env, flow: Flow) -> None:
    match step:
        case s.If():
            otherwise, done = out.label(), out.label()
            out.jump_unless(out.guard(term(step.test, hoist(out, env, step.test))), otherwise)
            lower_steps(out, step.then, env, flow)
            out.jump(done)
            out.mark(otherwise)
            lower_steps(out, step.otherwise, env, flow)
            out.mark(done)
        case s.While(test=test):
            with out.looping(lambda: out.guard(term(test, hoist(out, env, test)))):
                lower_steps(out, step.body, env, flow)
        case s.ForEach(at_once=True):
            at_once.for_each_at_once(out, step, env)
        case s.ForEach():
            _for_each(out, step, env, flow)
        case s.ForPlayer():
            someone = out.pin(player(step.player, hoist(out, env, step.player)), PLAYER)
            lower_steps(out, step.body, env.bound(step.binder, someone), flow)
        case s.Put():
            env = hoist(out, env, step.target)
            count = calc(term(step.count, env), "max", 0)
            out.add(nodes.Put, place(step.target, env), out.layout.kinds[step.kind], count)
        case s.Roll():
            roll(out, step.throws, step.player, hoist(out, env, *step.throws))
        case s.Shuffle():
            out.add(nodes.Shuffle, place(step.zone, hoist(out, env, step.zone)))
        case s.Transfer():
            transfers.transfer(out, step, env)
        case s.Route():
            transfers.route(out, step, env)
        case s.Assign():
            _assign(out, step, hoist(out, env, step.value, step.target))
        case s.Change():
            states.change(out, step, env, flow.identity)
        case s.NewDeal():
            resets.new_deal(out)
        case s.Perform() | s.DoEffect():
            flow.call(step, env, flow)
        case s.Decide():
            decisions.decide(out, step, env, flow)
        case s.Penalise():
            decisions.penalise(out, step.penalty, player(step.player, env), flow)
        case s.Reveal():
            _reveal(out, step, hoist(out, env, step.what, step.audience))
        case s.Order():
            _order(out, step, env, flow)


def _assign(out: Builder, step: s.Assign, env: Env) -> None:
    target, value = stored_cell(step.target, env), lower(step.value, env)
    if step.verb in ("add", "subtract"):
        value = chain((target, term_in(value)), "+" if step.verb == "add" else "-", step.span)
    kept = lower(step.target, env)
    if isinstance(kept, Piece) and isinstance(value, Piece) and kept.place and value.place:
        # The new piece may be worked out from the old one, so read it all before storing any.
        origin, value = out.pin_place(value.place), out.pin(value.variety, step.value.type)
        for slot, part in ((kept.place.owner, origin.owner), (kept.place.key, origin.key)):
            if isinstance(slot, Cell):
                out.store(slot, part)
    out.store(target, term_in(value))


def _reveal(out: Builder, step: s.Reveal, env: Env) -> None:
    what = lower(step.what, env)
    fields: dict[str, nodes.Told]
    if isinstance(what, Group) and what.place:
        event, fields = "reveal zone", {"zone": what.place, "pieces": nodes.Contents(what.place)}
    else:
        event = "reveal value"
        fields = {"name": step.label, "value": Show(term_in(what), step.what.type)}
        if isinstance(value := term_in(what), Cell) and value.variable.declared:
            fields["cell"] = value
        # A piece that has a name may have left its zone since it was named.
        if isinstance(what, Piece) and what.place and not isinstance(step.what, Stored):
            fields["zone"] = what.place
            fields["how"] = "picked" if isinstance(step.what, Bound) else what.end
    if audience := player(step.audience, env) if step.audience else None:
        fields["to"] = Show(audience, PLAYER)
    out.tell(event, **fields)
    cues.after_reveal(out, step.span, audience, env)


def _order(out: Builder, step: s.Order, env: Env, flow: Flow) -> None:
    layout = out.layout
    if step.verb == "stop":
        out.jump(flow.race_over)
    elif step.who is None:
        assert layout.reversed
        out.store(cell(layout.reversed), negation(cell(layout.reversed)))
        out.tell("reverse", reversed=Show(cell(layout.reversed), TRUTH))
    elif step.verb == "start":
        ranking.start_with(out, step.who, env)
    else:
        with out.for_each(group(step.who, hoist(out, env, step.who)), PLAYER) as member:
            seat = term_in(member)
            if misses := {"skip": layout.skips, "bench": layout.benched}.get(step.verb):
                owed = cell(misses, seat)
                out.store(owed, chain((owed, ONE), "+", step.span))
                missed = "turn" if step.verb == "skip" else "round"
                out.tell("skip", player=Show(seat, PLAYER), of=missed)
            else:
                _eliminate(out, seat, step.until_next_deal)


def _eliminate(out: Builder, seat: Term, until_next_deal: bool) -> None:
    gone, resting = out.layout.out, out.layout.resting
    assert gone
    may_return = cell(resting, seat) if resting and not until_next_deal else ZERO
    with out.when(any_of(out.context.is_in(seat), may_return)):
        out.store(cell(gone, seat), 1)
        if resting:
            out.store(cell(resting, seat), int(until_next_deal))
        out.tell("out", player=Show(seat, PLAYER), **({"until": "deal"} if until_next_deal else {}))
