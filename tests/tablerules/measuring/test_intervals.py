"""Intervals against scipy's."""

import pytest
from scipy import stats

from tablerules.measuring.intervals import mean, mean_of_truths, share
from tests.tablerules.measuring.sampling import sample_of


@pytest.mark.parametrize(("count", "games"), [(0, 10), (3, 10), (10, 10), (251, 100_000)])
def test_a_share_has_wilsons_interval(count, games):
    expected = stats.binomtest(count, games).proportion_ci(method="wilson")
    figure = share(count, games)
    assert (figure.low, figure.high) == pytest.approx(tuple(expected))


def test_a_mean_of_few_games_has_students_interval():
    values = [10**9 + n for n in (3, 9, 4, 4, 15)]  # Large, so that doubles would cancel.
    figure = mean(sample_of(values))
    assert figure.margin == pytest.approx(stats.t.ppf(0.975, 4) * stats.sem(values))


@pytest.mark.parametrize("prize", [500, -500])
@pytest.mark.parametrize("hits", [0, 1, 4, 9, 15])
def test_a_payout_seen_rarely_reaches_as_far_as_wilsons_interval(hits, prize):
    figure = mean(sample_of([prize] * hits + [0] * (20_000 - hits), prize=abs(prize)))
    wilson = stats.binomtest(hits, 20_000).proportion_ci(method="wilson")
    far_end = figure.high if prize > 0 else figure.low
    assert far_end == pytest.approx(prize * wilson.high, rel=0.002)
    assert (figure.rests_on, figure.unseen) == (hits if hits < 10 else None, None if hits else 500)


def test_ten_games_are_more_than_a_handful():
    values = [500] * 10 + [0] * 4990
    figure = mean(sample_of(values))
    assert figure.rests_on is None
    assert figure.margin == pytest.approx(stats.norm.ppf(0.975) * stats.sem(values))
    assert [mean_of_truths(n, 50).rests_on for n in (0, 9, 10, 40, 41)] == [0, 9, None, None, 9]


def test_a_count_that_stayed_at_zero_has_an_interval_but_no_prize():
    figure = mean(sample_of([0] * 5000, prize=1))
    assert figure.high == pytest.approx(share(0, 5000).high, rel=0.002)
    assert (figure.rests_on, figure.unseen) == (0, None)


def test_small_wins_do_not_hide_that_two_games_make_the_spread():
    assert mean(sample_of([0, 1, 2] * 3000 + [5000] * 2)).rests_on == 2


def test_a_prize_matters_only_while_one_such_game_would():
    few, many = (mean(sample_of([0, 1, 2] * n, prize=30)) for n in (1000, 5000))
    assert (few.unseen, many.unseen, many.rests_on) == (30, None, None)
