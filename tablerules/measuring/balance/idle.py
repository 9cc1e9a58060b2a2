"""The rules that no game came to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dsl.model.ruleset import Action, Effect, Ruleset
from dsl.model.steps import Step
from dsl.model.walk import children, find
from interpreter.experiment.laboratory import Laboratory
from interpreter.machine import nodes as n
from interpreter.simulation.totals import Totals
from tablerules.measuring.balance.results import Idle
from tablerules.results import Result

Place = tuple[str, int, str]


def idle_rules(
    rules: Ruleset, laboratory: Laboratory, totals: Totals, result: Result
) -> Iterator[Idle]:
    """What a library brings and the game does not use is none of the game's rules."""
    marked = {at for at in range(len(laboratory.machine.nodes)) if totals.sums["reached", at]}
    reached = laboratory.reached(marked)
    places = {_place(node.origin) for node in reached}
    yield from _moves(rules, laboratory.subjects.moves, totals)
    yield from _effects(rules, places)
    compiled = {_place(node.origin) for node in laboratory.machine.nodes}
    for name in dict.fromkeys(action.name for action in rules.actions.values()):
        forms = [action for action in rules.actions.values() if action.name == name]
        is_foreign = forms[0].span.source.used_at and _is_idle(forms, compiled)
        if _is_idle(forms, places) and not is_foreign:
            yield _idle("action", name)
    entered = {node.phase for node in reached if isinstance(node, n.Enter)}
    endings = {node.ending for node in reached if isinstance(node, n.End)}
    for kind, names, seen in (
        ("penalty", rules.penalties, _told(reached, "penalty", "name")),
        ("phase", rules.phases, entered),
        ("ending", rules.endings, endings | _told(reached, "game over", "ending")),
    ):
        yield from (_idle(kind, name) for name in names if name not in seen)
    for rule, share in result.tiebreaks.items():
        if not share.value:
            yield _idle("tiebreak", rule, "never broke a tie")


def _idle(kind: str, name: str, why: str = "never happened") -> Idle:
    return Idle(kind, name, why, f"the {kind} `{name}`")


def _moves(rules: Ruleset, numbers: dict[str, int], totals: Totals) -> Iterator[Idle]:
    for name, move in rules.moves.items():
        if name not in numbers:
            yield from [] if move.span.source.used_at else [_idle("move", name, "never legal")]
        elif not totals.sums["made", numbers[name]]:
            is_offered = totals.sums["offered", numbers[name]]
            yield _idle("move", name, "never chosen" if is_offered else "never legal")


def _effects(rules: Ruleset, places: set[Place]) -> Iterator[Idle]:
    for column in rules.effects.values():
        cards = defaultdict[str, dict[str, None]](dict)
        for card in rules.kinds[column.kind].varieties:
            cards[str(card.attributes.get(column.attribute))][card.name] = None
        for effect in (effect for effect in column.effects if _is_idle([effect], places)):
            for name in cards[effect.name]:
                text = f"the {column.attribute} of {name}"
                yield Idle(column.attribute, name, "never happened", text)


def _place(step: Step | n.Origin) -> Place:
    """Not its span, which may be of another reading of the file, and is blank without a file."""
    return step.span.source.name, step.span.start, step.text


def _is_idle(forms: Iterable[Action | Effect], places: set[Place]) -> bool:
    """An `if` that never holds does nothing, so only the steps without steps in them count."""
    steps = find(Step, *(step for form in forms for step in form.steps))
    plain = [step for step in steps if not any(isinstance(part, Step) for part in children(step))]
    return bool(plain) and all(_place(step) not in places for step in plain)


def _told(nodes: list[n.Node], event: str, field: str) -> set[object]:
    told = (node for node in nodes if isinstance(node, n.Tell) and node.event == event)
    return {dict(node.fields)[field] for node in told}
