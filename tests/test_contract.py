"""What holds for every bundled game and variant."""

from tablerules import load
from tablerules.table import Table
from tests.bundled import each_edition


@each_edition
def test_the_same_seed_gives_the_same_log(game, variants):
    table = Table(load(game, variants))
    first, again = (list(table.play(table.new_game(), 5)) for _ in range(2))
    assert first == again
    assert not first[-1].get("unfinished")
