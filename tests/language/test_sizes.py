"""A few letters can stand for many faces, keys or cards, but not for any number of them."""

import pytest

from tests.language.playing import refusal, ruleset

WAYS = {
    "lists": lambda n: {"define": {f"a{i}": ["1..10000"] for i in range(n)}},
    "keys": lambda n: {"values": {f"a{i}": {"index": "1..10000"} for i in range(n)}},
    "cards": lambda n: {
        "cards": {f"a{i}": {"each": {"a": "1..50", "b": "1..100"}} for i in range(n)}
    },
    "uses": lambda n: {"define": {"a": ["1..10000"], **{f"b{i}": "1 in a" for i in range(n - 1)}}},
}


@pytest.mark.parametrize("way", WAYS)
def test_what_ranges_and_lists_stand_for_has_a_limit(way):
    assert ruleset(**WAYS[way](19)).title == "Trial"
    assert "pass the limit of 200,000 parts" in refusal(**WAYS[way](20))
