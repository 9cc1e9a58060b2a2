"""Steps as instructions."""

from dataclasses import replace

from cli.book import amounts, conditions, groups, routing, things, turns
from cli.book.document import Item, in_order, item
from cli.book.english import (
    YOU,
    Noun,
    agreeing,
    is_plural,
    lower,
    named,
    quoted,
    sentence,
    series,
    several,
    singular,
    so_many,
    stated,
    they,
    words,
)
from cli.book.settle import number, spread, truth, uses
from cli.book.vocabulary import cited, plain
from cli.book.voice import UnknownForm, Voice
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.types import Sort

_BLOCKS = (s.If, s.While, s.ForEach, s.ForPlayer)
_LONGEST_LINE = 170  # Letters of a condition and its steps, past which the steps become a list.


def instructions(steps: s.Steps, voice: Voice) -> list[Item]:
    return [found for step in steps for found in _items(step, voice)]


def _items(step: s.Step, voice: Voice) -> list[Item]:
    match step:
        case s.Assign(value=e.Apply(name="if", arguments=(test, then, otherwise))):
            arms = ((replace(step, value=arm),) for arm in (then, otherwise))
            return _items(s.If(step.span, step.text, test, *arms), voice)
        case s.If():
            return _branches(step, voice)
        case s.While(test=test, body=body):
            opening = f"As long as {stated(conditions.claim(test, voice))}"
            return [under(opening, instructions(body, voice), ", repeat these steps")]
        case s.ForEach():
            return [_for_each(step, voice)]
        case s.ForPlayer(binder=binder, player=player, body=body):
            who = things.noun(player, voice)
            if len(body) == 1 and uses(binder, body[0]) <= 1:
                return instructions(body, voice.calling(binder, who))
            return [under(f"For {who}", instructions(body, voice.calling(binder, they())))]
        case s.Route():
            return [routing.route(step, voice)]
    return [item(sentence(_order(step, voice)))]


def under(opening: str, items: list[Item], before_list: str = "") -> Item:
    """A single short instruction goes on in the same sentence."""
    if len(items) == 1 and not items[0]["text"].startswith(("If ", "As long as ")):
        text = f"{opening}, {lower(items[0]['text'])}"
        if len(text) <= _LONGEST_LINE or ". " not in text:
            return item(text, items[0]["blocks"])
    if len(items) == 1 and not items[0]["blocks"]:
        return item(f"{opening}: {lower(items[0]['text'])}")
    return item(f"{opening}{before_list}:", in_order(items or [item("Do nothing.")]))


def _branches(step: s.If, voice: Voice) -> list[Item]:
    if not step.then:
        test = stated(conditions.claim(step.test, voice, negative=True))
        return [under(f"If {test}", instructions(step.otherwise, voice))]
    test = stated(conditions.claim(step.test, voice))
    found = [under(f"If {test}", instructions(step.then, conditions.knowing(step.test, voice)))]
    others = instructions(step.otherwise, voice)
    if len(others) >= 1 and len(step.otherwise) == 1 and others[0]["text"].startswith("If "):
        found += [item(f"Otherwise, {lower(others[0]['text'])}", others[0]["blocks"]), *others[1:]]
    elif others:
        found.append(under("Otherwise", others))
    if not any(one["blocks"] for one in found):
        return [item(" ".join(one["text"] for one in found))]
    return found


def _for_each(step: s.ForEach, voice: Voice) -> Item:
    each = groups.candidates(step.group, voice, "each", False)
    _, inside = groups.member(step.binder, voice)
    match step.body:
        case (only,) if step.binder.type.sort is Sort.PLAYER and not isinstance(only, _BLOCKS):
            actor = _actor(only)
            if isinstance(actor, e.Bound) and actor.binder is step.binder:
                return _items(only, replace(inside, actor=(step.binder, Noun(each))))[0]
            if uses(step.binder, only) == 1 and each == "each player":
                return _items(only, voice.calling(step.binder, named(each)))[0]
    if step.binder.type.sort is Sort.PLAYER:
        each += " in turn" * (each == "each player")
    return under(f"For {each}", instructions(step.body, inside))


def _actor(step: s.Step) -> e.Expr | None:
    match step:
        case s.Roll(player=who) | s.Route(player=who) | s.Penalise(player=who):
            return who
        case s.Decide(verb="choose", who=who) | s.Reveal(what=e.InZone(owner=e.Expr() as who)):
            return who
    return None


def does(step: s.Step, verb: str, voice: Voice) -> str:
    """An order to you, or else what another player does."""
    actor = _actor(step)
    if isinstance(actor, e.Bound) and voice.actor and voice.actor[0] is actor.binder:
        who = voice.actor[1]
    else:
        who = things.noun(actor, voice) if actor else YOU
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
                pieces = f"all the {several(name)}" if whole else f"{pieces} of {several(name)}"
            return f"put {pieces} {things.place(target, voice)}"
        case s.Roll(throws=throws):
            return f"{does(step, 'roll', voice)} {series(things.thrown(t, voice) for t in throws)}"
        case s.Shuffle(zone=zone):
            return f"shuffle {things.noun(zone, voice)}"
        case s.Transfer():
            return _transfer(step, voice)
        case s.Assign():
            return _after_rolling(step, voice)
        case s.Decide():
            return turns.decision(step, voice)
        case s.Penalise(penalty=penalty):
            return f"{does(step, 'take', voice)} the {cited(penalty)} penalty"
        case s.Reveal(what=what, audience=audience):
            to = things.noun(audience, voice) if audience else "everyone"
            verb = does(step, "show", voice)
            return f"{verb} {things.contents(what, voice)} to {to}"
        case s.Order():
            return turns.turn_order(step, voice)
    raise UnknownForm(step.span)


def _transfer(step: s.Transfer, voice: Voice) -> str:
    target = str(things.noun(step.target, voice))
    target = f"the bottom of {target}" if step.to_bottom else target
    pieces, rules = step.pieces, voice.names.rules
    if step.count is None:
        source = step.origin and f"from {things.noun(step.origin, voice)}"
        if not pieces.type.of:
            return words("move", things.noun(pieces, voice), source, "to", target)
        if pieces.type.whole:
            every = several(voice.names.noun(pieces.type.member))
            return f"move all the {every} from {things.noun(pieces, voice)} to {target}"
        determiner = "the" if isinstance(pieces, e.Bound) else "all the"
        return f"move {groups.some(pieces, voice, determiner)} to {target}"
    piece = pieces.type.member
    kinds = [rules.kinds[kind] for kind in piece.kinds]
    cards = voice.names.family(piece) == "cards"
    how_many = amounts.quantity(step.count, voice.names.noun(piece), voice)
    source = str(things.noun(pieces, voice))
    if not rules.zones[piece.zone].stack and sum(len(kind.varieties) for kind in kinds) > 1:
        # Which die goes matters little, since it is rolled again; a card must be drawn blind.
        how_many += " at random" * (voice.names.family(piece) != "dice")
    return f"{'deal' if cards else 'move'} {how_many} from {source} to {target}"


def _after_rolling(step: s.Assign, voice: Voice) -> str:
    """A roll within a statement is told first, as it is made first."""
    rolled = next((part for part in spread(step.value) if isinstance(part, e.Rolled)), None)
    if rolled is None:
        return _assignment(step, voice)
    roll = _order(s.Roll(step.span, step.text, (rolled.throw,), rolled.player), voice)
    dice = Noun("that roll")
    return (
        f"{roll}, and {_assignment(step, voice.having_said(things.noun(rolled, voice).text, dice))}"
    )


def _assignment(step: s.Assign, voice: Voice) -> str:
    target, value = things.noun(step.target, voice), things.noun(step.value, voice)
    name, sort = plain(step.target.name), step.target.type.sort
    if step.verb == "let" and sort is Sort.TRUTH:
        return f"check {value}. If so, this check says {quoted(name)}"
    if step.verb == "let" and sort is Sort.PLAYER:
        return f"{value.text} {agreeing('be', value.plural)} {target}"
    if step.verb == "let":
        return f"note {value} as {target}"
    if sort is Sort.TRUTH:
        return _marking(step, voice)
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
        case _, e.Literal(value=int(n)) if target.owner and is_plural(name) and not step.target.key:
            verb = agreeing("gain" if step.verb == "add" else "lose", target.owner.plural)
            return f"{target.owner.text} {verb} {so_many(n, singular(name))}"
        case "add", _:
            return f"add {value} to {target}"
        case "subtract", _:
            return f"subtract {value} from {target}"
    raise UnknownForm(step.span)


def _marking(step: s.Assign, voice: Voice) -> str:
    mark, answer = conditions.mark(step.target, voice), truth(step.value)
    if step.target.owner:
        who = things.noun(step.target.owner, voice)
        on, off = (f"{who.text} {agreeing(verb, who.plural)} {mark}" for verb in ("get", "lose"))
    else:
        on, off = f"turn {mark} on", f"turn {mark} off"
    if answer is None:
        return f"if {stated(conditions.claim(step.value, voice))}, {on}. Otherwise, {off}"
    return on if answer else off


def entry(term: str, items: list[Item]) -> Item:
    """Steps under a name, in a list of such names."""
    if len(items) > 1:
        return item("Do these in order.", in_order(items), term)
    return (
        item(items[0]["text"], items[0]["blocks"], term)
        if items
        else item("Nothing happens.", term=term)
    )
