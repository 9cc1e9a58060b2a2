"""`precision` waits for rare payouts, but not for ever."""

import pytest

from tablerules.measuring import simulate
from tablerules.measuring.prizes import constant_means, prizes
from tablerules.measuring.simulate import Simulation
from tests.tablerules.measuring.sampling import JACKPOT, PILED_UP, SMALL_WIN, slot

HIT = "sum(reel) == 60"


@pytest.mark.usefixtures("compiling_once")
@pytest.mark.parametrize(
    ("steps", "truth", "asked"),
    [
        ([JACKPOT], 1, {"precision": 0.4}),
        ([JACKPOT, SMALL_WIN], 1.25, {"precision": 0.3}),
        ([PILED_UP], 0.05, {"precision": 0.02}),
        ([JACKPOT, SMALL_WIN], 1.25, {"games": 4000}),
    ],
    ids=["alone", "among small wins", "named by no rule", "a short run"],
)
def test_the_interval_holds_the_true_mean(steps, truth, asked):
    table = slot(*steps)
    runs = (Simulation(table, seed=seed, workers=1, **asked).run() for seed in range(40))
    figures = [result.measures["paid"] for result in runs]
    assert sum(figure.low <= truth <= figure.high for figure in figures) >= 35


def test_a_measure_that_never_varies_stops_and_says_so():
    result = Simulation(slot("set won to 7"), precision=0.05, seed=1).run()
    paid = result.measures["paid"]
    assert (result.games, paid.low, paid.high, paid.rests_on) == (20_000, 7, 7, 0)


def test_what_plainly_cannot_vary_is_not_waited_for():
    result = Simulation(slot(paid="3 + 4"), precision=0.05, seed=1).run()
    assert result.games == 1000
    assert [figure.rests_on for figure in (result.length, result.measures["paid"])] == [None, None]


def test_a_prize_that_cannot_be_won_is_given_up(monkeypatch):
    monkeypatch.setattr(simulate, "_MOST_IN_DOUBT", 50_000)
    table = slot("add 2000000000 to won if sum(reel) == 61")
    result = Simulation(table, precision=0.01, seed=1).run()
    assert 50_000 <= result.games < 56_000
    assert result.measures["paid"].unseen == 2_000_000_000


def test_a_length_that_may_vary_is_not_taken_for_constant():
    spin = {"do": ["roll 3 reel"], "next": [f"spin if {HIT}", "end"]}
    table = slot(phases={"spin": spin})
    assert constant_means(table.machine) == set()
    result = Simulation(table, precision=0.01, seed=1).run()
    assert result.length.low < 8000 / 7999 < result.length.high


@pytest.mark.parametrize(
    ("steps", "sections", "prize"),
    [
        ([f"set won to 900 if {HIT}"], {}, 900),
        ([f"subtract 900 from won if {HIT}"], {}, 900),
        ([f"set won to if {HIT} then 900 else 0"], {}, 900),
        ([], {"paid": f"if {HIT} then 900 else 0"}, 900),
        ([f"add 1 to won if {HIT}"], {"paid": "won * 900"}, 900),
        ([f"add 9000 to won if {HIT}"], {"paid": "won / 10"}, 900),
        ([f"add 9000 to won if {HIT}"], {"paid": "min(won, 900)"}, 900),
        ([f"add pot to won if {HIT}"], {"values": {"won": 0, "pot": 900}}, 900),
        ([f"add top to won if {HIT}"], {"options": {"top": {"default": 900}}}, 900),
        (["add pay[sum(reel)] to won"], {"define": {"pay": {"60": 900, "else": 0}}}, 900),
        (["add roll odd to won"], {"dice": {"reel": "1..20", "odd": [0, 1, 900]}}, 900),
        ([f"add 9 to won if {HIT}"], {"values": {"won": 900}}, 9),
        ([SMALL_WIN, f"add 900 to pot if {HIT}"], {"values": {"won": 0, "pot": 0}}, 2),
        (["add 900 to won if on"], {"options": {"on": {"default": False}}}, 1),
    ],
)
def test_the_prize_is_found_however_it_is_written(steps, sections, prize):
    assert prizes(slot(*steps, **sections).machine) == {"paid": prize}


@pytest.mark.parametrize("factor", [1, -1, 2**19 // 10, 30_000_000])
def test_native_code_adds_up_small_and_large_values_as_the_interpreter_does(factor):
    table = slot(f"set won to (sum(reel) - 25) * {factor}")
    native, python = (
        simulate.engine_for(table, engine).play(1, range(1, 300)) for engine in simulate.ENGINES
    )
    assert native == python
    assert native.bounds["paid"][0] < 0 < native.bounds["paid"][1]
