"""Single statements as instructions."""

from dataclasses import replace

from cli.prose.book import amounts, conditions, deals, groups, picks, procedures, things, turns
from cli.prose.book.clauses import YOU, Noun, stated
from cli.prose.book.simplify import number, spread, swapped, truth
from cli.prose.book.vocabulary import cited, plain
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import (
    agreeing,
    is_plural,
    plural,
    quoted,
    sentence,
    singular,
    so_many,
    words,
)
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import FACE_UP
from dsl.model.types import Sort
from dsl.model.walk import find

_LONG_VALUE = 45  # Letters, past which a reader should first hear what it is that changes.


def instruction(step: s.Step, voice: Voice) -> str:
    """A roll or a choice within a statement is told first, as it is made first."""
    first = [] if isinstance(step, s.Order) and step.verb == "start" else spread(step)
    match next((part for part in first if isinstance(part, e.Rolled | e.Chosen)), None):
        case e.Rolled(throw=throw, player=player) as rolled:
            roll = _order(s.Roll(step.span, step.text, (throw,), player), voice)
            after = voice.having_said(things.noun(rolled, voice).text, Noun("that roll"))
            return sentence(f"{roll}, and {_order(step, replace(after, actor=None))}")
        case e.Chosen(pick=pick, player=player) as chosen if not _is_plain_choice(step, chosen):
            choice, after = picks.picking(pick, _doing(player, "choose", voice), voice, 0, player)
            rest = swapped(step, chosen, e.Bound(chosen.type, chosen.span, pick.binder))
            return f"{choice} {instruction(rest, replace(after, actor=None))}"
    return sentence(_order(step, voice))


def _is_plain_choice(step: s.Step, chosen: e.Chosen) -> bool:
    setting = isinstance(step, s.Assign) and step.verb == "set" and step.value is chosen
    return setting and things.applied(chosen.player, "you") and chosen.pick.test is None


def actor(step: s.Step) -> e.Expr | None:
    """The player who carries the step out, where it names one."""
    match step:
        case s.Roll(player=who) | s.Route(player=who) | s.Penalise(player=who):
            return who
        case s.Perform(player=who) | s.DoEffect(player=who):
            return who
        case s.Decide(verb="choose", who=who) | s.Reveal(what=e.InZone(owner=e.Expr() as who)):
            return who
    acts = (part.player for part in spread(step) if isinstance(part, e.Rolled | e.Chosen))
    return None if isinstance(step, s.Order) else next(acts, None)


def does(step: s.Step, verb: str, voice: Voice) -> str:
    """An order to you, or else what another player does."""
    return _doing(actor(step), verb, voice)


def _doing(player: e.Expr | None, verb: str, voice: Voice) -> str:
    who = things.noun(player, voice) if player else YOU
    if voice.actor and (
        not player or (isinstance(player, e.Bound) and player.binder is voice.actor[0])
    ):
        who = voice.actor[1]
    return verb if who is YOU else f"{who.text} {agreeing(verb, who.plural)}"


def _order(step: s.Step, voice: Voice) -> str:
    match step:
        case s.Put(count=count, kind=kind, target=target):
            name, cards = voice.names.kind(kind), voice.names.rules.kinds[kind].family == "cards"
            pieces = amounts.quantity(count, "full set" if cards else name, voice)
            if cards:
                sets = sum(one.kind == kind for one in voice.names.puts)
                shared = isinstance(target, e.InZone) and not target.owner and not target.key
                whole = number(count) == 1 and sets == 1 and shared
                pieces = f"all the {plural(name)}" if whole else f"{pieces} of {plural(name)}"
            return f"put {pieces} {things.place(target, voice)}"
        case s.Roll(throws=throws):
            return f"{does(step, 'roll', voice)} {joined(things.thrown(t, voice) for t in throws)}"
        case s.Shuffle(zone=zone):
            return f"shuffle {things.noun(zone, voice)}"
        case s.Transfer():
            return _transfer(step, voice)
        case s.Assign():
            return _assignment(step, voice)
        case s.Change():
            return _change(step, voice)
        case s.NewDeal():
            return deals.new_deal(voice)
        case s.Perform():
            return procedures.performing(step, voice)
        case s.DoEffect():
            return procedures.doing_effect(step, voice)
        case s.Decide():
            return turns.decision(step, voice)
        case s.Penalise(penalty=penalty):
            return f"{does(step, 'take', voice)} the {cited(penalty)} penalty"
        case s.Reveal(what=what, audience=audience):
            to = things.noun(audience, voice) if audience else "everyone"
            verb, shown = does(step, "show", voice), things.contents(what, voice)
            return f"{verb} {to} {shown}" if len(shown) > _LONG_VALUE else f"{verb} {shown} to {to}"
        case s.Order():
            return turns.turn_order(step, voice)
    raise UnknownForm(step.span)


def _transfer(step: s.Transfer, voice: Voice) -> str:
    target = str(things.noun(step.target, voice))
    if step.to_bottom or things.applied(step.pieces, "bottom"):
        target = f"the {'bottom' if step.to_bottom else 'top'} of {target}"
    pieces, rules = step.pieces, voice.names.rules
    move, deal = (_doing(None, verb, voice) for verb in ("move", "deal"))
    if step.count is None:
        origin = step.origin and f"from {things.noun(step.origin, voice)}"
        if not pieces.type.of:
            return words(move, things.noun(pieces, voice), origin, "to", target)
        if pieces.type.whole:
            every = plural(voice.names.noun(pieces.type.member))
            return f"{move} all the {every} from {things.noun(pieces, voice)} to {target}"
        determiner = "the" if isinstance(pieces, e.Bound) else "all the"
        return f"{move} {groups.some(pieces, voice, determiner)} to {target}"
    piece = pieces.type.member
    cards = voice.names.family(piece) == "cards"
    name, verb, source = (
        voice.names.noun(piece),
        deal if cards else move,
        things.noun(pieces, voice),
    )
    alike = _all_alike(pieces)
    match pieces:
        case e.Over(how="where", group=e.InZone() as pile, body=test) if sort := groups.Filter(
            pieces, voice
        ).sort:
            name, source = sort, things.noun(pile, voice)
            alike = "name" in map(things.attribute_name, find(e.Attribute, test))
    mixed = not rules.zones[piece.zone].stack and not voice.names.are_alike(sorted(piece.kinds))
    taken = " at random" * (mixed and not alike) + f" from {source} to {target}"
    if full := _topping_up(step, voice):
        zone = things.noun(step.target, voice)
        return f"{verb} {plural(name)}{taken} until {zone} holds {things.noun(full, voice)}"
    return f"{verb} {amounts.quantity(step.count, name, voice)}{taken}"


def _all_alike(pieces: e.Expr) -> bool:
    """Whether these are dice of one kind, filtered to one face."""
    match pieces:
        case e.Over(body=e.Apply(name="==", arguments=(e.Attribute() as read, e.Literal()))):
            face = isinstance(read.name, e.Literal) and read.name.value == "face"
            own = isinstance(read.piece, e.Bound) and read.piece.binder is pieces.binder
            return face and own and len(pieces.type.member.kinds) == 1
    return False


def _topping_up(step: s.Transfer, voice: Voice) -> e.Expr | None:
    """The 10 of `deal 10 - count(table) from deck to table`."""
    match step.count:
        case e.Arithmetic(
            operators=("-",),
            operands=(e.Literal() | e.Stored() as full, e.Apply(name="count", arguments=(there,))),
        ) if things.noun(there, voice).text == things.noun(step.target, voice).text:
            return full
    return None


def _assignment(step: s.Assign, voice: Voice) -> str:
    target, value = things.noun(step.target, voice), things.noun(step.value, voice)
    name, sort = plain(step.target.name), step.target.type.sort
    if step.verb == "let" and (answer := truth(step.value)) is not None:
        return f"note {quoted(name)} as {'true' if answer else 'false'}"
    if step.verb == "let" and sort is Sort.TRUTH:
        test = stated(conditions.claim(step.value, voice))
        return f"note whether {quoted(name)} is true at this moment. It is if {test}"
    if step.verb == "let" and sort is Sort.PLAYER:
        return f"{value.text} {agreeing('be', value.plural)} {target}"
    called = target.text if "“" in target.text else quoted(target.text)
    if step.verb == "let" and sort is Sort.NUMBER and len(value.text) > _LONG_VALUE:
        return f"work out {called}: {value}"
    if step.verb == "let":
        return f"call {value} {called}"
    if sort is Sort.TRUTH:
        return _marking(step, voice)
    owner = things.sole_owner(step.target, voice)
    match step.verb, step.value:
        case "set", e.Arithmetic(operators=("+" | "-" as sign,), operands=(first, change)) if (
            things.noun(first, voice).text == target.text
        ):
            verb = "add" if sign == "+" else "subtract"
            return _assignment(replace(step, verb=verb, value=change), voice)
        case "set", e.Literal(value=None):
            return f"nobody is {target} now"
        case "set", _ if sort is Sort.PLAYER:
            return f"{value.text} {agreeing('become', value.plural)} {target}"
        case "set", _:
            return f"set {target} to {value}"
        case _, e.Literal(value=int(n)) if owner and is_plural(name):
            verb = agreeing("gain" if step.verb == "add" else "lose", owner.plural)
            return f"{owner.text} {verb} {so_many(n, singular(name))}"
        case "add", e.Apply(name="negative", arguments=(opposite,)):
            return _assignment(replace(step, verb="subtract", value=opposite), voice)
        case "add" | "subtract", _ if len(value.text) > _LONG_VALUE:
            return f"{'increase' if step.verb == 'add' else 'reduce'} {target} by {value}"
        case "add", _:
            return f"add {value} to {target}"
        case "subtract", _:
            return f"subtract {value} from {target}"
    raise UnknownForm(step.span)


def _marking(step: s.Assign, voice: Voice) -> str:
    mark = conditions.mark(step.target, voice)
    team = step.target.key if step.target.name in voice.names.of_teams else None
    if owner := step.target.owner or team:
        who = things.noun(owner, voice)
        on, off = (f"{who.text} {agreeing(verb, who.plural)} {mark}" for verb in ("get", "lose"))
    else:
        on, off = f"turn {mark} on", f"turn {mark} off"
    return _either(step.value, on, off, voice)


def _either(test: e.Expr, on: str, off: str, voice: Voice) -> str:
    if (answer := truth(test)) is None:
        return f"if {stated(conditions.claim(test, voice))}, {on}. Otherwise, {off}"
    return on if answer else off


def _change(step: s.Change, voice: Voice) -> str:
    piece, name = things.noun(step.piece, voice), plain(step.attribute)
    if step.value.type.sort is Sort.TRUTH:
        on, off = f"mark {piece} {quoted(name)}", f"take the {quoted(name)} mark off {piece}"
        if step.attribute == FACE_UP:
            on, off = f"turn {piece} face up", f"turn {piece} face down"
        return _either(step.value, on, off, voice)
    counts = step.value.type.sort is Sort.NUMBER and is_plural(name)
    target, value = piece.owning("number of " * counts + name), things.noun(step.value, voice)
    if step.verb == "set":
        return f"set {target} to {value}"
    return f"{step.verb} {value} {'to' if step.verb == 'add' else 'from'} {target}"
