"""Statements that change the state of a piece: `set card.tired to true`, `turn card face up`."""

from dsl.check import expressions
from dsl.check.fitting import fit, mismatch, unknown
from dsl.check.scope import Scope, written
from dsl.model.expressions import Attribute, Binder, Bound, Expr, Literal, Over
from dsl.model.ruleset import FACE_UP
from dsl.model.steps import Change, ForEach, Step
from dsl.model.types import NUMBER, TRUTH, Sort
from dsl.parse import Phrase


def attribute_in(target: Expr) -> Attribute | None:
    """Of one piece, or of each in a group."""
    part = target.body if isinstance(target, Over) and target.how == "each" else target
    return part if isinstance(part, Attribute) and isinstance(part.name, Literal) else None


def change(phrase: Phrase, target: Expr, given: Phrase, scope: Scope) -> Step | None:
    part = attribute_in(target)
    assert part and isinstance(part.name, Literal)
    name = str(part.name.value)
    wanted = part.type if phrase.form == "set" and part.type.sort is not Sort.NUMBER else NUMBER
    if not _has_state(part.piece, name, scope):
        hint = "To let it change, declare it under the card's `state`."
        hint = "Only a roll changes a die." if scope.are_dice(part.piece.type) else hint
        scope.wrong(target.span, f"The `{name}` of a piece never changes.", hint)
        return None
    fit(part, wanted, scope)
    value = expressions.fitted(given, wanted, scope)
    pieces = target.group if isinstance(target, Over) else part.piece
    return _of_each(phrase, pieces, name, value, scope)


def turn(phrase: Phrase, scope: Scope) -> Step | None:
    scope.context.turns_cards = True
    pieces, side = expressions.check(phrase.parts[0], scope), phrase.parts[1]
    if side.text not in ("up", "down"):
        scope.wrong(side.span, "A card is turned `face up` or `face down`.")
    elif not unknown(pieces) and _has_state(pieces, FACE_UP, scope):
        return _of_each(
            phrase, pieces, FACE_UP, Literal(TRUTH, side.span, side.text == "up"), scope
        )
    elif scope.context.declared.may_turn:
        mismatch(pieces, "a card", scope)
    return None


def _has_state(pieces: Expr, name: str, scope: Scope) -> bool:
    kinds = (pieces.type.of or pieces.type).kinds
    return bool(kinds) and all(name in scope.context.declared.kinds[kind].state for kind in kinds)


def _of_each(phrase: Phrase, pieces: Expr, name: str, value: Expr, scope: Scope) -> Step | None:
    piece = pieces.type.of or pieces.type
    if not piece.zone:
        hint = "A parameter or `this` has a zone if all the cards that it stands for lie in one."
        scope.wrong(pieces.span, f"{written(pieces.span)} does not lie in any one zone.", hint)
        return None
    if not pieces.type.of:
        return Change(phrase.span, phrase.text, phrase.form, pieces, name, value)
    member = Binder("member", piece, named=False)
    one = Bound(piece, pieces.span, member)
    step = Change(phrase.span, phrase.text, phrase.form, one, name, value)
    return ForEach(phrase.span, phrase.text, member, pieces, (step,))
