"""Clauses that say how many of a group there are: none, any, exactly three."""

from dataclasses import replace

from cli.prose.book import conditions, groups, rankings, things
from cli.prose.book.clauses import Clause, Noun, named, there_is
from cli.prose.book.simplify import spread, uses
from cli.prose.book.voice import Voice
from cli.prose.english import a, plural
from dsl.model import expressions as e
from dsl.model.types import Sort

_SOME_OR_NONE = ("at least one", "no")


def in_own(zone: e.InZone, owner: Noun, voice: Voice) -> str:
    theirs = things.noun(zone, voice).part
    return f"{voice.names.within(zone.name)} {owner.again} {theirs}"


def how_many(group: e.Expr, amount: str, many: bool, voice: Voice) -> Clause:
    group = groups.dice_behind(group, voice)
    name = voice.names.noun(group.type.member)
    people = group.type.member.sort is Sort.PLAYER
    many = many and not (amount == "no" and (people or isinstance(group, e.Over)))
    match group:
        case e.Bound() if things.is_place(group, voice):
            return Clause(things.noun(group, voice), "hold", f"{amount} {plural(name, many)}")
        case e.Bound() if amount == "exactly one":
            return Clause(things.noun(group, voice), "be", f"just one {name}")
        case e.InZone() if amount == "no":
            return Clause(things.noun(group, voice), "be", "empty")
        case e.InZone(owner=e.Expr() as player):
            owner = things.noun(player, voice)
            pieces = plural(name) if amount == "at least one" else f"{amount} {plural(name, many)}"
            return Clause(owner, "have", f"{pieces} {in_own(group, owner, voice)}")
        case e.InZone() if amount == "at least one":
            return Clause(things.noun(group, voice), "be", "empty", negative=True)
        case e.InZone():
            return Clause(things.noun(group, voice), "hold", f"{amount} {plural(name, many)}")
        case e.Apply(name="still_in"):
            return Clause(Noun(f"{amount} {plural(name, many)}", many), "be", voice.names.still_in)
        case e.Over(how="where") if group.binder.type.of:
            pass
        case e.Over(how="where"):
            return _how_many_pass(groups.Filter(group, voice, many), amount, voice)
        case e.Over(how="highest" | "lowest"):
            rank, fits = rankings.ranking(group, voice)
            if fits:
                subject = groups.candidates(group.group, voice, amount, many, name)
                return Clause(Noun(subject, many), "have", rank)
    return there_is(groups.some(group, voice, amount, many), many)


def _named_cards(found: "groups.Filter", amount: str) -> str:
    """Such as "no hearts", or "the 2 of clubs", if the filter asks for no more than that."""
    if found.sort:
        many = found.many or amount == "no"
        return a(found.sort) if amount == "at least one" else f"{amount} {plural(found.sort, many)}"
    match found.test:
        case Clause(subject=found.pronoun, negative=False, unique=True) if amount in _SOME_OR_NONE:
            return found.test.rest
    return ""


def _how_many_pass(found: "groups.Filter", amount: str, voice: Voice) -> Clause:
    test, source, many = found.test, found.group.group, found.many
    match found.group.body:
        case e.Stored(owner=e.Expr() as holder, key=e.Bound(binder=found.group.binder)) as flag if (
            amount in _SOME_OR_NONE and not uses(found.group.binder, holder)
        ):
            mark, keys = conditions.mark(replace(flag, key=None), voice), found.among("any", False)
            return Clause(things.noun(holder, voice), "have", f"{mark} for {keys}", amount == "no")
    if isinstance(source, e.InZone) and (held := _named_cards(found, amount)):
        lacks = amount == "no" and not found.sort
        if not source.owner:
            return Clause(things.noun(source, voice), "hold", held, lacks)
        owner = things.noun(source.owner, voice)
        return Clause(owner, "have", f"{held} {in_own(source, owner, voice)}", lacks)
    if isinstance(test, Clause) and test.subject is found.pronoun:
        if amount == "no" and test.negative:
            return replace(test, subject=Noun(found.among("each", False)), negative=False)
        return replace(test, subject=Noun(found.among(amount, many), many))
    if isinstance(test, Clause) and test.subject.owner is found.pronoun:
        if things.applied(source, "still_in") and amount in ("no", "at least one"):
            someone = named("no player" if amount == "no" else "any player")
            return replace(test, subject=someone.owning(test.subject.part, test.subject.plural))
    elif (
        isinstance(test, Clause)
        and amount == "no"
        and sum(isinstance(p, e.Over) for p in spread(found.group.body)) < 2
    ):
        # "For each die, X is more than 0" is easier than "there is no die for which X is 0".
        opposite = conditions.claim(found.group.body, found.inside, negative=True)
        if isinstance(opposite, Clause):
            text = f"for {found.among('each', False)}, {opposite.subject.text}"
            return replace(opposite, subject=Noun(text, opposite.subject.plural))
    if isinstance(source, e.InZone) and source.owner:
        owner = things.noun(source.owner, voice)
        if owner.own in ("your", "their"):
            return Clause(owner, "have", found.described(amount))
    return there_is(found.described(amount), many)
