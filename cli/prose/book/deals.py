"""What goes back for a new deal, and how several games make a match."""

from collections.abc import Iterable

from cli.prose.book import amounts, conditions, endings
from cli.prose.book.clauses import stated
from cli.prose.book.document import Block, in_order, item, paragraph
from cli.prose.book.voice import Voice
from cli.prose.english import plural, sentence, words
from dsl.diagnostics import joined
from dsl.model.ruleset import Holder, Match, Value


def _every(holders: Iterable[Holder], voice: Voice) -> str:
    """Such as "each player's hand and won pile, and the trick"."""
    whose: dict[str, list[str]] = {}
    for holder in holders:
        if isinstance(holder, Value):
            name = voice.names.value(holder.name, holder.type)
        else:
            name = voice.names.zone(holder.name)
        if holder.per_player or holder.per_team:
            whose.setdefault(f"each {'team' if holder.per_team else 'player'}'s", []).append(name)
        else:
            whose.setdefault("", []).append(f"{'every' if holder.keys else 'the'} {name}")
    shared = whose.pop("", [])
    return joined(
        [*shared, *(f"{owner} {joined(sorted(names, key=len))}" for owner, names in whose.items())]
    )


def new_deal(voice: Voice) -> str:
    rules, told = voice.names.rules, list[str]()
    for kind, name in rules.homes.items():
        home, pieces = rules.zones[name], plural(voice.names.kind(kind))
        cleared = (z for z in rules.zones.values() if z.lasts == "deal" and kind in z.holds)
        if sources := _every((zone for zone in cleared if zone is not home), voice):
            place = f"{'their own' if home.per_player else 'the'} {voice.names.zone(name)}"
            told.append(f"return to {place} the {pieces} from {sources}")
        if rules.kinds[kind].state:
            told.append(f"undo all changes to the {pieces} in {_every([home], voice)}")
    if values := _every((one for one in rules.values.values() if one.lasts == "deal"), voice):
        told.append(f"reset {values}")
    if voice.names.sits_out_deals:
        told.append("players who were out for the deal come back in")
    return words("begin a new deal.", *map(sentence, told))


def over(match: Match, voice: Voice) -> str:
    """When no more games are played."""
    told = [f"after {amounts.quantity(match.games, 'game', voice)}"] if match.games else []
    if match.until:
        told.append(f"after a game if {stated(conditions.claim(match.until, voice))}")
    return ", or ".join(told)


def the_match(voice: Voice) -> list[Block]:
    rules = voice.names.rules
    if not (match := rules.match):
        return []
    own = [v for v in rules.values.values() if v.lasts == "match" and v.name not in match.values]
    adding = ", and add each player's score to their total score" * ("total_score" in match.values)
    kept = joined(filter(None, ("these records", _every(own, voice))))
    unless = ", unless the setup says who starts" * ("start" in voice.names.orders)
    moves_on = f" Each game starts one seat further to the left{unless}."
    steps = [
        f"Record who has won and who has lost{adding}.",
        f"The match is over {over(match, voice)}. {sentence(endings.outcome(match.ending, voice))}",
        f"Until then, keep only {kept}, clear the table and go back to the setup."
        + moves_on * (rules.max_players > 1),
    ]
    return (
        paragraph("Several games make a match. After each game:")
        + in_order([item(step) for step in steps])
        + paragraph(
            "Players who tie share the result of the match." * (rules.max_players > 1),
            endings.scoring(match.ending, voice),
        )
    )
