"""Aims and ranges as people type them."""

from math import inf

import pytest

from tablerules import Figure, UsageError, load
from tablerules.measuring.tuning.aims import Band, Even, Reading, miss_of_all
from tablerules.measuring.tuning.ranges import listed
from tablerules.measuring.tuning.until import read_aims, usual_bot
from tablerules.playing.table import Table
from tablerules.results import Subject
from tests.tablerules.measuring.tuning.planted import duel

MEASURES = {"long_wait": "times(wait) > 2", "rolls": "times(wait)"}
MEASURES |= {"rolled": {"per": "player", "value": "total"}}


@pytest.fixture(scope="module")
def table():
    return Table(duel(measures=MEASURES), ["Ana", "Bo"])


@pytest.mark.parametrize(
    ("text", "about", "least", "most"),
    [
        ("length = 40", ("length", ""), 38, 42),
        ("Length 40 ± 1", ("length", ""), 39, 41),
        ("length=۴۰ within 10%", ("length", ""), 36, 44),
        ("mean rolls is 2,5 +/- 0.5", ("measure", "rolls"), 2, 3),
        ("rolls = 1,000", ("measure", "rolls"), 950, 1050),
        ("rolls 20..30", ("measure", "rolls"), 20, 30),
        ("rolls = 20-30", ("measure", "rolls"), 20, 30),
        ("rolls at most 30", ("measure", "rolls"), -inf, 30),
        ("2.rolled >= -3", ("measure", "2.rolled"), -3, inf),
        ("long wait = 5%", ("measure", "long_wait"), 0.04, 0.06),
        ("seat 2 wins = 40%", ("win", "seat 2"), 0.38, 0.42),
        ("2 wins 0.4 within 1 point", ("win", "seat 2"), 0.39, 0.41),
        ("Bo loses 1/4", ("lose", "seat 2"), 0.23, 0.27),
        ("2nd to play wins 45 to 55%", ("win", "order 2"), 0.45, 0.55),
        ("first player scores = 10", ("score", "order 1"), 9.5, 10.5),
        ("draws < 5%", ("drawn", ""), -inf, 0.05),
        ("shared wins ≤ 5٪", ("shared", ""), -inf, 0.05),
    ],
)
def test_an_aim_for_a_figure(table, text, about, least, most):
    (aim,) = read_aims([text], table)
    assert (aim.about, aim.band.least, aim.band.most) == (about, *map(pytest.approx, (least, most)))


def test_even(table):
    assert read_aims([], table) == [Even("seat", False), Even("order", False)]
    assert read_aims(["even turn order within 1%"], table) == [Even("order", False, 0.01)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("balanced", "is not an aim"),
        ("Gem is fair", "no card `Gem`"),
        ("rols = 3", "Did you mean `rolls`"),
        ("wins = 40%", "Say who"),
        ("seat 3 wins = 40%", "no seat or player `3`"),
        ("Ana wins = 40", "written as 40% or 0.4"),
        ("length = 40%", "plain number"),
        ("length = 30..20", "count up"),
        ("length < 30 within 2", "or one limit"),
        ("length = 30 within 0", "from 0.000001 up"),
        ("length = 1/0", "not a number"),
        ("length = " + "9" * 99, "past the limit"),
        ("x" * 201, "at most 200"),
    ],
)
def test_a_wrong_aim(table, text, message):
    with pytest.raises(UsageError, match=message):
        read_aims([text], table)


def test_a_card_is_judged_among_the_bots_of_balance(table):
    asked = ("fair", "fair seats", "fair rolls = 3", "fair Gem", "Gem is fair")
    bots = [usual_bot([text], table.ruleset) for text in asked]
    assert bots == [None] * 3 + ["smart,effort=1"] * 2


def test_one_player_has_no_seats_to_even_out():
    alone = Table(load("craps"))
    with pytest.raises(UsageError, match="has a rival"):
        read_aims([], alone)
    assert read_aims(["wins = 50%"], alone)[0].about == ("win", "seat 1")


def reading(value, margin, band):
    return Reading(
        "", Subject("length"), Figure(value, value - margin, value + margin), band, False
    )


@pytest.mark.parametrize(
    ("value", "band", "miss", "verdict"),
    [
        (41, Band.around(40, 2), (0.5, 0, 1), "reached"),
        (42, Band.around(40, 2), (1, 0.5, 1.5), "unknown"),
        (35, Band.around(40, 2), (2.5, 2, 3), "missed"),
        (39, Band(-inf, 40), (0, 0, 0), "reached"),
        (44, Band(-inf, 40), (3, 2.5, 3.5), "missed"),
        (40, Band(40, 60), (0, 0, 1.5), "unknown"),
    ],
)
def test_the_miss_of_a_figure_that_is_known_to_within_one(value, band, miss, verdict):
    found = reading(value, 1, band).miss
    assert (found, found.verdict) == (miss, verdict)


def test_an_aim_out_of_reach_does_not_hide_another():
    far, near, nearer = (reading(value, 0, Band.around(0, 1)) for value in (9, 3, 0.5))
    assert miss_of_all([far, near]).value > miss_of_all([far, nearer]).value == 9
    assert miss_of_all([nearer, nearer, nearer]).verdict == "reached"


@pytest.mark.parametrize(
    ("text", "values"),
    [("-1..1, 5", "-1 0 1 5"), ("۱-۳", "1 2 3"), ("10..35 by 10", "10 20 30"), ("a,by", "a by")],
)
def test_ranges(text, values):
    assert listed(text, 4) == values.split()


@pytest.mark.parametrize("text", ["1..5", "0..8 by 2", "1..3 by 0", "3..1 by -1"])
def test_a_range_counts_up_within_its_limit(text):
    with pytest.raises(UsageError, match="at most 4 numbers"):
        listed(text, 4)
