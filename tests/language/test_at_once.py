"""All players do a step at once, so nothing moves twice."""

import pytest

from tests.language.playing import play, refusal, scores

AT_ONCE = "for each player at once"
PILES = {"zones": {"stock": {"holds": "card", "per": "player", "stack": True}}}
HANDS = "deal 2 from deck to hand for each player"
STOCKS = "deal 2 from deck to stock for each player"


def ranks(game, zone):
    return ["".join(card[0] + card[2] for card in held) for held in game.each(zone)]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("move hand to left.hand", ["3r3b", "1r1b", "2r2b"]),
        ("move left.hand to hand", ["2r2b", "3r3b", "1r1b"]),
        ("deal 2 from hand to right.hand", ["2r2b", "3r3b", "1r1b"]),
        ("move hand where suit == red to left.hand", ["1b3r", "1r2b", "2r3b"]),
        ("move first hand to left.hand", ["1b3r", "1r2b", "2r3b"]),
        ("move hand to left.hand if count(hand) == 2 and seat < 3", ["", "1r1b", "2r2b3r3b"]),
    ],
)
def test_heaps(step, expected):
    assert ranks(play(HANDS, f"{step} {AT_ONCE}"), "hand") == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("move stock to left.stock", ["3b3r", "1b1r", "2b2r"]),
        ("move top of stock to left.stock", ["3b1r", "1b2r", "2b3r"]),
        ("move top of stock to bottom of left.stock", ["1r3b", "2r1b", "3r2b"]),
        ("move bottom of stock to bottom of left.stock", ["1b3r", "2b1r", "3b2r"]),
        ("move bottom of stock to left.stock", ["3r1b", "1r2b", "2r3b"]),
        ("deal 5 from stock to left.stock", ["3b3r", "1b1r", "2b2r"]),
    ],
)
def test_stacks(step, expected):
    assert ranks(play(STOCKS, f"{step} {AT_ONCE}", **PILES), "stock") == expected


def test_each_player_chooses_before_anything_moves():
    script = ["choose card 1 blue", "choose card 2 red"]
    game = play(HANDS, f"move choose card in hand to left.hand {AT_ONCE}", script=script)
    assert game.legal() == ["choose card 3 red", "choose card 3 blue"]


def test_a_die_is_routed_only_once():
    steps = ["roll tray for each player", f"route tray by passing {AT_ONCE}"]
    setup, routing = ["put 1 die in tray", "put 1 die in left.tray"], {1: "left.tray", 6: "cup"}
    game = play(*steps, setup=setup, routing={"passing": routing}, rolls="1 3", players=4)
    assert game.each("tray") == [[], [1, 3], [], []]


def test_tokens_that_arrive_are_not_passed_on():
    steps = ["deal 1 from pot to purse", f"deal 1 from purse to left.purse {AT_ONCE}"]
    assert list(map(len, play(*steps).each("purse"))) == [0, 1, 0]
    steps[1:] = ["roll 2 die", f"route purse by passing with die {AT_ONCE}"]
    game = play(*steps, routing={"passing": {1: "left.purse", 2: "pot"}}, rolls="1 2")
    assert list(map(len, game.each("purse"))) == [0, 1, 0]


def test_values_are_all_read_first():
    assert play(*scores(1, 2, 3), f"set score to left.score {AT_ONCE}").each("score") == [2, 3, 1]
    assert play(*scores(1, 2, 3), f"add score to left.score {AT_ONCE}").each("score") == [4, 3, 5]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (f"deal 1 from deck to hand {AT_ONCE}", "would take the same pieces of `deck`"),
        (f"shuffle deck {AT_ONCE}", "`shuffle deck` cannot be done at once"),
        ("move card to table for each card in hand at once", "Only players do things at once"),
    ],
)
def test_mistakes(step, message):
    assert message in refusal(step)
