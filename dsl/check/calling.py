"""The statements that do an action or a card's effect. `actions` checks what they lead to."""

from dataclasses import replace

from dsl.check import expressions
from dsl.check.fitting import mismatch, single, unknown
from dsl.check.scope import Scope, written
from dsl.model.expressions import Attribute, Expr, Literal
from dsl.model.steps import DoEffect, Perform, Step
from dsl.model.types import NUMBER, PLAYERS, Sort
from dsl.parse import Phrase
from dsl.syntax_hints import call_form

_MOST_SORTS = 1_000  # Each new mix of sorts of arguments checks an action afresh.


def perform(phrase: Phrase, scope: Scope) -> Step | None:
    named, *given = phrase.parts
    name, context = named.text, scope.context
    if len(given) != len(context.actions[name]):
        form = call_form(name, context.actions[name])
        scope.wrong(phrase.span, f"`{name}` is written `{form}`.")
        return None
    arguments = tuple(_argument(part, scope) for part in given)
    if unknown(*arguments):
        return None
    sorts = tuple(replace(argument.type, values=frozenset()) for argument in arguments)
    if (name, sorts) not in context.performed:
        earlier = sum(other == name for other, _ in context.performed)
        if earlier >= _MOST_SORTS:
            message = f"`{name}` gets more sorts of arguments than the limit of {_MOST_SORTS:,}."
            scope.wrong(phrase.span, message)
            return None
        # The key must not depend on the order of calls, which may differ from pass to pass.
        key = context.declared.action_keys.setdefault((name, sorts), _new_key(name, scope))
        context.performed[name, sorts], context.first_calls[key] = key, phrase.span
    key = context.performed[name, sorts]
    for parameter, argument in zip(context.actions[name], arguments, strict=True):
        is_number = argument.type.sort is Sort.NUMBER
        context.learn(f"{key}: {parameter}", NUMBER if is_number else argument.type)
    return Perform(phrase.span, phrase.text, key, arguments, scope.player)


def _new_key(name: str, scope: Scope) -> str:
    earlier = sum(other == name for other, _ in scope.context.declared.action_keys)
    return f"{name} {earlier + 1}" if earlier else name


def _argument(phrase: Phrase, scope: Scope) -> Expr:
    found = expressions.check(phrase, scope)
    if found.type == PLAYERS:
        return found
    found = found if found.type.zone else single(found, scope)
    zone = scope.context.declared.zones.get(found.type.member.zone)
    if found.type.of and not (found.type.whole or (zone and not zone.stack)):
        hint = "An action takes single things, players, zones, and pieces of one heap."
        return mismatch(found, "one thing", scope, hint)
    return mismatch(found, "one thing", scope) if found.type.sort is Sort.RANKING else found


def do_effect(phrase: Phrase, scope: Scope) -> Step | None:
    (what,) = phrase.parts
    if what.text in scope.context.actions:
        scope.wrong(phrase.span, "An action needs no `do`.", f"Write `{what.text}` alone.")
        return None
    found = expressions.check(what, scope)
    if unknown(found):
        return None
    if not (isinstance(found, Attribute) and isinstance(found.name, Literal)):
        hint = "Write `do CARD.ATTRIBUTE`; for several cards, add `for each CARD in ZONE`."
        scope.wrong(what.span, f"{written(what.span)} is not an attribute of one card.", hint)
        return None
    attribute, (kind, *others) = str(found.name.value), sorted(found.piece.type.kinds)
    declared = scope.context.declared.kinds[kind]
    if others:
        hint = f"Narrow the pieces first, with `where kind == {kind}`."
        scope.wrong(what.span, "These pieces are of several kinds.", hint)
    elif declared.family != "cards" or attribute in (*declared.state, "kind"):
        scope.wrong(what.span, f"{written(what.span)} is not written on a card.")
    else:
        scope.context.done_effects.setdefault((kind, attribute), what.span)
        placed = found.piece.type if declared.state else replace(found.piece.type, zone="")
        scope.context.learn(f"{kind}.{attribute}: this", placed)
        return DoEffect(phrase.span, phrase.text, f"{kind}.{attribute}", found.piece, scope.player)
    return None
