"""A move: when it is allowed, what is picked, when it is right, and what it does."""

from cli.book import actions, conditions, flow, groups, things
from cli.book.document import Block, Item, in_order, item, paragraph
from cli.book.english import Noun, named, sentence, several, stated, words
from cli.book.vocabulary import cited
from cli.book.voice import Voice
from dsl.model import expressions as e
from dsl.model.ruleset import Move
from dsl.model.types import Sort


def move(rule: Move, voice: Voice) -> list[Block]:
    allowed = rule.when and f"Allowed only if {stated(conditions.claim(rule.when, voice))}."
    steps: list[Item] = []
    for pick in rule.picks:
        text, voice = _pick(pick, voice)
        steps.append(item(text))
    effects = actions.instructions(rule.steps, voice) + flow.what_next(rule.next, rule.name, voice)
    if rule.right:
        test = stated(conditions.claim(rule.right, voice))
        cost = f"take the {cited(rule.wrong)} penalty" if rule.wrong else "nothing happens"
        steps.append(item(f"You are right if {test}."))
        steps += [actions.under("If you are right", effects)] * bool(effects)
        steps.append(item(f"If you are wrong, {cost}."))
    else:
        steps += effects
    intro = paragraph(sentence(rule.help), allowed or "")
    return intro + in_order(steps or [item("Do nothing, and carry on.")])


def _pick(pick: e.Pick, voice: Voice) -> tuple[str, Voice]:
    name, found = things.pick_noun(pick.binder, voice), pick.binder.type
    taken = {noun.text for noun in voice.bound.values()}
    if found.of:
        what = groups.some(pick.group, voice, "one or more", True, name)
        called = Noun(f"those {several(name)}", plural=True)
    else:
        what = groups.candidates(pick.group, voice, "a", False, name)
        called = named(f"{'that' if found.sort is Sort.PIECE else 'the chosen'} {name}")
    note = ""
    if called.text in taken:
        called = Noun(things.letter(pick.binder).text, called.plural)
        note = f"Call this pick {called}."
    after = voice.calling(pick.binder, called)
    if pick.test is None:
        return words(f"Pick {what}.", note), after
    if found.sort in (Sort.PIECE, Sort.PLAYER):
        what = groups.some(groups.of_pick(pick), voice, "a", False, name)
        return words(f"Pick {what}.", note), after
    needed = stated(conditions.claim(pick.test, after), must=True)
    return words(f"Pick {what}.", note, sentence(needed)), after
