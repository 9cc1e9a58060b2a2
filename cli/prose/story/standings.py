"""How a game ended for each player, as far as one viewer knows, as a table."""

import re

from cli.prose.english import spaced
from cli.prose.story.narrator import Narrator
from tablerules.playing import Address, Viewer
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame


def last_tiebreak(game: LiveGame) -> e.TieBroken | None:
    return next((one for one in reversed(game.final_count) if isinstance(one, e.TieBroken)), None)


def effect_of(tiebreak: e.TieBroken) -> str:
    return "decided" if len(tiebreak.players) == 1 else "narrowed the tie"


def standings(
    game: LiveGame, narrator: Narrator, viewer: Viewer
) -> tuple[list[str], list[list[object]]]:
    """Headings, and a row for each seat. A zone is given by its size."""
    assert game.result
    table, columns = game.view(viewer), dict[str, dict[int, object]]()
    held: dict[Address, object] = {zone: len(pieces) for zone, pieces in table.zones.items()}
    held |= {address: narrator.value(value) for address, value in table.values.items()}
    for address, cell in held.items():
        if address.owner is not None and not address.storage.keys:
            columns.setdefault(spaced(address.storage.name), {})[address.owner] = cell
    sizes = {f"count({heading})" for heading in columns}
    for score in game.seen(game.final_count, viewer):
        if isinstance(score, e.Scored):
            counted = spaced(score.rule.removeprefix("highest ").removeprefix("lowest "))
            if counted not in sizes:
                counted = re.sub(r"^sum\(([\w ]+)\.([\w ]+)\)$", r"\2 in \1", counted)
                columns.setdefault(counted, {})[score.player] = score.value
    results = dict.fromkeys(game.result.winners, "wins") | dict.fromkeys(
        game.result.losers, "loses"
    )
    rows: list[list[object]] = [
        [name, *(column.get(seat, "") for column in columns.values()), results.get(seat, "")]
        for seat, name in enumerate(narrator.names)
    ]
    return ["Player", *columns, "Result"], rows
