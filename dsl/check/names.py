"""What a name stands for: alone, after a dot, or before square brackets."""

from collections.abc import Collection
from dataclasses import replace

from dsl.atoms import Atom
from dsl.check import calls, expressions, measures
from dsl.check.declarations import piece_type
from dsl.check.fitting import PLAIN, attribute, fit, may_be, mismatch, single, unknown
from dsl.check.scope import Scope, written
from dsl.diagnostics import Note, listing, suggest
from dsl.model.expressions import (
    Apply,
    Attribute,
    Binder,
    Bound,
    Expr,
    InZone,
    Literal,
    LookUp,
    Setting,
    Stored,
    Thrown,
)
from dsl.model.ruleset import Holder, Zone
from dsl.model.types import (
    NUMBER,
    PLAYER,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    Sort,
    Type,
    joined,
    type_of,
)
from dsl.parse import Phrase
from dsl.source import Span

_CONSTANTS: dict[str, tuple[Type, Atom | None]] = {
    "true": (TRUTH, True),
    "false": (TRUTH, False),
    "nobody": (PLAYER, None),
}
_OF_THE_GAME = {"you": PLAYER, "players": NUMBER, "everyone": PLAYERS, "routed": NUMBER}
_OF_A_PLAYER = {"left": PLAYER, "right": PLAYER, "seat": NUMBER, "out": TRUTH}
OF_A_TEAM = ("team", "partner")  # Built in only where there are teams.
_GUESSES = {
    **dict.fromkeys(OF_A_TEAM, "Declare the teams, as in `teams: [[1, 3], [2, 4]]`."),
    "this": "It names the card only within a card's effect. Pass it on: `ACTION this`.",
    "opposite": "The player opposite is `left(players / 2)`.",
    "opponent": "Between two players, the other one is `left`.",
    "all": "To deal out a stack, repeat `deal 1 ... for each player` under `while: any STACK`.",
    **dict.fromkeys(("me", "my", "self"), "Write `you`; a zone or value alone is yours."),
    **dict.fromkeys(("none", "noone", "no_one"), "For no player, write `nobody`."),
}
BUILT_IN_NAMES = (*_CONSTANTS, *_OF_THE_GAME, *_OF_A_PLAYER, "player")


def name(phrase: Phrase, scope: Scope, expected: Type = UNKNOWN, key: Phrase | None = None) -> Expr:
    """A bare name. Where a word is expected, a face called `left` beats the player of that name."""
    text, span, context = phrase.text, phrase.span, scope.context
    if text in expected.values and not _holds_a_word(text, scope):
        return Literal(type_of(text), span, text)
    if scope.piece and not unknown(scope.piece) and text in scope.attributes(scope.piece.type):
        if scope.knows(text):
            hint = f"Name the piece, as in `piece in hand where piece.{text} == ...`."
            return scope.wrong(span, f"`{text}` names both an attribute and something else.", hint)
        piece = scope.piece
        return attribute(
            Bound(piece.type, span, piece.binder) if isinstance(piece, Bound) else piece,
            text,
            scope,
        )
    if isinstance(local := scope.names.get(text), Bound):
        return Bound(local.type, span, local.binder)
    if text in context.declared.names:
        return _declared(text, span, scope, key)
    if result := context.ask(text):
        return Stored(result, span, text)
    if text in _CONSTANTS:
        return Literal(_CONSTANTS[text][0], span, _CONSTANTS[text][1])
    if text in _OF_THE_GAME:
        return Apply(_OF_THE_GAME[text], span, text)
    if text in _OF_A_PLAYER or (text in OF_A_TEAM and context.declared.teams):
        return _of_player(scope.player, text, span, scope, key)
    if text in context.declared.words:
        return Literal(type_of(text), span, text)
    if text in measures.RESULTS and scope.section in ("measures", "counting"):
        return measures.result(text, span, scope)
    if (named := scope.named_piece) and unknown(named):
        return Expr(UNKNOWN, span)
    if named and text in scope.attributes(named.type):
        return attribute(replace(named, span=span), text, scope)
    if scope.piece and unknown(scope.piece):
        return Expr(UNKNOWN, span)
    return _unknown_name(phrase, scope, expected)


def _holds_a_word(text: str, scope: Scope) -> bool:
    context = scope.context
    holder = scope.names.get(text) or context.values.get(text) or context.declared.options.get(text)
    found = holder.type if holder else context.ask(text)
    return found is not None and found.sort is Sort.WORD


def _unknown_name(phrase: Phrase, scope: Scope, expected: Type) -> Expr:
    text, context = phrase.text, scope.context
    if hint := scope.too_soon(text):
        return scope.wrong(phrase.span, f"Nothing is called `{text}` here.", hint)
    if text == "player":
        hint = "Write `you` for whoever has the turn, or `for each player`."
        return scope.wrong(phrase.span, "It is not clear which `player` is meant here.", hint)
    if text in _GUESSES and expected.sort is not Sort.WORD:
        return scope.wrong(phrase.span, f"Nothing is called `{text}`.", _GUESSES[text])
    if text in context.events:
        message = f"`{text}` is {context.events[text][0]}, which has no value."
        return scope.wrong(phrase.span, message, f"A measure can count it with `times({text})`.")
    owners = [kind.name for kind in context.declared.kinds.values() if text in kind.attributes]
    if owners and not scope.piece:
        message = f"`{text}` is an attribute of {listing(owners)}, but no piece is named here."
        at_hand = [name for name, local in scope.names.items() if local.type.kinds & set(owners)]
        hint = f"Put the piece or zone in front: `{at_hand[-1] if at_hand else 'NAME'}.{text}`."
        return scope.wrong(phrase.span, message, hint)
    if owners and scope.piece:
        return _no_attribute(scope.piece, phrase, scope)
    known = [*scope.names, *(scope.attributes(scope.piece.type) if scope.piece else ())]
    known += [*sorted(expected.values, key=str)[:100], *BUILT_IN_NAMES]
    known += [*context.declared.names, *context.learnt]
    otherwise = "Declare it under `zones`, `values`, `options` or `define`."
    if expected.sort is Sort.WORD:
        otherwise = f"Here it could be {listing(sorted(expected.values, key=str), 'or')}."
    elif not scope.piece and text.casefold() not in (str(one).casefold() for one in known[:300]):
        # The advice for `cost` or `me` holds for `Cost` and `Me` too.
        small, kinds = text.lower(), context.declared.kinds.values()
        if small != text and (small in _GUESSES or any(small in k.attributes for k in kinds)):
            return _unknown_name(replace(phrase, text=small), scope, expected)
    return scope.wrong(phrase.span, f"Nothing is called `{text}`.", suggest(text, known, otherwise))


def _declared(text: str, span: Span, scope: Scope, key: Phrase | None) -> Expr:
    context, declared = scope.context, scope.context.declared
    if holder := _holder(text, scope):
        return _held(holder, scope.player, span, scope, key)
    if text in declared.options:
        return Setting(declared.options[text].type, span, text)
    if text in context.formulas:
        return calls.use(text, scope.player, (), span, scope)
    if text in declared.lists:
        return expressions.listed(declared.lists[text], span, scope)
    if text in declared.tables:
        return scope.wrong(span, f"`{text}` is a look-up table.", f"Give it a key: `{text}[...]`.")
    if text in declared.kinds and not _may_be_a_pick(scope):
        if thrown := context.ask(text):
            return Thrown(thrown, span, text)
        homes = [zone.name for zone in declared.zones.values() if text in zone.holds]
        hint = f"Name a zone that holds them: {listing(homes, 'or')}." if homes else ""
        if scope.piece and text in scope.piece.type.kinds:
            hint = f"Name the one at hand: `{text} in ZONE where ...`."
        elif declared.kinds[text].family == "dice":
            hint = f"It has a face only if some step says `roll {text}`. {hint}".rstrip()
        hint = scope.too_soon(text) or hint
        return scope.wrong(span, f"`{text}` is a kind of piece, not a particular one.", hint)
    if scope.section == "start" and declared.names[text][0] == "a value":
        return scope.wrong(span, f"`{text}` has no value yet.", "Declare it above this one.")
    return Expr(UNKNOWN, span)


def _may_be_a_pick(scope: Scope) -> bool:
    """After a pick that could not be read, a kind's name may have been meant as that pick."""
    return scope.piece is not None and unknown(scope.piece)


def _holder(text: str, scope: Scope) -> Holder | None:
    return scope.context.declared.zones.get(text) or scope.context.values.get(text)


def _team(player: Expr, span: Span, scope: Scope) -> Expr:
    return Apply(type_of(*scope.context.declared.teams), span, "team", (player,))


def _held(holder: Holder, player: Expr, span: Span, scope: Scope, key: Phrase | None) -> Expr:
    if holder.keys and not (key or holder.per_team):
        message = f"There is a `{holder.name}` for each of {listing(holder.keys, most=6)}."
        return scope.wrong(span, message, f"Say which: `{holder.name}[{holder.keys[0]}]`.")
    owner = player if holder.per_player else None
    which = _team(player, span, scope) if holder.per_team else None
    which = _key(key, holder.name, holder.keys, scope) if key else which
    if isinstance(holder, Zone):
        whole = Type(Sort.GROUP, of=piece_type(holder), whole=True)
        return InZone(whole, span, holder.name, owner, which)
    return Stored(scope.context.values[holder.name].type, span, holder.name, owner, which)


def _key(
    phrase: Phrase, of: str, keys: Collection[Atom], scope: Scope, any_key: bool = False
) -> Expr:
    """It need only be able to fit, since an `if` may guard it. A miss is a run-time error."""
    types = scope.context.declared.key_types
    wanted = types[of] = types.get(of) or type_of(*keys)
    key = single(expressions.check(phrase, scope, wanted), scope)
    if isinstance(key, Literal) and key.type.sort in PLAIN:
        if any_key or key.value in wanted.values:
            return key
        hint = suggest(str(key.value), keys)
        return scope.wrong(key.span, f"There is no key `{key.value}` here.", hint)
    return key if may_be(key, wanted, scope) else fit(key, wanted, scope)


def _of_player(player: Expr, text: str, span: Span, scope: Scope, key: Phrase | None) -> Expr:
    context = scope.context
    if (holder := _holder(text, scope)) and (holder.per_player or holder.per_team):
        return _held(holder, player, span, scope, key)
    if text in context.formulas:
        return calls.use(text, player, (), span, scope)
    if text in ("left", "right"):
        return Apply(PLAYER, span, text, (player, Literal(NUMBER, span, 1)))
    if text in _OF_A_PLAYER:
        return Apply(_OF_A_PLAYER[text], span, text, (player,))
    if text in OF_A_TEAM and context.declared.teams:
        return (
            _team(player, span, scope) if text == "team" else Apply(PLAYER, span, text, (player,))
        )
    last = Span(span.source, max(span.start, span.end - len(text)), span.end)
    if holder:
        note = Note(holder.span, "Add `per: player` here to give each player one.")
        return scope.wrong(
            last, f"`{text}` is shared, not a player's.", f"Or write `{text}` alone.", note
        )
    if text in context.declared.lists or text in context.declared.tables:
        return scope.wrong(last, f"`{text}` is the same for all players.", f"Write `{text}` alone.")
    if context.declared.names.get(text, ("",))[0] in ("a zone", "a value", "a definition"):
        return (
            _declared(text, span, scope, key) if scope.section == "start" else Expr(UNKNOWN, span)
        )
    holders: list[Holder] = [*context.declared.zones.values(), *context.values.values()]
    known = [*(h.name for h in holders if h.per_player), *_OF_A_PLAYER]
    hint = suggest(text, context.formulas, "") or suggest(text, known)
    return scope.wrong(last, f"A player has no `{text}`.", hint)


def dot(phrase: Phrase, scope: Scope, key: Phrase | None = None) -> Expr:
    before, after = phrase.parts
    text, span, kinds = after.text, phrase.span, scope.context.declared.kinds
    kind = None if before.text in scope.names or _may_be_a_pick(scope) else kinds.get(before.text)
    if kind and kind.family == "cards" and text in kind.attributes:
        return expressions.listed(scope.context.declared.all_of(kind.name, text), span, scope)
    everybody = before.text == "players" and "players" not in scope.context.declared.names
    base = (
        Apply(PLAYERS, before.span, "still_in") if everybody else expressions.check(before, scope)
    )
    if base.type == PLAYERS and text in scope.context.declared.zones:
        base = fit(base, PLAYER, scope)
    if base.type.sort is not Sort.GROUP:
        return _part(base, after, span, scope, key)
    binder = Binder("member", base.type.member)
    part = _part(Bound(binder.type, before.span, binder), after, span, scope.but(acts=False), key)
    return expressions.each(binder, base, part, span, scope)


def _part(base: Expr, after: Phrase, span: Span, scope: Scope, key: Phrase | None) -> Expr:
    if base.type.sort is Sort.PLAYER:
        return _of_player(base, after.text, span, scope, key)
    if base.type.sort is not Sort.PIECE:
        return mismatch(base, "a player or a piece", scope)
    if after.text not in (attributes := scope.attributes(base.type)):
        return _no_attribute(base, after, scope)
    scope.reads(base.type, after.text)
    word = Literal(type_of(after.text), after.span, after.text)
    return Attribute(attributes[after.text], span, base, word)


def _no_attribute(piece: Expr, after: Phrase, scope: Scope) -> Expr:
    kinds = scope.context.declared.kinds
    having = [kind for kind in sorted(piece.type.kinds) if after.text in kinds[kind].attributes]
    lacking = sorted(piece.type.kinds - set(having)) or having
    hint = suggest(after.text, scope.attributes(piece.type))
    if having:
        hint = f"Narrow the pieces first, with `where kind == {having[0]}`."
    return scope.wrong(after.span, f"A `{lacking[0]}` has no `{after.text}`.", hint)


def index(phrase: Phrase, scope: Scope) -> Expr:
    before, key = phrase.parts
    local = before.text in scope.names
    if not local and (table := scope.context.declared.tables.get(before.text)):
        which = _key(key, table.name, table.entries, scope, table.otherwise is not None)
        return LookUp(table.type, phrase.span, table.name, which)
    last = before.parts[1].text if before.form == "dot" else "" if local else before.text
    if (holder := _holder(last, scope)) and holder.keys:
        whole = Phrase(before.form, phrase.span, before.text, before.parts)
        return dot(whole, scope, key) if before.form == "dot" else name(whole, scope, key=key)
    piece = expressions.check(before, scope)
    if piece.type.sort is not Sort.PIECE:
        hint = "Square brackets follow a look-up table, a card, or what is declared with `index`."
        hint += " For one of a group, see `top of`, `first` and `nth`." * bool(piece.type.of)
        return (
            piece
            if unknown(piece)
            else scope.wrong(before.span, f"{written(before.span)} takes no key.", hint)
        )
    attributes = scope.attributes(piece.type)
    word = expressions.fitted(key, type_of(*attributes), scope)
    result: Type | None = UNKNOWN
    for number, one in enumerate(() if unknown(word) else word.type.values):
        scope.reads(piece.type, str(one))
        result = result and (
            joined(result, attributes[str(one)]) if number else attributes[str(one)]
        )
    if result is None or result.sort not in (*PLAIN, Sort.TRUTH, Sort.UNKNOWN):
        return scope.wrong(key.span, "These attributes are not all of one type.")
    return Attribute(result, phrase.span, piece, word)
