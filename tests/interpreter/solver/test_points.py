"""Points that only add up are gains on the way, and leave every figure as it was."""

from fractions import Fraction

import pytest
from hypothesis import given, settings

from tablerules import GameError, odds
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.interpreter.simulation.test_one_truth import assert_engines_agree
from tests.interpreter.solver.enumeration import best_worth, enumerated
from tests.interpreter.solver.sheet_games import sheet_games
from tests.interpreter.solver.test_figures import assert_simulation_covers
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")


def assert_figures(table, result, widest=1e-9):
    figures, _ = enumerated(table, 60_000)
    for about, figure in result.figures().items():
        if figure.fraction is not None:
            assert figure.fraction == figures[about], about
        else:
            assert figure.low - 1e-15 <= figures[about] <= figure.high + 1e-15, about
            assert figure.margin < widest


def best_lead(rules, players):
    """By expectimax: the first seat's mean score, less that of any other."""
    plain = Table(rules, players)
    game = plain.new_game(told=False)
    game.advance()

    def lead(end, seat):
        return sign * (2 * end["scores"][seat - 1] - sum(end["scores"]))

    sign = -1 if rules.checked.rules.score.low_is_good else 1
    return sign * best_worth(game, plain.bots, set(range(players)), lead)[0]


@given(sheet_games())
@settings(max_examples=settings().max_examples // 12)
def test_generated_games(game):
    table = Table(*game)
    assert_figures(table, Solution(table, fractions=True).result)


@given(sheet_games(play_for="score"))
@settings(max_examples=settings().max_examples // 25)
def test_best_play_for_them(game):
    rules, players = game
    result = odds(rules, players=players, bot="optimal", fractions=True)
    first, *others = (seat.score.fraction for seat in result.seats)
    assert first - sum(others) == best_lead(rules, players)
    assert_simulation_covers(result, 3000, rules=rules, players=players, bot="optimal")


def rolls(count, *steps, **sections):
    turn = {"do": [*steps, "add 1 to total"], "next": [f"end if total == {count}", "turn"]}
    return ruleset(phases={"turn": turn}, **sections)


def test_they_make_no_states_even_if_a_lone_player_is_ranked_by_them():
    rules = rolls(50, "add roll die to score", end={"winner": "highest score"})
    alone, rivals = (odds(rules, players=players) for players in (1, 2))
    assert [result.seats[0].score.value for result in (alone, rivals)] == pytest.approx([175] * 2)
    assert (alone.states, rivals.states > 5000) == (2 + 50 + 1, True)


def test_points_without_end_have_an_exact_mean():
    turn = {
        "do": ["add roll die to score", "add 1 to total if die == 1"],
        "next": ["turn if total < 2", "end"],
    }
    rules = ruleset(phases={"turn": turn}, dice={"die": "1..2"}, measures={"result": "score"})
    assert odds(rules, players=1, fractions=True).measures["result"].fraction == 6
    shares = odds(rules, players=1, distribution="result").distribution.shares
    assert [shares[2], shares[4], shares[6]] == pytest.approx([1 / 4, 2 / 8, 3 / 16], abs=1e-13)


def test_points_of_a_game_that_never_ends_count_for_nothing():
    """With 2 points in hand, 6 more are worth a risk of one half. With 12 they are not."""
    rules = ruleset(
        phases={
            "turn": {"do": ["add 10 * roll die - 8 to score", "roll die"], "next": "choice"},
            "choice": {"do": "choose risk or stop", "next": "end"},
            "stuck": {"do": [], "next": "stuck"},
        },
        moves={"risk": {"do": "add 6 to score", "next": "stuck if roll die == 1"}, "stop": {}},
        dice={"die": "1..2"},
        end={"winner": "highest score"},
        play_for="score",
    )
    best, at_random = (odds(rules, players=1, bot=b, fractions=True) for b in ("optimal", "random"))
    assert (best.endless.fraction, best.seats[0].score.fraction) == (0.25, Fraction(32, 3))
    assert at_random.seats[0].score.fraction == (Fraction(7, 2) + Fraction(13, 4)) / Fraction(3, 4)
    assert_engines_agree(Table(rules, 1, "optimal", max_steps=9), range(1, 9))


def test_points_that_overflow_are_still_an_error():
    with pytest.raises(GameError, match="2,147,483,647"):
        odds(rolls(3, "add 200000000 * roll die to score", measures={"m": "score"}), players=1)
