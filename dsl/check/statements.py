"""One statement, without its suffixes, to a checked step."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from dsl.check import calling, changes, expressions, groups
from dsl.check.fitting import fit, fit_players, fit_zone, mismatch, single, unknown
from dsl.check.scope import Scope, written
from dsl.diagnostics import Note, listing, suggest
from dsl.model.expressions import Apply, Expr, Over, Stored, Throw, Thrown
from dsl.model.steps import (
    Assign,
    Decide,
    NewDeal,
    Order,
    Penalise,
    Put,
    Reveal,
    Roll,
    Route,
    Shuffle,
    Step,
    Steps,
    Transfer,
)
from dsl.model.types import NUMBER, PLAYER, PLAYERS, UNKNOWN, Sort, Type
from dsl.parse import Phrase
from dsl.source import Span


def statement(phrase: Phrase, scope: Scope) -> Steps:
    step = _STATEMENTS[phrase.form](phrase, scope)
    if isinstance(step, Transfer):
        return tuple(replace(step, pieces=part) for part in _joined(step.pieces, step.count))
    return (step,) if step else ()


def _joined(pieces: Expr, count: Expr | None) -> tuple[Expr, ...]:
    """`move hand + table to discard` moves one after the other."""
    joins = isinstance(pieces, Apply) and pieces.name == "join" and count is None
    return pieces.arguments if joins and isinstance(pieces, Apply) else (pieces,)


def ranked_players(phrase: Phrase, scope: Scope) -> Expr:
    """Players named where they are ranked one by one, so that each may roll."""
    if phrase.form == "best":
        return fit_players(groups.best(phrase, scope, may_roll=True), scope)
    return _players(phrase, scope)


def _players(phrase: Phrase, scope: Scope) -> Expr:
    if phrase.text == "players":
        return fit_players(groups.source(phrase, scope), scope)
    return fit_players(expressions.check(phrase, scope), scope)


def zone(phrase: Phrase, scope: Scope) -> Expr:
    return fit_zone(expressions.check(phrase, scope), scope)


def check_holds(target: Expr, kinds: frozenset[str], scope: Scope) -> None:
    if unknown(target):
        return
    declared = scope.context.declared.zones[target.type.member.zone]
    if strays := sorted(kinds - set(declared.holds)):
        hint = f"It holds {listing(declared.holds)}."
        if fitting := sorted(kinds & set(declared.holds)):
            hint += f" Narrow the pieces with `where kind == {fitting[0]}`."
        note = Note(declared.span, f"`{declared.name}` is declared here.")
        scope.wrong(
            target.span, f"`{declared.name}` cannot hold {listing(strays, 'or')}.", hint, note
        )


def _put(phrase: Phrase, scope: Scope) -> Step | None:
    first, second, place = phrase.parts
    count = expressions.fitted(
        first if second else Phrase("number", first.span, "1"), NUMBER, scope.but(acts=False)
    )
    named, target = second or first, zone(place, scope)
    if scope.section != "setup":
        message = "`put` makes new pieces, which only `setup` can do, and not under `while`."
        scope.wrong(phrase.span, message, "Put them in a zone at setup, and `deal` from there.")
    if not second and first.form != "name":
        scope.wrong(
            first.span, "Say what kind of piece to put.", "The form is `put NUMBER KIND in ZONE`."
        )
    elif kind := scope.context.declared.kind(named.text, named.span):
        check_holds(target, frozenset({kind.name}), scope)
        return Put(phrase.span, phrase.text, count, kind.name, target)
    return None


def _roll(phrase: Phrase, scope: Scope) -> Step:
    listed, others, test = phrase.parts
    throws: list[Throw] = []
    for part in listed.parts:
        first, kind = part.parts
        for form, narrowing in (("without", others), ("where", test)) * (part is listed.parts[-1]):
            if narrowing and kind:
                scope.wrong(narrowing.span, f"`{form}` picks among dice that lie in a zone.")
            elif narrowing:
                first = Phrase(form, part.span, part.text, (first, narrowing))
        throws.append(groups.throw(first, kind, scope))
    each = zip(throws, listed.parts, strict=True)
    rolled = [t.dice.kind if isinstance(t.dice, Thrown) else part.text for t, part in each]
    if len(set(rolled)) < len(rolled):
        scope.wrong(
            listed.span, "This rolls the same dice twice.", "For two alike, write `roll 2 DIE`."
        )
    return Roll(phrase.span, phrase.text, tuple(throws), scope.player)


def _shuffle(phrase: Phrase, scope: Scope) -> Step:
    stack = zone(phrase.parts[0], scope)
    if not unknown(stack) and not scope.context.declared.zones[stack.type.member.zone].stack:
        hint = "Declare it with `stack: true`, or do without: `deal` draws from a heap at random."
        scope.wrong(stack.span, f"{written(stack.span)} is a heap, with no order to shuffle.", hint)
    return Shuffle(phrase.span, phrase.text, stack)


def _transfer(phrase: Phrase, scope: Scope) -> Step | None:
    first, second, third = phrase.parts
    count = origin = None
    if joined := next((part for part in phrase.parts if part.form == "both"), None):
        hint = f"Write a `{phrase.form}` of its own for each."
        scope.wrong(joined.span, "`and` joins conditions, not zones or pieces.", hint)
        return None
    if phrase.form == "deal":
        count, pieces = expressions.fitted(first, NUMBER, scope), groups.source(second, scope)
    else:
        pieces = (
            groups.source(first, scope) if first.form == "in" else expressions.check(first, scope)
        )
        origin = zone(second, scope) if second else None
    piece = pieces.type.of or pieces.type
    if piece.sort is not Sort.PIECE:
        hint = "To move a number of pieces, write `deal`." * (piece.sort is Sort.NUMBER)
        mismatch(pieces, "a piece or a zone", scope, hint)
    elif origin and pieces.type.of:
        scope.wrong(second.span, "`from` goes with a single piece.", "These know where they lie.")
    elif origin:
        check_holds(origin, piece.kinds, scope)
    elif not all((part.type.of or part.type).zone for part in _joined(pieces, count)):
        hint = "Say where it is: `move PIECE from ZONE to ZONE`."
        if isinstance(pieces, Thrown):
            hint = "Dice that are to move need a zone, and a `put` in the setup."
        scope.wrong(pieces.span, f"{written(pieces.span)} does not lie in any one zone.", hint)
    to_bottom = False
    target = expressions.check(third, scope)
    if isinstance(target, Apply) and target.name in ("top", "bottom"):
        to_bottom, target = target.name == "bottom", target.arguments[0]
    target = fit_zone(target, scope)
    check_holds(target, piece.kinds, scope)
    return Transfer(phrase.span, phrase.text, pieces, target, to_bottom, count, origin)


def _route(phrase: Phrase, scope: Scope) -> Step | None:
    source, named = zone(phrase.parts[0], scope), phrase.parts[1]
    dice = expressions.check(phrase.parts[2], scope) if phrase.parts[2] else None
    context, shown = scope.context, dice or source
    if named.text not in context.routing:
        hint = suggest(named.text, context.routing, "Declare it under `routing`.")
        scope.wrong(named.span, f"There is no routing table called `{named.text}`.", hint)
        return None
    if unknown(source, shown):
        return None
    die = shown.type.of or shown.type
    if not scope.are_dice(die):
        mismatch(shown, "dice", scope, "" if dice else "To route other pieces, add `with DIE`.")
        return None
    faces = scope.attributes(die)["face"].values
    keys = context.declared.rules.section("routing").section(named.text)
    for face, target in context.routing[named.text].places.items():
        check_holds(target, source.type.member.kinds, scope)
        if face not in faces:
            message = f"{listing(sorted(die.kinds), 'or')} has no face `{face}`."
            hint = suggest(str(face), sorted(faces, key=lambda face: (isinstance(face, str), face)))
            note = Note(phrase.span, "The table is used here.")
            scope.wrong(keys.key(str(face)).span, message, hint, note)
    return Route(phrase.span, phrase.text, source, named.text, dice, scope.player)


def _let(phrase: Phrase, scope: Scope) -> Step | None:
    named, context = phrase.parts[0], scope.context
    value = expressions.check(phrase.parts[1], scope)
    if not value.type.zone:
        value = single(value, scope)
    if value.type.sort is Sort.RANKING:
        value = mismatch(value, "one thing", scope, "Name it under `define`.")
    if value.type.sort is Sort.GROUP:
        hint = "Take one with `first`, or name the group under `define`."
        value = mismatch(value, "one thing", scope, hint)
    if named.text in context.declared.names or named.text in scope.names:
        what = context.declared.names.get(named.text, ("something here",))[0]
        hint = f"Write `set {named.text} to ...`." if what == "a value" else "Choose another name."
        scope.wrong(named.span, f"`{named.text}` already names {what}.", hint)
        return None
    found = UNKNOWN if unknown(value) else NUMBER if value.type.sort is Sort.NUMBER else value.type
    if not context.learn(named.text, found):
        earlier = scope.describe(context.learnt[named.text])
        mismatch(value, earlier, scope, f"Another `let` makes `{named.text}` that.")
    target = Stored(context.ask(named.text) or UNKNOWN, named.span, named.text)
    return Assign(phrase.span, phrase.text, "let", target, value)


def _assign(phrase: Phrase, scope: Scope) -> Step | None:
    named, given = phrase.parts if phrase.form == "set" else reversed(phrase.parts)
    target = expressions.check(named, scope)
    if changes.attribute_in(target):
        return changes.change(phrase, target, given, scope)
    target = single(target, scope) if isinstance(target, Over) else target
    if not (isinstance(target, Stored) and target.name in scope.context.values):
        expressions.check(given, scope)
        hint = "Only what is declared under `values` can change."
        if target.type.whole:
            hint = "To change a zone, `move` or `deal` pieces."
        elif isinstance(target, Over) and isinstance(target.body, Stored):
            hint = f"Write `{target.body.name}` alone, and end the step with `for each player`."
        elif named.text == "you":
            hint = "A line of `next` passes the turn: `PHASE for PLAYER`."
        if not unknown(target):
            scope.wrong(named.span, f"{written(named.span)} is not a value.", hint)
        return None
    wanted: Type = target.type if phrase.form == "set" else NUMBER
    fit(target, wanted, scope)
    return Assign(
        phrase.span, phrase.text, phrase.form, target, expressions.fitted(given, wanted, scope)
    )


def _decide(phrase: Phrase, scope: Scope) -> Step:
    known, moves = scope.context.named("a move"), []
    words = phrase.parts[0].parts
    fallbacks = frozenset(named.text for word, named in pairwise(words) if word.form == "word")
    for named in (word for word in words if word.form == "name"):
        if named.text in moves:
            scope.wrong(named.span, f"`{named.text}` is listed twice.")
        elif named.text in known:
            moves.append(named.text)
        else:
            hint = suggest(named.text, known, "Declare it under `moves`.")
            if named.text == "player":
                hint = "To pick a player, write `let NAME = choose player`."
            scope.wrong(named.span, f"There is no move called `{named.text}`.", hint)
    who: Expr = scope.player
    if phrase.form != "choose":
        among = phrase.parts[1]
        who = _players(among, scope) if among else Apply(PLAYERS, phrase.span, "still_in")
    return Decide(phrase.span, phrase.text, phrase.form, tuple(moves), fallbacks, who)


def penalty_exists(name: str, span: Span, scope: Scope) -> bool:
    known = scope.context.named("a penalty")
    if name not in known:
        hint = suggest(name, known, "Declare it under `penalties`.")
        scope.wrong(span, f"There is no penalty called `{name}`.", hint)
    return name in known


def _penalty(phrase: Phrase, scope: Scope) -> Step | None:
    named = phrase.parts[0]
    found = penalty_exists(named.text, named.span, scope)
    return Penalise(phrase.span, phrase.text, named.text, scope.player) if found else None


def _reveal(phrase: Phrase, scope: Scope) -> Step:
    shown, audience = phrase.parts
    what = expressions.check(shown, scope)
    if what.type.of and not what.type.whole:
        mismatch(what, "a zone or one thing", scope, "Reveal them in turn, with `for each`.")
    elif what.type.sort is Sort.RANKING:
        mismatch(what, "a zone or one thing", scope, "Reveal its keys in turn.")
    if audience and audience.text in ("everyone", "players"):
        scope.wrong(audience.span, "`to` names one player.", "To show everyone, leave it out.")
        audience = Phrase("", audience.span)
    to = expressions.fitted(audience, PLAYER, scope) if audience else None
    return Reveal(phrase.span, phrase.text, what, shown.text, to)


def _order(phrase: Phrase, scope: Scope) -> Step:
    verb, who = phrase.form, None
    if verb == "start":
        who = ranked_players(phrase.parts[0], scope)
        if not scope.section.startswith("setup"):
            hint = "Later on, a line of `next` passes the turn: `PHASE for PLAYER`."
            scope.wrong(phrase.span, "`start with` belongs in `setup`.", hint)
    elif phrase.parts:
        who = _players(phrase.parts[0], scope)
    for_deal = verb == "eliminate_for_deal"
    return Order(phrase.span, phrase.text, "eliminate" if for_deal else verb, who, for_deal)


def _new_deal(phrase: Phrase, scope: Scope) -> Step:
    return NewDeal(phrase.span, phrase.text)


_STATEMENTS: dict[str, Callable[[Phrase, Scope], Step | None]] = {
    "put": _put,
    "roll": _roll,
    "shuffle": _shuffle,
    "route": _route,
    "let": _let,
    "penalty": _penalty,
    "reveal": _reveal,
    "new": _new_deal,
    "turn": changes.turn,
    "perform": calling.perform,
    "do": calling.do_effect,
    "eliminate_for_deal": _order,
    **dict.fromkeys(("deal", "move"), _transfer),
    **dict.fromkeys(("set", "add", "subtract"), _assign),
    **dict.fromkeys(("choose", "secretly", "race"), _decide),
    **dict.fromkeys(("start", "eliminate", "skip", "bench", "reverse", "stop"), _order),
}
