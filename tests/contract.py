"""The test games, which reach what the bundled ones do not, and games as plain data."""

from collections import Counter
from pathlib import Path

from tablerules.playing import as_json, logged

TEST_GAMES = sorted(Path(__file__).with_name("games").glob("*.yaml"))
assert len(TEST_GAMES) >= 10


def log_of(table, seed, number=1, game=None):
    """A game among bots, as the log has it after its first line."""
    return map(logged, table.play(game or table.new_game(), seed, number))


def position(game):
    whole = game.program.wording.position(game.state)
    return {address.name: as_json(held) for address, held in whole.items()}


def pieces_on(game, label=lambda piece: piece["kind"]):
    zones = position(game).values()
    return Counter(label(piece) for zone in zones if isinstance(zone, list) for piece in zone)
