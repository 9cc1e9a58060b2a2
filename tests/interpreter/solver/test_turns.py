"""Solving turn by turn gives what enumeration, expectimax and the whole graph give."""

from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings

from interpreter.solver import methods
from interpreter.solver.turns import solver
from tablerules import GameError, load, odds
from tablerules.measuring.odds import Solution
from tablerules.playing import logged
from tablerules.playing.table import Table
from tests.generated import tables
from tests.interpreter.simulation.test_one_truth import assert_engines_agree
from tests.interpreter.solver.enumeration import TooMany, enumerated
from tests.interpreter.solver.sheet_games import sheet_games
from tests.interpreter.solver.test_points import assert_figures, best_lead
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")


@pytest.fixture(autouse=True, scope="module")
def _however_small():
    with patch.object(methods, "FEW_STATES", 0), patch.object(solver, "_LEAST_DROPPED", 0):
        yield


def moves_made(table, seed):
    return list(map(logged, table.play(table.new_game(), seed)))


def by_turns(table):
    solution = Solution(table)
    assume(isinstance(solution.solver, solver.TurnSolver))
    return solution.result


@given(sheet_games())
@settings(max_examples=settings().max_examples // 25)
def test_generated_games(game):
    table = Table(*game)
    assert_figures(table, by_turns(table))


@given(tables())
@settings(max_examples=settings().max_examples // 25)
def test_games_of_any_statements(table):
    try:
        enumerated(table, 1500)
    except (TooMany, GameError):
        assume(False)
    assert_figures(table, Solution(table).result)


@pytest.mark.parametrize("aim", ["score", "win"])
@given(game=sheet_games())
@settings(max_examples=settings().max_examples // 50)
def test_best_play(aim, game):
    rules, players = game

    def solved(solve):
        table = Table(rules, players, f"optimal,for={aim}")
        return solve(table), [moves_made(table, seed) for seed in range(1, 12)], table

    result, games, table = solved(by_turns)
    with patch.object(methods, "FEW_STATES", 10**5):
        whole, its_games, _ = solved(lambda table: Solution(table).result)
    assert games == its_games
    for about, figure in result.figures().items():
        assert figure.value == pytest.approx(whole.figures()[about].value, abs=1e-12), about
    assert_engines_agree(table, range(1, 6))
    if aim == "score":
        first, *others = (seat.score.value for seat in result.seats)
        assert first - sum(others) == pytest.approx(best_lead(rules, players), abs=1e-12)


def test_yahtzee_with_few_boxes(tmp_path):
    """Alone, the box `chance` is worth 70/3."""
    (tmp_path / "short.yaml").write_text(
        "extends: yahtzee\n"
        "setup: {append: ['set open[box] to box == chance for each box in boxes']}\n"
    )
    result = odds(
        load(tmp_path / "short.yaml", "no-bonuses"), players=1, bot="optimal", max_states=20_000
    )
    assert result.seats[0].score.value == pytest.approx(70 / 3, abs=1e-12)


def two_rolls(*scoring, next):
    rolling = {"do": ["roll cup", "choose again or stand"], "next": "scoring"}
    return ruleset(
        phases={"rolling": rolling, "scoring": {"do": ["roll die", *scoring], "next": next}},
        moves={"again": {"do": "roll cup"}, "stand": {}},
        dice_in_cup=1,
    )


def test_a_game_that_comes_back_to_a_position_is_solved_whole():
    rules = two_rolls("set total to (total + sum(cup)) % 2", next=["end if total == 1", "rolling"])
    solution = Solution(Table(rules, 1))
    assert not isinstance(solution.solver, solver.TurnSolver)
    assert solution.result.length.value == pytest.approx(4)


def test_an_error_is_reported_with_what_the_turn_has_carried():
    steps = ("add 1 to total", "set score to 1 / (total + sum(cup) - 8)")
    with pytest.raises(GameError, match="divides by zero") as caught:
        odds(two_rolls(*steps, next=["end if total == 2", "rolling"]), players=1)
    assert (caught.value.position["total"], len(caught.value.position["cup"])) == (1, 1)
