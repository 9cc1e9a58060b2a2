"""Phrases to typed expressions: literals and operators here, the rest in the modules beside."""

from dataclasses import replace

from dsl.atoms import Atom, atom
from dsl.check import calls, groups, names, ordering
from dsl.check.fitting import (
    PLAIN,
    as_truth,
    comparable,
    faces,
    fit,
    fit_zone,
    may_be,
    mismatch,
    single,
    unknown,
)
from dsl.check.narrowing import narrowed
from dsl.check.repairs import by_attribute, made_a_group, repair
from dsl.check.scope import Scope, written
from dsl.diagnostics import suggest
from dsl.limits import MAX_NUMBER
from dsl.model.expressions import Apply, Arithmetic, Attribute, Binder, Expr, Literal, Over
from dsl.model.types import NUMBER, TRUTH, UNKNOWN, Sort, Type, group_of, joined, type_of
from dsl.parse import Phrase
from dsl.reading.tree import Node
from dsl.source import Span


def read(node: Node, scope: Scope, wanted: Type = UNKNOWN) -> Expr:
    """The expression that a YAML value holds."""
    phrase = scope.context.parse(node, "expression")
    return fitted(phrase.parts[0], wanted, scope) if phrase else Expr(UNKNOWN, node.span)


def optional(node: Node | None, wanted: Type, scope: Scope) -> Expr | None:
    return read(node, scope, wanted) if node else None


def fitted(phrase: Phrase, wanted: Type, scope: Scope) -> Expr:
    return fit(check(phrase, scope, wanted), wanted, scope)


def check(phrase: Phrase, scope: Scope, expected: Type = UNKNOWN) -> Expr:
    """`expected` only helps to tell a word from a name; `fitted` insists on it."""
    span, parts = phrase.span, phrase.parts
    match phrase.form:
        case "number" | "text":
            return _literal(phrase, scope)
        case "name":
            return names.name(phrase, scope, expected)
        case "dot":
            return names.dot(phrase, scope)
        case "index":
            return names.index(phrase, scope)
        case "call":
            return calls.call(phrase, scope)
        case "brackets":
            return check(parts[0], scope, expected)
        case "sum" | "product":
            return _arithmetic(phrase, scope)
        case "ranking":
            return ordering.keys(phrase, scope)
        case "power":
            return _power(phrase, scope)
        case "without":
            return _without(phrase, scope)
        case "negative":
            operand = fitted(parts[1], NUMBER, scope)
            if isinstance(operand, Literal) and isinstance(operand.value, int):
                return Literal(type_of(-operand.value), span, -operand.value)
            return Apply(NUMBER, span, "negative", (operand,))
        case "not":
            return Apply(TRUTH, span, "not", (fitted(parts[0], TRUTH, scope),))
        case "either" | "both":
            tests, every = list[Expr](), phrase.form == "both"
            for part in parts:
                tests.append(fitted(part, TRUTH, scope))
                scope = scope.but(acts=False).given(tests[-1], every)
            return Apply(TRUTH, span, "and" if every else "or", tuple(tests))
        case "compare":
            return _compare(phrase, scope)
        case "in":
            return _among(phrase, scope)
        case "not_in":
            return Apply(TRUTH, span, "not", (_among(phrase, scope),))
        case "range":
            ends = tuple(fitted(part, NUMBER, scope) for part in parts)
            return Apply(group_of(NUMBER), span, "range", ends)
        case "list":
            items = [single(check(part, scope, expected), scope) for part in parts]
            member = _common(items, scope)
            member = replace(member, zone="") if member.zone else member  # They may lie apart.
            return Apply(group_of(member), span, "list", tuple(items))
        case "conditional":
            return _conditional(phrase, scope, expected)
        case "end_of":
            return _end_of(phrase, scope)
    return groups.check(phrase, scope)


def listed(values: tuple[Atom, ...], span: Span, scope: Scope) -> Expr:
    lists = scope.context.lists
    scope.context.declared.spend(len(values), span)
    if values not in lists:
        items = tuple(Literal(type_of(value), span, value) for value in values)
        lists[values] = Apply(group_of(type_of(*values)), span, "list", items)
    return replace(lists[values], span=span)


def each(binder: Binder, group: Expr, body: Expr, span: Span, scope: Scope) -> Expr:
    if body.type.sort in (Sort.GROUP, Sort.PIECE):
        body = single(body, scope)
    if body.type.sort in (Sort.GROUP, Sort.PIECE):
        body = fit(body, NUMBER, scope)
    return Over(group_of(body.type), span, "each", binder, group, body)


def _literal(phrase: Phrase, scope: Scope) -> Expr:
    value = atom(phrase.text)
    too_long = phrase.form == "number" and isinstance(value, str)
    if too_long or (isinstance(value, int) and abs(value) > MAX_NUMBER):
        return scope.wrong(phrase.span, f"This is past the limit for numbers, {MAX_NUMBER:,}.")
    return Literal(type_of(value), phrase.span, value)


def _arithmetic(phrase: Phrase, scope: Scope) -> Expr:
    """Between pieces, of which some are a group, `+` joins them."""
    operands = [check(part, scope, NUMBER) for part in phrase.parts[::2]]
    signs = tuple(sign.text for sign in phrase.parts[1::2])
    pieces = [one.type.of or one.type for one in operands if not unknown(one)]
    joins = set(signs) == {"+"} and any(one.type.of for one in operands)
    if not (joins and all(piece.sort is Sort.PIECE for piece in pieces)):
        numbers = tuple(fit(operand, NUMBER, scope) for operand in operands)
        return Arithmetic(NUMBER, phrase.span, numbers, signs)
    if unknown(*operands):
        return Expr(UNKNOWN, phrase.span)
    member = Type(Sort.PIECE, kinds=frozenset().union(*(piece.kinds for piece in pieces)))
    return Apply(group_of(member), phrase.span, "join", tuple(operands))


def _power(phrase: Phrase, scope: Scope) -> Expr:
    base, exponent = phrase.parts
    if base.form == "negative":  # As in mathematics, `-2 ^ 2` is -4.
        inner = replace(phrase, parts=(base.parts[1], exponent))
        return Apply(NUMBER, phrase.span, "negative", (_power(inner, scope),))
    operands = tuple(fitted(part, NUMBER, scope) for part in phrase.parts)
    return Apply(NUMBER, phrase.span, "power", operands)


def _without(phrase: Phrase, scope: Scope) -> Expr:
    """Each of the others takes one member like it out of the group."""
    group = groups.source(phrase.parts[0], scope)
    others = check(phrase.parts[1], scope, group.type.member)
    if unknown(group, others):
        return Expr(UNKNOWN, phrase.span)
    if group.type.member.sort in PLAIN:
        others = faces(others, scope) if others.type.of else single(others, scope)
    member = others.type.of or others.type
    if not comparable(member, group.type.member):
        hint = "To leave out all that fail a test, write `where`."
        return mismatch(others, f"some of {written(group.span)}", scope, hint)
    if not others.type.of:
        others = Apply(group_of(member), others.span, "list", (others,))
    return Apply(group_of(group.type.member), phrase.span, "without", (group, others))


def _conditional(phrase: Phrase, scope: Scope, expected: Type) -> Expr:
    test = fitted(phrase.parts[0], TRUTH, scope)
    scopes = [scope.but(acts=False).given(test, holds) for holds in (True, False)]
    arms = [check(part, own, expected) for part, own in zip(phrase.parts[1:], scopes, strict=True)]
    if arms[0].type.sort is not arms[1].type.sort:
        arms = [single(arm, scope) for arm in arms]
    if not joined(arms[0].type, arms[1].type):
        arms = [narrowed(arm, own.facts) for arm, own in zip(arms, scopes, strict=True)]
    return Apply(_common(arms, scope, zones=True), phrase.span, "if", (test, *arms))


def _common(items: list[Expr], scope: Scope, zones: bool = False) -> Type:
    """The one type of a list's items, or of the two arms of an `if`."""
    if unknown(*items):
        return UNKNOWN
    if all(isinstance(item, Literal) and item.type.values for item in items):
        return type_of(*(value for item in items for value in item.type.values))
    common = items[0].type
    for item in items:
        wider = joined(common, item.type)
        if wider is None:
            return mismatch(item, scope.describe(common), scope).type
        if wider.sort is Sort.GROUP and not (zones and wider.whole):
            return mismatch(item, "one thing", scope, "Use an `if:` block of steps instead.").type
        common = wider
    return common


def _is_bare(phrase: Phrase) -> bool:
    return phrase.form == "name" or (phrase.form == "list" and all(map(_is_bare, phrase.parts)))


def _pair(left: Phrase, right: Phrase, scope: Scope) -> tuple[Expr, Expr]:
    """Two sides, each read in the light of the other, so that a bare name may be a word."""

    def plain(side: Expr) -> Type:
        return faces(side, scope).type.of or single(side, scope).type

    swap = left.form == "name" and (
        not _is_bare(right) or left.text in scope.context.declared.words
    )
    first = check(right if swap else left, scope)
    second = check(left if swap else right, scope, plain(first))
    return (second, first) if swap else (first, second)


def _compare(phrase: Phrase, scope: Scope) -> Expr:
    sign = phrase.parts[1].text
    left, right = _pair(phrase.parts[0], phrase.parts[2], scope)
    left, right = single(left, scope), single(right, scope)
    if {left.type.sort, right.type.sort} == {Sort.WORD, Sort.TRUTH}:
        left, right = as_truth(left) or left, as_truth(right) or right
    if sign not in ("==", "!=") or {left.type.sort, right.type.sort} == {Sort.GROUP, Sort.NUMBER}:
        left, right = ordering.compared(left, right, scope)
    elif not (may_be(left, right.type, scope) or may_be(right, left.type, scope)):
        return _never_equal(left, right.type, right, scope)
    return Apply(TRUTH, phrase.span, sign, (left, right))


def _never_equal(left: Expr, other: Type, right: Expr, scope: Scope) -> Expr:
    hint = ""
    for word, values in ((right, left.type.values), (left, other.values)):
        if isinstance(word, Literal) and values:
            hint = hint or suggest(str(word.value), sorted(values, key=str))
    if left.type.sort is not other.sort or other.sort is Sort.GROUP:
        odd, plain = (right, left.type) if left.type.sort in PLAIN else (left, other)
        hint = repair(odd, plain, scope) or hint
        if other.sort is Sort.PIECE and right.type.of and left.type.sort in PLAIN:
            hint = by_attribute(right, left.type, scope) or hint
    if isinstance(left, Attribute) and left.name.type.values == {"kind"}:
        renamed = "card_kind" in scope.attributes(left.piece.type)
        hint = "A column headed `Kind` is the attribute `card_kind`." if renamed else hint
    message = (
        f"{written(left.span)} is {scope.describe(left.type)}, which never equals "
        f"{scope.describe(other)}."
    )
    return scope.wrong(right.span, message, hint, made_a_group(left, scope))


def _among(phrase: Phrase, scope: Scope) -> Expr:
    left, right = phrase.parts
    table = scope.context.declared.tables.get(right.text)
    if table and table.entries and right.text not in scope.names:
        group = listed(tuple(table.entries), right.span, scope)
        item = check(left, scope, group.type.member)
    elif right.text in ("player", "players"):
        item, group = check(left, scope), groups.source(right, scope)
    else:
        item, group = _pair(left, right, scope)
    item, group = single(item, scope), faces(group, scope)
    if group.type.sort is not Sort.GROUP:
        mismatch(group, "a group", scope)
    elif not unknown(group) and not may_be(item, group.type.member, scope):
        _never_equal(item, group.type.member, group, scope)
    return Apply(TRUTH, phrase.span, "in", (item, group))


def _end_of(phrase: Phrase, scope: Scope) -> Expr:
    end, operand = phrase.parts
    if end.text not in ("top", "bottom"):
        hint = suggest(end.text, ("top", "bottom"), f"For a player's, write `PLAYER.{end.text}`.")
        return scope.wrong(end.span, "Only `top` and `bottom` go before `of`.", hint)
    zone, name = check(operand, scope), None
    # `top of pile.rank` is the rank of the top card.
    if isinstance(zone, Over) and zone.how == "each" and isinstance(zone.body, Attribute):
        name, zone = zone.body, zone.group
    zone = fit_zone(zone, scope)
    if unknown(zone):
        return zone
    if not scope.context.declared.zones[zone.type.member.zone].stack:
        message = f"{written(zone.span)} is a heap, so it has no {end.text}."
        hint = "Declare it with `stack: true`."
        if scope.are_dice(zone.type.member):
            hint = f"For one of its dice, write `first {written(zone.span)[1:]}."
        return scope.wrong(zone.span, message, hint)
    piece = Apply(zone.type.member, phrase.span, end.text, (zone,))
    return Attribute(name.type, phrase.span, piece, name.name) if name else piece
