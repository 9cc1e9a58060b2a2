"""The test for a difference against scipy's, and how often its marks are wrong."""

from itertools import accumulate
from random import Random

import numpy as np
import pytest
from scipy import stats

from tablerules.measuring.differences import Blocks, apart, paired_apart, paired_chance
from tablerules.measuring.intervals import Sample, share
from tablerules.measuring.simulate import Simulation
from tablerules.results import Subject
from tests.tablerules.measuring.sampling import SMALL_WIN, sample_of, slot

PAID = Subject("measure", "paid")


def blocks_of(values, size=1):
    values = np.asarray(values, dtype=np.int64)
    sums = (values.sum(), (values**2).sum(), values.min(), values.max())
    ends = range(size, len(values) + 1, size)
    running = zip(ends, values.cumsum()[size - 1 :: size].tolist(), strict=True)
    return Blocks(Sample(len(values), *map(int, sums)), list(running))


def test_blocks_of_one_game_give_the_paired_t_test():
    random = Random(1)
    one = [random.randrange(10**6) for _ in range(150)]
    other = [10**6 - value + random.randrange(10**5) for value in one]
    chance = paired_chance(blocks_of(one), blocks_of(other))
    assert chance == pytest.approx(stats.ttest_rel(one, other).pvalue, rel=1e-4)


def against(luck):
    return luck[0] < 0.5, luck[0] >= 0.5


def together(luck):
    return luck[0] < 0.5, (luck[0] + 0.01) % 1 < 0.5


def unrelated(luck):
    return luck[0] < 0.5, luck[1] < 0.5


def against_and_longer(luck):
    return luck[0, :2000] < 0.5, luck[0] >= 0.5


def rare_and_steady(luck):
    return 1000 * (luck[0] < 0.001), np.ones(luck.shape[1])


def together_but_for_rare_games(luck):
    shared = (luck[0] * 10).astype(int)
    return shared + 5 * (luck[1] < 0.0003), shared + (luck[1] > 0.9985)


@pytest.mark.parametrize(
    ("cases", "least"),
    [
        *((cases, 0.025) for cases in (against, together, unrelated, against_and_longer)),
        *((cases, 0) for cases in (rare_and_steady, together_but_for_rare_games)),
    ],
)
def test_equal_means_are_marked_one_time_in_twenty_at_most(cases, least):
    random = np.random.default_rng(1)
    tables = ([blocks_of(one, 40) for one in cases(random.random((2, 4000)))] for _ in range(1000))
    marked = sum(bool(paired_apart({"pair": pair})) for pair in tables)
    assert least <= marked / 1000 < 0.065  # 5%, and two standard errors.


def test_a_small_edge_shows_in_cases_that_move_together():
    luck = np.random.default_rng(1).random(10_000)
    one, other = luck < 0.5, luck < 0.505
    assert paired_apart({"edge": (blocks_of(one, 100), blocks_of(other, 100))}) == {"edge"}
    assert not apart({"edge": (share(one.sum(), 10_000), share(other.sum(), 10_000))}, exact=False)


def test_constants_differ_but_single_games_do_not():
    assert paired_chance(blocks_of([3] * 100), blocks_of([4] * 100)) < 1e-9
    assert paired_chance(blocks_of([3] * 100), blocks_of([3] * 100)) == 1
    assert paired_chance(blocks_of([3]), blocks_of([400])) == 1


def test_a_simulations_blocks_hold_the_games_of_its_seed():
    table = slot(SMALL_WIN)
    simulation = Simulation(table, 301, seed=4, workers=3, in_blocks=True)
    simulation.run()
    paid = []
    for number in range(1, 302):
        game = table.new_game(told=False)
        list(table.play(game, 4, number))
        paid.append(game.state[next(v for v in table.machine.variables if v.name == "won").base])
    totals = list(accumulate(paid))
    expected = Blocks(sample_of(paid), [(n, totals[n - 1]) for n in (*range(3, 301, 3), 301)])
    assert simulation.blocks()[PAID].pulls == expected.pulls


@pytest.mark.usefixtures("compiling_once")
@pytest.mark.parametrize("asked", [{"games": 12_345}, {"precision": 0.02}])
def test_blocks_change_no_figure(asked):
    table = slot(SMALL_WIN)
    plain, cut = (Simulation(table, seed=2, in_blocks=on, **asked).run() for on in (False, True))
    assert (plain.games, plain.figures()) == (cut.games, cut.figures())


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
