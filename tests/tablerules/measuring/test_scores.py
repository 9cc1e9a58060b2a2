"""Each seat's mean score, simulated and solved, and what teams and matches do to a result."""

from fractions import Fraction
from statistics import fmean, stdev

import pytest

from tablerules import load, odds, run, simulate
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.interpreter.simulation.test_one_truth import assert_engines_agree
from tests.interpreter.solver.test_reductions import assert_as_enumerated
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")


def fractions(seats):
    return [seat.score.fraction for seat in seats]


def head_start(times=1, **sections):
    """Whoever starts gets a die's worth and the next player 1. Seat 1 starts two times in three."""
    setup = ["start with seat(if roll die > 2 then 1 else 2)"]
    steps = (f"add {times} * roll die to score", "add 1 to left.score")
    return ruleset(*steps, setup=setup, **{"end": {"winner": "lowest score"}} | sections)


def test_by_seat_and_by_turn_order():
    result = odds(head_start(), players=3, fractions=True)
    assert fractions(result.order) == [Fraction(7, 2), 1, 0]
    assert fractions(result.seats) == [Fraction(7, 3), Fraction(11, 6), Fraction(1, 3)]
    assert (result.good_score, result.play_for) == ("low", "win")
    assert_as_enumerated(Table(head_start(), 3), fractions=False)


@pytest.mark.parametrize("times", [1, -300_000_000])
def test_a_simulation_gives_the_mean_and_spread_of_its_games(times):
    table = {"rules": head_start(times), "players": 3, "seed": 5}
    games = [run(**table, number=number).scores for number in range(1, 61)]
    result = simulate(**table, games=60)
    for seat, scores in zip(result.seats, zip(*games, strict=True), strict=True):
        assert seat.score.value == pytest.approx(fmean(scores))
        assert seat.score.margin == pytest.approx(2.000995 * stdev(scores) / 60**0.5)
    assert [seat.score.value for seat in result.order[1:]] == [1, 0]
    assert_engines_agree(Table(table["rules"], 3), range(1, 20))


def test_a_game_without_a_score_has_no_such_fields():
    rules = head_start(end={"winner": "you"})
    assert run(rules, players=2).scores == []
    for result in (odds(rules, players=2), simulate(rules, players=2, games=5)):
        assert "score" not in str({**result.to_dict(), "command": ""})
        assert "play_for" not in result.to_dict()


def walk(*endings, **sections):
    """The table goes round, each player rolling, until someone has rolled a 1 or a 2."""
    turn = {"do": "roll die", "next": [*endings, "end if die < 3", "turn for next player"]}
    end = {"winner": "you", "score": "if player == you then die * 10 else -1"}
    phases = {"turn": turn, "stuck": {"do": [], "next": "stuck"}} if endings else {"turn": turn}
    return ruleset(phases=phases, end=end, **sections)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("endings", "first"), [((), Fraction(3, 5)), (("stuck if die == 3",), Fraction(2, 3))]
)
def test_scores_turn_with_the_table_and_are_of_the_games_that_end(endings, first, exact):
    solution = Solution(Table(walk(*endings), 2), exact)
    assert solution.solver.model.turns
    for seat, wins in zip(solution.result.seats, (first, 1 - first), strict=True):
        mean = 15 * wins - (1 - wins)
        assert seat.score.fraction == mean if exact else seat.score.low < mean < seat.score.high
        assert seat.score.margin < 1e-10


def test_a_score_may_look_into_a_shuffled_stack():
    end = {"winner": "you", "score": "top of deck.rank * seat"}
    rules = ruleset("shuffle deck", end=end, measures={"last": "bottom of deck.rank"})
    assert fractions(odds(rules, players=2, fractions=True).seats) == [2, 4]


def test_a_score_that_is_only_ranked_by_adds_no_states():
    steps = ["add roll die to score for each player"]
    ranked = odds(ruleset(*steps, end={"winner": "highest score"}), players=2, fractions=True)
    end = {"winner": "players where score == max(players.score)"}
    assert ranked.states == odds(ruleset(*steps, end=end), players=2).states
    assert fractions(ranked.seats) == [Fraction(7, 2)] * 2


def test_nor_does_one_that_is_forgotten_on_the_way_to_another_ending(monkeypatch):
    phases = {
        "turn": {"do": "roll die", "next": ["ranked if die == 1", "more"]},
        "more": {"do": ["set score to roll die", *["add roll die to total"] * 2], "next": "plain"},
    }

    def solved(winner):
        end = {"ranked": {"winner": winner}, "plain": {"winner": "you"}}
        return odds(ruleset(phases=phases, end=end), players=1, fractions=True)

    ranked, plain = solved("highest score"), solved("you")
    assert ranked.states == plain.states
    assert fractions(ranked.seats) == [Fraction(5, 6) * Fraction(7, 2)]
    monkeypatch.setattr("tablerules.measuring.odds._FEW_STATES", 0)
    too_large = solved("highest score")
    assert (too_large.seats, too_large.good_score) == (plain.seats, "high")


def test_precision_waits_for_a_score_only_if_the_rules_ask_for_it():
    def played(**sections):
        steps = ["add 6 * roll die - 21 to score"]
        rules = ruleset(*steps, **{"end": {"winner": "highest score"}} | sections)
        return simulate(rules, players=1, precision=0.1, seed=1)

    asked = played(play_for="score")
    assert 0.09 < asked.seats[0].score.margin <= 0.1
    assert played().games == played(end={"winner": "you"}).games < asked.games


@pytest.mark.parametrize(("teams", "players"), [([[1, 3], [2, 4]], 4), ([[1, 2], [3]], 3)])
def test_a_win_by_one_team_is_not_shared(teams, players):
    shared = Fraction(1, 6)
    rules = ruleset(
        *("set score to roll die", "set right.score to roll die"),
        table_sizes=players,
        teams=teams,
        end={"winner": "highest score"},
    )
    table = Table(rules)
    assert odds(rules, fractions=True).shared.fraction == shared
    assert simulate(rules, games=4000, seed=1).shared.value == pytest.approx(shared, abs=0.02)
    assert_engines_agree(table, range(1, 30))


def test_a_match_has_one_ending_and_its_own_score(write):
    rules = load(write("extends: craps\nmatch: {games: 3}"))
    solved = odds(rules, fractions=True)
    assert fractions(solved.seats) == [3 * Fraction(244, 495)]
    assert list(solved.endings) == list(simulate(rules, games=10).endings) == ["match_over"]
