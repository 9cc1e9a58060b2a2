"""`without` takes away one member for each of the others, as a bag of pieces would."""

from collections import Counter
from itertools import product

import pytest

from tests.language.playing import members, play, refusal, value


def test_the_dice_that_are_not_picked():
    keep = {"pick": "some dice in cup", "do": "reveal d.face for each d in cup without dice"}
    assert play("choose keep", cup=[2, 2, 5], script=["keep 2"], moves={"keep": keep}).shown == [
        2,
        5,
    ]


def test_they_can_be_rolled_and_moved():
    for step, rolls, left in (
        ("roll cup without dice", "6 6", [2, 6, 6]),
        ("move cup without dice to tray", "", [2]),
    ):
        keep = {"keep": {"pick": "some dice in cup", "do": step}}
        played = play("choose keep", cup=[2, 2, 5], rolls=rolls, script=["keep 2"], moves=keep)
        assert played["cup"] == left


def test_any_two_lists_against_counting():
    for whole, others in product([[1, 2, 1, 3, 1], [2]], [[1], [1, 1], [3, 3, 2], [4]]):
        found = members(f"{whole} without {others}")
        assert Counter(found) == Counter(whole) - Counter(others)


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("deck.rank without 1", [1, 2, 2, 3, 3]),
        ("deck.rank without deck.rank", []),
        ("(deck without top of deck without bottom of deck).rank", [1, 2, 2, 3]),
        ("(deck without top of pile).rank", [1, 1, 2, 2, 3, 3]),
        ("(deck without top of deck where rank < 3).rank", [1, 2, 2]),
        ("players without you", [2, 3]),
        ("1..4 without 2..3", [1, 4]),
        ("[red, blue] without red", ["blue"]),
        ("1..6 without cup", [1, 3, 4, 6]),
    ],
)
def test_groups_of_every_sort(group, expected):
    assert members(group, cup=[2, 2, 5]) == expected


def test_from_a_stack_the_upper_twin_is_the_one_left_aside():
    steps = ["deal 2 from deck to table", "move deck without table to pile"]
    played = play(*steps, cards={"card": {"list": [{"n": 1, "copies": 3}, {"n": 2}]}})
    assert (played["deck"], played["pile"]) == ([1], [2])


def test_the_others_must_be_of_the_same_sort():
    assert "write `where`" in refusal("reveal count(deck without 2)")


def test_it_is_no_reserved_word():
    assert value("without + 1", values={"without": 2}) == 3
