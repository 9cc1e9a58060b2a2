"""Words in order, and ranking by several things."""

import random

import pytest

from tablerules import run
from tests.language.playing import failure, members, play, refusal, ruleset, scores, value

RANKS = [9, 10, "J", "Q", "A"]
CARDS = {"cards": {"card": {"each": {"rank": RANKS, "suit": ["red", "blue"]}}}}


def held(*ranks):
    return [f"move first deck where rank == {rank} to hand" for rank in ranks]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("count(hand where rank > J)", 1),
        ("count(hand where rank >= 10)", 4),
        ("count(hand where 10 < rank)", 3),
        ("max(hand.rank)", "A"),
        ("min(hand.rank)", 9),
        ("nth(hand.rank, 2)", "J"),
        ("run(hand.rank)", 3),
        ("max(hand.rank) > top of deck.rank", True),
        ("(first highest rank among hand).rank", "A"),
        ("count(lowest c.rank among c in hand where c.rank > 10)", 2),
    ],
)
def test_words_are_in_the_order_written(expression, expected):
    assert value(expression, *held(9, 10, "J", "J", "A"), **CARDS) == expected


def test_a_list_gives_an_order_to_the_words_of_a_card_list():
    cards = {"card": {"list": [{"size": size} for size in ("big", "tiny", "small")]}}
    assert "is needed here" in refusal("reveal max(deck.size)", cards=cards)
    sizes = {"sizes": ["tiny", "small", "big"]}
    assert value("max(deck.size)", cards=cards, define=sizes) == "big"
    both = sizes | {"others": ["big", "small", "tiny"]}
    assert "is needed here" in refusal("reveal max(deck.size)", cards=cards, define=both)


def test_words_are_still_no_numbers():
    assert "is needed here" in refusal("reveal sum(deck.rank)", **CARDS)
    assert "is needed here" in refusal("reveal top of deck.rank > 11", **CARDS)


def test_a_word_that_a_test_has_made_a_number_compares_as_one():
    dice = {"spinner": [5, 1, "dog"]}
    steps = ["roll spinner", "reveal spinner != dog and spinner > 1"]
    assert play(*steps, dice=dice, rolls="5").shown == [True]


def test_later_keys_settle_ties():
    best = "highest (suit == blue), then lowest rank among deck where rank != 9"
    assert members(best, **CARDS) == ["10 blue"]
    assert members("lowest (rank == A), then rank, then highest suit among deck", **CARDS) == [
        "9 blue"
    ]


@pytest.mark.parametrize("seed", range(5))
def test_players_rank_as_tuples_do(seed):
    rng = random.Random(seed)
    rows = [tuple(rng.choice([-400_000, -1, 0, 7]) for _ in "abc") for _ in range(6)]
    steps = [
        f"set seat({seat}).{name} to {number}"
        for seat, row in enumerate(rows, 1)
        for name, number in zip("abc", row, strict=True)
    ]
    values = {name: {"per": "player"} for name in "abc"}
    end = {"winner": "highest a, then lowest b, then c"}
    keys = [(a, -b, c) for a, b, c in rows]
    winners = [seat for seat, key in enumerate(keys, 1) if key == max(keys)]
    assert play(*steps, players=6, values=values, end=end).result["winners"] == winners


def test_a_group_as_a_key_is_compared_from_its_highest_down():
    steps = [*held("A", 9), *(f"{step} for left" for step in held("A", 10, 9))]
    steps += [f"{step} for right" for step in held("Q", "Q", "J")]
    define = {"strength": "(any hand), then hand.rank"}
    assert members("highest strength", *steps, define=define, **CARDS) == [2]
    assert value("strength > right.strength", *steps, define=define, **CARDS) is True
    assert value("max(players.strength) == strength", *steps, define=define, **CARDS) is False


def test_a_ranking_is_no_number():
    define = {"strength": "score, then count(hand)"}
    assert "a ranking" in refusal("reveal strength + 1", define=define)
    assert "a ranking" in refusal("let best = strength", define=define)


def test_keys_that_do_not_fit_are_refused_and_never_wrap():
    wide = "first highest score, then total, then total"
    assert value(wide, *scores(1, 2**19 - 1, 3)) == 2
    assert "from -524,288 to 524,287, not `524288`" in failure(*scores(2**19), f"reveal {wide}")
    assert "Rank by fewer things" in refusal("reveal first highest score" + ", then total" * 5)


def test_a_strategy_ranks_by_several_things():
    rules = ruleset(
        "move deck to hand",
        "choose play",
        moves={"play": {"pick": "card in hand", "do": "move card to table"}},
        strategies={"duck": "play lowest (suit == red), then highest rank where rank < A"},
        measures={"right": "any table where rank == Q and suit == blue"},
        **CARDS,
    )
    assert run(rules, bot="duck", seed=1).measures == {"right": True}
