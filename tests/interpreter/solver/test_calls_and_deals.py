"""Actions, states, sets, deals and matches: the solver against hand work and enumeration."""

from fractions import Fraction

import pytest

from tablerules import odds
from tablerules.playing.table import Table
from tests.interpreter.solver.test_reductions import assert_as_enumerated
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")

COIN = {"die": "0..1"}
FOUR = {"each": {"rank": "1..2", "suit": ["red", "blue"]}}


def mean(measure, *steps, players=2, **sections):
    rules = ruleset(*steps, measures={"m": measure}, **sections)
    assert_as_enumerated(Table(rules, players), most=60_000)
    return odds(rules, players=players, fractions=True).measures["m"].fraction


def test_a_roll_within_an_action_goes_back_to_its_own_call():
    actions = {"gain(n)": "add n * roll die to total"}
    assert mean("total", "gain 1", "set total to total * 10", "gain 2", actions=actions) == 42


def test_recursion_keeps_each_calls_parameters_across_a_roll():
    grow = ["grow n - 1 if n * roll die > 0", "add n * roll die to total"]
    found = mean("total", "grow 3", actions={"grow(n)": grow}, dice=COIN)
    assert found == Fraction(3, 2) + Fraction(2, 4) + Fraction(1, 8)


def test_recursion_from_player_to_player():
    hand_on = ["hand_on n - 1 for left if n * roll die > 0", "add roll die to score"]
    sections = {"actions": {"hand_on(n)": hand_on}, "dice": COIN, "players": 3}
    assert mean("left.score", "hand_on 4", **sections) == Fraction(1, 4) + Fraction(1, 32)


def test_a_cards_effect():
    cards = [
        {"name": "one", "effect": "add 1 to total"},
        {"name": "luck", "effect": "add roll die to total"},
        {"name": "more", "effect": "add 10 to total; play_top"},
    ]
    actions = {"play_top": ["let it = top of deck", "move it to table", "do it.effect"]}
    sections = {"cards": {"card": {"list": cards}}, "actions": actions}
    assert mean("total", "shuffle deck", "play_top", **sections) == Fraction(67, 12)


@pytest.mark.parametrize("copies", [1, 2])
def test_cards_that_have_changed_their_state(copies):
    cards = {"card": {**FOUR, "state": {"tired": False}}}
    steps = ["deal 9 from deck to table", *["set (random table).tired to true"] * 2]
    steps += ["move random table to hand", "roll die"]
    setup = ["put card in deck"] * (copies - 1)
    found = mean("count(hand where tired)", *steps, cards=cards, setup=setup, dice=COIN)
    assert found == 1 - (1 - Fraction(1, 4 * copies)) ** 2


def test_a_change_to_the_top_of_a_shuffled_stack():
    cards = {"card": {**FOUR, "state": {"tired": False}}}
    steps = ["shuffle deck", "set (top of deck).tired to true", "shuffle deck"]
    steps += ["deal 1 from deck to hand"]
    assert mean("count(hand where tired and rank == 1)", *steps, cards=cards) == Fraction(1, 8)


def test_sets_and_rankings():
    steps = ["shuffle deck", "deal 3 from deck to hand"]
    pairs = "count(2 cards in hand where alike(cards.rank) == 2)"
    assert mean(pairs, *steps) == Fraction(3, 5)
    best = "set total to (random (highest (suit == red), then rank among hand)).rank"
    assert mean("total", *steps, best) == Fraction(3 * 10 + 2 * 6 + 1 * 3 + 3, 20)


def test_everyone_gives_at_once_to_whom_they_choose():
    give = "deal 1 from purse to (choose p in players).purse for each player at once"
    setup = ["deal 1 from pot to purse for each player"]
    found = mean("count(purse) == 3", give, setup=setup, players=3)
    assert found == Fraction(1, 27)


def test_a_new_deal():
    zones = {"hand": {"holds": "card", "per": "player", "lasts": "deal"}}
    one = ["shuffle deck", "deal 1 from deck to hand", "add sum(hand.rank) to total", "new deal"]
    assert mean("total == 4", *one, *one, zones=zones, cards={"card": FOUR}) == Fraction(1, 4)


def test_a_match_forgets_the_pieces_of_its_earlier_games():
    def solved(games):
        rules = ruleset(
            *("shuffle deck", "deal 1 from deck to hand", "roll die"),
            setup=["deal 1 from pot to purse"],
            cards={"card": FOUR},
            dice=COIN,
            end={"winner": "player where sum(hand.rank) == 2"},
            match={"games": games},
        )
        if games == 2:
            assert_as_enumerated(Table(rules, 2), most=60_000)
        return odds(rules, players=2, fractions=True)

    assert solved(2).shared.fraction == Fraction(1, 2)
    assert [seat.score.fraction for seat in solved(3).seats] == [1, Fraction(1, 2)]
