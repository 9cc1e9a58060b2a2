"""Values that can grow without end are cut off, and what is cut is within the error bound."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings

from interpreter.solver import cutoff, methods
from tablerules import GameError, TooLarge, load, odds
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.interpreter.solver.sheet_games import sheet_games
from tests.interpreter.solver.test_figures import assert_simulation_covers
from tests.interpreter.solver.test_points import assert_figures
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")


@pytest.fixture(autouse=True, scope="module")
def _soon_too_large():
    with patch.object(methods, "FEW_STATES", 3000):
        yield


def exploding(step="add roll die to total", target=10, **sections):
    ends = {"won": {"winner": "you"}, "lost": {"loser": "you"}}
    turn = {"do": step, "next": ["turn if die == 6", f"won if total >= {target}", "lost"]}
    return ruleset(phases={"turn": turn}, end=ends, **sections)


def assert_close(figure, true, within=1e-10):
    assert figure.low - 1e-16 <= true <= figure.high + 1e-16
    assert figure.margin < within


def test_an_exploding_die_against_a_target():
    result = odds(exploding(measures={"square": "total * total"}), players=1)
    assert_close(result.seats[0].win, 1 / 12)
    assert_close(result.length, 6 / 5)
    assert_close(result.measures["square"], 10.64 + 4.2**2, 1e-8)  # Its variance, and its mean.
    assert (result.states < 500, result.unfinished) == (True, 0)


def test_a_cap_is_raised_for_as_long_as_it_matters():
    result = odds(exploding("add 100 * roll die to total", 1000), players=1)
    assert_close(result.seats[0].win, 1 / 12)


def test_and_lowered_if_the_game_is_too_large_with_it():
    def run(value, after):
        return {"do": f"add 1 to {value}", "next": [f"{value}_run if roll die > 4", after]}

    phases = {"total_run": run("total", "score_run"), "score_run": run("score", "end")}
    rules = ruleset(phases=phases, end={"winner": "player where total == score"})
    assert_close(odds(rules, players=1, max_states=9000).seats[0].win, 1 / 2)


def test_pig_among_bots_that_may_roll_on_for_ever():
    rules = load("pig", options={"goal": 5})
    assert_simulation_covers(odds(rules, bot="random"), 5000, rules=rules, bot="random")


@given(sheet_games())
@settings(max_examples=settings().max_examples // 25)
def test_whatever_is_cut_from_a_generated_game_is_within_the_bound(game):
    with (
        patch.multiple(cutoff, FIRST_CAP=1, NEGLIGIBLE=0.3),
        patch.multiple(methods, NEGLIGIBLE=0.3, FEW_STATES=0, by_turns=lambda *given: None),
    ):
        table = Table(*game)
        assert_figures(table, Solution(table).result, widest=float("inf"))


def test_best_play_is_cut_off_only_where_no_choice_could_lead():
    """After a 6 it rolls on until the total is 10, and then only if that pays."""
    moves = {"again": {"when": "die == 6", "next": "turn"}, "stop": {}}
    turn = {"do": ["add roll die to total", "choose again or stop"], "next": "end"}
    sections = {"phases": {"turn": turn}, "moves": moves, "play_for": "score"}
    result = odds(
        ruleset(end={"winner": "you", "score": "min(total, 10)"}, **sections),
        players=1,
        bot="optimal",
    )
    assert_close(result.seats[0].score, (15 + (7 + 8 + 9 + 30) / 6) / 6, 1e-9)
    moves["again"]["when"] = "true"
    with pytest.raises(TooLarge, match="`total` seems to grow without end"):
        odds(
            ruleset(end={"winner": "you", "score": "total % 7"}, **sections),
            players=1,
            bot="optimal",
            max_states=10**5,
        )


def test_a_small_game_with_an_end_is_never_cut_off():
    turn = {"do": "add 6 to total", "next": ["turn if roll die == 6 and total < 600", "end"]}
    with pytest.raises(GameError, match="divides by zero"):
        odds(ruleset(phases={"turn": turn}, measures={"m": "1 / (total - 600)"}), players=1)


def test_fractions_are_refused_with_the_reason():
    with pytest.raises(TooLarge, match=r"`total` seems to grow.*Without `--fractions`") as caught:
        odds(exploding(), players=1, fractions=True, max_states=5000)
    assert not caught.value.can_be_raised
