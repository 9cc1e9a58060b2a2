"""Lists of steps, with their conditions and loops. Single statements are in statements.py."""

from dataclasses import replace

from cli.prose.book import conditions, groups, picks, routing, statements, terms, things
from cli.prose.book.clauses import Noun, named, stated, they
from cli.prose.book.document import Item, bullets, in_order, item
from cli.prose.book.simplify import spread, swapped, uses, with_routines
from cli.prose.book.voice import Voice
from cli.prose.english import lower
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.types import TRUTH, Sort

_BLOCKS = (s.If, s.While, s.ForEach, s.ForPlayer)
_OPENINGS = ("If ", "As long as ", "For ")
_LONGEST_LINE = 200  # Letters of a condition and its step, past which the step goes below it.


def instructions(steps: s.Steps, voice: Voice) -> list[Item]:
    return [found for step in steps for found in _items(step, voice)]


def _items(step: s.Step, voice: Voice) -> list[Item]:
    match _lifted(step):
        case s.If() as branching:
            return _branches(branching, voice)
        case s.While(test=test, body=body):
            opening = f"As long as {stated(conditions.claim(test, voice))}"
            match body:
                case (s.ForEach(body=(s.Transfer(),)) as dealing,):  # It may not come out even.
                    return [under(opening, _for_each(dealing, voice, in_turn=True), ", repeat")]
            return [under(opening, instructions(body, voice), ", repeat")]
        case s.ForEach(at_once=True) as loop:
            return [under("All at the same time", _for_each(loop, voice))]
        case s.ForEach() as loop:
            return _for_each(loop, voice)
        case s.ForPlayer(binder=binder, player=player, body=body):
            return _for_players(binder, things.noun(player, voice), body, voice)
        case s.Route() as route:
            return [routing.route(route, voice)]
    return [item(statements.instruction(step, voice))]


def _lifted(step: s.Step) -> s.Step:
    """An `if` in the middle of a statement reads better in front of it."""
    if isinstance(step, (*_BLOCKS, s.Order)) or (
        isinstance(step, s.Assign | s.Change) and step.value.type == TRUTH
    ):
        return step
    parts = spread(step)
    forks = [part for part in parts if isinstance(part, e.Apply) and part.name == "if"]
    if not 0 < len(forks) <= 3 or any(isinstance(part, e.Rolled | e.Chosen) for part in parts):
        return step
    test, *arms = forks[0].arguments
    if any(
        isinstance(part, e.Over) and uses(part.binder, test)
        for part in parts
        if part not in spread(test)
    ):
        return step
    if not isinstance(step, s.Assign) and all(isinstance(arm, e.Literal) for arm in arms):
        return step  # Such as "deal 5 cards (or 7 if there are 2 players)".
    return s.If(step.span, step.text, test, *((swapped(step, forks[0], arm),) for arm in arms))


def is_simple(step: Item) -> bool:
    """Whether it is one sentence, with no condition and nothing below it."""
    text = step["text"]
    return not (step["blocks"] or text.startswith(_OPENINGS) or ". " in text)


def under(opening: str, items: list[Item], before_list: str = "") -> Item:
    """A single short instruction goes on in the same sentence."""
    if len(items) == 1 and not items[0]["text"].startswith(_OPENINGS):
        text = f"{opening}, {lower(items[0]['text'])}"
        if len(text) <= _LONGEST_LINE:
            return item(text, items[0]["blocks"])
    return _listed(opening + before_list, items)


def _listed(opening: str, items: list[Item]) -> Item:
    listing = in_order if len(items) > 1 else bullets
    return item(f"{opening}:", listing(items or [item("Do nothing.")]))


def _branches(step: s.If, voice: Voice) -> list[Item]:
    test = stated(conditions.claim(step.test, voice, negative=not step.then))
    if not step.then:
        return [under(f"If {test}", instructions(step.otherwise, voice))]
    # What the test has named may be another by the second step.
    first = instructions(step.then[:1], conditions.knowing(step.test, voice))
    found = [under(f"If {test}", first + instructions(step.then[1:], voice))]
    others = instructions(step.otherwise, voice)
    if len(step.otherwise) == 1 and others[0]["text"].startswith("If "):
        found += [item(f"Otherwise, {lower(others[0]['text'])}", others[0]["blocks"]), *others[1:]]
    elif others:
        found.append(under("Otherwise", others))
    if not any(one["blocks"] for one in found):
        return [item(" ".join(one["text"] for one in found))]
    return found


def _decides(step: s.Step, voice: Voice) -> bool:
    parts = (part for one in with_routines(step, voice.names.rules) for part in spread(one))
    return any(isinstance(part, s.Decide | e.Chosen) for part in parts)


def _for_each(step: s.ForEach, voice: Voice, in_turn: bool = False) -> list[Item]:
    match step.group:
        case e.Apply(name="range", arguments=(e.Literal(value=1), times)) if not uses(
            step.binder, step
        ):
            count = things.noun(times, voice).text
            if " " not in count:
                return [_listed(f"Do this {count} times", instructions(step.body, voice))]
    name = groups.member_noun(step, voice)
    _, inside = groups.member(step, voice)
    ranks = [p.arguments[1] for p in spread(step) if isinstance(p, e.Apply) and p.name == "nth"]
    if any(uses(step.binder, rank) for rank in ranks) and len(step.binder.name) == 1:
        letter = picks.letter(step.binder)  # So that the book can speak of the Nth highest.
        name, inside = f"{name} {letter}", voice.calling(step.binder, letter)
    each = groups.candidates(step.group, voice, "each", False, name)
    if step.binder.type.sort is not Sort.PLAYER:
        return [under(f"For {each}", instructions(step.body, inside))]
    decides = _decides(step, voice) and not step.at_once
    if each == "each player" and (in_turn or decides):
        each += " in turn, starting with you,"
    elif decides:
        each += ", in playing order,"
    return _for_players(
        step.binder, named(each) if each == "each player" else Noun(each), step.body, voice
    )


def _for_players(binder: e.Binder, who: Noun, body: s.Steps, voice: Voice) -> list[Item]:
    """Steps that one player, or each of several, carries out."""
    inside = voice.calling(binder, they())
    if len(body) == 1 and not isinstance(only := _lifted(body[0]), _BLOCKS):
        actor = statements.actor(only)
        theirs = isinstance(actor, e.Bound) and actor.binder is binder
        if theirs or (
            not actor and isinstance(only, s.Transfer) and terms.mentions(binder, only) > 1
        ):
            return _items(only, replace(inside, actor=(binder, who)))
        if terms.mentions(binder, only) == 1 and who.own:
            return _items(only, voice.calling(binder, who))
    return [under(f"For {who}".rstrip(","), instructions(body, inside))]


def entry(term: str, items: list[Item]) -> Item:
    """Steps under a name, in a list of such names."""
    if len(items) > 1:
        return item("Do these in order.", in_order(items), term)
    (only,) = items or [item("Nothing happens.")]
    return item(only["text"], only["blocks"], term)
