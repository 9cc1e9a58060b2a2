"""What goes back for a new deal, and how several games make a match."""

from cli.prose.book import amounts, conditions, endings
from cli.prose.book.clauses import stated
from cli.prose.book.document import Block, in_order, item, paragraph
from cli.prose.book.voice import Voice
from cli.prose.english import joined, plural, sentence, words
from dsl.model.ruleset import Holder, Match, Value, Zone


def _every(holder: Holder, voice: Voice) -> str:
    if isinstance(holder, Value):
        name = voice.names.value(holder.name, holder.type)
    else:
        name = voice.names.zone(holder.name)
    if holder.per_player or holder.per_team:
        return f"each {'team' if holder.per_team else 'player'}'s {name}"
    return f"{'every' if holder.keys else 'the'} {name}"


def new_deal(voice: Voice) -> str:
    rules, told = voice.names.rules, list[str]()
    for kind, name in rules.homes.items():
        home: Zone = rules.zones[name]
        cleared = (z for z in rules.zones.values() if z.lasts == "deal" and kind in z.holds)
        pieces = plural(voice.names.kind(kind))
        place = f"{'their own' if home.per_player else 'the'} {voice.names.zone(name)}"
        if sources := [_every(zone, voice) for zone in cleared if zone is not home]:
            told.append(f"return the {pieces} from {joined(sources)} to {place}")
        if rules.kinds[kind].state:
            told.append(f"the {pieces} in {_every(home, voice)} go back to their first state")
    if values := [_every(one, voice) for one in rules.values.values() if one.lasts == "deal"]:
        told.append(f"reset {joined(values)}")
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
    kept = joined(["these records", *(_every(value, voice) for value in own)])
    moves_on = " The seat that the setup counts from moves one place to the left."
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
