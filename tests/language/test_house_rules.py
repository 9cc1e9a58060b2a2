"""House rules take a few lines, and work together with the bundled variants."""

import pytest

from tablerules import load
from tablerules.playing.table import Table
from tests.contract import log_of
from tests.language.playing import Played

ACES = """
    extends: aces
    routing: {passing: {6: left(players / 2).hand}}
    phases:
      turn:
        do:
          after:
            roll hand: reverse if count(hand where face == 1) >= 3
"""
HIYALOO = """
    extends: hiyaloo
    penalties: {mistake: {append: bench you}}
    moves:
      zilch:
        do:
          replace:
            refill: deal 10 - count(table) from deck to table
"""
with_any_variant = pytest.mark.parametrize("variants", [(), ("monster-match",), ("kids",)])


@pytest.mark.parametrize("variants", [(), ("pass-threes", "last-ace-wins")])
def test_three_aces_reverse_the_play_and_sixes_go_across(write, variants):
    rules = load(write(ACES), variants, {"roll_off": False})
    rolls = "1 1 1 6 4  4  4 4 4 4 4  4 4 4 4 4 4"
    played = Played(rules, 4, rolls, (), 1)
    assert played.turns == [1, 1, 4, 3, 2]
    assert list(map(len, played.each("hand"))) == [1, 5, 6, 5]


@with_any_variant
def test_a_mistake_costs_the_next_round(write, variants):
    rules = load(write(HIYALOO), variants)
    first = ["2 zilch", "1 pass", "3 pass"]
    assert Played(rules, 3, "2 eyes  2 eyes", first, 1).deciders == [1, 3]
    second = [*first, "1 pass", "3 pass"]
    assert Played(rules, 3, "2 eyes  2 eyes  2 eyes", second, 1).deciders == [1, 2, 3]


@with_any_variant
def test_a_zilch_refills_the_table_only_up_to_ten(write, variants):
    table = Table(load(write(HIYALOO), variants), bot="sharp")
    size, refills = 0, []
    for event in log_of(table, 1):
        if event["event"] == "move":
            size += len(event["pieces"]) * ((event["to"] == "table") - (event["from"] == "table"))
            refills += [size] * (event["to"] == "table")
    assert len(refills) > 3
    assert set(refills[:-1]) == {10}
