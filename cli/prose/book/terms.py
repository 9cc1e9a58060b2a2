"""Definitions that are too long to write out, and look-up tables: mentioned, then explained."""

from collections.abc import Sequence
from functools import lru_cache

from cli.prose.book import conditions, picks, rankings, things
from cli.prose.book.clauses import YOU, Clause, Joined, Noun, it, named, stated
from cli.prose.book.document import Block, Item, bullets, heading, in_order, item, table
from cli.prose.book.simplify import spread, uses
from cli.prose.book.vocabulary import atom, atoms, figure, is_noun, plain, title
from cli.prose.book.voice import Voice
from cli.prose.english import (
    a,
    agreeing,
    capital,
    is_plural,
    plural,
    quoted,
    sentence,
    singular,
    words,
)
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model.types import Sort

_MODALS = {"can": ("be", "able to"), "may": ("be", "allowed to"), "must": ("have", "to")}
_ADJECTIVES = ("al", "id", "ful", "full", "ible", "ous", "ive", "empty", "complete", "good", "even")


def mention(expr: e.Use, voice: Voice) -> Noun:
    """A definition that is too long to write out, and is explained under "Terms"."""
    definition = voice.names.term(expr.definition)
    player, *given = expr.arguments
    name = _name(definition, voice)
    many = is_plural(name) and not name.startswith("number of ")
    if _is_of_pieces(definition) and not is_personal(definition):
        return things.noun(given[0], voice).owning(name, many)
    nouns = {one: found.afar or str(found) for one in given for found in [things.noun(one, voice)]}
    singles, sets = (
        [nouns[one] for one in given if bool(one.type.of) is of] for of in (False, True)
    )
    about = " among ".join(joined(some) for some in (singles, sets) if some)
    name = words(name, about and f"for {about}")
    if is_personal(definition):
        return things.noun(player, voice).owning(name, many)
    return Noun(f"the {name}", many)


def _is_of_pieces(definition: e.Definition) -> bool:
    """Whether all that it takes is a piece, or some pieces."""
    given = (one.type.of or one.type for one in definition.parameters[1:])
    return [found.sort for found in given] == [Sort.PIECE]


def _name(definition: e.Definition, voice: Voice) -> str:
    found, name = definition.body.type, voice.names.derived(definition)
    if found.sort is Sort.NUMBER:
        plain_figure = len(definition.parameters) > 1
        return figure(name) if plain_figure else voice.names.value(name, found)
    if found.sort is Sort.RANKING:
        return name if is_noun(name) else f"{quoted(name)} ranking"
    if found.of and (is_plural(name) or (found.of.sort is Sort.PIECE and is_noun(name))):
        return name
    if found.of:
        return f"{quoted(name)} {plural(voice.names.noun(found.of))}"
    return voice.names.value(name, found)


@lru_cache(maxsize=256)
def is_personal(definition: e.Definition) -> bool:
    """Whether it differs from player to player."""
    return mentions(definition.parameters[0], definition.body) > 0


def mentions(player: e.Binder, part: object) -> int:
    """How often the book names a player. It does not for a term that is the same for all."""
    inner = [found for found in spread(part) if isinstance(found, e.Use)]
    idle = sum(uses(player, use.arguments[0]) for use in inner if not is_personal(use.definition))
    return uses(player, part) - idle


def passing(use: e.Use, voice: Voice) -> Clause:
    """A condition that is explained under "Terms"."""
    definition = voice.names.term(use.definition)
    player, *given = (things.noun(argument, voice) for argument in use.arguments)
    personal, name = is_personal(definition), plain(definition.name)
    subject, *others = [*given, *[player] * personal] or [Noun("the game")]
    rest = f"for {joined(others)}" if others and others != [YOU] else ""
    first, _, after = name.partition(" ")
    several = any(one.type.of for one in definition.parameters[1:2])
    if first == "is" and several and is_noun(after) and not after.endswith(_ADJECTIVES):
        return Clause(subject, "make", words(a(after), rest))
    if first in _MODALS and after and not given:
        verb, to = _MODALS[first]
        return Clause(subject, verb, words(to, after, rest))
    if first in ("can", "may") and after:
        return Clause(subject, "allow", words("you to", after, rest))
    if first in ("is", "has") and after:
        return Clause(subject, "be" if first == "is" else "have", words(after, rest))
    if not after and name.endswith(("able", "ible", "legal", "valid")):
        return Clause(subject, "be", words(name, rest))
    if not after and is_plural(name) and _is_of_pieces(definition):
        return Clause(subject, singular(name), rest)  # Such as `fits(card)`.
    return Clause(subject, "pass", words(f"the {quoted(name)} test", rest))


def terms(voice: Voice) -> list[Block]:
    used, entries = voice.names.terms, dict[str, Item]()
    while waiting := [name for name in used if name not in entries]:  # One may bring in another.
        entries |= {name: _entry(used[name], voice) for name in waiting}
    for name, values in voice.names.listed.items():
        entries[name] = item(f"The {name} are {atoms(values)}.", term=capital(name))
    return bullets(sorted(entries.values(), key=lambda entry: entry["term"]))


def parameter_nouns(
    parameters: Sequence[e.Binder], voice: Voice, places: bool = False
) -> list[tuple[Noun, Noun]]:
    """How each is brought in, and what it is called after that.

    With `places`, for an action, a zone is somewhere to put things, and nothing is a mere "it".
    """
    zones = [places and parameter.type.whole for parameter in parameters]
    nouns = [
        "place" if zone else picks.noun_for(parameter, voice)
        for parameter, zone in zip(parameters, zones, strict=True)
    ]
    found = []
    for parameter, name, zone in zip(parameters, nouns, zones, strict=True):
        if parameter.type.of and not zone:
            new, known = Noun(f"some {plural(name)}", True), Noun(f"those {plural(name)}", True)
        else:
            new, known = Noun(a(name)), named(f"that {name}")
        if len(parameters) == 1 and parameter.type.sort is Sort.PIECE and not places:
            known = it(name)
        if nouns.count(name) > 1 or (name == "number" and (places or len(parameters) > 1)):
            known = Noun(picks.letter(parameter).text, new.plural)
            new = Noun(f"{new} {known}", new.plural)
        found.append((new, known))
    return found


def _entry(definition: e.Definition, voice: Voice) -> Item:
    player, *parameters = definition.parameters
    first = later = voice.calling(player, YOU)
    for parameter, (new, known) in zip(parameters, parameter_nouns(parameters, voice), strict=True):
        first, later = first.calling(parameter, new), later.calling(parameter, known)
    body = definition.body
    given = tuple(e.Bound(one.type, body.span, one) for one in definition.parameters)
    use, term = (
        e.Use(body.type, body.span, definition, given),
        title(voice.names.derived(definition)),
    )
    if body.type.sort is Sort.TRUTH:
        opening, test = stated(passing(use, first)), conditions.claim(body, later)
        if isinstance(test, Joined):
            return item(f"{capital(opening)} if {_how_many(test)}:", _checklist(test), term)
        return item(sentence(f"{opening} if {stated(test)}"), term=term)
    subject = mention(use, first)
    opening = f"{capital(subject.text)} {agreeing('be', subject.plural)}"
    if isinstance(body, e.Ranking):
        keys = in_order([item(sentence(key)) for key in rankings.keys(body, later)])
        return item(f"{opening} compared by these in turn, until one differs:", keys, term)
    if not things.applied(body, "if"):
        return item(f"{opening} {things.noun(body, later)}.", term=term)
    lines: list[str] = []
    while isinstance(body, e.Apply) and body.name == "if":
        condition, then, body = body.arguments
        test, after = conditions.claim(condition, later), conditions.knowing(condition, later)
        lines.append(f"if {stated(test)}: {things.noun(then, after)}")
    lines.append(f"otherwise: {things.noun(body, later)}")
    opening += " the first of these that applies:" if len(lines) > 2 else " as follows:"
    return item(opening, bullets(item(sentence(line)) for line in lines), term)


def _how_many(test: Joined) -> str:
    if test.word == "or":
        return f"{'either' if len(test.parts) == 2 else 'any'} of these is true"
    return f"{'both' if len(test.parts) == 2 else 'all'} of these are true"


def _checklist(test: Joined) -> list[Block]:
    return bullets(item(sentence(stated(part))) for part in test.parts)


def _key_name(key: e.Expr) -> str:
    match key:
        case e.Stored(name=name) | e.Apply(name="players" | "seat" as name):
            return name
        case e.Use(definition=e.Definition(name=name)):
            return name
        case e.Bound(binder=e.Binder(name=name, named=True)) if len(name) > 2:
            return name
        case e.Apply(name="count"):
            return "how many"
        case e.Apply(name="sum"):
            return "total"
    return things.attribute_name(key)


def tables(voice: Voice) -> list[Block]:
    blocks: list[Block] = []
    for name, found in voice.names.rules.tables.items():
        if key := voice.names.tables.get(name):
            rows = [(atom(one), atom(value)) for one, value in found.entries.items()]
            if found.otherwise is not None:
                rows.append(("Anything else", atom(found.otherwise)))
            column = title(_key_name(key) or voice.names.noun(key.type))
            blocks += heading(title(name)) + table((column, "Result"), rows)
    return blocks
