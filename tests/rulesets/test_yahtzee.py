"""Yahtzee, against plain counting."""

from itertools import combinations_with_replacement, product

import pytest

from tablerules import load
from tests.rulesets import reckoning
from tests.rulesets.positions import Positions

ROLLS = list(combinations_with_replacement(range(1, 7), 5))


def earnings(yahtzee, dice, given):
    """What each open box would add to the score."""
    game = yahtzee.enter("scoring", {"cup": dice} | given)
    found = {}
    for choice in game.legal(0):
        after = game.copy()
        after.decide(0, choice)
        found[game.menus[0].text(choice.picks).split()[1]] = yahtzee.read(after, "1.score")
    return found


def test_every_roll_scores_rightly_in_every_box():
    yahtzee = Positions(load("yahtzee"), 1)
    for dice in ROLLS:
        assert earnings(yahtzee, dice, {}) == reckoning.box_points(dice), dice


@pytest.mark.parametrize("further", [True, False])
def test_a_further_yahtzee_earns_its_bonus_and_is_a_joker_only_as_the_rules_say(further):
    yahtzee = Positions(load("yahtzee", options={"further_yahtzees": further}), 1)
    for face, in_yahtzee_box, upper_open in product(range(1, 7), (None, 0, 50), (True, False)):
        is_open = {"yahtzee": in_yahtzee_box is None, reckoning.UPPER[face - 1]: upper_open}
        given = {f"1.open[{box}]": truth for box, truth in is_open.items()}
        points = reckoning.box_points([face] * 5, joker=further and not any(is_open.values()))
        bonus = 100 if further and in_yahtzee_box else 0
        expected = {box: n + bonus for box, n in points.items() if is_open.get(box, True)}
        given["1.has_fifty"] = in_yahtzee_box == 50
        assert earnings(yahtzee, [face] * 5, given) == expected


@pytest.mark.parametrize(("upper", "earned"), [(44, 18), (45, 53), (62, 53), (63, 18)])
def test_the_upper_bonus_comes_once_at_63(upper, earned):
    found = earnings(Positions(load("yahtzee"), 1), (6, 6, 6, 1, 2), {"1.upper": upper})
    assert (found["sixes"], found["chance"]) == (earned, 21)
