"""What a player picks, and what it is called from then on."""

from cli.prose.book import conditions, groups, things
from cli.prose.book.clauses import YOU, Noun, it, named, stated
from cli.prose.book.document import Item, in_order, item
from cli.prose.book.simplify import spread, truth
from cli.prose.book.vocabulary import atoms, is_noun, members_of, plain
from cli.prose.book.voice import Voice
from cli.prose.english import a, capital, is_plural, ordinal, plural, sentence, words
from dsl.model import expressions as e
from dsl.model.ruleset import FACE_UP
from dsl.model.types import Sort


def noun_for(binder: e.Binder, voice: Voice, group: e.Expr | None = None) -> str:
    """For one of a pick, a parameter or a loop. A mere letter or two tells a player nothing."""
    member, name = binder.type.of or binder.type, plain(binder.name)
    telling = binder.named and len(name) > 2 and is_noun(name) and not binder.type.of
    if (
        telling
        and member.sort is not Sort.PLAYER
        and (member.sort is Sort.NUMBER or not is_plural(name))
    ):
        return voice.names.value(binder.name, member)
    return groups.noun_in(group, voice) if group else voice.names.noun(member)


def letter(binder: e.Binder) -> Noun:
    return Noun(capital(plain(binder.name)), plural=bool(binder.type.of))


def all_of(picks: tuple[e.Pick, ...], voice: Voice) -> tuple[list[Item], Voice]:
    """A move's picks. Those of one sort are told apart as the first, the second and so on."""
    nouns = [(noun_for(one.binder, voice, one.group), bool(one.binder.type.of)) for one in picks]
    told = []
    for done, (pick, name) in enumerate(zip(picks, nouns, strict=True)):
        place = nouns[: done + 1].count(name) if nouns.count(name) > 1 else 0
        text, voice = picking(pick, "pick", voice, place)
        told.append(_narrowed(text, pick, voice))
    return told, voice


def _narrowed(text: str, pick: e.Pick, voice: Voice) -> Item:
    """With what it must be `if possible`."""
    if pick.binder.type.sort is Sort.PIECE:
        voice = voice.calling(pick.binder, it(voice.names.noun(pick.binder.type)))
    wishes = [conditions.claim(wish, voice) for wish in pick.wishes if truth(wish) is None]
    if len(wishes) < 2:
        return item(words(text, *(f"If possible, {stated(wish, must=True)}." for wish in wishes)))
    rule = "Each of these must be true if possible, with the earlier ones coming first:"
    return item(f"{text} {rule}", in_order([item(sentence(stated(wish))) for wish in wishes]))


def _blindly(pick: e.Pick, chooser: Noun, voice: Voice) -> str:
    """A piece that the player cannot see is picked by its back."""
    member, zones = pick.binder.type.of or pick.binder.type, voice.names.rules.zones
    zone = zones.get(member.zone) if member.sort is Sort.PIECE else None
    if not zone or zone.seen_by == "everyone" or voice.names.are_alike(zone.holds):
        return ""
    owners = (
        x.owner for x in spread(pick.group) if isinstance(x, e.InZone) and x.name == zone.name
    )
    anothers = any(owner and things.noun(owner, voice).text != chooser.text for owner in owners)
    if zone.seen_by == "owner" and not anothers:
        return ""
    turns = any(FACE_UP in voice.names.rules.kinds[kind].state for kind in member.kinds)
    if turns and _is_of_the_face_up(pick):
        return ""
    if zone.shows_top:
        return ", seeing only the top one" + " and any that are face up" * turns
    unseen = "any that are face down" if turns else "them" if pick.binder.type.of else "it"
    return f", without looking at {unseen}"


def _is_of_the_face_up(pick: e.Pick) -> bool:
    test = pick.test
    match test.arguments[0] if isinstance(test, e.Apply) and test.name == "and" else test:
        case e.Attribute(piece=e.Bound(binder=pick.binder), name=e.Literal(value=name)):
            return name == FACE_UP
    return False


def picking(
    pick: e.Pick, verb: str, voice: Voice, place: int = 0, player: e.Expr | None = None
) -> tuple[str, Voice]:
    """The instruction, and the voice in which the pick is known."""
    name, found, note = noun_for(pick.binder, voice, pick.group), pick.binder.type, ""
    if place and found.of:
        called = named(f"the {plural(name)} of the {ordinal(place)} set", True)
        note = f"Call them the {ordinal(place)} set."
    elif place:
        called = named(f"the {ordinal(place)} {name}")
        note = f"Call this {called}."
    elif found.of:
        called = Noun(f"those {plural(name)}", plural=True)
    else:
        called = named(f"{'that' if found.sort is Sort.PIECE else 'the chosen'} {name}")
    after, needed = voice.calling(pick.binder, called), ""
    if found.sort in (Sort.PIECE, Sort.PLAYER):
        what = groups.candidates(groups.of_pick(pick), voice, "a", False, name)
    else:
        what = (
            groups.so_many_of(pick.group, pick.size, voice, name)
            if found.of
            else _one(pick, name, voice)
        )
        needed = stated(conditions.claim(pick.test, after), must=True) if pick.test else ""
    what += _blindly(pick, things.noun(player, voice) if player else YOU, voice)
    return words(sentence(f"{verb} {what}"), note, sentence(needed)), after


def _one(pick: e.Pick, name: str, voice: Voice) -> str:
    if things.applied(pick.group, "list") and (values := members_of(pick.group)):
        return f"{a(name)} ({atoms(values, 'or')})"
    return groups.some(pick.group, voice, "a", False, name)


def of_choice(pick: e.Pick, chooser: Noun, voice: Voice) -> str:
    """A choice in the middle of a sentence."""
    choice = f"of {chooser.owning('choice').text}" if chooser.own else f"chosen by {chooser}"
    choice += _blindly(pick, chooser, voice)
    name, group = noun_for(pick.binder, voice, pick.group), groups.of_pick(pick)
    if pick.binder.type.of:
        what = groups.so_many_of(pick.group, pick.size, voice, name)
        these = voice.calling(pick.binder, Noun(f"those {plural(name)}", plural=True))
        needed = pick.test and f", where {stated(conditions.claim(pick.test, these), must=True)}"
        return f"{what} ({choice}{needed or ''})"
    if things.applied(group, "still_in"):
        return f"a player {choice}{' (you may choose yourself)' * (chooser is YOU)}"
    if things.applied(group, "list") and (values := members_of(group)):
        return f"{a(name)} {choice} ({atoms(values, 'or')})"
    return f"{groups.some(group, voice, 'a', False, name)} ({choice})"
