"""Shapes in which a careless wording would change the rule."""

from pathlib import Path

import pytest

from cli.prose.book import book, markdown
from cli.prose.english import a, plural, singular
from tablerules import load
from tablerules.ruleset import from_dict

DATA = load(Path(__file__).with_name("every-form.yaml")).to_dict()


def told(step):
    data = {**DATA, "penalties": {"fine": [step]}}
    return markdown(book(from_dict(data, "game"))).partition("**Fine:** ")[2].partition("\n\n##")[0]


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("not (stormy and points > 2)", "the “stormy” mark is off or you have at most 2 points"),
        ("3 < count(hand)", "you have more than 3 cards in your hand"),
        ("not count(hand) == 0", "you have cards in your hand"),
        (
            "count(player where ready) != 1",
            "the number of players who have the “ready” mark is not 1",
        ),
        ("no cup where face != 6", "each die in your cup shows 6"),
        ("4 not in cup", "no die in your cup shows 4"),
        ("gentle or stake % 2 == 0", "the stake is even"),
        (
            "if stormy then false else ready",
            "the “stormy” mark is off and you have the “ready” mark",
        ),
        (
            "stormy and (out or stake > 1)",
            "the “stormy” mark is on, "
            "and either you are out of the game or the stake is more than 1",
        ),
        ("(stake + 1) * stake == 6", "(the stake plus 1) times the stake is 6"),
        (
            "any player where any p in players where p.seat > seat",
            "there is at least one player for whom any player's seat number "
            "is more than that player's seat number",
        ),
    ],
)
def test_a_condition(test, words):
    assert (
        told(f"reverse if {test}").replace(":\n  - R", ", r")
        == f"If {words}, reverse the direction of play."
    )


def test_an_otherwise_belongs_to_the_right_if():
    inner = {"if": "ready", "do": "reverse"}
    assert told({"if": "stormy", "do": [inner], "else": "shuffle deck"}).splitlines()[1:] == [
        "  1. If the “stormy” mark is on:",
        "     - If you have the “ready” mark, reverse the direction of play.",
        "  2. Otherwise, shuffle the deck.",
    ]


def test_deeply_nested_filters_are_worded():
    test = "stormy"
    for _ in range(18):
        test = f"no hand where {test}"
    assert told(f"reverse if {test}").count("card in your hand") == 18


def test_conditions_within_conditions_do_not_double_the_length():
    test = "stormy"
    for _ in range(20):
        test = f"(if {test} then ready else out)"
    assert told(f"reverse if {test}").count("stormy") == 2


@pytest.mark.parametrize(
    ("one", "many"),
    [("die", "dice"), ("box", "boxes"), ("life", "lives"), ("army", "armies"), ("pass", "passes")],
)
def test_number(one, many):
    assert (singular(many), singular(one), plural(many)) == (one, one, many)
    assert plural(one) == many


def test_articles():
    assert [a(noun) for noun in ("ace", "unit", "8", "hour")] == [
        "an ace",
        "a unit",
        "an 8",
        "an hour",
    ]
