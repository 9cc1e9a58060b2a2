"""Pieces that all players pass on, one player after another, so that one piece may move twice."""

from collections.abc import Callable

from dsl.check.scope import written
from dsl.lint.findings import Findings
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Ruleset
from dsl.model.types import Sort
from dsl.model.walk import find

_IsActor = Callable[[e.Expr], bool]


def check_passing(rules: Ruleset, findings: Findings) -> None:
    for loop in find(s.ForEach, rules) if rules.max_players > 1 else ():
        if loop.at_once or loop.binder.type.sort is not Sort.PLAYER:
            continue
        step, is_actor = _lone_step(loop, rules)
        if step and (zone := _passed_round(step, is_actor, rules)):
            message = f"Players pass from `{zone}` one after another, so a piece may move twice."
            is_suffix = is_actor is not _is_you and loop.span.start > step.span.start
            repair = (
                "add `at once`" if is_suffix else f"write `{step.text} for each player at once`"
            )
            findings.faults.warn(loop.span, message, f"If all pass together, {repair}.")


def _bound_to(binder: e.Binder) -> _IsActor:
    return lambda found: isinstance(found, e.Bound) and found.binder is binder


def _is_you(found: e.Expr) -> bool:
    return isinstance(found, e.Apply) and found.name == "you"


def _lone_step(loop: s.ForEach, rules: Ruleset) -> tuple[s.Step | None, _IsActor]:
    """All that a loop does, and a test for the player whom it is at.

    With anything else to do in between, the players are most likely meant to take turns.
    """
    steps, is_actor, entered = loop.body, _bound_to(loop.binder), set[str]()
    while len(steps) == 1:
        (step,) = steps
        if isinstance(step, s.If):
            steps = (*step.then, *step.otherwise)
        elif isinstance(step, s.Perform) and is_actor(step.player) and step.action not in entered:
            entered.add(step.action)
            steps, is_actor = rules.actions[step.action].steps, _is_you
        else:
            return step, is_actor
    return None, is_actor


def _passed_round(step: s.Step, is_actor: _IsActor, rules: Ruleset) -> str:
    """The zone, if the step takes pieces from one player's to another's."""
    if isinstance(step, s.Route) and is_actor(step.player):
        table, source = rules.routing[step.table], _zone_in(step.zone, is_actor)
        is_router = _bound_to(table.player)
        targets = (_zone_in(place, is_router) for place in table.places.values())
        away = [one for one in targets if one and one.owner and not is_router(one.owner)]
        return source.name if source and any(_are_alike(source, one) for one in away) else ""
    if not isinstance(step, s.Transfer) or step.to_bottom or any(find(e.Chosen, step)):
        return ""
    source, target = (_zone_in(one, is_actor) for one in (step.origin or step.pieces, step.target))
    if not (source and target and source.owner and target.owner and _are_alike(source, target)):
        return ""
    stays = is_actor(source.owner) and is_actor(target.owner)
    return "" if stays or written(source.span) == written(target.span) else source.name


def _zone_in(pieces: e.Expr, is_actor: _IsActor) -> e.InZone | None:
    """The zone that the pieces lie in, if whose it is depends on the player."""
    while not isinstance(pieces, e.InZone):
        if isinstance(pieces, e.Over):
            pieces = pieces.group
        elif isinstance(pieces, e.Apply) and pieces.arguments and pieces.name != "if":
            pieces = pieces.arguments[0]
        else:
            return None
    return pieces if any(map(is_actor, find(e.Expr, pieces.owner, within=False))) else None


def _are_alike(one: e.InZone, other: e.InZone) -> bool:
    keys = {zone.key and written(zone.key.span) for zone in (one, other)}
    return one.name == other.name and len(keys) == 1
