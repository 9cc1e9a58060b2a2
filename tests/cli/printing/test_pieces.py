"""Dice with the odds that the rules give them, and as many tokens as the game needs."""

from collections import Counter

import pytest

from cli.printing import limits, pieces
from cli.printing.box import Box
from cli.prose.language import ENGLISH
from tablerules import load
from tests.cli.printing.sheets import Pdf

GAME = """
game: Fair
players: {{min: 2, max: 4}}
dice:
  die: {die}
tokens:
  coin: {{}}
zones:
  purse: {{per: player, holds: coin}}
setup: put 20 coin in purse for each player
phases:
  turn: {{do: roll 2 die, next: end}}
end: {{winner: you}}
"""


@pytest.mark.parametrize(
    ("die", "sides"),
    [
        ("[heads, tails]", {"heads": 3, "tails": 3}),
        ("[a, a, a, b]", {"a": 3, "b": 1}),
        ("{faces: [a, b], weights: [20, 30]}", {"a": 4, "b": 6}),
        ("{faces: [a, b], weights: [6, 1]}", {"a": 6, "b": 1}),
        ("{faces: [a, b], weights: [100, 1]}", {}),
    ],
)
def test_a_printed_die_has_the_odds_of_the_rules(die, sides, write):
    kind = load(write(GAME.format(die=die))).checked.rules.kinds["die"]
    assert Counter(pieces.sides(kind) or ()) == sides


@pytest.mark.parametrize(
    ("die", "special"), [("1..6", 0), ("1..20", 0), ("0..5", 1), ("1..7", 1), ("[1, 1..6]", 1)]
)
def test_dice_that_shops_have_are_not_printed(die, special, write):
    assert len(Box(load(write(GAME.format(die=die))), None, ENGLISH).special_dice) == special


def test_every_die_and_token_is_printed_with_nothing_behind_it(rules, write, monkeypatch):
    write(GAME.format(die="[sun, sun, moon]"))
    monkeypatch.setattr(limits, "MAX_FACES_AND_TOKENS", 72)
    assert "92 faces of dice and tokens, more than" in rules("print game.yaml").err
    _, _, err = rules("print game.yaml -p 3 --only dice --only tokens --backs")
    assert "for 3 players.\n  Pages 1-4: 2 dice and 60 tokens" in err
    pdf = Pdf()
    words = Counter(" ".join(map(pdf.text, (0, 2))).split())
    # Each die is there to fold, and to stick. The tokens have a heading.
    assert (words["sun"], words["moon"], words["Coin"]) == (16, 8, 61)
    assert [pdf.text(page) for page in (1, 3)] == ["", ""]
