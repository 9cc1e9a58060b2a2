"""Games that never end, end slowly, fail, or are too large."""

from fractions import Fraction

import pytest

from tablerules import GameError, TooLarge, load, odds
from tests.language.playing import ruleset


def test_the_chance_of_playing_for_ever_is_given_and_means_leave_it_out():
    rules = ruleset(
        phases={
            "turn": {"do": "roll die", "next": ["stuck if die == 1", "end if die > 4", "turn"]},
            "stuck": {"do": [], "next": "stuck"},
        },
        measures={"turns": "times(turn)", "long": "times(turn) > 2"},
    )
    exact, rounded = (
        odds(rules, players=2, fractions=f, distribution="turns") for f in (True, False)
    )
    assert (exact.endless.fraction, exact.measures["turns"].fraction) == (Fraction(1, 3), 2)
    assert (exact.seats[0].win.fraction, exact.seats[0].lose.fraction) == (Fraction(2, 3), 0)
    for result in (exact, rounded):
        assert result.unfinished == pytest.approx(1 / 3, abs=1e-12)
        assert result.measures["turns"].value == pytest.approx(2, abs=1e-12)
        assert result.measures["long"].value == pytest.approx(1 / 4, abs=1e-12)
        assert result.distribution.shares[3] == pytest.approx(1 / 8, abs=1e-12)


def test_a_game_that_never_ends_has_no_means():
    rules = ruleset(phases={"turn": {"do": "roll die", "next": "turn"}}, measures={"m": "total"})
    result = odds(rules, players=2, distribution="m")
    assert (result.unfinished, result.measures, result.length) == (1, {}, None)


def test_a_slow_random_walk_is_solved_within_its_bound():
    rules = ruleset(
        phases={"turn": {"do": "add 2 * roll die - 3 to total", "next": "turn for next player"}},
        dice={"die": "1..2"},
        end={"when": "total == 100 or total == -200", "winner": "player where total == 100"},
    )
    result = odds(rules, players=3)
    for figure, true in ((result.seats[0].win, 2 / 3), (result.length, 20_000)):
        assert figure.low <= true <= figure.high
        assert figure.margin < 1e-9 * max(true, 1)


def test_an_error_that_can_happen_is_reported_however_rare():
    rules = ruleset(
        "set total to sum(roll 12 die)",
        "roll spare",
        "set score to 1 / (total - 72)",
        dice={"spare": "1..2"},
    )
    with pytest.raises(GameError, match="divides by zero") as caught:
        odds(rules, players=1)
    assert caught.value.position["total"] == 72


@pytest.mark.parametrize(
    ("limit", "enough", "too_little"),
    [("states", 683, 682), ("memory", 400 * 2**20, 200 * 2**20), ("work", 10**9, 10**6)],
)
def test_each_limit_from_both_sides(limit, enough, too_little):
    rules = load("aces", options={"roll_off": False})
    assert odds(rules, players=3, **{f"max_{limit}": enough}).states == 683
    with pytest.raises(TooLarge) as caught:
        odds(rules, players=3, **{f"max_{limit}": too_little})
    assert caught.value.limit == limit
    assert caught.value.command == "rules simulate aces --set roll_off=false -p 3"


def test_fractions_of_a_large_game_are_refused_before_they_are_tried():
    with pytest.raises(TooLarge, match="work"):
        odds("aces", fractions=True, max_work=10**9)


def test_a_measure_that_is_too_much_work_does_not_cost_the_other_figures():
    rules = ruleset(
        phases={
            "turn": {"do": "roll die", "next": ["end if die == 1", "turn if die < 50", "other"]},
            "other": {"do": [], "next": "turn"},
        },
        dice={"die": "1..100"},
        measures={"product": "times(turn) * times(other)", "turns": "times(turn)"},
    )
    result = odds(rules, players=1, max_work=10**7)
    assert result.unsolved == ["product"]
    assert result.measures["turns"].value == pytest.approx(100)


def test_a_refusal_names_what_makes_the_states_and_knows_that_a_higher_limit_could_help():
    rules = ruleset(
        "roll cup",
        "roll die",
        "set total to sum(cup) % die",
        dice_in_cup=7,
        measures={"m": "total"},
    )
    with pytest.raises(TooLarge, match=r"differ most in the zone `cup`\.$") as caught:
        odds(rules, players=1, max_states=30)
    assert caught.value.can_be_raised


def test_or_that_it_could_not():
    with pytest.raises(TooLarge, match=r"zone `table`.*could ever hold") as caught:
        odds("hiyaloo", max_states=100)
    assert (caught.value.limit, caught.value.can_be_raised) == ("states", False)
