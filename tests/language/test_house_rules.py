"""House rules take a few lines, and work together with the bundled variants."""

from collections import Counter

import pytest

from tablerules import load, validate
from tablerules.authoring.examples import play_examples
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
ACES_MATCH = """
    extends: aces
    match: {games: 5, loser: highest games_lost}
"""
COLOURS = """
    extends: hiyaloo
    dice: {colour: [red, green, blue]}
    cards: {monster: {defaults: {colour: [red, green, blue]}}}
    define:
      matches(card): card[part] == number and card.colour == colour
    phases: {round: {do: {replace: {roll number and part: roll number and part and colour}}}}
    examples: null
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


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_aces_as_a_match_is_lost_by_whoever_loses_most_of_five_games(write, seed):
    log = list(log_of(Table(load(write(ACES_MATCH), "pub")), seed))
    games = [event["losers"] for event in log if event["event"] == "game over"]
    losses = Counter(seat for losers in games for seat in losers)
    assert len(games) == 5
    assert log[-1]["losers"] == sorted(s for s in losses if losses[s] == max(losses.values()))


@with_any_variant
def test_a_third_die_asks_for_the_colour_of_the_card_too(write, variants):
    assert validate(write(COLOURS), variants, trials=False) == []
    rules = load(write(COLOURS), variants)
    colours = [card.attributes["colour"] for card in rules.checked.rules.kinds["monster"].varieties]
    assert Counter(colours) == {"red": 19, "green": 18, "blue": 18}
    # Blimble has 2 eyes, and is the second card of the list.
    examples = """
        extends: game.yaml
        examples:
          right:
            given: {table: [Blimble]}
            rolls: 2 eyes green
            moves: 1 grab Blimble
            expect: {1.pile: [Blimble], mistakes: 0}
          wrong:
            given: {table: [Blimble]}
            rolls: 2 eyes red
            moves: 1 grab Blimble
            expect: {1.pile: [], mistakes: 1}
    """
    played = play_examples(write(examples, "tried.yaml"), variants)
    assert {(one.key.text, one.passed) for one in played} >= {("right", True), ("wrong", True)}
    assert all(one.passed for one in played)
