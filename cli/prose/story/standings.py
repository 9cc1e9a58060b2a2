"""How a game ended for each player, as far as one viewer knows, as a table."""

import re

from cli.prose.english import plural, spaced
from cli.prose.story.narrator import Narrator
from tablerules.playing import Address, Viewer
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

_MOST_ZONES = 3  # Of one player. The sizes of more would crowd out the figures that decided.


def last_tiebreak(game: LiveGame) -> e.TieBroken | None:
    return next((one for one in reversed(game.final_count) if isinstance(one, e.TieBroken)), None)


def effect_of(tiebreak: e.TieBroken) -> str:
    return "decided" if len(tiebreak.players) == 1 else "narrowed the tie"


def scores_told(game: LiveGame, viewer: Viewer) -> str:
    """Such as `Scores: 12 for Ana, -12 for Bo.`, where the rules name a score or play is for it."""
    rules, names = game.table.ruleset.checked.rules, game.table.names
    if not rules.score or not (rules.score.stated or rules.play_for == "score"):
        return ""
    scores = game.scores(viewer)
    told = [f"{score}" + f" for {names[seat]}" * (len(names) > 1) for seat, score in scores.items()]
    return f"{plural('Score', len(told) > 1)}: {', '.join(told)}." if told else ""


def standings(
    game: LiveGame, narrator: Narrator, viewer: Viewer
) -> tuple[list[str], list[list[object]]]:
    """Headings, and a row for each seat. A zone is given by its size.

    What lasts only for a deal, or for one game of a match, is left out.
    """
    assert game.result
    table, columns = game.view(viewer), dict[str, dict[int, object]]()
    held: dict[Address, object] = {zone: len(pieces) for zone, pieces in table.zones.items()}
    if len({zone.storage for zone in held if zone.owner is not None}) > _MOST_ZONES:
        held = {}
    held |= {address: narrator.value(value) for address, value in table.values.items()}
    rules = game.table.ruleset.checked.rules
    for name, seats in game.table.teams.items():
        columns.setdefault("Team", {}).update(dict.fromkeys(seats, spaced(name)))
    for address, cell in held.items():
        own = () if address.owner is None or address.storage.keys else (address.owner,)
        lasts = game.table.holder(address).lasts
        if lasts == "match" or (lasts == "game" and not rules.match):
            for seat in own or game.table.team_of(address):
                columns.setdefault(spaced(address.storage.name), {})[seat] = cell
    sizes = {f"count({heading})" for heading in columns}
    for score in game.seen(game.final_count, viewer):
        if isinstance(score, e.Scored):
            counted = spaced(score.rule.removeprefix("highest ").removeprefix("lowest "))
            if counted not in sizes:
                counted = re.sub(r"^sum\(([\w ]+)\.([\w ]+)\)$", r"\2 in \1", counted)
                columns.setdefault(counted, {})[score.player] = score.value
    if rules.score and rules.score.stated and (scores := game.scores(viewer)):
        texts = ({seat: str(cell) for seat, cell in one.items()} for one in columns.values())
        if {seat: str(score) for seat, score in scores.items()} not in texts:
            columns["final score" if "score" in columns else "score"] = dict(scores)
    results = dict.fromkeys(game.result.winners, "wins") | dict.fromkeys(
        game.result.losers, "loses"
    )
    rows: list[list[object]] = [
        [name, *(column.get(seat, "") for column in columns.values()), results.get(seat, "")]
        for seat, name in enumerate(narrator.names)
    ]
    return ["Player", *columns, "Result"], rows
