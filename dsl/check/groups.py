"""Groups and what is done with them: filters, rankings, picks and rolls."""

from dataclasses import replace

from dsl.check import expressions, ordering
from dsl.check.fitting import fit, mismatch, unknown
from dsl.check.narrowing import given, lasting
from dsl.check.repairs import repair
from dsl.check.scope import Scope, written
from dsl.diagnostics import Note, suggest
from dsl.frozen import frozen
from dsl.model.expressions import (
    Apply,
    Binder,
    Chosen,
    Expr,
    Over,
    Pick,
    Rolled,
    Sets,
    Throw,
    Thrown,
)
from dsl.model.types import NUMBER, PLAYER, PLAYERS, TRUTH, UNKNOWN, Sort, Type, group_of
from dsl.model.walk import find
from dsl.parse import Phrase
from dsl.source import Span
from dsl.syntax_hints import ARTICLES


@frozen
class Members:
    """`[NAME in] GROUP [where TEST]`, and the scope in which a member is at hand."""

    binder: Binder
    source: Expr
    test: Expr | None
    inside: Scope
    span: Span

    @property
    def group(self) -> Expr:
        if self.test is None:
            return self.source
        return Over(
            group_of(self.binder.type), self.span, "where", self.binder, self.source, self.test
        )


def check(phrase: Phrase, scope: Scope) -> Expr:
    span, parts = phrase.span, phrase.parts
    match phrase.form:
        case "where" | "sized" | "prefixed" if phrase.form == "where" or _names_sets(phrase):
            return members(phrase, scope, sets=True).group
        case "each":
            over = members(parts[1], scope, sets=True)
            body = expressions.check(parts[0], over.inside)
            return expressions.each(over.binder, over.group, body, span, scope)
        case "best":
            return best(phrase, scope)
        case "rolled":
            _needs_to_act(phrase, scope)
            rolled = throw(parts[0], parts[1], scope)
            if not (
                unknown(rolled.dice) or rolled.dice.type.whole or isinstance(rolled.dice, Thrown)
            ):
                hint = "Roll them in a step of its own."
                return scope.wrong(span, "Within an expression, `roll` takes a whole zone.", hint)
            return Rolled(rolled.dice.type, span, rolled, scope.player)
    return _prefixed(phrase, scope)


def source(phrase: Phrase, scope: Scope, sets: bool = False) -> Expr:
    """An expression that stands where a group is needed, where `player` means all who are in."""
    if phrase.form in ("where", "in"):
        return members(phrase, scope, sets).group
    if phrase.form == "brackets":
        return source(phrase.parts[0], scope, sets)
    if phrase.form == "name" and phrase.text in ("player", "players"):
        local = scope.names.get(phrase.text)
        if phrase.text not in scope.context.declared.names and not (local and local.type.of):
            return Apply(PLAYERS, phrase.span, "still_in")
    found = expressions.check(phrase, scope)
    if found.type.member.of and not sets:
        return _only_in_questions(found.span, scope)
    if found.type.sort is Sort.GROUP:
        return found
    return mismatch(found, "a group", scope, repair(found, group_of(found.type), scope))


def _only_in_questions(span: Span, scope: Scope) -> Expr:
    hint = "Count them, ask for `any`, or take the `first`."
    return scope.wrong(span, f"{written(span)} is a group of sets, which cannot stand here.", hint)


def _names_sets(phrase: Phrase) -> bool:
    return phrase.form == "sized" or (phrase.form == "prefixed" and phrase.parts[0].text == "some")


def _size(phrase: Phrase, scope: Scope) -> Expr | None:
    return expressions.fitted(phrase.parts[0], NUMBER, scope) if phrase.form == "sized" else None


def members(phrase: Phrase, scope: Scope, sets: bool = False) -> Members:
    """With `sets`, the members may be sets of pieces."""
    while phrase.form == "brackets":
        phrase = phrase.parts[0]
    if not _names_sets(phrase):
        return _members(phrase, scope, sets, as_set=False)
    over = _members(phrase.parts[1], scope, sets=False, as_set=True)
    found: Expr = Sets(group_of(over.binder.type), phrase.span, over.source, _size(phrase, scope))
    if unknown(over.source):
        found = over.source
    elif not over.binder.named or over.source.type.member.sort is not Sort.PIECE:
        hint = "For a set, write `some NAME in ZONE`. Did you mean `any`?"
        found = scope.wrong(phrase.span, "This does not name a set of pieces.", hint)
    elif not sets:
        found = _only_in_questions(phrase.span, scope)
    return replace(over, source=found, span=phrase.span)


def _members(phrase: Phrase, scope: Scope, sets: bool, as_set: bool) -> Members:
    span, test, name = phrase.span, None, ""
    while phrase.form == "brackets":
        phrase = phrase.parts[0]
    if phrase.form == "where":
        phrase, test = phrase.parts
    if phrase.form == "in":
        named, phrase = phrase.parts
        name = named.text
        if named.form != "name":
            scope.wrong(
                named.span, "A name for each member should stand here, as in `card in hand`."
            )
    group = source(phrase, scope, sets)
    member = _of_one_kind(group.type.member, name, test)
    as_set = as_set and not unknown(group)
    binder = Binder(name or "player", group_of(member) if as_set else member, named=bool(name))
    inside = scope.but(acts=False).binding(binder, span)
    passes = expressions.fitted(test, TRUTH, at_hand(inside, binder)) if test else None
    return Members(binder, group, passes, inside.given(passes), span)


def at_hand(scope: Scope, binder: Binder) -> Scope:
    """In the test of a piece that has a name, its attributes may still go bare."""
    named = binder.named and binder.type.sort in (Sort.PIECE, Sort.UNKNOWN)
    return scope.but(named_piece=scope.names[binder.name]) if named else scope


def _of_one_kind(member: Type, name: str, test: Phrase | None) -> Type:
    """A filter that starts with `kind == X` leaves pieces that have the attributes of X."""
    first = test.parts[0] if test and test.form == "both" else test
    if first and first.form == "compare":
        left, sign, right = (part.text for part in first.parts)
        if left == (f"{name}.kind" if name else "kind") and sign == "==" and right in member.kinds:
            return replace(member, kinds=frozenset({right}))
    return member


def best(phrase: Phrase, scope: Scope, may_roll: bool = False) -> Expr:
    """`highest` or `lowest`. Only a step that ranks the players one by one can roll for each."""
    rank, score, among, test = phrase.parts
    among = among or Phrase("name", phrase.span, "player")
    if test:  # As in a strategy, `highest X where TEST` filters first and ranks after.
        among = Phrase("where", phrase.span, among.text, (among, test))
    over = members(among, scope, sets=True)
    inside = over.inside.but(acts=may_roll and over.binder.type == PLAYER)
    if unknown(body := ordering.keys(score, at_hand(inside, over.binder), rank.text)):
        return body
    return Over(group_of(over.binder.type), phrase.span, rank.text, over.binder, over.group, body)


def pick(phrase: Phrase, scope: Scope) -> Pick:
    as_set = _names_sets(phrase)
    over = _members(phrase.parts[1] if as_set else phrase, scope, sets=False, as_set=as_set)
    member = over.source.type.member
    if not over.binder.named and member.sort not in (Sort.PLAYER, Sort.UNKNOWN):
        hint = f"Write `NAME in {written(over.source.span)[1:]}."
        scope.wrong(phrase.span, "What is picked needs a name.", hint)
    zone = scope.context.declared.zones.get(member.zone)
    if member.sort is Sort.PIECE and not member.zone and _joins(over.source):
        hint = "Give each zone a move of its own."
        scope.wrong(over.source.span, "A pick is made from one zone, and this joins several.", hint)
    elif as_set and not unknown(over.source) and (not zone or zone.stack):
        what = "`some` picks" if phrase.form == "prefixed" else "A set is picked as"
        scope.wrong(over.source.span, f"{what} pieces from a heap, and this is not one.")
    return Pick(over.binder, over.source, over.test, _size(phrase, scope) if as_set else None)


def _joins(group: Expr) -> bool:
    return any(found.name == "join" for found in find(Apply, group))


def picked(scope: Scope, one: Pick, span: Span) -> Scope:
    """After a pick its name is known, but a bare `hand` is the mover's again."""
    facts = scope.facts | lasting(given({}, one.test))
    return scope.binding(one.binder, span).but(player=scope.player, piece=scope.piece, facts=facts)


def _prefixed(phrase: Phrase, scope: Scope) -> Expr:
    word, operand = phrase.parts[0].text, phrase.parts[1]
    if word == "choose":
        _needs_to_act(phrase, scope)
        return _chosen(phrase, scope)
    group = source(operand, scope, sets=word in ("any", "no", "first"))
    if word in ("any", "no"):
        return Apply(TRUTH, phrase.span, word, (group,))
    if word in ("next", "previous"):
        if group.type != PLAYERS:
            return mismatch(group, "a group of players", scope)
        return Apply(PLAYER, phrase.span, word, (group, scope.player))
    if word == "random":
        _needs_to_act(phrase, scope)
    return Apply(group.type.member, phrase.span, word, (group,))


def _chosen(phrase: Phrase, scope: Scope) -> Expr:
    one = pick(phrase.parts[1], scope)
    chosen = Chosen(one.binder.type, phrase.span, one, scope.player)
    first = scope.context.choices.setdefault(chosen.move, chosen)
    if not unknown(first, chosen) and replace(first.type, zone="") != replace(chosen.type, zone=""):
        message = f"Another `{chosen.move}` picks a different sort of thing."
        hint = "Strategies tell choices apart by name, so rename one."
        return scope.wrong(phrase.span, message, hint, Note(first.span, "The other is here."))
    return chosen


def _needs_to_act(phrase: Phrase, scope: Scope) -> None:
    if not scope.acts:
        word = phrase.text.split()[0]
        message = f"`{word}` cannot stand here, where it might happen many times or not at all."
        hint = "Do it in a step of its own, with `let` to name the result."
        if scope.section == "strategies":
            hint = "To make a move only some of the time, write `MOVE one time in 3`."
        scope.wrong(phrase.span, message, hint)


def throw(first: Phrase, kind: Phrase, scope: Scope) -> Throw:
    """`ZONE`, `DIE` or `NUMBER DIE`."""
    context, named = scope.context, kind or first
    if kind and first.text in ARTICLES and not scope.knows(first.text):
        return Throw(scope.wrong(first.span, f"`{first.text}` does not fit here.", "Leave it out."))
    die = context.declared.kinds.get(named.text) if named.text not in scope.names else None
    count = fit(expressions.check(first, scope), NUMBER, scope) if kind else None
    if die and die.family == "dice":
        one = Type(Sort.PIECE, kinds=frozenset({die.name}))
        if count:
            context.several_rolled.setdefault(die.name, replace(first.span, end=kind.span.end))
        if count or die.name not in context.learnt:
            context.learnt[die.name] = group_of(one) if count else one
        return Throw(Thrown(context.ask(die.name) or one, named.span, die.name), count)
    if kind:
        dice = context.declared.rules.section("dice").entries
        if kind.text not in dice:
            scope.wrong(
                kind.span, f"There is no die called `{kind.text}`.", suggest(kind.text, dice)
            )
        return Throw(Expr(UNKNOWN, kind.span))
    found = expressions.check(first, scope)
    piece = found.type.of or found.type
    if not unknown(found) and not (scope.are_dice(piece) and piece.zone):
        hint = "Only dice can: those in a zone, or a die by its name."
        if piece.sort is Sort.NUMBER:
            hint = f"To roll that many, name the die: `roll {first.text} DIE`."
        found = scope.wrong(found.span, f"{written(found.span)} cannot be rolled.", hint)
    return Throw(found)
