"""Any expression as a noun. Numbers that are worked out are in amounts.py, groups in groups.py."""

from collections.abc import Callable
from functools import lru_cache

from cli.book import amounts, conditions, groups
from cli.book.english import (
    YOU,
    Noun,
    a,
    capital,
    is_plural,
    named,
    quoted,
    series,
    several,
    stated,
    words,
)
from cli.book.settle import number, spread, uses
from cli.book.vocabulary import atom, cited, figure, plain
from cli.book.voice import UnknownForm, Voice
from dsl.model import expressions as e
from dsl.model.types import Sort

Wording = Callable[[e.Apply, Voice], Noun]


def noun(expr: e.Expr, voice: Voice) -> Noun:
    found = _noun(expr, voice)
    return voice.said.get(found.text, found)


def _noun(expr: e.Expr, voice: Voice) -> Noun:
    match expr:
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
            return named(f"the {several(voice.names.kind(kind), many)}", many)
        case e.Attribute():
            return _attribute(expr, voice)
        case e.LookUp(table=table, key=key):
            voice.names.tables.setdefault(table, key)
            entry = voice.names.noun(expr.type)
            return Noun(f"the {entry} that the {cited(table)} table gives for {noun(key, voice)}")
        case e.Use() if expr.type.sort is not Sort.TRUTH:
            return term(expr, voice)
        case e.Rolled(throw=throw):
            return Noun(f"a roll of {thrown(throw, voice)}")
        case e.Chosen(pick=pick, player=player):
            return Noun(chosen(pick, noun(player, voice), voice))
        case e.Apply(name="if"):
            return Noun(f"({cases(expr, voice)})")
        case e.Apply(name=name) if name in _SINGLE:
            return _SINGLE[name](expr, voice)
    if expr.type.sort is Sort.TRUTH:
        return Noun(f"whether {stated(conditions.claim(expr, voice))}")
    if expr.type.sort is Sort.GROUP:
        return Noun(groups.some(expr, voice, "the"), plural=True)
    if expr.type.sort is Sort.NUMBER:
        return amounts.amount(expr, voice)
    raise UnknownForm(expr.span)


def place(expr: e.Expr, voice: Voice) -> str:
    """Such as "in your hand" or "on the table"."""
    return f"{voice.names.within(expr.type.member.zone)} {noun(expr, voice)}"


def held(expr: e.Stored | e.InZone, name: str, voice: Voice) -> Noun:
    """A zone or a value, with whose it is and which of several."""
    match expr.key:
        case e.Literal(value=int(key)):
            name = f"{name} {atom(key)}"
            if not expr.owner:
                return Noun(name)
        case e.Literal(value=key):
            name = f"{atom(key)} {name}"
        case e.Expr():
            name = f"{name} for {noun(expr.key, voice)}"
    if expr.owner:
        return noun(expr.owner, voice).owning(name)
    return named(f"the {name}") if expr.type.sort is not Sort.GROUP else Noun(f"the {name}")


def _attribute(expr: e.Attribute, voice: Voice) -> Noun:
    piece, counts = noun(expr.piece, voice), expr.type.sort is Sort.NUMBER
    if not isinstance(expr.name, e.Literal):
        names = series(map(plain, _attribute_names(expr, voice)), "or")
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
    """For an attribute that counts something on a piece: the piece, and what is counted."""
    found = noun(expr, voice) if isinstance(expr, e.Attribute) else None
    if found and found.owner and found.part.startswith("number of "):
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


def term(expr: e.Use, voice: Voice) -> Noun:
    """A definition that is too long to write out, and is explained under "Terms"."""
    definition = voice.names.term(expr.definition)
    player, *given = expr.arguments
    name = term_name(definition, voice)
    many = is_plural(name)
    nouns = {one: found.afar or str(found) for one in given for found in [noun(one, voice)]}
    singles, sets = (
        [nouns[one] for one in given if bool(one.type.of) is of] for of in (False, True)
    )
    about = " among ".join(series(some) for some in (singles, sets) if some)
    name = words(name, about and f"for {about}")
    if is_personal(definition):
        return noun(player, voice).owning(name, many)
    return Noun(f"the {name}", many)


def term_name(definition: e.Definition, voice: Voice) -> str:
    found = definition.body.type
    if found.sort is Sort.NUMBER:
        return figure(definition.name)
    if found.of:
        return f"{quoted(plain(definition.name))} {several(voice.names.noun(found.of))}"
    return voice.names.value(definition.name, found)


@lru_cache(maxsize=256)
def is_personal(definition: e.Definition) -> bool:
    """Whether it differs from player to player."""
    player = definition.parameters[0]
    inner = [part for part in spread(definition.body) if isinstance(part, e.Use)]
    idle = sum(uses(player, use.arguments[0]) for use in inner if not is_personal(use.definition))
    return uses(player, definition.body) > idle


def cases(expr: e.Expr, voice: Voice) -> str:
    match expr:
        case e.Apply(name="if", arguments=(test, then, otherwise)):
            rest = cases(otherwise, voice)
            rest = rest if applied(otherwise, "if") else f"{rest} otherwise"
            return f"{noun(then, voice)} if {stated(conditions.claim(test, voice))}, or {rest}"
    return str(noun(expr, voice))


def applied(expr: e.Expr | None, *names: str) -> bool:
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


def pick_noun(binder: e.Binder, voice: Voice) -> str:
    """What one of a pick or a parameter is called. A mere letter tells a player nothing."""
    member, name = binder.type.of or binder.type, plain(binder.name)
    if member.sort is Sort.NUMBER and not binder.type.of and len(name) > 1:
        return voice.names.value(binder.name, member)
    if binder.type.of or len(name) < 3 or is_plural(name) or member.sort is Sort.PLAYER:
        return voice.names.noun(member)
    return voice.names.value(binder.name, member)


def chosen(pick: e.Pick, chooser: Noun, voice: Voice) -> str:
    choice = f"of {chooser.owning('choice').text}" if chooser.own else f"chosen by {chooser}"
    name, group = pick_noun(pick.binder, voice), groups.of_pick(pick)
    if applied(group, "still_in") and pick.binder.type.sort is Sort.PLAYER:
        return f"a player {choice}{' (yourself included)' * (chooser is YOU)}"
    if isinstance(group, e.Apply) and group.name == "list":
        return f"{a(name)} {choice} ({groups.listed(group, voice, 'or')})"
    return f"{groups.some(group, voice, 'a', False, name)}, {choice}"


def letter(binder: e.Binder) -> Noun:
    return Noun(capital(binder.name))


def _neighbour(expr: e.Apply, voice: Voice) -> Noun:
    player, distance = noun(expr.arguments[0], voice), expr.arguments[1]
    side = player.owning(expr.name).text
    match distance:
        case e.Arithmetic(operands=(e.Apply(name="players"), e.Literal(value=2)), operators=("/",)):
            nearer = f"with an odd number of players, the nearer of the two to {side}"
            return Noun(f"the player opposite {player} ({nearer})")
    if number(distance) == 1:
        return Noun(f"the player {'on' if player.own else 'to'} {side}")
    return Noun(f"the player {amounts.quantity(distance, 'place', voice)} to {side}")


def _next(expr: e.Apply, voice: Voice) -> Noun:
    among, after = expr.arguments[0], noun(expr.arguments[1], voice)
    name = "player" if after is YOU else f"player after {after}"
    text = groups.some(among, voice, "the next", False, name)
    return named(text) if text == "the next player" else Noun(text)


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
    "next": _next,
    "in_seat": lambda expr, voice: Noun(f"the player in seat {noun(expr.arguments[0], voice)}"),
    "just": lambda expr, voice: noun(expr.arguments[0], voice),
    "top": _end,
    "bottom": _end,
    "only": _one_of("the"),
    "first": _one_of("the first"),
    "random": _one_of("a random"),
}
