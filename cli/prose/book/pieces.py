"""What is in the box, where pieces lie, and what has to be written down."""

import math

from cli.prose.book import conditions, things
from cli.prose.book.clauses import stated
from cli.prose.book.document import Block, Item, bullets, heading, item, table
from cli.prose.book.simplify import number, truth
from cli.prose.book.vocabulary import atom, atoms, members_of, plain, title
from cli.prose.book.voice import Voice
from cli.prose.english import a, capital, is_plural, joined, plural, sentence, so_many, words
from dsl.atoms import Atom
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Holder, Kind, Value, Zone
from dsl.model.types import Sort
from dsl.model.walk import find

_MOST_LISTED = 20  # Cards, or values of one attribute. The cards themselves say the rest.


def pieces(voice: Voice, players: int | None) -> list[Block]:
    rules = voice.names.rules
    blocks = bullets(_kind(kind, voice, players) for kind in rules.kinds.values())
    if rules.zones:
        blocks += heading("Where they lie") + bullets(_zone(z, voice) for z in rules.zones.values())
    if rules.values:
        blocks += heading("What to keep track of")
        blocks += bullets(_value(value, voice) for value in rules.values.values())
    return blocks


def put_out(steps: s.Steps, kind: str) -> tuple[int, int] | None:
    """How many the setup puts out for the table and for each player, if that is fixed."""
    shared = each = 0
    for step in steps:
        if not any(put.kind == kind for put in find(s.Put, step)):
            continue
        match step:
            case s.Put(count=e.Literal(value=int(count))):
                shared += count
            case s.Put(
                count=e.Arithmetic(
                    operators=("*",),
                    operands=(e.Apply(name="players"), e.Literal(value=int(count)))
                    | (e.Literal(value=int(count)), e.Apply(name="players")),
                )
            ):
                each += count
            case s.ForEach(group=e.Apply(name="still_in" | "everyone")) if (
                inner := put_out(step.body, kind)
            ) and not inner[1]:
                each += inner[0]
            case s.ForEach(group=group) if members_of(group) and (
                inner := put_out(step.body, kind)
            ):
                times = len(members_of(group))
                shared, each = shared + times * inner[0], each + times * inner[1]
            case _:
                return None
    return shared, each


def _how_many(kind: Kind, name: str, voice: Voice, players: int | None) -> str:
    rules = voice.names.rules
    supply = put_out(rules.setup, kind.name)
    throws = [
        t.count
        for t in find(e.Throw, rules)
        if isinstance(t.dice, e.Thrown) and t.dice.kind == kind.name
    ]
    most = [_most(count) if count else 1 for count in throws]
    if supply is None or None in most:
        return f"{plural(name)} (as many as needed)"
    shared, each = supply[0] + max(filter(None, most), default=0), supply[1]
    if players and shared:
        shared, each = shared + each * players, 0
    if each and shared:
        return f"{so_many(each, name)} for each player, and {'one' if shared == 1 else shared} more"
    if each:
        return f"{so_many(each, name)} for each player"
    return so_many(shared, name) if shared else plural(name)


def _most(count: e.Expr) -> int | None:
    match count:
        case e.Apply(name="least", arguments=limits):
            return min((n for n in map(_most, limits) if n is not None), default=None)
        case e.Apply(name="if", arguments=(_, then, otherwise)):
            one, other = _most(then), _most(otherwise)
            return None if one is None or other is None else max(one, other)
    return number(count)


def _kind(kind: Kind, voice: Voice, players: int | None) -> Item:
    name, blocks = voice.names.in_full(kind.name), list[Block]()
    faces = [(face.attributes.get("face"), face.weight) for face in kind.varieties]
    if faces == [(face, 1) for face in range(1, 7)]:
        text = _how_many(kind, f"six-sided {name}", voice, players)
    elif kind.family == "dice":
        text = f"{_how_many(kind, name, voice, players)}, {_faces(kind)}"
    elif kind.family == "cards":
        cards = f"{atom(sum(card.weight for card in kind.varieties))} {plural(name)}"
        if put_out(voice.names.rules.setup, kind.name) not in ((1, 0), (0, 0)):
            sets = _how_many(kind, "set", voice, players)
            cut = sets.index("set") + len("sets" if "sets" in sets else "set")
            cards = f"{sets[:cut]} of {plural(name)}{sets[cut:]}. A set has {cards}"
        described, blocks = _cards(kind)
        text = cards + described
    else:
        text = _how_many(kind, name, voice, players)
    return item(words(sentence(text), sentence(kind.help)), blocks)


def _faces(die: Kind) -> str:
    shares = {face.attributes["face"]: face.weight for face in die.varieties if face.weight}
    if set(shares.values()) == {1}:
        numbered = all(isinstance(face, int) for face in shares)
        return f"{'numbered' if numbered else 'with the faces'} {atoms(list(shares))}"
    times = {1: "", 2: " (twice)"}
    faces = (atom(face) + times.get(n, f" ({atom(n)} times)") for face, n in shares.items())
    return f"with the faces {joined(faces)}"


def _cards(kind: Kind) -> tuple[str, list[Block]]:
    cards = kind.varieties
    values = {
        name: list(dict.fromkeys(c.attributes[name] for c in cards)) for name in kind.attributes
    }
    # The column of a card list that the names were taken from tells nothing more.
    same = [k for k in values if all(c.attributes[k] == c.attributes.get("name") for c in cards)]
    values = {k: v for k, v in values.items() if k == "name" or k not in same}
    copies = {card.weight for card in cards}
    if len(copies) == 1 and len(cards) == math.prod(map(len, values.values())) and values:
        if copies == {1} and [found.sort for found in kind.attributes.values()] == [Sort.NUMBER]:
            return f", numbered {atoms(next(iter(values.values())))}", []
        each = joined(plain(name) + _range(found) for name, found in values.items())
        each = f"each {'combination of ' * (len(values) > 1)}{each}"
        return f", {'one' if copies == {1} else atom(min(copies))} for {each}", []
    if len(cards) <= _MOST_LISTED and values:
        columns = [*map(title, values), *["Copies"] * (copies != {1})]
        cells = ([*(c.attributes[k] for k in values), c.weight][: len(columns)] for c in cards)
        rows = (list(map(atom, row)) for row in cells)
        return ":", table(columns, rows)
    shown = (
        (plain(name) if is_plural(name) else a(plain(name)))
        + _range(sorted(found, key=_numbers_first), "or")
        for name, found in values.items()
    )
    return (f". Each shows {joined(shown)}" if values else ""), []


def _numbers_first(value: Atom) -> tuple[bool, int]:
    return (False, value) if isinstance(value, int) else (True, 0)


def _range(values: list[Atom], joiner: str = "and") -> str:
    text = atoms(values, joiner)
    return f" ({text})" if text.count(",") < _MOST_LISTED else ""


def _copies(holder: Holder, voice: Voice) -> str:
    """Whose it is, and how many there are."""
    noun = voice.names.noun_for(frozenset(holder.keys)) or "number" * all(
        isinstance(key, int) for key in holder.keys
    )
    each = f"{noun} ({atoms(holder.keys)})" if noun else f"of {atoms(holder.keys)}"
    keys = f"one for each {each}" * bool(holder.keys)
    if holder.per_player:
        return f"Each player has {keys or 'their own'}."
    return keys and f"There is {keys}."


def _zone(zone: Zone, voice: Voice) -> Item:
    held = joined(plural(voice.names.kind(kind)) for kind in zone.holds)
    cards = any(voice.names.rules.kinds[kind].family == "cards" for kind in zone.holds)
    if voice.names.are_alike(zone.holds):
        sight = ""
    elif zone.shows_top:
        sight = ", with only the top one showing"
    elif zone.seen_by == "nobody":
        sight = ", face down" if cards else ", hidden from everyone"
    else:
        hidden = ", hidden from the other players, who may count them"
        sight = hidden if zone.seen_by == "owner" else ", face up" * cards
    holds = f"Holds {'a stack of ' * zone.stack}{held}{sight}."
    text = words(sentence(zone.help), holds, _copies(zone, voice))
    return item(text, term=capital(voice.names.zone(zone.name)))


def _value(value: Value, voice: Voice) -> Item:
    start = things.cases(value.start, voice)
    if value.type.sort is Sort.PLAYER:
        beginning = sentence(f"{start} at first")
    elif value.type.sort is Sort.TRUTH:
        on = truth(value.start)
        test = "" if on is not None else f" if {stated(conditions.claim(value.start, voice))}"
        if value.per_player:
            beginning = f"{'Nobody' if on is False else 'Everyone'} has it at first{test}."
        else:
            beginning = f"It starts {'off' if on is False else 'on'}{test}."
    else:
        starts = "Each starts" if value.keys else "It starts"
        beginning = f"{starts} {'at' if value.type.sort is Sort.NUMBER else 'as'} {start}."
    secret = {"owner": "Keep it secret.", "nobody": "Nobody may look at it."}.get(value.seen_by)
    copies = _copies(value, voice) if value.keys or value.type.sort is not Sort.TRUTH else ""
    text = words(sentence(value.help), copies, beginning, secret)
    return item(text, term=capital(voice.names.value(value.name, value.type)))
