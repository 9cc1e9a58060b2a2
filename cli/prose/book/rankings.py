"""What things are ranked by: one measure, or several in turn."""

from dataclasses import replace

from cli.prose.book import conditions, groups, things
from cli.prose.book.clauses import Noun, relative, stated
from cli.prose.book.voice import Voice
from dsl.model import expressions as e
from dsl.model.types import Sort

_OTHER_WAY = {"highest": "lowest", "lowest": "highest"}
_FROM_THE_TOP = "each taken once, from the highest down"


def ranking(group: e.Over, voice: Voice) -> tuple[str, bool]:
    """Such as "the most cards", and whether a member can be said to have that."""
    keys = _flat(group.body)
    if len(keys) == 1 and group.body.type.sort is not Sort.TRUTH:
        return _by_one(group, voice)
    first, *others = (
        _preferred(
            replace(group, body=key, how=_OTHER_WAY[group.how] if turned else group.how), voice
        )
        for key, turned in keys
    )
    if first.startswith("the "):
        return f"{first} (ties go to {', then to '.join(others)})", True
    return f"the best claim (prefer {', then '.join((first, *others))})", True


def _flat(expr: e.Expr, turned: bool = False) -> list[tuple[e.Expr, bool]]:
    """The keys, each with whether less of it counts as more."""
    if not isinstance(expr, e.Ranking):
        return [(expr, turned)]
    pairs = zip(expr.keys, expr.reversed, strict=True)
    return [found for key, back in pairs for found in _flat(key, turned != back)]


def _preferred(group: e.Over, voice: Voice) -> str:
    pronoun, inside = groups.member(group, voice)
    person = group.binder.type.sort is Sort.PLAYER
    if group.body.type.sort is Sort.TRUTH:
        test = conditions.claim(group.body, inside, negative=group.how == "lowest")
        return f"one {relative(test, pronoun, False, person)}"
    rank, fits = _by_one(group, voice)
    if group.body.type.of:
        rank += f", {_FROM_THE_TOP}"
    return rank if fits else f"one for {'whom' if person else 'which'} {rank}"


def _by_one(group: e.Over, voice: Voice) -> tuple[str, bool]:
    pronoun, inside = groups.member(group, voice)
    score = things.noun(group.body, inside)
    if score is pronoun or score.text == f"the number on {pronoun}":
        return f"the {group.how} {'value' if score is pronoun else 'number'}", True
    match group.body:
        case e.Attribute(piece=e.Apply(name="top", arguments=(zone,))) if score.part:
            score = Noun(f"the {score.part} on top of {things.noun(zone, inside)}")
    if score.owner is pronoun:
        measure = score.part
    elif score.text.startswith("the ") and not isinstance(group.body, e.Arithmetic):
        measure = score.text.removeprefix("the ")
    else:
        return f"{score} is {group.how}", False
    if measure.startswith("number of "):
        most = "most" if group.how == "highest" else "fewest"
        counted = measure.removeprefix("number of ")
        if group.binder.type.of:
            counted = counted.removesuffix(f" in {pronoun}")
        return f"the {most} {counted}", True
    return f"the {group.how} {measure}", True


def keys(expr: e.Expr, voice: Voice) -> list[str]:
    """Each thing that is compared, with what counts as higher where that is not plain."""
    told = []
    for key, turned in _flat(expr):
        if key.type.sort is Sort.TRUTH:
            test = stated(conditions.claim(key, voice))
            told.append(f"whether {test} ({'no beats yes' if turned else 'yes beats no'})")
        else:
            notes = [_FROM_THE_TOP] * bool(key.type.of) + ["lower beats higher"] * turned
            told.append(str(things.noun(key, voice)) + f" ({'; '.join(notes)})" * bool(notes))
    return told
