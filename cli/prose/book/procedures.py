"""A ruleset's own actions, and the effects on its cards: named where they are done, told once."""

from itertools import repeat

from cli.prose.book import actions, statements, terms, things
from cli.prose.book.clauses import Noun, named
from cli.prose.book.document import Block, Item, bullets, heading, in_order, item, paragraph
from cli.prose.book.simplify import number
from cli.prose.book.vocabulary import atom, is_noun, plain, title
from cli.prose.book.voice import Voice
from cli.prose.english import capital, is_plural, plural, quoted, words
from dsl.diagnostics import joined
from dsl.model import steps as s
from dsl.model.expressions import Binder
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
        return f"{verb} {name} with {given[0]} in place of {known[0]}"
    if not given:
        return f"{verb} {name}"
    told = map(_as_parameter, given, action.parameters, known, repeat(voice))
    return f"{verb} {name} with {', and '.join(told)}"


def _as_parameter(argument: Noun, parameter: Binder, known: Noun, voice: Voice) -> str:
    """The only player or card among them needs no saying which it is."""
    role = known.text.removeprefix("that ")
    if role == known.text:
        return f"{argument} as {known}" if role[0].isupper() else str(argument)
    evident = role in ("place", voice.names.noun(parameter.type)) or argument.text == f"the {role}"
    return str(argument) if evident else f"{argument} as the {role}"


def _says_what(name: str) -> bool:
    """As `reaction` does. `dies` and `unmasked` say when an effect is done, and are no nouns."""
    verb_like = name.endswith("ed") or (is_plural(name) and not name.endswith("effects"))
    return is_noun(name) and not verb_like


def doing_effect(step: s.DoEffect, voice: Voice) -> str:
    name = plain(voice.names.rules.effects[step.effects].attribute)
    name = name if _says_what(name) else f"{quoted(capital(name))} effect"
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
    blocks = paragraph("In a procedure, “you” means the player who does it.", _unbroken(voice))
    for name, versions in told.items():
        blocks += heading(name) + [block for version in versions for block in version]
    return blocks if told else []


def _unbroken(voice: Voice) -> str:
    watched = any(end.when for end in voice.names.rules.endings.values())
    return "Once begun, it is finished before the game can end." * watched


def _run_together(steps: list[Item]) -> list[Item]:
    """As on a card, unless a later step might be read as part of an earlier one."""
    if not steps or not all(map(actions.is_simple, steps[:-1])) or steps[-1]["blocks"]:
        return steps
    return [item(words(*(step["text"] for step in steps)))]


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
            _run_together(actions.instructions(effect.steps, inside)),
        )
        for effect in written.effects
        if effect.name in holders
    ]


def effects_label(written: CardEffects, voice: Voice) -> str:
    several = len({one.kind for one in voice.names.rules.effects.values()}) > 1
    name = plain(written.attribute)
    name = plural(name) if _says_what(name) else f"{quoted(capital(name))} effects"
    return capital(words(name, several and f"of {plural(voice.names.kind(written.kind))}"))


def effects(voice: Voice) -> list[Block]:
    rules = voice.names.rules
    columns = [(name, one) for name, kind in rules.kinds.items() for one in kind.attributes]
    every = sorted(rules.effects.values(), key=lambda one: columns.index((one.kind, one.attribute)))
    blocks = paragraph(
        "Here “you” means the player who carries it out.",
        _unbroken(voice),
        "A card that is not listed does nothing.",
    )
    for written in every:
        blocks += heading(effects_label(written, voice)) * (len(every) > 1)
        blocks += bullets(entries(written, voice))
    return blocks if every else []
