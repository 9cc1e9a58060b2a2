"""A move: when it is allowed, what is picked, when it is right, and what it does."""

from cli.prose.book import actions, conditions, flow, picks
from cli.prose.book.clauses import stated
from cli.prose.book.document import Block, in_order, item, paragraph
from cli.prose.book.vocabulary import cited
from cli.prose.book.voice import Voice
from cli.prose.english import sentence
from dsl.model.ruleset import Move


def move(rule: Move, voice: Voice) -> list[Block]:
    allowed = rule.when and f"Allowed only if {stated(conditions.claim(rule.when, voice))}."
    steps, voice = picks.all_of(rule.picks, voice)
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
