"""A checked ruleset and a number of players go in; a state machine comes out.

The ruleset has no errors of name or type. What can still be refused here is size.
"""

from dataclasses import replace

from dsl.limits import make_room_to_recurse
from dsl.model.expressions import Apply, ForEach
from dsl.model.ruleset import Ruleset
from dsl.model.types import PLAYER
from dsl.model.walk import find
from interpreter.compile import resets, tidy
from interpreter.compile.builder import Builder
from interpreter.compile.calls import Calls
from interpreter.compile.context import Context, Env, cell
from interpreter.compile.endings import Endings, tiebreak_counter
from interpreter.compile.expressions import term
from interpreter.compile.flow import Flow, transitions
from interpreter.compile.identity import Identity
from interpreter.compile.layout import Layout
from interpreter.compile.measures import Measures
from interpreter.compile.script import ScriptWriter
from interpreter.compile.statements import lower_steps
from interpreter.compile.supply import count_supply
from interpreter.machine import nodes
from interpreter.machine.folding import calc
from interpreter.machine.machine import Machine
from interpreter.machine.terms import ONE
from interpreter.rewrites.knowledge import with_knowledge


def compile_rules(rules: Ruleset, players: int) -> Machine:
    make_room_to_recurse()
    layout = Layout(rules, players)
    context = Context(layout)
    env, out = Env(context, context.you, {}), Builder(context)
    count_supply(rules.setup, env)
    layout.place_zones()
    measures = Measures(out, env)
    tiebreaks = {
        context.counter(tiebreak_counter(number)): tiebreak.text
        for number, tiebreak in enumerate(() if rules.match else rules.tiebreaks, 1)
    }
    targets = {name: out.label() for name in (*rules.phases, *rules.endings)}
    _write(out, env, targets, measures)
    figures = measures.terms()
    writer = ScriptWriter(out)
    needless = tidy.needless_watches(out.linked(), out.resolved(0), layout.you)
    out.jumps |= needless
    entries = {name: out.resolved(targets[name]) for name in rules.phases}
    kept, numbers = tidy.numbered(out.linked(), [out.resolved(0), *entries.values()])
    for holder in (*layout.variables, *layout.zones.values()):
        layout.key_table(holder.keys)
    for variable in layout.variables:  # Each word gets a code, so that an example can give it.
        layout.key_table(tuple(sorted(variable.type.values, key=str)))
    machine = Machine(
        title=rules.title,
        players=players,
        nodes=kept,
        phases={name: numbers[label] for name, label in entries.items()},
        size=layout.size,
        locals=context.locals,
        you=layout.you,
        variables=tuple(layout.variables),
        zones=tuple(layout.zones.values()),
        kinds=layout.kinds,
        varieties=tuple(layout.varieties),
        supply=tuple(layout.supply),
        words=tuple(layout.words),
        counters=tuple(context.counters),
        tiebreaks=tiebreaks,
        measures=figures,
        measure_parts=measures.parts,
        lets=frozenset(layout.named[name] for name in rules.results),
        seats_matter=_seats_matter(rules),
        teams=layout.teams,
        named_cards=layout.named_cards,
        team_names=layout.team_names,
    )
    return with_knowledge(replace(machine, script=writer.script(machine, numbers, set(needless))))


def _seats_matter(rules: Ruleset) -> bool:
    """Players have no order but by their seats' numbers; all else counts round from `you`."""
    if rules.teams or rules.match or any(kind.state for kind in rules.kinds.values()):
        return True
    if any(
        b.type == PLAYER for per in find(ForEach, *rules.measures.values()) for b in per.binders
    ):
        return True
    again = {name: value for name, value in rules.values.items() if value.lasts == "deal"}
    in_play = replace(rules, setup=(), values=again)
    return any(found.name in ("seat", "in_seat") for found in find(Apply, in_play))


def _write(out: Builder, env: Env, targets: dict[str, int], measures: Measures) -> None:
    rules = out.layout.rules
    calls, setup = Calls(out), out.label()
    unwatched = Flow(targets, (), calls.call, Identity(out))
    resets.starting_values(out)
    out.mark(setup)
    lower_steps(out, rules.setup, env, unwatched)
    with out.when(calc(cell(out.layout.named["games_played"]), "==", 0) if rules.match else ONE):
        out.add(nodes.Begin)
    watched = tuple((end, term(end.when, env)) for end in rules.endings.values() if end.when)
    flow = replace(unwatched, watched=watched)
    for phase in rules.phases.values():
        out.origin = nodes.Origin(phase.span, phase.name, phase.name)
        out.mark(targets[phase.name])
        out.add(nodes.Enter, phase.name)
        out.tally(phase.name)
        flow.identity.forget()
        lower_steps(out, phase.steps, env, flow)
        flow.watch(out)  # Even a phase without steps can be the last.
        transitions(out, phase.next, env, flow)
        with out.at(phase.next[-1].span, "no line applies"):
            out.stuck(
                f"No line of `next` applies after `{phase.name}`. End with one that has no `if`."
            )
    Endings(out, env, setup, measures).write(targets)
    calls.write(unwatched)
