"""The definitions and look-up tables that the rest of the book has referred to."""

from cli.book import conditions, things
from cli.book.document import Block, Item, bullets, heading, item, table
from cli.book.english import (
    YOU,
    Joined,
    Noun,
    a,
    agreeing,
    capital,
    it,
    named,
    sentence,
    several,
    stated,
)
from cli.book.vocabulary import atom, title
from cli.book.voice import Voice
from dsl.model import expressions as e
from dsl.model.types import Sort


def terms(voice: Voice) -> list[Block]:
    used, entries = voice.names.terms, dict[str, Item]()
    while waiting := [name for name in used if name not in entries]:  # One may bring in another.
        entries |= {name: _entry(used[name], voice) for name in waiting}
    return bullets(entries[name] for name in sorted(entries))


def _entry(definition: e.Definition, voice: Voice) -> Item:
    player, *parameters = definition.parameters
    first = later = voice.calling(player, YOU)
    nouns = [things.pick_noun(parameter, voice) for parameter in parameters]
    for parameter, name in zip(parameters, nouns, strict=True):
        if parameter.type.of:
            new, known = Noun(f"some {several(name)}", True), Noun(f"those {several(name)}", True)
        else:
            new, known = Noun(a(name)), named(f"that {name}")
        if len(parameters) == 1 and parameter.type.sort is Sort.PIECE:
            known = it(name)
        if nouns.count(name) > 1 or (name == "number" and len(parameters) > 1):
            known = things.letter(parameter)
            new = Noun(f"{new} {known}", new.plural)
        first, later = first.calling(parameter, new), later.calling(parameter, known)
    body = definition.body
    given = tuple(e.Bound(one.type, body.span, one) for one in definition.parameters)
    use, term = e.Use(body.type, body.span, definition, given), title(definition.name)
    if body.type.sort is Sort.TRUTH:
        opening, test = stated(conditions.passing(use, first)), conditions.claim(body, later)
        if isinstance(test, Joined):
            return item(f"{capital(opening)} if {_how_many(test)}:", _checklist(test), term)
        return item(sentence(f"{opening} if {stated(test)}"), term=term)
    subject = things.term(use, first)
    opening = f"{capital(subject.text)} {agreeing('be', subject.plural)}"
    if not things.applied(body, "if"):
        return item(f"{opening} {things.noun(body, later)}.", term=term)
    lines: list[str] = []
    while isinstance(body, e.Apply) and body.name == "if":
        condition, then, body = body.arguments
        test = conditions.claim(condition, later)
        lines.append(f"{'otherwise, ' * bool(lines)}if {stated(test)}: {things.noun(then, later)}")
    lines.append(f"otherwise: {things.noun(body, later)}")
    return item(f"{opening} as follows.", bullets(item(sentence(line)) for line in lines), term)


def _how_many(test: Joined) -> str:
    if test.word == "or":
        return f"{'either' if len(test.parts) == 2 else 'any'} of these is true"
    return f"{'both' if len(test.parts) == 2 else 'all'} of these are true"


def _checklist(test: Joined) -> list[Block]:
    return bullets(item(sentence(stated(part))) for part in test.parts)


def tables(voice: Voice) -> list[Block]:
    blocks: list[Block] = []
    for name, found in voice.names.rules.tables.items():
        if key := voice.names.tables.get(name):
            rows = [(atom(one), atom(value)) for one, value in found.entries.items()]
            if found.otherwise is not None:
                rows.append(("Anything else", atom(found.otherwise)))
            named_by = key.name if isinstance(key, e.Stored) else things.attribute_name(key)
            column = title(named_by or voice.names.noun(key.type))
            blocks += heading(title(name)) + table((column, "Result"), rows)
    return blocks
