"""Numbers that are worked out: counts, totals, patterns and arithmetic."""

from cli.prose.book import conditions, groups, things
from cli.prose.book.clauses import Noun, named, stated
from cli.prose.book.simplify import number, uses
from cli.prose.book.vocabulary import cited, plain
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import is_plural, ordinal, plural, so_many, words
from dsl.diagnostics import joined
from dsl.model import expressions as e

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


def amount(expr: e.Expr, voice: Voice) -> Noun:
    if isinstance(expr, e.Arithmetic):
        return Noun(_arithmetic(expr, voice))
    match expr:
        case e.Apply(name="players"):
            return Noun("the number of players")
        case e.Apply(name="routed"):
            return Noun(f"the number of {plural(voice.names.routed)} that have just {gone(voice)}")
        case e.Apply(name="seat", arguments=(player,)):
            return things.noun(player, voice).owning("seat number")
        case e.Apply(name="negative", arguments=(value,)):
            return Noun(f"minus {_operand(value, voice)}")
        case e.Apply(name="abs", arguments=(e.Arithmetic(operators=("-",), operands=pair),)):
            return Noun(f"the difference between {joined(_operand(one, voice) for one in pair)}")
        case e.Apply(name="abs", arguments=(value,)):
            return Noun(f"{_operand(value, voice)} (without any minus sign)")
        case e.Apply(name="power", arguments=(base, exponent)):
            return Noun(f"{_operand(base, voice)} to the power of {_operand(exponent, voice)}")
        case e.Apply(name="least" | "greatest", arguments=numbers):
            return Noun(_extreme(expr.name == "least", numbers, voice))
        case e.Apply(name="count", arguments=(group,)):
            return Noun(f"the number of {counted(group, voice)}")
        case e.Apply(name="sum", arguments=(group,)):
            return Noun(_total(group, voice))
        case e.Apply(name="best_split", arguments=(e.Over() as each,)):
            return Noun(_best_split(each, voice))
        case e.Apply(name="min" | "max", arguments=(group,)):
            return Noun(_ranked("lowest" if expr.name == "min" else "highest", group, voice))
        case e.Apply(name="nth", arguments=(group, e.Literal(value=int(rank)))):
            return Noun(_ranked(words(rank != 1 and ordinal(rank), "highest"), group, voice))
        case e.Apply(name="nth", arguments=(group, rank)):
            values, place = groups.some(group, voice, "the"), things.noun(rank, voice)
            if len(place.text) == 1:
                return Noun(_ranked(f"{place}th highest", group, voice))
            return Noun(f"the Nth highest of {values} (where N is {place})")
        case e.Apply(name="run", arguments=(group,)):
            return Noun(f"the length of the longest run {among(group, voice)}")
        case e.Apply(name="alike", arguments=(group,)):
            return Noun(f"the greatest number of a kind {among(group, voice)}")
        case e.Apply(name="different", arguments=(group,)):
            values = plural(aspect(group, voice))
            return Noun(f"the number of different {values} {among(group, voice, False)}")
        case e.Apply(name="sets", arguments=(group, size)):
            return Noun(f"the number of {sets(size, voice)} {among(group, voice)}")
    raise UnknownForm(expr.span)


def gone(voice: Voice) -> str:
    """What has become of the pieces that `routed` counts. One that came back is not among them."""
    zones = [step.zone for step in voice.names.routes]
    own = (
        isinstance(z, e.InZone) and not z.key and (not z.owner or things.applied(z.owner, "you"))
        for z in zones
    )
    names = {things.noun(zone, voice).text for zone in zones} if all(own) else set()
    return f"left {names.pop()}" if len(names) == 1 else "been passed on"


def counted(group: e.Expr, voice: Voice) -> str:
    """What follows "the number of"."""
    text = groups.some(groups.dice_behind(group, voice), voice, "")
    return text.removeprefix("some of ")


def aspect(group: e.Expr, voice: Voice) -> str:
    """What each of a group of values is: a face, a rank, a number."""
    return groups.own_attribute(group) or voice.names.noun(group.type.member)


def holders(group: e.Expr) -> e.Expr:
    """The pieces, if the group is one attribute of each."""
    return group.group if isinstance(group, e.Over) and groups.own_attribute(group) else group


def among(group: e.Expr, voice: Voice, with_aspect: bool = True) -> str:
    pieces = groups.dice_behind(group, voice) if with_aspect else holders(group)
    return f"among {groups.some(pieces, voice, 'the')}"


def sets(size: e.Expr, voice: Voice, many: bool = True) -> str:
    if number(size) == 2:
        return plural("pair", many)
    count = things.noun(size, voice)
    if number(size) is None:
        return f"{plural('set', many)} of just N alike (where N is {count})"
    return f"{plural('set', many)} of just {count} alike"


def _all_at_once(each: e.Over, voice: Voice, owner: Noun) -> str:
    """The body of an `each` over all players, said of them together, if it names them just once."""
    if not things.applied(each.group, "still_in") or uses(each.binder, each.body) != 1:
        return ""
    return things.noun(each.body, voice.calling(each.binder, owner)).text


def _total(group: e.Expr, voice: Voice) -> str:
    dice, name = groups.dice_behind(group, voice), groups.own_attribute(group)
    if dice is not group or not isinstance(group, e.Over) or group.how != "each":
        return f"the total of {groups.some(dice, voice, 'the')}"
    if is_plural(name):
        whole = group.group.type.whole
        where = (
            things.place(group.group, voice) if whole else f"on {things.noun(group.group, voice)}"
        )
        return f"the number of {name} {where}"
    pieces = groups.some(group.group, voice, "the")
    if name:
        return f"the total {'' if name == 'number' else f'{name} '}of {pieces}"
    match group.body:
        case e.LookUp(table=table, key=e.Attribute(piece=e.Bound(binder=piece))) if (
            piece is group.binder
        ):
            voice.names.tables.setdefault(table, group.body.key)
            return f"the {cited(table)} total of {pieces}"
        case e.Apply(name="count") | e.Stored():
            if together := _all_at_once(group, voice, named("everyone")):
                return together if isinstance(group.body, e.Apply) else f"the total of {together}"
    pronoun, inside = groups.member(group, voice)
    value, each = things.noun(group.body, inside), groups.each_member(group, voice)
    if value.owner is pronoun and isinstance(group.body, e.Use | e.Stored):
        return f"the total {value.part} of {pieces}"
    return f"the total, taking {each} in turn, of {value}"


def _best_split(each: e.Over, voice: Voice) -> str:
    _, inside = groups.member(each, voice)
    piece, worth = voice.names.noun(each.binder.type.member), things.noun(each.body, inside)
    return (
        f"the most that can be counted in {groups.some(each.group, voice, '')} "
        f"(no {piece} may be in two sets, and each counts {worth})"
    )


def _ranked(rank: str, group: e.Expr, voice: Voice) -> str:
    if name := groups.own_attribute(group):
        name = "number" if name == "face" else f"number of {name}" if is_plural(name) else name
        return f"the {rank} {name} {among(group, voice, False)}"
    if not isinstance(group, e.Over) or group.how != "each":
        return f"the {rank} of {groups.some(group, voice, 'the')}"
    pronoun, inside = groups.member(group, voice)
    value, each = things.noun(group.body, inside), groups.each_member(group, voice, "any")
    if value is pronoun:
        return groups.each_member(group, voice, f"the {rank}")
    if value.owner is pronoun:
        return f"the {rank} {value.part} of {each}"
    if value.owner and value.owner.owner is pronoun and each == "any player":
        return f"the {rank} {value.part} of any {value.owner.part}"
    return f"the {rank}, for {each}, of {value}"


def _extreme(least: bool, values: tuple[e.Expr, ...], voice: Voice) -> str:
    free = [value for value in values if number(value) is None]
    if len(values) == 2 and len(free) == 1:
        limit = things.noun(values[values[0] is free[0]], voice)
        # Or the limit would seem to be on the last part of a sum.
        whole = " in all" * (isinstance(free[0], e.Arithmetic) and free[0].operators[-1] in "+-")
        bound = f"at {'most' if least else 'least'} {limit}{whole}"
        return f"{things.noun(free[0], voice)} (but {bound})"
    word = ("small" if least else "larg") + ("er" if len(values) == 2 else "est")
    return f"the {word} of {joined(_operand(value, voice) for value in values)}"


def _operand(expr: e.Expr, voice: Voice) -> str:
    text = str(things.noun(expr, voice))
    if not (isinstance(expr, e.Arithmetic) or things.applied(expr, "power")):
        return text
    return f"({text.replace(' (rounded down)', ', rounded down')})"


def _arithmetic(expr: e.Arithmetic, voice: Voice) -> str:
    operands, signs = list(expr.operands), expr.operators
    if signs[0] == "*" and number(operands[1]) is not None:
        operands[:2] = operands[1], operands[0]
    text = _operand(operands[0], voice)
    for done, (sign, operand) in enumerate(zip(signs, operands[1:], strict=True)):
        match operand:
            case e.Apply(name="if", arguments=(test, extra, e.Literal(value=0))) if (
                sign in "+-" and done == len(signs) - 1
            ):
                reason = stated(conditions.claim(test, voice))
                return f"{text}, {_SIGNS[sign]} an extra {_operand(extra, voice)} if {reason}"
        other = _operand(operand, voice)
        if sign == "%":
            text = f"the remainder when {text} is divided by {other}"
        elif sign == "*" and text == "2":
            text = f"twice {other}"
        elif sign == "/" and other == "2" and not done:
            text = f"half {text} (rounded down)"
        else:
            # A comma ends a long phrase, so that what follows is not taken as part of it.
            pause = "," * (len(text) > 40)
            text = f"{text}{pause} {_SIGNS[sign]} {other}{' (rounded down)' * (sign == '/')}"
    return text


def quantity(count: e.Expr, name: str, voice: Voice) -> str:
    """So many of a thing: "3 cards", "one die for each chip in your hand"."""
    match count:
        case e.Literal(value=int(n)):
            return so_many(n, name)
        case e.Apply(name="if", arguments=(test, e.Literal() as then, e.Literal() as otherwise)):
            reason = stated(conditions.claim(test, voice))
            usual, other = quantity(otherwise, name, voice), things.noun(then, voice)
            return f"{usual} (or {other} if {reason})"
        case e.Apply(name="least", arguments=(x, e.Literal() as most) | (e.Literal() as most, x)):
            return f"{quantity(x, name, voice)} (up to {things.noun(most, voice)})"
        case e.Arithmetic(
            operators=("*",), operands=(x, e.Literal() as each) | (e.Literal() as each, x)
        ) if per := _per(x, voice):
            return f"{quantity(each, name, voice)} {per}"
        case e.Stored(owner=None, key=None) if is_plural(plain(count.name)):
            return f"as many {plural(name)} as there are {plain(count.name)}"
        case e.Bound() if len(letter := things.noun(count, voice).text) == 1:
            return f"{letter} {plural(name)}"
        case e.Attribute(piece=e.Thrown() as die):
            return f"as many {plural(name)} as {things.noun(die, voice)} shows"
    if per := _per(count, voice):
        return f"one {name} {per}"
    return f"a number of {plural(name)} equal to {_operand(count, voice)}"


def _per(count: e.Expr, voice: Voice) -> str:
    match count:
        case e.Apply(name="players"):
            return "for each player"
        case e.Apply(name="count", arguments=(group,)):
            return f"for {groups.some(groups.dice_behind(group, voice), voice, 'each', False)}"
    return ""
