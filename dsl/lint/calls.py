"""Follow steps into the actions and effects that they do, which the model holds by name."""

from collections.abc import Iterator

from dsl.graphs import reachable
from dsl.model import steps as s
from dsl.model.ruleset import Action, CardEffects, Ruleset
from dsl.model.walk import children, find


def used_actions(rules: Ruleset) -> set[str]:
    """One that is done only by itself, or by others that nothing does, is not used."""
    parts = (part for part in children(rules) if not isinstance(part, Action | CardEffects))
    first = (called for part in parts for called in _called_by(part, rules))
    called = reachable(first, lambda part: _called_by(part, rules))
    return {part.name for part in called}


def _called_by(part: object, rules: Ruleset) -> Iterator[Action | CardEffects]:
    steps = find(s.Step, part, within=False)
    return (rules.callee(step) for step in steps if isinstance(step, s.Perform | s.DoEffect))
