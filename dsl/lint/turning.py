"""Cards that are turned face down to no purpose: such a card is seen as its zone is."""

from dsl.lint.findings import Findings
from dsl.lint.ranges import zone_of
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import FACE_UP, Ruleset
from dsl.model.walk import find


def check_turning(rules: Ruleset, findings: Findings) -> None:
    turns = [step for step in find(s.Change, rules) if step.attribute == FACE_UP]
    downs = [step for step in turns if isinstance(step.value, e.Literal) and not step.value.value]
    if not downs:
        return
    # A card that was face up must be turned down before it can be hidden again.
    shown = {kind for step in turns if step not in downs for kind in step.piece.type.kinds}
    shown |= {name for name, kind in rules.kinds.items() if kind.state.get(FACE_UP, [0])[0]}
    hidden = {name for name, zone in rules.zones.items() if zone.seen_by != "everyone"}
    on_the_way, moved = _leading_to(hidden, rules), _moved_next(rules)
    for step in downs:
        zone = moved.get(step) or zone_of(step.piece)
        hides = zone in (hidden if shown.isdisjoint(step.piece.type.kinds) else on_the_way)
        owner = "owner" if rules.zones[zone].per_player else "nobody"
        message = f"Turning a card face down hides nothing in `{zone}`, which everyone sees."
        hint = f"Give `{zone}` `seen_by: {owner}`, and turn the ordinary cards there face up."
        findings.judge(step.span, "hides", None if hides else (message, hint))


def _leading_to(zones: set[str], rules: Ruleset) -> set[str]:
    """These, and all from which pieces can get to one of them."""
    ways = {
        (zone_of(step.origin or step.pieces), zone_of(step.target))
        for step in find(s.Transfer, rules)
    }
    found = set(zones)
    while more := {source for source, target in ways if target in found} - found:
        found |= more
    return set(rules.zones) if "" in found else found  # Those pieces may lie anywhere.


def _moved_next(rules: Ruleset) -> dict[s.Step, str]:
    """For each change of a named card, where the steps beside it take that card."""
    found: dict[s.Step, str] = {}
    fields = (field for part in find(object, rules) for field in vars(part).values())
    for steps in (field for field in fields if isinstance(field, tuple)):
        targets: dict[e.Binder, str] = {}
        for step in reversed(steps):
            match step:
                case s.Transfer(pieces=e.Bound(binder=card)):
                    targets[card] = zone_of(step.target)
                case s.Change(piece=e.Bound(binder=card)) if card in targets:
                    found[step] = targets[card]
    return found
