"""Filters, counts, sums, rankings and patterns."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.language.playing import failure, members, play, refusal, value

CUP = [2, 2, 3, 4, 6]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("count(cup)", 5),
        ("sum(cup)", 17),
        ("min(cup)", 2),
        ("max(cup)", 6),
        ("count(cup where face == 2)", 2),
        ("count(d in cup where d > 2)", 3),
        ("sum(face * face for each cup)", 69),
        ("sum(d for each d in cup where d < 4)", 7),
        ("any cup where face == 5", False),
        ("no cup where face == 5", True),
        ("any tray", False),
        ("3 in cup", True),
        ("first cup where face > 2", 3),
        ("count(lowest face among cup)", 2),
        ("sum(deck.rank)", 12),
        ("count(deck where rank > 1 and suit == red)", 2),
        ("blue in deck.suit", True),
        ("different(deck.suit)", 2),
        ("alike(deck.suit)", 3),
        ("alike(deck)", 1),
        ("run(deck.rank)", 3),
        ("nth(deck.rank, 3)", 2),
        ("top of deck", "1 red"),
        ("bottom of deck.suit", "blue"),
        ("first deck where rank == 2", "2 red"),
        ("first highest rank among deck", "3 red"),
        ("first highest c.rank among c in deck where c.rank < 3", "2 red"),
        ("top of deck in deck", True),
        ("top of pile", None),
        ("count(a in deck where any b in deck where b.rank > a.rank)", 4),
        ("count(card.suit)", 2),
        ("sum(1..4)", 10),
    ],
)
def test_questions_about_a_group(expression, expected):
    assert value(expression, cup=CUP) == expected


@pytest.mark.parametrize("name", ["count", "sum", "alike", "different", "run"])
def test_an_empty_group_gives_zero(name):
    assert value(f"{name}(cup)") == 0


@pytest.mark.parametrize("expression", ["min(cup)", "max(cup)", "first cup", "random cup"])
def test_an_empty_group_has_no_member_to_give(expression):
    assert "There is nothing here" in failure(f"reveal {expression}")


@pytest.mark.parametrize("place", [0, 6])
def test_nth_stays_within_the_group(place):
    assert "`nth` counts from 1" in failure(f"reveal nth(cup, {place})", cup=CUP)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=7), st.booleans())
def test_patterns_agree_with_counting_by_hand(faces, as_list):
    group = str(faces) if as_list else "cup"
    asked = [f"{name}({group})" for name in ("alike", "different", "run")]
    asked += [f"sets({group}, 2)", *(f"nth({group}, {n + 1})" for n in range(len(faces)))]
    counts = list(Counter(faces).values())
    runs = "".join("x" if face in faces else " " for face in range(1, 7)).split()
    expected = [max(counts), len(counts), max(map(len, runs)), counts.count(2)]
    played = play(*(f"reveal {question}" for question in asked), cup=faces)
    assert played.shown == expected + sorted(faces, reverse=True)


def test_dice_are_sorted_and_compared_in_pairs():
    wins = "count(n in 1..2 where nth(attack, n) > nth(defence, n))"
    dice = {"attack": "1..6", "defence": "1..6"}
    assert value(wins, "roll 3 attack and 2 defence", dice=dice, rolls="3 6 1  3 5") == 1


def test_a_stack_is_taken_from_the_top_and_a_heap_in_the_order_declared():
    steps = ("deal 3 from deck to pile", "move deck to table")
    assert members("pile", *steps) == ["2 red", "1 blue", "1 red"]
    assert members("table", *steps) == ["2 blue", "3 red", "3 blue"]


def test_reading_the_top_of_an_empty_stack_is_an_error():
    assert "a stack may be empty" in failure("reveal top of pile.rank")


def test_a_name_holds_nothing_before_its_let():
    never = "if total > 0"
    steps = (f"let n = 5 {never}", f"let who = left {never}", f"let one = top of deck {never}")
    assert play(*steps, "reveal n", "reveal who == nobody").shown == [0, True]
    assert "`one` names no piece" in failure(*steps, "reveal one.rank")


def test_a_list_leaves_out_the_top_of_an_empty_stack_and_nobody():
    assert members("[top of pile, top of deck]") == ["1 red"]
    assert members("[nobody, left]") == [2]


def test_random_weighs_each_piece_alike():
    step = {"for each": "n in 1..300", "do": "reveal random cup"}
    drawn = Counter(play(step, cup=[1, 1, 1, 5]).shown)
    assert set(drawn) == {1, 5}
    assert 195 < drawn[1] < 255


def test_random_takes_numbers_words_and_players():
    steps = ("reveal random 4..4", "reveal random [red]", "reveal random player where seat == 3")
    assert play(*steps).shown == [4, "red", 3]


MIXED = {"zones": {"bag": {"holds": ["chip", "card"]}}}
FILL = ("move pot to bag", "deal 3 from deck to bag")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("count(bag where kind == chip)", 5),
        ("count(bag where kind == card and rank == 1)", 2),
        ("sum(c.rank for each c in bag where c.kind == card)", 4),
    ],
)
def test_a_mixed_zone_is_narrowed_by_kind(expression, expected):
    assert value(expression, *FILL, **MIXED) == expected


def test_an_attribute_that_only_some_kinds_have_needs_narrowing():
    assert "where kind == card" in refusal("reveal sum(bag.rank)", **MIXED)
