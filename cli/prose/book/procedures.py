"""A ruleset's own actions, and the effects on its cards: named where they are done, told once."""

from cli.prose.book import actions, statements, terms, things
from cli.prose.book.clauses import named
from cli.prose.book.document import Block, Item, bullets, heading, in_order, item, paragraph
from cli.prose.book.simplify import number
from cli.prose.book.vocabulary import atom, plain, title
from cli.prose.book.voice import Voice
from cli.prose.english import capital, joined, plural, quoted, words
from dsl.model import steps as s
from dsl.model.ruleset import Action, CardEffects
from dsl.model.types import Sort

EFFECTS = "What the cards do"


def _is_counted(action: Action) -> bool:
    """Whether it takes just a number with a letter for a name, as `draw(n)` does."""
    return [(one.type.sort, len(one.name)) for one in action.parameters] == [(Sort.NUMBER, 1)]


def label(action: Action) -> str:
    return words(title(action.name), _is_counted(action) and action.parameters[0].name.upper())


def performing(step: s.Perform, voice: Voice) -> str:
    action = voice.names.rules.actions[step.action]
    given = [things.noun(argument, voice) for argument in step.arguments]
    verb, name = statements.does(step, "do", voice), quoted(label(action))
    if _is_counted(action) and number(step.arguments[0]) is not None:
        return f"{verb} {quoted(words(title(action.name), given[0]))}"
    known = [later for _, later in terms.parameter_nouns(action.parameters, voice, places=True)]
    if _is_counted(action):
        return f"{verb} {name}, where {known[0]} is {given[0]}"
    if len(given) < 2:
        return words(verb, name, given and f"with {given[0]}")
    roles = (role.text.replace("that ", "the ", 1).replace("those ", "the ", 1) for role in known)
    pairs = (f"{one} as {role}" for one, role in zip(given, roles, strict=True))
    return f"{verb} {name} with {joined(pairs)}"


def doing_effect(step: s.DoEffect, voice: Voice) -> str:
    name = plain(voice.names.rules.effects[step.effects].attribute)
    verb = statements.does(step, "carry", voice)
    return f"{verb} out {things.noun(step.card, voice).owning(name)}"


def steps_of(action: Action, voice: Voice) -> tuple[str, list[Item]]:
    """What it is done with, and its steps."""
    nouns = terms.parameter_nouns(action.parameters, voice, places=True)
    for parameter, (_, later) in zip(action.parameters, nouns, strict=True):
        voice = voice.calling(parameter, later)
    given = "" if _is_counted(action) else joined(new for new, _ in nouns)
    return given and f"This is done with {given}.", actions.instructions(action.steps, voice)


def procedures(voice: Voice) -> list[Block]:
    told: dict[str, list[list[Block]]] = {}
    for action in voice.names.rules.actions.values():
        given, steps = steps_of(action, voice)
        blocks = paragraph(given) + in_order(steps or [item("Nothing happens.")])
        # It was checked once for each sort of arguments, and most of those read alike.
        if blocks not in (versions := told.setdefault(label(action), [])):
            versions.append(blocks)
    blocks = paragraph("In a procedure, “you” means the player who does it.") if told else []
    for name, versions in told.items():
        blocks += heading(name) + [block for version in versions for block in version]
    return blocks


def entries(written: CardEffects, voice: Voice) -> list[Item]:
    """Each effect, under the names of the cards that have it."""
    kind, noun = voice.names.rules.kinds[written.kind], voice.names.kind(written.kind)
    inside = voice.calling(written.this, named(f"this {noun}"))
    holders: dict[str, list[str]] = {}
    for card in kind.varieties:
        name = voice.names.card(card)
        holders.setdefault(str(card.attributes[written.attribute]), []).append(name)
    return [
        actions.entry(
            capital(joined(dict.fromkeys(map(atom, holders[effect.name])))),
            actions.instructions(effect.steps, inside),
        )
        for effect in written.effects
        if effect.name in holders
    ]


def effects_label(written: CardEffects, voice: Voice) -> str:
    several = len({one.kind for one in voice.names.rules.effects.values()}) > 1
    name = plural(plain(written.attribute))
    return capital(words(name, several and f"of {plural(voice.names.kind(written.kind))}"))


def effects(voice: Voice) -> list[Block]:
    every = voice.names.rules.effects.values()
    blocks = paragraph(
        "Here “you” means the player who carries it out. A card that is not listed does nothing."
    )
    for written in every:
        blocks += heading(effects_label(written, voice)) * (len(every) > 1)
        blocks += bullets(entries(written, voice))
    return blocks if every else []
