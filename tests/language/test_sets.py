"""Picks and questions of sets, joined zones and `if possible`, against brute force."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from interpreter.play import sets
from tests.language.playing import failure, members, play, refusal, value

SUITS = ["red", "blue", "green"]
DECK = [(rank, suit) for rank in range(1, 7) for suit in SUITS]

# Each test of a set, and the same in Python.
TESTS = {
    "count(s) == 3": lambda s: len(s) == 3,
    "count(s) < 3 and 1 < count(s)": lambda s: len(s) == 2,
    "count(s) == count(hand) - 2": None,
    "sum(s.rank) == 9": lambda s: sum(r for r, _ in s) == 9,
    "not sum(s.rank) + count(s) > 8": lambda s: sum(r for r, _ in s) + len(s) <= 8,
    "sum(c.rank - 3 for each c in s) == 0": lambda s: sum(r - 3 for r, _ in s) == 0,
    "count(s) >= 3 and meld(s)": lambda s: len(s) >= 3 and is_meld(s),
    "alike(s.suit) == count(s)": lambda s: len({u for _, u in s}) == 1,
    "different(s.rank) == count(s)": lambda s: len({r for r, _ in s}) == len(s),
    "no s where suit == red": lambda s: all(u != "red" for _, u in s),
    "any s where suit == red": lambda s: any(u == "red" for _, u in s),
    "4 not in s.rank or count(s) == 4": lambda s: all(r != 4 for r, _ in s) or len(s) == 4,
    "count(s where rank > count(s)) <= 1": lambda s: sum(r > len(s) for r, _ in s) <= 1,
    "max(s.rank) == 5 and min(s.rank) <= 2": lambda s: max(s)[0] == 5 and min(s)[0] <= 2,
    "count(hand without s) <= 2": None,
}
MELD = {"meld(m)": "different(m.rank) == 1 or different(m.suit) == 1 and run(m.rank) == count(m)"}


def is_meld(cards):
    ranks = sorted(rank for rank, _ in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return ranks[0] == ranks[-1] or (in_a_row and len({suit for _, suit in cards}) == 1)


def a_hand(seed, size=7):
    """From two decks, so some cards are alike. With the steps and sections that deal it."""
    hand = sorted(random.Random(seed).sample(DECK * 2, size), key=DECK.index)
    steps = [f"move first deck where rank == {r} and suit == {u} to hand" for r, u in hand]
    cards = {"card": {"each": {"rank": "1..6", "suit": SUITS}}}
    return hand, steps, {"cards": cards, "setup": ["put card in deck"], "define": MELD}


def in_python(test, hand):
    if TESTS[test]:
        return TESTS[test]
    exact = "==" in test
    return lambda s: len(s) == len(hand) - 2 or (not exact and len(s) > len(hand) - 2)


def every_set(hand):
    return [one for size in range(1, len(hand) + 1) for one in combinations(hand, size)]


@pytest.mark.parametrize("test", TESTS)
def test_a_pick_offers_the_sets_that_pass_in_the_order_of_counting(test):
    hand, steps, rest = a_hand(len(test))
    moves = {"take": {"pick": f"some s in hand where {test}"}, "none": {}}
    counts = Counter(hand)
    expected = []
    for digits in product(*(range(n + 1) for n in reversed(counts.values()))):
        cards = [card for card, n in zip(counts, digits[::-1], strict=True) for _ in range(n)]
        if cards and in_python(test, hand)(cards):
            expected.append("take " + " ".join(f"{rank} {suit}" for rank, suit in cards))
    assert play(*steps, "choose take or none", moves=moves, **rest).legal() == [*expected, "none"]


@pytest.mark.parametrize("test", TESTS)
def test_a_question_counts_alike_pieces_apart(test):
    hand, steps, rest = a_hand(len(test) + 1)
    passing = list(filter(in_python(test, hand), every_set(hand)))
    asked = [
        f"count(some s in hand where {test})",
        f"sum(sum(s.rank) for each some s in hand where {test})",
    ]
    shown = play(*steps, *(f"reveal {question}" for question in asked), **rest).shown
    assert shown == [len(passing), sum(rank for one in passing for rank, _ in one)]


@pytest.mark.parametrize("seed", range(8))
def test_the_best_split_is_that_of_brute_force(seed):
    hand, steps, rest = a_hand(seed, size=10)

    def best(cards):
        melds = [one for one in every_set(cards) if len(one) >= 3 and is_meld(one)]
        rests = ((one, list((Counter(cards) - Counter(one)).elements())) for one in melds)
        return max((sum(r for r, _ in one) + best(left) for one, left in rests), default=0)

    split = "best_split(sum(s.rank) for each some s in hand where count(s) >= 3 and meld(s))"
    assert value(split, *steps, **rest) == best(hand)


def test_counting_sets_agrees_with_listing_them():
    rng = random.Random(1)
    for _ in range(200):
        copies = [rng.randint(1, 3) for _ in range(rng.randint(1, 5))]
        least, most = rng.randint(-1, 8), rng.randint(-1, 9)
        sizes = [sum(digits) for digits in product(*(range(n + 1) for n in copies))]
        expected = sum(max(least, 1) <= size <= most for size in sizes)
        listed = sets.multisets(list(enumerate(copies)), least, most, bool)
        assert len(list(listed)) == sets.count_multisets(copies, least, most, 10**6) == expected


BIG = {"cards": {"card": {"each": {"rank": "1..13", "suit": ["a", "b", "c", "d"]}}}, "define": MELD}


def test_size_and_pattern_spare_the_search_of_a_large_hand():
    def legal(pick):
        moves = {"take": {"pick": pick}}
        return len(play("move deck to hand", "choose take", moves=moves, **BIG).legal())

    assert legal("2 cards in hand") == legal("some s in hand where count(s) == 2") == 1326
    assert legal("51 cards in hand") == 52
    assert legal("some s in hand where different(s.rank) == 1") == 13 * 15
    assert value("count(some s in deck where sum(s.rank) == 3)", **BIG) == 4 + 16 + 4
    moves = {"take": {"pick": "6 cards in hand"}}
    assert "more possible picks" in failure("move deck to hand", "choose take", moves=moves, **BIG)
    assert "limit on work" in failure("reveal count(20 cards in deck)", **BIG)
    twice = {"setup": ["put card in deck"], **BIG}
    assert "limit of 62" in failure("reveal any 1 cards in deck", **twice)


def test_a_bound_that_fails_rules_nothing_out():
    test = "(any s where rank == 9) and sum(s.rank) <= 6 / total"
    assert value(f"count(some s in deck where {test})") == 0


def test_a_size_may_be_a_name_and_stand_in_a_statement():
    steps = ["set total to 2", "move deck to hand", "move choose total cards in hand to table"]
    game = play(*steps, script=["choose cards 1 red 3 blue"])
    assert game["table"] == ["1 red", "3 blue"]


def test_the_first_of_the_best_sets_can_be_moved():
    best = "first highest sum(s.rank) among 2 s in {} where different(s.rank) == 2"
    assert play(f"move {best.format('deck')} to table")["table"] == ["2 red", "3 red"]
    game = play(
        "move deck to hand", f"move {best.format('hand')} to table", setup=["put card in deck"]
    )
    assert (game["table"], len(game["1.hand"])) == (["2 red", "3 red"], 10)
    assert "nothing here" in failure("move first 7 s in deck to table")


SPREAD = ["deal 2 from deck to hand", "deal 1 from deck to pile", "deal 1 from deck to table"]


def test_joined_zones_are_one_group():
    assert members("pile + hand + table", *SPREAD) == ["2 red", "1 red", "1 blue", "2 blue"]
    assert value("alike((hand + pile + top of deck).suit)", *SPREAD) == 3
    assert value("count(some s in hand + pile + table where sum(s.rank) == 3)", *SPREAD) == 4
    assert value("count((hand + pile) where rank == 2)", *SPREAD) == 1
    assert value("count(hand + top of pile)", SPREAD[0]) == 2
    assert value("sum(cup + tray)", "deal 1 from cup to tray", cup=[2, 3, 6]) == 11
    assert len(play(*SPREAD, "move hand + pile to table")["table"]) == 4


@pytest.mark.parametrize(
    ("step", "pick", "message"),
    [
        ("choose take", "card in hand + table", "A pick is made from one zone"),
        ("choose take", "2 cards in deck", "from a heap, and this is not one"),
        ("choose take", "card in hand if possible", "`if possible` follows a test"),
        ("choose take", "where total > 0 if possible", "none stands before it"),
        ("reverse for each 2 cards in hand", "card in hand", "is a group of sets"),
        ("reveal random some cards in hand", "card in hand", "is a group of sets"),
        ("reveal any some n in 1..3", "card in hand", "does not name a set of pieces"),
        ("reveal best_split(hand.rank)", "card in hand", "what each set is worth"),
        ("deal 1 from hand + table to pile", "card in hand", "does not lie in any one zone"),
    ],
)
def test_mistakes(step, pick, message):
    assert message in refusal(step, moves={"take": {"pick": pick}})


@pytest.mark.parametrize(
    ("pick", "legal"),
    [
        ("card in hand where suit == blue if possible", ["1 blue"]),
        ("card in hand where rank == 3 if possible", ["1 red", "1 blue", "2 red"]),
        (["card in hand where suit == red if possible", "where rank == 1 if possible"], ["1 red"]),
        (["card in hand where rank == 2 if possible", "where suit == blue if possible"], ["2 red"]),
        (["card in hand where rank == 1", "where rank == 2 if possible"], ["1 red", "1 blue"]),
        ("2 cards in hand where alike(cards.suit) == 2 if possible", ["1 red 2 red"]),
        (["n in 1..2", "card in hand where rank == 2 * n if possible"], ["1 2 red"]),
    ],
)
def test_if_possible_narrows_in_turn(pick, legal):
    game = play("deal 3 from deck to hand", "choose take", moves={"take": {"pick": pick}})
    assert game.legal() == [f"take {one}" for one in legal]


def test_possible_is_still_a_name():
    game = play("eliminate player where seat == 2 if possible", values={"possible": False})
    assert game.events("out") == []
