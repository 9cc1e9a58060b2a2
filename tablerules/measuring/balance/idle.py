"""The rules that no game came to."""

from collections.abc import Iterable, Iterator

from dsl.diagnostics import listing
from dsl.model.ruleset import Action, Effect, Ruleset
from dsl.model.steps import Step
from dsl.model.walk import children, find
from dsl.source import Span
from interpreter.experiment.laboratory import Laboratory
from interpreter.machine import nodes as n
from interpreter.simulation.totals import Totals
from tablerules.measuring.balance.results import Idle
from tablerules.results import Result


def idle_rules(
    rules: Ruleset, laboratory: Laboratory, totals: Totals, result: Result
) -> Iterator[Idle]:
    """What a library brings and the game does not use is none of the game's rules."""
    marked = {at for at in range(len(laboratory.machine.nodes)) if totals.sums["reached", at]}
    reached, moves = laboratory.reached(marked), laboratory.subjects.moves
    for name, move in rules.moves.items():
        if name in moves and not totals.sums["made", moves[name]]:
            is_offered = totals.sums["offered", moves[name]]
            yield Idle("move", name, "never chosen" if is_offered else "never legal")
        elif name not in moves and not move.span.source.used_at:
            yield Idle("move", name, "never legal")
    places = {_place(node.origin.span) for node in reached}
    compiled = {_place(node.origin.span) for node in laboratory.machine.nodes}
    for effects in rules.effects.values():
        for effect in effects.effects:
            if _is_idle([effect], places):
                cards = rules.kinds[effects.kind].varieties
                names = (
                    c.name for c in cards if str(c.attributes.get(effects.attribute)) == effect.name
                )
                yield Idle(
                    effects.attribute,
                    listing(dict.fromkeys(names)).replace("`", ""),
                    "never happened",
                )
    for name in dict.fromkeys(action.name for action in rules.actions.values()):
        forms = [action for action in rules.actions.values() if action.name == name]
        if _is_idle(forms, places) and not (
            forms[0].span.source.used_at and _is_idle(forms, compiled)
        ):
            yield Idle("action", name, "never happened")
    entered = {node.phase for node in reached if isinstance(node, n.Enter)}
    endings = {node.ending for node in reached if isinstance(node, n.End)}
    for kind, names, seen in (
        ("penalty", rules.penalties, _told(reached, "penalty", "name")),
        ("phase", rules.phases, entered),
        ("ending", rules.endings, endings | _told(reached, "game over", "ending")),
    ):
        yield from (Idle(kind, name, "never happened") for name in names if name not in seen)
    for rule, share in result.tiebreaks.items():
        if not share.value:
            yield Idle("tiebreak", rule, "never broke a tie")


def _place(span: Span) -> tuple[str, int, int]:
    """Tables of equal rules share a machine, whose spans may be of another reading of the file."""
    return span.source.name, span.start, span.end


def _is_idle(forms: Iterable[Action | Effect], places: set[tuple[str, int, int]]) -> bool:
    """An `if` that never holds does nothing, so only the steps without steps in them count."""
    steps = find(Step, *(step for form in forms for step in form.steps))
    plain = [step for step in steps if not any(isinstance(part, Step) for part in children(step))]
    return bool(plain) and all(_place(step.span) not in places for step in plain)


def _told(nodes: list[n.Node], event: str, field: str) -> set[object]:
    told = (node for node in nodes if isinstance(node, n.Tell) and node.event == event)
    return {dict(node.fields)[field] for node in told}
