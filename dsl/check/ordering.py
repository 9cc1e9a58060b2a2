"""What can be ranked: numbers, truths, words in order, and several of those one after another."""

from dataclasses import replace

from dsl.check import expressions
from dsl.check.fitting import PLAIN, faces, fit, mismatch, single, unknown
from dsl.check.narrowing import narrowed
from dsl.check.scope import Scope
from dsl.limits import RANKING_BITS
from dsl.model.expressions import Expr, Ranking
from dsl.model.types import NUMBER, UNKNOWN, Sort, Type
from dsl.parse import Phrase

_NUMBER_BITS = 32
_FEWEST_BITS = 12  # For a number of unknown size. With fewer, common scores would not fit.


def in_order(scope: Scope, *things: Expr) -> tuple[Expr, ...] | None:
    """Words, or groups of them, each with the order in which they were all declared."""
    types = [thing.type.of or thing.type for thing in things]
    if not all(found.sort in PLAIN and found.values for found in types):
        return None
    if not any(found.sort is Sort.WORD for found in types):
        return None
    order = scope.context.declared.order_of(frozenset().union(*(one.values for one in types)))
    if not order:
        return None
    ordered = [replace(found, order=order) for found in types]
    return tuple(
        replace(thing, type=replace(thing.type, of=found) if thing.type.of else found)
        for thing, found in zip(things, ordered, strict=True)
    )


def compared(left: Expr, right: Expr, scope: Scope) -> tuple[Expr, ...]:
    """The two sides of `<` and the like."""
    if left.type.sort is Sort.RANKING and left.type == right.type:
        return left, right
    numbers = all(narrowed(side, scope.facts).type.sort is not Sort.WORD for side in (left, right))
    words = None if numbers or left.type.of or right.type.of else in_order(scope, left, right)
    return words or (fit(left, NUMBER, scope), fit(right, NUMBER, scope))


def keys(phrase: Phrase, scope: Scope, direction: str = "highest") -> Expr:
    """What follows `highest` or `lowest`, or a definition of several things."""
    if phrase.form != "ranking":
        return _key(expressions.check(phrase, scope, NUMBER), scope)
    first, *further = phrase.parts
    parts = [first, *(more.parts[1] for more in further)]
    checked = (expressions.check(part, scope) for part in parts)
    found = tuple(_values(one, scope) if one.type.of else _key(one, scope) for one in checked)
    if unknown(*found):
        return Expr(UNKNOWN, phrase.span)
    widths = [_width(key.type) for key in found]
    spare, loose = RANKING_BITS - sum(filter(None, widths)), widths.count(None)
    if spare < loose * _FEWEST_BITS:
        message = f"Together these keys can differ in more than 2 ^ {RANKING_BITS} ways."
        return scope.wrong(phrase.span, message, "Rank by fewer things, and use `tiebreaks`.")
    share = min(spare // max(loose, 1), _NUMBER_BITS)
    kind = Type(Sort.RANKING, widths=tuple(share if width is None else width for width in widths))
    turned = (more.parts[0].text not in ("", direction) for more in further)
    return Ranking(kind, phrase.span, found, (False, *turned))


def _key(found: Expr, scope: Scope) -> Expr:
    if found.type.sort in (Sort.RANKING, Sort.TRUTH):
        return found
    found = single(found, scope)
    is_word = narrowed(found, scope.facts).type.sort is Sort.WORD
    words = in_order(scope, found) if is_word else None
    return words[0] if words else fit(found, NUMBER, scope)


def _values(group: Expr, scope: Scope) -> Expr:
    group = faces(group, scope)
    if words := in_order(scope, group):
        return words[0]
    if group.type.member.sort is Sort.NUMBER and group.type.member.values:
        return group
    hint = "A group can be a key if it is of faces or attributes, as `hand.rank` is."
    return mismatch(group, "a number", scope, hint)


def _width(key: Type) -> int | None:
    """None for a number that may be of any size."""
    one = key.of or key
    if one.sort in (Sort.RANKING, Sort.TRUTH):
        return sum(one.widths) if one.sort is Sort.RANKING else 1
    if not one.values:
        return None
    places = len(one.order) or int(max(one.values)) - int(min(one.values)) + 1
    return places if key.of else (places - 1).bit_length()
