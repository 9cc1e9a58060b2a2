"""Intervals against scipy's, and how often they and the marks are wrong."""

from random import Random

import pytest
from scipy import stats

from tablerules.measuring.intervals import apart, mean, share


@pytest.mark.parametrize(("count", "games"), [(0, 10), (3, 10), (10, 10), (251, 100_000)])
def test_a_share_has_wilsons_interval(count, games):
    expected = stats.binomtest(count, games).proportion_ci(method="wilson")
    figure = share(count, games)
    assert (figure.low, figure.high) == pytest.approx(tuple(expected))


def test_a_mean_of_few_games_has_students_interval():
    values = [10**9 + n for n in (3, 9, 4, 4, 15)]  # Large, so that doubles would cancel.
    figure = mean(sum(values), sum(value**2 for value in values), 5)
    assert figure.margin == pytest.approx(stats.t.ppf(0.975, 4) * stats.sem(values))


def test_many_comparisons_together_raise_few_false_alarms_and_find_a_real_gap():
    random = Random(1)

    def sample(chance):
        return share(round(random.gauss(chance * 10_000, 50)), 10_000)

    tables = [
        {n: (sample(0.5), sample(0.5 + 0.05 * (n == 0))) for n in range(20)} for _ in range(300)
    ]
    marks = [apart(table, exact=False) for table in tables]
    assert all(0 in found for found in marks)
    assert 0 < sum(found != {0} for found in marks) < 0.08 * len(marks)
