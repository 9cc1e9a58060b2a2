"""Game K of a seed is the same game in both engines, and on any number of workers."""

from contextlib import nullcontext
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter.simulation.engine import GameFailed
from tablerules import GameError, load, run, simulate
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table
from tests.bundled import each_edition
from tests.compiling import unoptimised
from tests.contract import TEST_GAMES
from tests.generated import tables
from tests.language.playing import ruleset


def outcomes(table, engine, games):
    """One game at a time. The totals hold its winners, its measures and its last random word."""
    engine, found = engine_for(table, engine), []
    for number in games:
        try:
            found.append(engine.play(2**64 - 5, range(number, number + 1)))
        except GameFailed as failed:
            found.append(failed.game)
    return found


def assert_engines_agree(table, games=range(1, 5)):
    assert outcomes(table, "native", games) == outcomes(table, "python", games)


@each_edition
@pytest.mark.slow
def test_bundled_games(game, variants):
    table = Table(load(game, variants))
    with unoptimised() if variants else nullcontext():
        native = outcomes(table, "native", range(1, 5))
    phases = accumulate(totals.longest.length for totals in native[:-1])
    games = 1 + sum(so_far < 80 for so_far in phases)  # One long game shows as much as four.
    assert outcomes(table, "python", range(1, games + 1)) == native[:games]


@pytest.mark.parametrize("file", TEST_GAMES, ids=lambda file: file.stem)
def test_other_games_among_mixed_bots(file):
    rules = load(file)
    bots = {1: f"{rules.strategies[-1]},slip=0.3,speed=2.5"}
    assert_engines_agree(Table(rules, bot="random", bots=bots, max_steps=300))


@pytest.mark.parametrize("secrets", [False, True])
@given(data=st.data())
@settings(max_examples=settings().max_examples // 3)
def test_generated_games(secrets, data):
    table = data.draw(tables(secrets))
    with unoptimised() if len(table.machine.nodes) % 3 else nullcontext():  # Two in three.
        assert_engines_agree(table, range(1, 25))


@pytest.mark.parametrize(
    ("game", "options", "players"),
    [
        ("aces", {"dice_each": 40}, 3),
        ("aces", {"dice_each": 300}, 11),
        ("goofspiel", {"highest_card": 50}, 6),
    ],
)
def test_large_tables(game, options, players):
    assert_engines_agree(Table(load(game, options=options), players, max_steps=200), [2**62])


def test_odd_dice_and_many_cards():
    dice = {
        "heavy": {"faces": "1..3", "weights": [499_000, 500_007, 993]},
        "flat": [4],
        "coin": "1..2",
    }
    rules = ruleset(
        *(f"add sum(roll {dice}) to total" for dice in ("70 coin", "3 flat", "9 heavy")),
        "roll (cup where face > 2) and (cup where face < 5)",
        "shuffle deck",
        "deal 100 from deck to table",
        "deal 30 from table to bottom of deck",
        dice=dice,
        cards={"card": {"each": {"rank": "1..200", "suit": ["red", "blue"]}}},
        dice_in_cup=25,
        setup=["roll cup"],
        measures={"seen": "total + 1000 * sum(cup) + bottom of deck.rank", "dice": "count(cup)"},
    )
    assert_engines_agree(Table(rules, 2))
    assert run(rules, players=2).measures["dice"] == 25


def without_time(result):
    return {**result.to_dict(), "seconds": 0, "engine": ""}


def test_any_number_of_workers_and_either_engine_give_the_same_result():
    first, *others = (
        without_time(simulate("craps", games=1500, seed=3, engine=engine, workers=workers))
        for engine, workers in [("native", 1), ("native", 2), ("native", 7), ("python", 2)]
    )
    assert others == [first] * 3


def test_a_precision_is_reached_at_the_same_game_on_any_number_of_workers():
    one, many = (simulate("pig", precision=0.004, seed=3, workers=n) for n in (1, 5))
    assert without_time(one) == without_time(many)
    assert 0.0036 < one.seats[0].win.margin <= 0.004


def test_the_shortest_and_longest_game_are_those_that_run_plays():
    result = simulate("aces", games=3000, seed=9)
    for replay in (result.shortest, result.longest):
        assert run("aces", seed=9, number=replay.game).measures["rolls"] == replay.length


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["set total to 2147483647 + roll die / 6"], "This comes to 2,147,483,648, past the limit"),
        (["set total to 6 / (roll die - 1)"], "This divides by zero."),
        (["deal roll die from deck to table", "set total to top of deck.rank"], "no piece here"),
        (["add 1 to seat(roll die).score"], "There is no seat"),
        (["roll die", {"while": "die == 1", "do": "set total to 1"}], "limit on work"),
        (["roll die", "let n = choose n in 1..die where n > 1"], "no legal move"),
        (["set total to sum(1..(roll die * 2000))"], "longer than the limit"),
        (["roll (roll die * 2000) spare"], "more dice than the limit"),
    ],
)
def test_both_engines_give_the_first_error_with_the_command_that_shows_it(steps, message):
    rules, found = ruleset(*steps, dice={"spare": "1..2"}), []
    for engine in ("native", "python"):
        with pytest.raises(GameError) as caught:
            simulate(rules, players=3, seed=4, engine=engine, workers=2)
        found.append((str(caught.value), caught.value.position, caught.value.command))
    assert found[0] == found[1]
    assert message in found[0][0]
    assert found[0][2].startswith("rules run trial -p 3 --seed 4")


@pytest.mark.parametrize(("cards", "fails"), [(16, False), (17, True), (60, True)])
def test_the_limit_on_legal_moves_is_the_same(cards, fails):
    rules = ruleset(
        "move deck to table",
        "move choose some cs in table to hand",
        cards={"card": {"each": {"rank": f"1..{cards}"}}},
        measures={"taken": "sum(hand.rank)"},
    )
    native, python = (outcomes(Table(rules, 1), name, [1]) for name in ("native", "python"))
    assert native == python
    assert (native == [1]) == fails


def test_a_player_who_sat_out_one_race_takes_part_in_the_next():
    steps = ["deal 2 from deck to table", "race take"]
    rules = ruleset(*steps, *steps, moves={"take": {"pick": "c in table", "do": "move c to hand"}})
    games = (run(rules, players=3, seed=seed) for seed in range(20))
    assert any(
        len({e["player"] for e in game.log if e["event"] == "choice"}) == 3 for game in games
    )
    assert_engines_agree(Table(rules, 3), range(1, 20))
