"""Which phases are one player's turn. A showdown, or a trick that all play to, is nobody's."""

from dsl.model import steps
from dsl.model.expressions import Chosen, Rolled
from dsl.model.ruleset import Ruleset
from dsl.model.types import Sort
from dsl.model.walk import children


def is_a_turn(phase: str, rules: Ruleset) -> bool:
    """Whether one player rolls or chooses in it, and not each in turn or all at once."""
    waiting: list[tuple[object, bool]] = [(step, False) for step in rules.phases[phase].steps]
    seen, alone = set(), False
    while waiting:
        part, for_each = waiting.pop()
        if (part, for_each) in seen:
            continue
        seen.add((part, for_each))
        if isinstance(part, steps.Decide | Chosen):
            if for_each or (isinstance(part, steps.Decide) and part.verb != "choose"):
                return False
            alone = True
        alone |= isinstance(part, steps.Roll | Rolled) and not for_each
        for_each |= isinstance(part, steps.ForEach) and part.binder.type.sort is Sort.PLAYER
        called = [rules.actions[part.action]] if isinstance(part, steps.Perform) else []
        waiting += [(child, for_each) for child in (*children(part), *called)]
    return alone
