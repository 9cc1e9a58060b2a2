"""Moves and penalties are written out where they are used, so each use has to make sense there."""

from dsl.diagnostics import Note, Problems
from dsl.limits import MAX_CALL_DEPTH
from dsl.model.ruleset import Move, Penalty, Ruleset
from dsl.model.steps import Decide, Order, Penalise, Step, Steps
from dsl.model.walk import find


def check_nesting(rules: Ruleset, problems: Problems) -> None:
    seen: set[tuple[str, int, bool, str]] = set()

    def visit(steps: Steps, path: tuple[str, ...], in_race: bool, staying: str) -> None:
        """`staying` names what a move's `next` would cut short, if that cannot be done."""
        for step in find(Step, *steps, within=False):
            if isinstance(step, Order) and step.verb == "stop" and not in_race:
                hint = "It belongs in a move that only a `race` offers."
                problems.error(step.span, "There is no race to stop here.", hint)
            elif isinstance(step, Penalise):
                enter(rules.penalties[step.penalty], step, path, in_race, staying)
            elif isinstance(step, Decide):
                secret = step.verb == "secretly"
                racing = step.verb == "race" or (in_race and not secret)
                for move in step.moves:
                    enter(
                        rules.moves[move], step, path, racing, "a secret choice" * secret or staying
                    )

    def enter(
        called: Move | Penalty, step: Step, path: tuple[str, ...], in_race: bool, staying: str
    ) -> None:
        if called.name in path:
            circle = " -> ".join([*path[path.index(called.name) :], called.name])
            hint = "To repeat something, give it a phase whose `next` leads back to it."
            problems.error(step.span, f"`{called.name}` leads back into itself: {circle}.", hint)
        elif len(path) >= MAX_CALL_DEPTH:
            message = f"Moves lie within moves more deeply than the limit of {MAX_CALL_DEPTH}."
            problems.error(step.span, message)
        elif (visited := (called.name, len(path), in_race, staying)) not in seen:
            seen.add(visited)
            path = (*path, called.name)
            visit(called.steps, path, in_race, staying)
            if isinstance(called, Move) and called.wrong:
                enter(rules.penalties[called.wrong], step, path, in_race, staying)
            if isinstance(called, Move) and called.next and staying:
                message = f"A move cannot leave {staying} by `next`."
                note = Note(step.span, "The move is offered here.")
                problems.error(called.next[0].span, message, "Use the `next` of a phase.", note)

    visit(rules.setup, (), False, "the setup")
    for phase in rules.phases.values():
        visit(phase.steps, (), False, "")
    for action in rules.actions.values():
        visit(action.steps, (), False, "an action")
    for effect in (effect for written in rules.effects.values() for effect in written.effects):
        visit(effect.steps, (), False, "a card's effect")
