"""The search, on games with a planted answer."""

import pytest

from tablerules import GameError, TooLarge, UsageError, simulate, tune
from tablerules.measuring.tuning import grid, search
from tablerules.measuring.tuning.axes import Axis, with_setting
from tablerules.measuring.tuning.search import NothingPlays
from tablerules.measuring.tuning.trials import Means
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests import compiling, searching
from tests.tablerules.measuring.tuning.planted import DUEL, SHOP, duel


@pytest.fixture(scope="module", autouse=True)
def unoptimised():
    with compiling.unoptimised():
        yield


@pytest.fixture(scope="module")
def played():
    return tune(duel(), {"bonus": range(7)}, games=16_000, seed=1, exact=False)


def timeless(data):
    return [{**case, "seconds": 0, "engine": ""} for case in (data["best"], *data["cases"])]


def test_games_go_to_the_close_settings(played):
    games = {case.options["bonus"]: case.games for case in played.cases}
    assert (played.best.setting, played.verdict, played.close) == ({"bonus": 3}, "reached", [])
    assert games[3] == max(games.values()) >= 8 * max(games[0], games[6])
    assert played.games == sum(games.values()) + 16_000 < 2 * 16_000


def test_a_case_is_what_simulate_gives_and_the_best_has_fresh_games(played):
    for case, seed in ((played.cases[3], 1), (played.best, 2)):
        alone = simulate(with_setting(duel(), {"bonus": 3}), games=case.games, seed=seed)
        assert (case.seed, case.seats, case.command) == (seed, alone.seats, alone.command)


def test_a_seed_gives_the_same_in_either_engine_on_any_workers():
    asked = {"games": 200, "seed": 5, "exact": False}
    one, other = (
        tune(duel(), {"bonus": [1, 3, 4]}, **asked, **how).to_dict()
        for how in ({"workers": 3}, {"engine": "python"})
    )
    assert timeless(one) == timeless(other)
    assert one["verdict"] == "unknown"


def test_a_tiny_game_is_solved_and_says_when_nothing_reaches_the_aim():
    found = tune(duel(), {"bonus": "0..2"})
    assert (found.verdict, found.best.setting, found.games) == ("missed", {"bonus": 2}, 0)
    # Seat 2 wins or shares 28, 36 and 45 in 100, and seat 1 79, 72 and 64.
    assert [case.aims[0].figure.value for case in found.cases] == [0.255, 0.18, 0.095]


def test_a_larger_game_is_solved_only_in_place_of_many_games():
    def engines(games):
        found = tune("pig", {"goal": [50, 90]}, until="length = 38", games=games, seed=1)
        return found.best.setting, found.best.engine, found.cases[1].engine

    assert engines(1000) == ({"goal": 50}, "native", "native")
    assert engines(1_000_000) == ({"goal": 50}, "exact", "native")


def test_settings_that_are_too_many_to_try_are_narrowed_down(monkeypatch):
    monkeypatch.setattr(grid, "ALL_UP_TO", 9)
    monkeypatch.setattr(grid, "_COARSE", 6)
    settings, aims = {"bonus": "0..11", "stop": "2..7"}, ["even", "rolls = 2.5"]
    found = tune(duel(), settings, until=aims)
    assert (found.best.setting, found.verdict) == ({"bonus": 3, "stop": 4}, "reached")
    assert len(found.cases) < 30 < found.settings == 72


def test_an_answer_is_found_between_two_flat_sides(monkeypatch):
    """Outside -6..12 one seat wins every game, so no step there leads towards 3."""
    monkeypatch.setattr(grid, "ALL_UP_TO", 9)
    monkeypatch.setattr(grid, "_COARSE", 2)
    rules = duel(options=DUEL["options"] | {"bonus": {"default": -90}})
    found = tune(rules, {"bonus": "-90..60"}, games=2000, seed=1, exact=False)
    assert found.best.setting == {"bonus": 3}
    monkeypatch.setattr(search, "MAX_TRIED", 3)
    assert len(tune(rules, {"bonus": "-90..60"}).cases) == 3


@pytest.mark.parametrize("sizes", [(128,), (129,), (10_000,), (3, 200), (9,) * 6])
def test_the_first_grid_is_small_and_has_both_ends(sizes):
    first = grid.Grid([Axis("", tuple(range(size)), 0) for size in sizes]).first
    assert len(set(first)) == len(first) <= (128 if sizes == (128,) else 64)
    assert (min(first), max(first)) == ((0,) * len(sizes), tuple(size - 1 for size in sizes))
    assert len(first) > 60


def test_of_settings_within_a_limit_the_least_change_is_best():
    found = tune(duel(), {"stop": [2, 3, 5, 6]}, until="rolls >= 2")
    assert (found.best.setting, found.verdict) == ({"stop": 5}, "reached")
    assert tune(duel(), {"stop": [3, 5]}, until="rolls > 2").best.setting == {"stop": 3}


def test_many_close_settings_do_not_all_get_all_the_games():
    rules = duel(options=DUEL["options"] | {"idle": {"default": 4}})
    found = tune(rules, {"idle": range(10)}, games=800, seed=1, exact=False)
    assert found.best.setting == {"idle": 4}
    assert sorted(case.games for case in found.cases) == [200] * 2 + [400] * 4 + [800] * 4


def test_a_draw_is_not_even():
    """A bonus of 5 is further from even than one of 2, but nine of its games in ten are drawn."""
    duel_phase = DUEL["phases"]["duel"] | {"next": ["tie if bonus > 4 and die > 1", "won"]}
    rules = duel(
        phases=DUEL["phases"] | {"duel": duel_phase},
        end={"tie": {"draw": True}, "won": DUEL["end"]},
    )
    found = tune(rules, {"bonus": [2, 5]})
    assert found.cases[1].drawn.value == pytest.approx(0.9)
    assert found.best.setting == {"bonus": 2}


def test_a_game_for_the_score_goes_by_the_scores():
    found = tune(duel(play_for="score"), {"bonus": [2, 3, 4]})
    assert [case.aims[0].figure.value for case in found.cases] == [0.5, 0, 0.5]


def test_the_turn_order_counts_where_the_starter_varies():
    do = "set total to roll die + (if player == starter then 3 else bonus) for each player"
    rules = duel(
        setup=["roll die", "set starter to if die > 5 then left else you", "start with starter"],
        values=DUEL["values"] | {"starter": "nobody"},
        phases=DUEL["phases"] | {"duel": {"do": do, "next": "end"}},
    )
    assert tune(rules, {"bonus": [0, 3]}).best.setting == {"bonus": 3}


@pytest.mark.parametrize("exact", [None, False])
def test_settings_that_are_invalid_fail_or_never_end_are_left_out(exact):
    rules = duel(
        dice={"die": "1..10", "spare": "1..bonus"},
        options={"bonus": {"default": 1}, "stop": DUEL["options"]["stop"]},
        measures={"share": "6 / (times(wait) * (bonus - 2))"},
    )
    found = tune(rules, {"bonus": [0, 2, 3], "stop": [-1, 0, 10]}, games=100, exact=exact, seed=1)
    reasons = {tuple(one.setting.values()): one.reason for one in found.skipped}
    assert [case.setting for case in found.cases] == [{"bonus": 3, "stop": 10}]
    assert "1..bonus" in reasons[0, 10] or "range" in reasons[0, 10]
    assert "divides by zero" in reasons[2, 10]
    assert reasons[3, 0] == "No game ends."
    assert found.notes == ["Some values of `stop` are left out. The least allowed is 0."]


def test_the_present_value_need_not_fit_with_one_that_is_set():
    rules = duel(
        dice={"die": "1..10", "spare": "bonus..stop"},
        options=DUEL["options"] | {"bonus": {"default": 9}},
    )
    assert tune(rules, {"bonus": [3, 4], "stop": 3}).best.setting == {"bonus": 3}


def test_ctrl_c_keeps_the_fresh_games_so_far():
    def interrupt(stage, done, of):
        if stage.startswith("Confirming") and done > 5000:
            raise KeyboardInterrupt

    stopped = search.Search(duel(), Table, {"bonus": [0, 3]}, [], Means(1, exact=False), 10**12)
    with pytest.raises(KeyboardInterrupt):
        stopped.run(interrupt)
    found = stopped.result()
    assert (found.confirmed, found.stopped, found.best.seed) == (True, "interrupted", 2)
    assert max(case.games for case in found.cases) < 5000 < found.best.games


def test_a_setting_under_which_some_games_do_not_end_is_left_out():
    found = tune(duel(), {"stop": [1, 10]}, until="rolls = 5", max_steps=12, games=400, seed=1)
    assert (found.best.setting, found.best.engine) == ({"stop": 10}, "native")
    assert found.skipped[0].reason == "More than 1% of the games do not end."


def test_if_no_setting_plays_the_first_one_says_why():
    with pytest.raises(NothingPlays, match="With bonus=1: No game ends"):
        tune(duel(), {"bonus": [1, 2], "stop": 0})
    with pytest.raises(GameError, match="divides by zero"):
        tune(duel(measures={"share": "1 / (0 * times(wait))"}), {"bonus": [1, 2]})


def test_settings_that_are_too_large_to_solve_end_the_search():
    with pytest.raises(TooLarge, match="With bonus=2: This game has more than"):
        tune(duel(), {"bonus": range(100)}, exact=True, max_states=3)


def test_smart_bots_play(quick_search):
    """The first player wins unless the heap is a multiple of three."""
    rules = searching.NIM | {"options": {"size": {"default": 1}}, "values": {"heap": 0}}
    rules = duel(**rules, setup=["set heap to size"], measures={}, dice={})
    found = tune(rules, {"size": [3, 4]}, until="2 wins > 80%", bot="smart,effort=30", games=40)
    assert (found.best.setting, found.verdict) == ({"size": 3}, "reached")
    endless = duel(
        **searching.NIM | {"end": {"when": "heap == 0", "winner": "you"}, "moves": {"take": {}}},
        measures={},
    )
    with pytest.raises(NothingPlays):
        tune(endless, {"bonus": [1, 2]}, bot="smart,effort=1000000")
    found = tune(rules, {"size": [3, 4]}, until="2 wins < 20%", bot="optimal")
    assert (found.best.setting, found.best.engine) == ({"size": 4}, "exact")


def test_the_cost_that_makes_a_card_fair():
    rules = from_dict(SHOP, "shop")
    found = tune(
        rules, {"Gem.cost": [3, 4, 7]}, until="Gem is fair", bot="random", games=1000, seed=1
    )
    assert (found.best.setting, found.verdict) == ({"Gem.cost": 4}, "reached")
    assert found.cases[0].aims[0].figure.low > 0.1
    assert [one.setting for one in found.skipped] == [{"Gem.cost": 7}]


def test_minutes_go_by_the_pace():
    """10 / stop rolls, and two more, of half a minute each."""
    rules = duel(pace={"roll": 30})
    found = tune(rules, {"stop": [2, 5]}, until="minutes = 3.5", games=4000, seed=1)
    assert (found.best.setting, found.verdict) == ({"stop": 2}, "reached")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "nothing to tune. Give a range, such as `--set bonus=1..10`"),
        ({"bonus": 3}, "nothing to tune"),
        ({"bonsu": "1..3"}, "Did you mean `bonus`"),
        ({"bonus": None}, "no `min` and `max`"),
        ({"bonus": "1,x"}, "whole number, not `x`"),
        ({"bonus": [0.5, 1]}, "whole number, not `0.5`"),
        ({"bonus": "3..1"}, "should count up"),
        ({"bonus": "0..10000"}, "at most 10,000"),
        ({"bonus": range(10**12)}, "from 1 to 10,000 values"),
        ({"stop": "11..12"}, "The most allowed is 10"),
        ({"Ant.power": "1..2"}, "has no cards"),
    ],
)
def test_wrong_settings(settings, message):
    with pytest.raises(UsageError, match=message):
        tune(duel(), settings)


def test_the_limit_on_things_to_tune():
    rules = duel(options=DUEL["options"] | {name: {"default": False} for name in "abcdefg"})
    with pytest.raises(UsageError, match="7 things at once"):
        tune(rules, dict.fromkeys("abcdefg"))
