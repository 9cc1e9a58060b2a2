"""The test games, which reach what the bundled ones do not, and a count of a game's pieces."""

from collections import Counter
from pathlib import Path

TEST_GAMES = sorted(Path(__file__).with_name("games").glob("*.yaml"))
assert len(TEST_GAMES) >= 10


def pieces_on(game, label=lambda piece: piece["kind"]):
    zones = game.program.wording.position(game.state).values()
    return Counter(label(piece) for zone in zones if isinstance(zone, list) for piece in zone)
