"""`defaults` adds a column and `change` alters one card, so a variant retypes no list."""

import pytest

from tests.dsl.reading.cards.lists import copies, deck, read, seen

pytestmark = pytest.mark.usefixtures("folder")

FARM = "Name,Cost,Qty\nFox,3,2\nHen,1,5\nCow,-,"
VARIANTS = """\
variants:
  race:
    cards: {card: {defaults: {speed: 1}, change: {Fox: {speed: 4}}}}
    measures: {seen: sum(deck.speed)}
  dear: {cards: {card: {change: {Fox: {cost: 9}, Hen: {copies: 0}}}}}
"""


def test_a_variant_adds_a_column():
    ruleset = read(FARM, more=VARIANTS, variants="race")
    assert (seen(ruleset), ruleset.warnings) == (2 * 4 + 5 + 1, [])


def test_the_changes_of_two_variants_add_up():
    assert deck(read(FARM, more=VARIANTS, variants=["race", "dear"])) == [
        ({"name": "Fox", "cost": 9, "speed": 4}, 2),
        ({"name": "Cow", "cost": 0, "speed": 1}, 1),
    ]


def test_defaults_fill_empty_cells():
    ruleset = read(FARM.replace("-", ""), "file: cards.csv, defaults: {cost: 7, copies: 3}")
    assert deck(ruleset)[1:] == [({"name": "Hen", "cost": 1}, 5), ({"name": "Cow", "cost": 7}, 3)]


def test_one_of_several_cards_of_a_name_is_told_by_an_attribute():
    keys = "file: cards.csv, change: {Fox: {cost: 2}, Fox grey: {cost: 5}}"
    ruleset = read("Name,Fur,Cost\nFox,red,1\nFox,grey,1", keys)
    assert [card["cost"] for card, _ in deck(ruleset)] == [2, 5]


def test_they_work_on_cards_that_come_from_no_file():
    keys = "each: {rank: 1..2, suit: [sun]}, list: [{rank: 0, suit: none, worth: 9}], "
    keys += "defaults: {worth: 1, copies: 2}, change: {2 sun: {worth: 5, copies: 1}}"
    assert copies(read("", keys)) == {"1 sun 1": 2, "2 sun 5": 1, "0 none 9": 2}


@pytest.mark.parametrize(
    "cards",
    [
        "file: cards.csv",
        "each: {name: [a, b, c, d]}",
        "list: [{name: a}, {name: b}, {name: c}, {name: d}]",
    ],
)
def test_a_list_of_defaults_is_dealt_round_the_cards(cards):
    keys = f"{cards}, defaults: {{hue: [red, green, blue], rare: [true, false], copies: [1, 2]}}"
    assert [(*card.values(), n) for card, n in deck(read("Name\na\nb\nc\nd", keys))] == [
        ("a", "red", True, 1),
        ("b", "green", False, 2),
        ("c", "blue", True, 1),
        ("d", "red", False, 2),
    ]


def test_a_card_with_a_value_of_its_own_takes_its_turn_of_the_list():
    keys = "file: cards.csv, defaults: {cost: [1, 2, 3], copies: [4, 5]}"
    ruleset = read("Name,Cost,Copies\na,,1\nb,9,\nc,,\nd,,", keys)
    assert [(card["cost"], n) for card, n in deck(ruleset)] == [(1, 1), (9, 5), (3, 4), (1, 5)]
