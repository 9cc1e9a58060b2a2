"""What is in the box, where pieces lie, and what has to be written down."""

from cli.prose.book import cards, conditions, things
from cli.prose.book.clauses import stated
from cli.prose.book.document import Block, Item, bullets, heading, item, paragraph
from cli.prose.book.labels import label_of
from cli.prose.book.simplify import number, truth
from cli.prose.book.vocabulary import atom, atoms, cited, members_of
from cli.prose.book.voice import Voice
from cli.prose.english import capital, plural, sentence, so_many, words
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Holder, Kind, Ruleset, Value, Zone
from dsl.model.types import Sort
from dsl.model.walk import find

_SECRETS = {
    "owner": "Keep it secret.",
    "team": "Keep it secret from the other teams.",
    "nobody": "Nobody may look at it.",
}


def pieces(voice: Voice, players: int | None) -> list[Block]:
    rules = voice.names.rules
    kinds = [_kind(kind, voice, players) for kind in rules.kinds.values()]
    blocks = bullets(
        kinds + [_token(move, zone, voice) for move, zone in rules.words.tokens.items()]
    )
    blocks += paragraph(*_orders(voice))
    if rules.zones:
        blocks += heading("Where they lie") + bullets(_zone(z, voice) for z in rules.zones.values())
    read = {found.name for found in find(e.Stored, rules)}
    idle = set(rules.match.values) - read if rules.match else set()
    if values := [value for name, value in rules.values.items() if name not in idle]:
        blocks += heading("What to keep track of")
        blocks += bullets(_value(value, voice) for value in values)
    return blocks


def _token(move: str, zone: str, voice: Voice) -> Item:
    names = voice.names
    called = cited(label_of(move, names.rules.words, "moves") or move)
    place = (
        f"{names.within(zone)} the {names.zone(zone)}" if zone in names.rules.zones else "in reach"
    )
    return item(f"One {called} token, which lies {place}. Take it to make that move.")


def _orders(voice: Voice) -> list[str]:
    """Of the words that some rule compares."""
    types = (part.type.of or part.type for part in find(e.Expr, voice.names.rules))
    told = []
    for order in dict.fromkeys(found.order for found in types if found.order):
        name = voice.names.noun_for(frozenset(order))
        opening = f", the {plural(name)} are" if name else ":"
        told.append(f"From low to high{opening} {atoms(order)}.")
    return told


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
    most = thrown_at_once(kind.name, rules)
    if supply is None or most is None:
        return f"{plural(name)} (as many as needed)"
    shared, each = supply[0] + most, supply[1]
    if players and shared:
        shared, each = shared + each * players, 0
    if each and shared:
        return f"{so_many(each, name)} for each player, and {'one' if shared == 1 else shared} more"
    if each:
        return f"{so_many(each, name)} for each player"
    return so_many(shared, name) if shared else plural(name)


def thrown_at_once(kind: str, rules: Ruleset) -> int | None:
    """The most loose dice of a kind in one throw, unless that is not fixed."""
    throws = find(e.Throw, rules)
    counts = (t.count for t in throws if isinstance(t.dice, e.Thrown) and t.dice.kind == kind)
    most = [_most(count) if count else 1 for count in counts]
    return None if None in most else max(filter(None, most), default=0)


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
        deck = cards.standard_deck(kind, voice.names)
        text = deck or so_many(sum(card.weight for card in kind.varieties), name)
        if put_out(voice.names.rules.setup, kind.name) not in ((1, 0), (0, 0)):
            sets = _how_many(kind, "set", voice, players)
            cut = sets.index("set") + len("sets" if "sets" in sets else "set")
            text = f"{sets[:cut]} of {plural(name)}{sets[cut:]}. A set has {text}"
        if not deck:
            described, blocks = cards.described(kind, voice.names)
            text += described
    else:
        text = _how_many(kind, name, voice, players)
    notes = words(sentence(kind.help), cards.states(kind))
    if blocks and kind.state:
        return item(sentence(text), blocks + paragraph(notes))
    return item(words(sentence(text), notes), blocks)


def _faces(die: Kind) -> str:
    shares = {face.attributes["face"]: face.weight for face in die.varieties if face.weight}
    if set(shares.values()) == {1}:
        numbered = all(isinstance(face, int) for face in shares)
        return f"{'numbered' if numbered else 'with the faces'} {atoms(list(shares))}"
    times = {1: "", 2: " (twice)"}
    faces = (atom(face) + times.get(n, f" ({atom(n)} times)") for face, n in shares.items())
    return f"with the faces {joined(faces)}"


def _copies(holder: Holder, voice: Voice) -> str:
    """Whose it is, and how many there are."""
    if holder.per_team:
        return "Each team has its own."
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
    flat = any(voice.names.rules.kinds[kind].family == "cards" for kind in zone.holds)
    if voice.names.are_alike(zone.holds):
        sight = ""
    elif zone.shows_top:
        sight = ", with only the top one showing"
    elif zone.seen_by == "nobody":
        sight = ", face down" if flat else ", hidden from everyone"
    else:
        others = "teams" if zone.seen_by == "team" else "players"
        hidden = f", hidden from the other {others}, who may count them"
        sight = ", face up" * flat if zone.seen_by == "everyone" else hidden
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
        if value.per_team:
            beginning = f"{'No team' if on is False else 'Each team'} has it at first{test}."
        elif value.per_player:
            beginning = f"{'Nobody' if on is False else 'Everyone'} has it at first{test}."
        else:
            beginning = f"It starts {'off' if on is False else 'on'}{test}."
    else:
        starts = "Each starts" if value.keys and not value.per_team else "It starts"
        beginning = f"{starts} {'at' if value.type.sort is Sort.NUMBER else 'as'} {start}."
    mark = value.type.sort is Sort.TRUTH and (value.per_team or not value.keys)
    lasting = "It is kept all through the match." * (value.lasts == "match")
    copies = "" if mark else _copies(value, voice)
    text = words(sentence(value.help), copies, beginning, _SECRETS.get(value.seen_by), lasting)
    return item(text, term=capital(voice.names.value(value.name, value.type)))
