"""Measures: what is worked out at the end of a game, and what is counted on the way for it."""

from dataclasses import dataclass, field
from itertools import pairwise

from dsl.check import expressions, groups
from dsl.check.fitting import PLAIN, fit, unknown
from dsl.check.scope import Scope, written
from dsl.diagnostics import suggest
from dsl.model.expressions import Apply, Binder, Expr, ForEach, Literal, Setting, Times
from dsl.model.ruleset import Move
from dsl.model.types import NUMBER, PLAYER, PLAYERS, TRUTH, UNKNOWN, Sort, Type, group_of
from dsl.parse import Phrase, words
from dsl.reading.tree import Mapping, Node, Scalar, as_list
from dsl.source import Span

RESULTS = {"winner": PLAYER, "loser": PLAYER, "winners": PLAYERS, "losers": PLAYERS}
_PER = "Write `player`, `team`, a kind of piece, or `NAME in LIST`."


@dataclass(frozen=True, eq=False, repr=False)
class _Measuring(Scope):
    moves: dict[str, Move] = field(default_factory=dict)
    per: tuple[Binder, ...] = ()


def read_measure(node: Node, moves: dict[str, Move], outside: Scope) -> Expr:
    scope = _Measuring(outside.context, outside.player, section="measures", moves=moves)
    if not isinstance(node, Mapping):
        return _figure(node, scope)
    per: dict[Binder, Expr] = {}
    inside: Scope = scope
    for line in as_list(node.get("per")):
        if not (found := _per(line, scope)):
            return Expr(UNKNOWN, node.span)
        binder, members = found
        if any(binder.name == other.name for other in per):
            return scope.wrong(line.span, f"This measure is already per `{binder.name}`.")
        per[binder] = members
        inside = inside.binding(binder, line.span).but(per=tuple(per))
    if (value := node.get("value")) is None:
        return Expr(UNKNOWN, node.span)
    body = _figure(value, inside)
    return ForEach(body.type, node.span, tuple(per), tuple(per.values()), body) if per else body


def _figure(node: Node, scope: Scope) -> Expr:
    if isinstance(node, Scalar) and _is_for_each(node.text):
        hint = "For a figure each, write `{per: player, value: ...}`. For one, take their `sum`."
        return scope.wrong(node.span, "A measure cannot end in `for each`.", hint)
    found = expressions.read(node, scope)
    return found if found.type == TRUTH else fit(found, NUMBER, scope)


def _is_for_each(text: str) -> bool:
    """Outside all brackets, where the grammar has no such form."""
    said, depth = [word[0] for word in words(text)], 0
    for word, following in pairwise(said):
        depth += (word == "(") - (word == ")")
        if not depth and (word, following) == ("for", "each"):
            return True
    return False


def _per(line: Node, scope: Scope) -> tuple[Binder, Expr] | None:
    """The name for the one at hand, and all that it stands for in turn."""
    if not (parsed := scope.context.parse(line, "expression")):
        return None
    phrase, declared = parsed.parts[0], scope.context.declared
    name, span = phrase.text, phrase.span
    if phrase.form == "in" and phrase.parts[0].form == "name":
        keys = _keys(phrase.parts[1], scope)
        return None if unknown(keys) else (Binder(phrase.parts[0].text, keys.type.member), keys)
    if name == "player":
        return Binder(name, PLAYER, named=False), Apply(PLAYERS, span, "everyone")
    if name in declared.kinds:
        piece = Type(Sort.PIECE, kinds=frozenset({name}))
        return Binder(name, piece), Apply(group_of(piece), span, "varieties")
    if name == "team" and declared.teams:
        teams = expressions.listed(tuple(declared.teams), span, scope)
        return Binder(name, PLAYER, named=False), teams
    hint = suggest(name, ["player", *declared.kinds], _PER)
    if name == "team":
        hint = "Declare the teams, as in `teams: [[1, 3], [2, 4]]`."
    elif name in declared.lists or name in declared.zones or name in scope.context.values:
        hint = f"Give each key a name: `key in {name}`."
    scope.wrong(span, f"A measure cannot be per {written(span)}.", hint)
    return None


def _keys(phrase: Phrase, scope: Scope) -> Expr:
    context = scope.context
    holder = context.declared.zones.get(phrase.text) or context.values.get(phrase.text)
    if holder and holder.keys:
        return expressions.listed(holder.keys, phrase.span, scope)
    if table := context.declared.tables.get(phrase.text):
        return expressions.listed(tuple(table.entries), phrase.span, scope)
    found = groups.source(phrase, scope)
    parts = found.arguments if isinstance(found, Apply) and found.name in ("list", "range") else ()
    fixed = parts and all(isinstance(part, Literal | Setting) for part in parts)
    if unknown(found) or (fixed and found.type.member.sort in (*PLAIN, Sort.TRUTH)):
        return found
    hint = "Give a list, a range such as `1..6`, or what is declared with `index`."
    return scope.wrong(found.span, f"{written(found.span)} is not the same in every game.", hint)


def times(phrase: Phrase, span: Span, scope: Scope) -> Expr:
    """`times(NAME)` or `times(NAME where TEST)`."""
    if not isinstance(scope, _Measuring):
        hint = "To count something for the rules, keep it under `values`."
        return scope.wrong(span, "Only a measure can read `times`.", hint)
    named, test = phrase.parts if phrase.form == "where" else (phrase, None)
    if named.text not in (known := [*scope.context.events, *scope.context.actions]):
        message = f"There is no phase, move, action, penalty or ending called `{named.text}`."
        return scope.wrong(named.span, message, suggest(named.text, known))
    if test is None:
        return Times(NUMBER, span, named.text)
    then = Scope(scope.context, Apply(PLAYER, span, "you"), section="counting")
    for binder in scope.per:
        then = then.binding(binder, span) if binder.named else then
    for pick in scope.moves[named.text].picks if named.text in scope.moves else ():
        then = groups.at_hand(groups.picked(then, pick, span), pick.binder)
    return Times(NUMBER, span, named.text, expressions.fitted(test, TRUTH, then))


def result(name: str, span: Span, scope: Scope) -> Expr:
    """One of `RESULTS`."""
    if scope.section == "counting":
        hint = "Count per player, and ask `player in winners` outside `times`."
        return scope.wrong(span, "This is counted during play, before anyone has won.", hint)
    return Apply(RESULTS[name], span, name)
