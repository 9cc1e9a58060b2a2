"""Follow steps into the actions and effects that they do, which the model holds by name."""

from collections.abc import Iterator

from dsl.model import steps as s
from dsl.model.ruleset import Action, CardEffects, Ruleset
from dsl.model.walk import children, find


def callee(step: s.Perform | s.DoEffect, rules: Ruleset) -> Action | CardEffects:
    return (
        rules.actions[step.action] if isinstance(step, s.Perform) else rules.effects[step.effects]
    )


def used_actions(rules: Ruleset) -> set[str]:
    """One that is done only by itself, or by others that nothing does, is not used."""
    waiting = [part for part in children(rules) if not isinstance(part, Action | CardEffects)]
    called = set[Action | CardEffects]()
    while waiting:
        fresh = set(_called_by(waiting.pop(), rules)) - called
        called |= fresh
        waiting += fresh
    return {part.name for part in called}


def _called_by(part: object, rules: Ruleset) -> Iterator[Action | CardEffects]:
    steps = find(s.Step, part, within=False)
    return (callee(step, rules) for step in steps if isinstance(step, s.Perform | s.DoEffect))
