"""Every bundled game and variant, so that a new rule file joins the whole suite."""

import pytest

from dsl.load import RuleFile
from dsl.reading.files import BUNDLED, bundled_games

GAMES = bundled_games()
EDITIONS = [
    (game, variants)
    for game in GAMES
    for file in [RuleFile.read(BUNDLED / f"{game}.yaml")]
    for variants in [(), *((name,) for name in file.variants)]
]
# Each game with its last variant, for what treats a variant like any other rules.
LAST_EDITIONS = list(dict(EDITIONS).items())
assert len(GAMES) >= 11

# Where a test needs no end, it stops here. `test_contract.py` plays each game out, and replays it.
PHASES = 25

each_game = pytest.mark.parametrize("game", GAMES)


def _each(editions):
    names = ["+".join((game, *variants)) for game, variants in editions]
    return pytest.mark.parametrize(("game", "variants"), editions, ids=names)


each_edition = _each(EDITIONS)
each_last_edition = _each(LAST_EDITIONS)
