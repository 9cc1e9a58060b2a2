"""Any expression as a noun. Numbers that are worked out are in amounts.py, groups in groups.py."""

from collections.abc import Callable
from dataclasses import replace

from cli.prose.book import amounts, conditions, groups, picks, rankings, terms
from cli.prose.book.clauses import YOU, Noun, named, stated
from cli.prose.book.simplify import number
from cli.prose.book.vocabulary import atom, cited, plain
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import is_plural, plural
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model.types import Sort

Wording = Callable[[e.Apply, Voice], Noun]


def noun(expr: e.Expr, voice: Voice) -> Noun:
    if expr not in voice.nouns:
        found = _noun(expr, voice)
        voice.nouns[expr] = voice.said.get(found.text, found)
    return voice.nouns[expr]


def _noun(expr: e.Expr, voice: Voice) -> Noun:
    match expr:
        case e.Literal(value=str(team)) if team in voice.names.rules.teams:
            return named(voice.names.team(team))
        case e.Literal(value=value):
            return Noun(atom(value))
        case e.Bound(binder=binder):
            return voice.bound[binder]
        case e.Stored():
            return held(expr, voice.names.value(expr.name, expr.type), voice)
        case e.InZone():
            return held(expr, voice.names.zone(expr.name), voice)
        case e.Thrown(kind=kind):
            many = expr.type.sort is Sort.GROUP
            return named(f"the {plural(voice.names.kind(kind), many)}", many)
        case e.Attribute():
            return _attribute(expr, voice)
        case e.LookUp(table=table, key=key):
            voice.names.tables.setdefault(table, key)
            entry = voice.names.noun(expr.type)
            if isinstance(key, e.Attribute) and entry == "number" and not is_face(key, voice):
                return noun(key.piece, voice).owning(f"{cited(table)} value")
            what = "what" if entry == "word" else f"the {entry} that"
            return Noun(f"{what} the {cited(table)} table gives for {noun(key, voice)}")
        case e.Use() if expr.type.sort is not Sort.TRUTH:
            return terms.mention(expr, voice)
        case e.Ranking():
            return Noun(f"the ranking by {', then by '.join(rankings.keys(expr, voice))}")
        case e.Rolled(throw=throw):
            return Noun(f"a roll of {thrown(throw, voice)}")
        case e.Chosen(pick=pick, player=player):
            return Noun(picks.of_choice(pick, noun(player, voice), voice))
        case e.Apply(name="if"):
            return Noun(f"({cases(expr, voice)})")
        case e.Apply(name=name) if name in _SINGLE:
            return _SINGLE[name](expr, voice)
    if expr.type.sort is Sort.TRUTH:
        return Noun(f"whether {stated(conditions.claim(expr, voice))}")
    if expr.type.sort is Sort.GROUP:
        return Noun(groups.some(expr, voice, "the"), plural=True)
    if expr.type.sort is Sort.NUMBER or applied(expr, "min", "max", "nth"):
        return amounts.amount(expr, voice)
    raise UnknownForm(expr.span)


def place(expr: e.Expr, voice: Voice) -> str:
    """Such as "in your hand" or "on the table"."""
    if isinstance(expr, e.Bound):
        return f"{'in' if is_place(expr, voice) else 'among'} {noun(expr, voice)}"
    return f"{voice.names.within(expr.type.member.zone)} {noun(expr, voice)}"


def is_place(expr: e.Expr, voice: Voice) -> bool:
    """Whether it is spoken of as a zone or a set, and not as "those cards"."""
    if isinstance(expr, e.Bound):
        return expr.type.member.sort is Sort.PIECE and not noun(expr, voice).plural
    return expr.type.whole and not isinstance(expr, e.Rolled)


def held(expr: e.Stored | e.InZone, name: str, voice: Voice) -> Noun:
    """A zone or a value, with whose it is and which of several."""
    match expr.key:
        case e.Expr() if expr.name in voice.names.of_teams:
            return noun(expr.key, voice).owning(name)
        case e.Literal(value=int(key)):
            name = f"{name} {atom(key)}"
            if not expr.owner:
                return Noun(name)
        case e.Literal(value=key) if expr.type.sort is Sort.TRUTH:
            name = f"{name} for {atom(key)}"
        case e.Literal(value=key):
            name = f"{atom(key)} {name}"
        case e.Bound() if not expr.owner:
            key_noun = noun(expr.key, voice)
            return Noun(f"the {name} for {key_noun}", owner=key_noun, part=name)
        case e.Expr():
            name = f"{name} for {noun(expr.key, voice)}"
    if expr.owner:
        return noun(expr.owner, voice).owning(name)
    return named(f"the {name}") if expr.type.sort is not Sort.GROUP else Noun(f"the {name}")


def sole_owner(value: e.Stored, voice: Voice) -> Noun | None:
    """The player or the team that has just one of this value."""
    if value.key:
        return noun(value.key, voice) if value.name in voice.names.of_teams else None
    return noun(value.owner, voice) if value.owner else None


def _attribute(expr: e.Attribute, voice: Voice) -> Noun:
    piece, counts = noun(expr.piece, voice), expr.type.sort is Sort.NUMBER
    if not isinstance(expr.name, e.Literal):
        names = joined(map(plain, _attribute_names(expr, voice)), "or")
        match expr.name:
            case e.Attribute(piece=die) if is_face(expr.name, voice):
                which = f"whichever {noun(die, voice)} shows"
            case _:
                which = f"whichever is {noun(expr.name, voice)}"
        return piece.owning(f"{'number of ' * (counts and is_plural(names))}{names} ({which})")
    name = plain(str(expr.name.value))
    if is_face(expr, voice) and isinstance(expr.piece, e.Rolled):
        return piece
    if is_face(expr, voice):
        return Noun(f"the {'number' if counts else 'face'} on {piece}")
    return piece.owning(f"number of {name}" if counts and is_plural(name) else name)


def counted_on(expr: e.Expr, voice: Voice) -> tuple[Noun, str] | None:
    """For an attribute or a term that counts something on a piece: the piece, and the things."""
    found = noun(expr, voice) if isinstance(expr, e.Attribute | e.Use) else None
    if found and found.owner and found.plural and isinstance(expr, e.Use):
        return found.owner, found.part
    if (
        found
        and found.owner
        and isinstance(expr, e.Attribute)
        and found.part.startswith("number of ")
    ):
        return found.owner, found.part.removeprefix("number of ")
    return None


def _attribute_names(expr: e.Attribute, voice: Voice) -> list[str]:
    """In the order in which the cards declare them."""
    declared = voice.names.rules.kinds[min(expr.piece.type.kinds)].attributes
    return [name for name in (*declared, "kind") if name in expr.name.type.values]


def attribute_name(expr: e.Expr) -> str:
    fixed = isinstance(expr, e.Attribute) and expr.name
    return str(fixed.value) if isinstance(fixed, e.Literal) else ""


def is_face(expr: e.Expr, voice: Voice) -> bool:
    return (
        isinstance(expr, e.Attribute)
        and attribute_name(expr) == "face"
        and voice.names.family(expr.piece.type) == "dice"
    )


def cases(expr: e.Expr, voice: Voice) -> str:
    match expr:
        case e.Apply(name="if", arguments=(test, then, otherwise)):
            rest = cases(otherwise, voice)
            rest = rest if applied(otherwise, "if") else f"{rest} otherwise"
            return f"{noun(then, voice)} if {stated(conditions.claim(test, voice))}, or {rest}"
    return str(noun(expr, voice))


def applied(expr: object, *names: str) -> bool:
    return isinstance(expr, e.Apply) and expr.name in names


def thrown(throw: e.Throw, voice: Voice) -> str:
    if throw.count:
        return amounts.quantity(throw.count, voice.names.noun(throw.dice.type.member), voice)
    if isinstance(throw.dice, e.Thrown):
        return f"the {voice.names.kind(throw.dice.kind)}"
    return contents(throw.dice, voice)


def contents(expr: e.Expr, voice: Voice) -> str:
    """A zone stands for the pieces in it."""
    return groups.some(expr, voice, "the") if expr.type.of else str(noun(expr, voice))


def _neighbour(expr: e.Apply, voice: Voice) -> Noun:
    match expr.arguments:
        case e.Apply(name=expr.name, arguments=(start, e.Literal(value=int(n)))), e.Literal(
            value=1
        ) as one if n > 0:
            return _neighbour(replace(expr, arguments=(start, replace(one, value=n + 1))), voice)
    player, distance = noun(expr.arguments[0], voice), expr.arguments[1]
    side = player.owning(expr.name).text
    if number(distance) == 1 and voice.names.is_duel:
        return named("the other player") if player is YOU else _theirs(player, "opponent")
    match distance:
        case e.Arithmetic(operands=(e.Apply(name="players"), e.Literal(value=2)), operators=("/",)):
            nearer = f"with an odd number of players, the nearer of the two to {side}"
            return Noun(f"the player opposite {player} ({nearer})")
    if number(distance) == 1:
        return Noun(f"the player {'on' if player.own else 'to'} {side}")
    if number(distance) is None:
        return Noun(f"the player N places to {side} (where N is {noun(distance, voice)})")
    return Noun(f"the player {amounts.quantity(distance, 'place', voice)} to {side}")


def _next(expr: e.Apply, voice: Voice) -> Noun:
    among, after = expr.arguments[0], noun(expr.arguments[1], voice)
    side = "after" if expr.name == "next" else "before"
    name = "player" if after is YOU else f"player {side} {after}"
    text = groups.some(among, voice, f"the {expr.name}", False, name)
    return named(text) if text == f"the {expr.name} player" else Noun(text)


def _of_player(expr: e.Apply, voice: Voice) -> Noun:
    return _theirs(noun(expr.arguments[0], voice), expr.name)


def _theirs(player: Noun, who: str) -> Noun:
    found = player.owning(who)
    return replace(found, own=f"{found.text}'s") if player.own else found


def _end(expr: e.Apply, voice: Voice) -> Noun:
    piece = voice.names.noun(expr.type)
    return Noun(f"the {expr.name} {piece} of {noun(expr.arguments[0], voice)}")


def _one_of(determiner: str, after: str = "") -> Wording:
    return lambda expr, voice: Noun(
        groups.some(expr.arguments[0], voice, determiner, False) + after
    )


_SINGLE: dict[str, Wording] = {
    "you": lambda expr, voice: YOU,
    "left": _neighbour,
    "right": _neighbour,
    "team": _of_player,
    "partner": _of_player,
    "next": _next,
    "previous": _next,
    "in_seat": lambda expr, voice: Noun(f"the player in seat {noun(expr.arguments[0], voice)}"),
    "just": lambda expr, voice: noun(expr.arguments[0], voice),
    "top": _end,
    "bottom": _end,
    "only": _one_of("the"),
    "first": _one_of("the first"),
    "random": _one_of("a random"),
}
