"""Games in the lanes of a vector are the games of the ordinary code, on any processor."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter.native import jit
from interpreter.simulation import compiled
from interpreter.simulation.engine import GameFailed
from tablerules import load
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table
from tests.compiling import unoptimised
from tests.language.playing import ruleset

STEPS = [
    "add roll die to score",
    "add 1 to left.score if roll die > 4",
    "set total to if score > total then score % 7 else total + 2",
    "subtract total / 3 from right.score",
    "add sum(roll 2 coin) to total",
    "set total to max(players.score) - min(players.score)",
    "add 6 / (total - 31) to score",
    "roll tray",
    "route tray by passing",
    "add count(cup) to score",
    "choose bet or pass",
    "reverse if total % 5 == 1",
    "eliminate you if score > 60 and count(players) > 2",
]
NEXT = [
    "turn for next player",
    ["turn if score % 2 == 0", "other for next player"],
    ["end if total == 17", "other if total > 9", "turn for next player where score < 70"],
]


def played(engine, games):
    try:
        return engine.play(7, games)
    except GameFailed as failed:
        return failed.game


def assert_lanes_change_nothing(table, games, *spread):
    engine = engine_for(table, "native", spread)
    alone = played(engine, games)
    used = engine.use_lanes()
    assert played(engine, games) == alone
    return used


@pytest.mark.parametrize(
    ("game", "players", "max_steps"), [("aces", 4, 60), ("aces", 5, 5000), ("pig", 3, 100)]
)
def test_bundled_games(game, players, max_steps):
    table = Table(load(game), players, bots={1: "random"}, max_steps=max_steps)
    assert assert_lanes_change_nothing(table, range(3, 2000), "rolls")


@given(
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=4), st.sampled_from(NEXT), st.booleans()
)
@settings(max_examples=settings().max_examples // 5)
def test_generated_games(steps, following, odd):
    rules = ruleset(
        setup=["put 4 die in tray for each player", "roll tray for each player"],
        dice={"coin": "0..1"},
        routing={"passing": {1: "cup", 2: "left.tray"}},
        moves={"bet": {"when": "score > 3", "do": "add roll die to total"}, "pass": {}},
        strategies={"keen": ["bet if total < 20", "pass"]},
        phases={
            "turn": {"do": ["add 1 to score", *steps], "next": following},
            "other": {"do": "add roll die to total", "next": "turn"},
        },
        end={"when": "score > 80", "winner": "you"},
        measures={"turns": "times(turn where total > 5)", "sum": "total"},
    )
    table = Table(rules, 2 + odd, bots={1: "keen,slip=0.2"}, max_steps=1500)
    with unoptimised():
        assert_lanes_change_nothing(table, range(1, 60))


def test_the_first_game_to_fail_is_named_though_a_later_one_fails_sooner():
    rules = ruleset(
        phases={
            "turn": {
                "do": [
                    "add roll die to total",
                    "set score to 2147483647 + (if total == 200 then 1 else 0)",
                ],
                "next": "turn",
            }
        },
        end={"when": "total > 210", "winner": "you"},
    )
    table = Table(rules, 2)
    engine, interpreter = engine_for(table, "native"), engine_for(table, "python")
    assert engine.use_lanes()
    for first in range(1, 100, 10):
        games = range(first, first + 40)
        assert played(engine, games) == played(interpreter, games) < first + 40


def test_a_game_with_cards_keeps_to_the_ordinary_code():
    with unoptimised():
        assert not engine_for(Table(load("goofspiel")), "native").use_lanes()


@pytest.mark.parametrize("wide", [True, False])
def test_a_long_run_takes_to_the_lanes_if_the_processor_gains_by_them(monkeypatch, wide):
    monkeypatch.setattr(compiled, "_PHASES_BEFORE_LANES", 5000)
    monkeypatch.setattr(jit, "has_wide_vectors", lambda: wide)
    engine = engine_for(Table(load("pig")), "native")
    first, short = engine.library, engine.play(1, range(1, 11))
    assert engine.library is first
    engine.play(1, range(1, 500))
    assert (engine.library is not first) == wide
    assert engine.play(1, range(1, 11)) == short
