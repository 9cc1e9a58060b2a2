"""Groups in words: "the dice in your hand", "no player who has a card", "each number up to 6"."""

from dataclasses import replace

from cli.prose.book import conditions, picks, rankings, terms, things
from cli.prose.book.clauses import Claim, Clause, Joined, Noun, it, named, relative, they
from cli.prose.book.simplify import number
from cli.prose.book.vocabulary import atoms, members_of, plain
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import a, is_plural, plural, singular, words
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model.steps import ForEach
from dsl.model.types import Sort, group_of

_OF = {"a": "one", "no": "none", "a random": "a random one", "all the": "all"}


def some(group: e.Expr, voice: Voice, determiner: str, many: bool = True, name: str = "") -> str:
    """Members of a group after a determiner, such as "the", "a", "no" or "at least 3"."""
    name = name or noun_in(group, voice)
    head = _head(determiner, name, many)
    if (known := voice.names.list_name(group)) and (values := members_of(group)):
        voice.names.listed[known] = values
        return _head(determiner, singular(known), many)
    match group:
        case e.Over(how="where"):
            return Filter(group, voice, many, name).described(determiner)
        case e.Over(how="highest" | "lowest"):
            rank, fits = rankings.ranking(group, voice)
            link = "with" if fits else "for whom" if _people(group) else "for which"
            if isinstance(group.group, e.Over) and (_people(group) or group.binder.type.of):
                return f"{head} {link} {rank} among {some(group.group, voice, 'the')}"
            return f"{candidates(group.group, voice, determiner, many, name)} {link} {rank}"
        case e.Use(arguments=(_,)) if (
            known := voice.names.list_name(group)
        ) and not terms.is_personal(group.definition):
            voice.names.term(group.definition)
            return _head(determiner, singular(known), many)
        case e.Over(how="each"):
            return _part_of(determiner, many, _results(group, voice))
        case e.Sets(group=pieces, size=size):
            members = so_many_of(pieces, size, voice) if size else some(pieces, voice, "")
            return f"{head} of {members.removeprefix('some of ')}"
        case e.Apply(name="join", arguments=parts):
            return _together(parts, voice, determiner, many, name)
        case e.Expr() if things.is_place(group, voice):
            return f"{head} {things.place(group, voice)}"
        case e.Thrown() if determiner in ("the", ""):
            return words(head, not determiner and "rolled")
        case e.Apply(name="still_in" | "everyone"):
            if "eliminate" not in voice.names.orders or determiner in ("the next", "the previous"):
                return head
            return f"{head} {voice.names.still_in if group.name == 'still_in' else '(in or out)'}"
        case e.Apply(name="without", arguments=(whole, e.Apply(name="list", arguments=(one,)))) if (
            one.type.sort is Sort.PLAYER or isinstance(one, e.Bound)
        ):
            other = things.noun(one, voice)
            if _people(group):
                return f"{candidates(whole, voice, determiner, many, name)} other than {other}"
            rest = some(whole, voice, determiner, many, name)
            return f"{rest} (leaving aside {other.afar or other})"
        case e.Apply(name="without", arguments=(whole, others)):
            apart = (
                listed(others, voice, "and")
                if isinstance(others, e.Apply) and others.name == "list"
                else some(others, voice, "the")
            )
            return f"{some(whole, voice, determiner, many, name)} (leaving aside {apart})"
        case e.Apply(name="just", arguments=(player,)):
            return str(things.noun(player, voice))
        case e.Apply(name="range", arguments=(low, high)):
            ends = things.noun(low, voice), things.noun(high, voice)
            fixed = isinstance(low, e.Literal) and isinstance(high, e.Literal)
            return head + (" from {} to {}" if fixed else ", from {} up to {}").format(*ends)
        case e.Apply(name="list"):
            if determiner == "the" and many:
                return listed(group, voice, "and")
            if voice.names.are_all(name, members_of(group)):
                return head
            return f"{head} in the list ({listed(group, voice, 'and')})"
        case (
            e.Bound()
            | e.Thrown()
            | e.Use()
            | e.Rolled()
            | e.Chosen()
            | e.Apply(name="if" | "first" | "only")
        ):
            return _part_of(determiner, many, str(things.noun(group, voice)))
    raise UnknownForm(group.span)


def subject(group: e.Expr, voice: Voice) -> Noun:
    """All its members. Those of a set can be spoken of as "whose cards"."""
    text = some(group, voice, "the")
    if not isinstance(group, e.Bound):
        return Noun(text, plural=True)
    known = things.noun(group, voice)
    if known.plural:
        return known
    return Noun(text, plural=True, owner=known, part=plural(noun_in(group, voice)))


def so_many_of(pieces: e.Expr, size: e.Expr | None, voice: Voice, name: str = "") -> str:
    """The pieces of a set: "3 cards in your hand", or without a size "one or more"."""
    if size is None:
        return some(pieces, voice, "one or more", True, name)
    if (n := number(size)) is not None:
        return some(pieces, voice, "one" if n == 1 else str(n), n != 1, name)
    count = things.noun(size, voice)
    if len(count.text) == 1:
        return some(pieces, voice, count.text, True, name)
    return f"{some(pieces, voice, 'N', True, name)} (where N is {count})"


def _together(
    parts: tuple[e.Expr, ...], voice: Voice, determiner: str, many: bool, name: str
) -> str:
    """Joined zones, and any other pieces that count with them."""
    zones = [part for part in parts if things.is_place(part, voice)]
    main = zones or [next(part for part in parts if part.type.of)]
    text = some(main[0], voice, determiner, many, name)
    if zones[1:]:
        first, *others = (things.noun(zone, voice) for zone in zones)
        names = (one.part if one.owner and one.owner is first.owner else one for one in others)
        text = f"{joined([text, *names])} together"
    extra = [things.contents(part, voice) for part in parts if part not in main]
    return text + f" (together with {joined(extra)})" * bool(extra)


def _head(determiner: str, name: str, many: bool) -> str:
    return a(name) if determiner == "a" else words(determiner, plural(name, many))


def noun_in(group: e.Expr, voice: Voice) -> str:
    """For one member."""
    if isinstance(group, e.Over) and group.how != "each":
        return member_noun(group, voice)
    return singular(voice.names.list_name(group)) or voice.names.noun(group.type.member)


def _part_of(determiner: str, many: bool, whole: str) -> str:
    if determiner == "the":
        return whole if many else f"the one of {whole}"
    return f"{_OF.get(determiner, determiner or 'some')} of {whole}"


def _people(group: e.Expr) -> bool:
    return group.type.member.sort is Sort.PLAYER


def candidates(group: e.Expr, voice: Voice, determiner: str, many: bool, name: str = "") -> str:
    """Players are those still in unless the book says otherwise, so a filter need not say it."""
    if things.applied(group, "still_in"):
        return _head(determiner, name or "player", many)
    return some(group, voice, determiner, many, name)


def listed(group: e.Apply, voice: Voice, joiner: str) -> str:
    if values := members_of(group):
        return atoms(values, joiner)
    items = [str(things.noun(one, voice)) for one in group.arguments]
    return joined(items, joiner) if max(map(len, items)) < 25 else f"; {joiner} ".join(items)


def of_pick(pick: e.Pick) -> e.Expr:
    if pick.test is None:
        return pick.group
    found = group_of(pick.binder.type)
    return e.Over(found, pick.group.span, "where", pick.binder, pick.group, pick.test)


def member(over: e.Over | ForEach, voice: Voice, many: bool = False) -> tuple[Noun, Voice]:
    """The pronoun for the member at hand."""
    binder = over.binder
    if binder.type.sort is Sort.PLAYER:
        pronoun = they()
    elif binder.type.of:
        pronoun = Noun("the set")
    elif binder.type.sort is Sort.PIECE:
        name = voice.names.noun(binder.type)
        pronoun = replace(named(f"the {name}"), afar=f"that {name}") if many else it(name)
    else:
        pronoun = Noun(f"that {member_noun(over, voice)}")
    return pronoun, voice.calling(binder, pronoun)


def member_noun(over: e.Over | ForEach, voice: Voice) -> str:
    if over.binder.type.sort in (Sort.PIECE, Sort.GROUP):
        return voice.names.noun(over.binder.type)
    listed_as = singular(voice.names.list_name(over.group))
    return listed_as or picks.noun_for(over.binder, voice, over.group)


def each_member(over: e.Over | ForEach, voice: Voice, determiner: str = "each") -> str:
    return candidates(over.group, voice, determiner, False, member_noun(over, voice))


class Filter:
    """A `where`. Its `test` is None if all that it asks for is a kind, which the noun then says."""

    def __init__(self, group: e.Over, voice: Voice, many: bool = False, name: str = "") -> None:
        self.group, self.voice, self.many = group, voice, many
        self.name = name or noun_in(group, voice)
        self.pronoun, inside = member(group, voice, many)
        for end in ("top", "bottom") * isinstance(group.group, e.InZone):
            piece = e.Apply(group.binder.type, group.span, end, (group.group,))
            inside = inside.having_said(things.noun(piece, voice).text, Noun(f"the {end} one"))
        body: e.Expr | None = group.body
        if group.binder.type.kinds != group.group.type.member.kinds:
            self.name = voice.names.noun(group.binder.type)
            both = isinstance(body, e.Apply) and body.name == "and"
            body = (
                replace(body, arguments=body.arguments[1:])
                if both and isinstance(body, e.Apply)
                else None
            )
        self.inside = inside
        self.test = conditions.claim(body, inside) if body else None

    def _sorted(self) -> tuple[str, Claim | None]:
        """The noun, which may be "heart" for a test that says so, and the rest of the test."""
        both = isinstance(self.test, Joined) and self.test.word == "and"
        first, *rest = self.test.parts if both and isinstance(self.test, Joined) else [self.test]
        match first:
            case Clause(subject=self.pronoun, negative=False) if first.sort:
                others = tuple(filter(None, rest))
                return first.sort, Joined("and", others) if others[1:] else next(iter(others), None)
        return self.name, self.test

    @property
    def sort(self) -> str:
        """The noun, if it says all that the test does."""
        name, rest = self._sorted()
        return name * (rest is None and self.test is not None)

    def among(self, determiner: str, many: bool) -> str:
        return candidates(self.group.group, self.voice, determiner, many, self.name)

    def described(self, determiner: str) -> str:
        (name, test), source = self._sorted(), self.group.group
        among = candidates(source, self.voice, determiner, self.many, name)
        head = _head(determiner, name, self.many)
        match test:
            case None if isinstance(source, e.Bound):
                return f"{head} {things.place(source, self.voice)}"
            case None:
                return among
            case Clause(subject=self.pronoun, verb="be", negative=True) if things.applied(
                self.group.body, "!="
            ):
                return f"{among} other than {test.rest}"
        which = relative(test, self.pronoun, self.many, _people(self.group))
        if (
            isinstance(source, e.InZone | e.Bound)
            and which.startswith("of ")
            and isinstance(test, Clause)
        ):
            return f"{head} {which} {things.place(source, self.voice)}"
        if isinstance(source, e.Bound) and (determiner not in ("the", "") or name != self.name):
            return f"{head} {things.place(source, self.voice)} {which}"
        return f"{among}{',' * (', from ' in among)} {which}"


def own_attribute(each: e.Expr) -> str:
    """The attribute that a group such as `hand.rank` takes from each piece."""
    match each:
        case e.Over(how="each", body=e.Attribute(piece=e.Bound(binder=piece))):
            return plain(things.attribute_name(each.body)) * (piece is each.binder)
    return ""


def dice_behind(group: e.Expr, voice: Voice) -> e.Expr:
    """The dice, if the group is only their faces."""
    faces = isinstance(group, e.Over) and own_attribute(group) and things.is_face(group.body, voice)
    return group.group if isinstance(group, e.Over) and faces else group


def _results(each: e.Over, voice: Voice) -> str:
    if dice_behind(each, voice) is not each:
        return f"the faces of {some(each.group, voice, 'the')}"
    if name := own_attribute(each):
        return f"the {plural(name, not is_plural(name))} of {some(each.group, voice, 'the')}"
    pronoun, inside = member(each, voice)
    value = things.noun(each.body, inside)
    if value.owner is pronoun:
        return f"the {value.part} of {each_member(each, voice)}"
    return f"the results of taking, for {each_member(each, voice)}, {value}"
