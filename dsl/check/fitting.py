"""Whether an expression fits where it stands, and the few conversions that make it fit."""

from dataclasses import replace

from dsl.atoms import truth_in
from dsl.check.narrowing import narrowed
from dsl.check.repairs import made_a_group, odd_card, ranking, repair
from dsl.check.scope import Scope, written
from dsl.diagnostics import Note, listing, suggest
from dsl.model.expressions import (
    Apply,
    Attribute,
    Binder,
    Bound,
    Expr,
    Literal,
    LookUp,
    Over,
    Stored,
    Use,
)
from dsl.model.types import PLAYER, PLAYERS, TRUTH, UNKNOWN, Sort, Type, group_of, type_of

PLAIN = (Sort.NUMBER, Sort.WORD)


def unknown(*expressions: Expr) -> bool:
    return any(Sort.UNKNOWN in (e.type.sort, (e.type.of or e.type).sort) for e in expressions)


def attribute(piece: Expr, name: str, scope: Scope) -> Expr:
    found = scope.attributes(piece.type)[name]
    scope.reads(piece.type, name)
    return Attribute(found, piece.span, piece, Literal(type_of(name), piece.span, name))


def single(found: Expr, scope: Scope) -> Expr:
    """A die stands for its face, and a selection of players for its only member."""
    if scope.are_dice(found.type):
        return attribute(found, "face", scope)
    if _is_selection(found):
        return Apply(PLAYER, found.span, "only", (found,))
    if isinstance(found, Over) and is_dotted(found) and _is_selection(found.group):
        # `leader.score`, where `leader` is a selection.
        whose, part = single(found.group, scope), found.body
        if isinstance(part, Stored) and isinstance(part.key, Apply) and not part.owner:
            return replace(part, key=replace(part.key, arguments=(whose,)))  # It is their team's.
        if isinstance(part, Stored):
            return replace(part, owner=whose)
        if isinstance(part, Use | Apply):
            return replace(part, arguments=(whose, *part.arguments[1:]))
    return found


def is_dotted(each: Over) -> bool:
    """Whether it was written `GROUP.part`."""
    return each.how == "each" and each.body.span is each.span


def _is_selection(found: Expr) -> bool:
    everybody = isinstance(found, Apply) and found.name in ("everyone", "still_in")
    return found.type == PLAYERS and not everybody


def faces(group: Expr, scope: Scope) -> Expr:
    """Dice stand for their faces."""
    if not scope.are_dice(group.type.member):
        return group
    die = Binder("die", group.type.member)
    face = attribute(Bound(die.type, group.span, die), "face", scope)
    return Over(group_of(face.type), group.span, "each", die, group, face)


def fit(found: Expr, wanted: Type, scope: Scope) -> Expr:
    """`found` as one thing of the wanted type."""
    if unknown(found) or wanted is UNKNOWN:
        return found
    found = found if wanted.sort is Sort.PIECE else single(found, scope)
    fits = wanted.sort is Sort.WORD and found.type.values <= wanted.values
    if found.type.sort is Sort.WORD and wanted.sort in PLAIN and not fits:
        found = narrowed(found, scope.facts)
    if wanted.sort is Sort.WORD and found.type.sort in PLAIN and found.type.values:
        if strays := sorted(found.type.values - wanted.values, key=str):
            verb = (
                "is not allowed here"
                if isinstance(found, Literal)
                else f"may be {listing(strays, 'or', 4)}"
            )
            hint = suggest(str(strays[0]), sorted(wanted.values, key=str))
            return scope.wrong(found.span, f"{written(found.span)} {verb}.", hint)
        return found
    if found.type.sort is wanted.sort:
        return found
    if wanted.sort is Sort.TRUTH and (test := as_truth(found)):
        return test
    if isinstance(found, LookUp) and wanted.sort is Sort.NUMBER and comparable(found.type, wanted):
        return _blame_entries(found, scope)
    return mismatch(found, scope.describe(wanted), scope, repair(found, wanted, scope))


def as_truth(found: Expr) -> Expr | None:
    """Words that all say yes or no, such as `Y` and `N`, make a condition and stay words too."""
    if found.type.sort is not Sort.WORD or isinstance(found, Literal):
        return None
    truths = {word: truth_in(word) for word in sorted(found.type.values, key=str)}
    if not truths or None in truths.values():
        return None
    yes = [word for word, truth in truths.items() if truth]
    words = tuple(Literal(type_of(word), found.span, word) for word in yes or truths)
    if len(words) == 1:
        return Apply(TRUTH, found.span, "==" if yes else "!=", (found, *words))
    listed = Apply(group_of(type_of(*(yes or truths))), found.span, "list", words)
    among = Apply(TRUTH, found.span, "in", (found, listed))
    return among if yes else Apply(TRUTH, found.span, "not", (among,))


def _blame_entries(found: LookUp, scope: Scope) -> Expr:
    """A few words in a table of numbers are the mistake, and not each use of the table."""
    note = Note(found.span, "A number is needed here.")
    hint = "An entry is taken as it is written: a whole number, a word or an option."
    for _, entry in scope.context.declared.rules.section("define").section(found.table):
        if isinstance(scope.context.declared.entry(entry), str):
            scope.wrong(entry.span, f"{written(entry.span)} is not a whole number.", hint, note)
    return Expr(UNKNOWN, found.span)


def mismatch(found: Expr, wanted: str, scope: Scope, hint: str = "") -> Expr:
    if unknown(found):
        return Expr(UNKNOWN, found.span)
    message = f"{written(found.span)} is {scope.describe(found.type)}, but {wanted} is needed here."
    return scope.wrong(
        found.span, message, hint, odd_card(found, wanted, scope) or made_a_group(found, scope)
    )


def fit_players(found: Expr, scope: Scope) -> Expr:
    if found.type == PLAYER:
        return Apply(PLAYERS, found.span, "just", (found,))
    if found.type == PLAYERS:
        return found
    ranks = found.type.sort is Sort.NUMBER and not isinstance(found, Literal)
    hint = ranking(found) if ranks else repair(found, PLAYER, scope)
    return mismatch(found, "a player", scope, hint)


def fit_zone(found: Expr, scope: Scope) -> Expr:
    if found.type.whole:
        return found
    if found.type.sort is Sort.PLAYER:
        own = [zone.name for zone in scope.context.declared.zones.values() if zone.per_player]
        hint = f"Name one of their zones: {written(found.span)[:-1]}.{own[0]}`." if own else ""
        return mismatch(found, "a zone", scope, hint)
    return mismatch(found, "a zone", scope)


def may_be(found: Expr, other: Type, scope: Scope) -> bool:
    """A definition is checked for each use, and may test for words that only others pass it."""
    parameter = scope.context.expanding and isinstance(found, Bound)
    words = found.type.sort is other.sort is Sort.WORD
    return unknown(found) or comparable(found.type, other) or bool(parameter and words)


def comparable(first: Type, other: Type) -> bool:
    """Whether the two can ever be equal, going by their types."""
    if first.sort is Sort.RANKING:
        return first == other
    if first.sort not in PLAIN or other.sort not in PLAIN:
        return first.sort is other.sort and first.sort is not Sort.GROUP
    if first.sort is other.sort is Sort.WORD:
        return bool(first.values & other.values)
    mixed = first if first.sort is Sort.WORD else other
    return mixed.sort is Sort.NUMBER or any(isinstance(value, int) for value in mixed.values)
