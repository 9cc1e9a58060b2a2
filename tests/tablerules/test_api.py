"""The public API, used only through `import tablerules`."""

import copy
import json
import pickle
import subprocess
import sys

import pandas
import pytest

import tablerules
from tablerules import Game, IllegalMove, UsageError
from tests.bundled import PHASES, each_game
from tests.cli.reporting.process import RULES


@each_game
def test_run_plays_the_game_of_the_command(game, rules):
    printed = rules(f"run {game} --seed 3 --game 2 --max-steps {PHASES} --json").out
    assert tablerules.run(game, seed=3, number=2, max_steps=PHASES).log == list(
        map(json.loads, printed.splitlines())
    )


@each_game
def test_a_stepped_game_offers_moves_until_it_is_over_and_replays(game, rules):
    played = Game(game, seed=1, max_steps=30)
    while not played.over:
        moves = played.legal_moves()
        assert {move.seat for move in moves} == set(played.to_move)
        played.apply(moves[-1].text, moves[-1].seat)
    assert (played.legal_moves(), played.to_move) == ([], [])
    with pytest.raises(IllegalMove, match="over"):
        played.apply("pass")
    played.save("saved.jsonl")
    assert rules("replay saved.jsonl").err.count("Error") == 0


def test_a_copy_is_independent_and_rolls_the_same_unless_reseeded():
    game = Game("pig", seed=5)
    twins = [game.copy(), copy.deepcopy(game), game.copy(seed=6)]
    for twin in twins:
        while not twin.over:
            twin.step()
    assert (game.over, len(game.log)) == (False, 2)
    assert twins[0].log == twins[1].log != twins[2].log


def test_an_illegal_move_changes_nothing():
    game = Game("liars-dice", seed=1)
    before = game.log
    for move, seat, message in [
        ("call", None, "not a legal"),
        ("bid 1 1", 2, "no move"),
        (3, 1, "`3`"),
    ]:
        with pytest.raises(IllegalMove, match=message):
            game.apply(move, seat)
    assert game.log == before
    game.apply("bid 2 5")
    assert (game.to_move, game.view(None).values["bid_face"]) == ([2], 5)


def test_a_view_and_a_seats_events_hold_no_secret():
    game = Game("liars-dice", seed=1)
    view = game.view(1)
    assert all("face" in die for die in view.zones["1.cup"])
    assert view.zones["2.cup"] == [{"kind": "die"}] * 5
    rolls = [event["faces"] for event in game.events(1) if event["event"] == "roll"]
    assert rolls[1:] == [[None] * 5] * 2
    assert "seed" not in game.events(1)[0]
    view.zones["1.cup"][0]["face"] = 99
    assert game.view(1) != view


def test_in_a_race_a_text_needs_a_seat_and_a_gone_card_is_too_late():
    game = Game("hiyaloo", seed=1)
    with pytest.raises(IllegalMove, match="Say which"):
        game.apply("pass")
    number, part = (die["face"] for die in game.view(2).dice)
    grab = next(m for m in game.legal_moves(2) if m.picks and m.picks[0][part] == number)
    game.apply(grab)
    with pytest.raises(IllegalMove, match="too late"):
        game.apply(grab.text, 1)
    assert game.to_move == [1, 3]


def hold_at_20(view):
    total, score = view.values["total"], view.values[f"{view.seat}.score"]
    return "hold" if total >= 20 or score + total >= 100 else view.moves[0]


def test_a_function_plays_as_the_strategy_that_it_copies(rules):
    mine = tablerules.simulate("pig", bots={1: hold_at_20}, games=30, seed=1)
    assert mine.engine == "python"
    assert mine.measures == tablerules.simulate("pig", games=30, seed=1).measures
    tablerules.run("pig", bot=hold_at_20).save("saved.jsonl")
    assert rules("replay saved.jsonl").status == 0


def test_a_function_is_refused_where_it_cannot_run():
    with pytest.raises(UsageError, match="python"):
        tablerules.simulate("pig", bot=hold_at_20, engine="native")
    with pytest.raises(UsageError, match="cannot be solved"):
        tablerules.odds("pig", bot=hold_at_20)
    with pytest.raises(IllegalMove, match="`None`"):
        tablerules.simulate("pig", bot=lambda view: None)
    with pytest.raises(ZeroDivisionError):
        tablerules.simulate("pig", bot=lambda view: 1 / 0)


def test_results_go_into_a_data_frame_and_through_pickle():
    result = tablerules.odds("craps", fractions=True)
    frame = pandas.DataFrame(result.rows()).set_index(["figure", "of"])
    assert frame.loc[("measure", "rolls"), "fraction"] == "557/165"
    assert pickle.loads(pickle.dumps(result)) == result


def test_errors_are_its_own_and_carry_the_diagnostics(write):
    with pytest.raises(tablerules.Error) as caught:
        tablerules.run(write("extends: aces\nsetup: [put 1 die in hnad]"))
    (found,) = caught.value.diagnostics
    assert (found.span.line, found.hint) == (2, "Did you mean `hand`?")


@pytest.mark.parametrize(
    "wrong",
    [{"players": 2}, {"seed": -1}, {"max_steps": 0}, {"number": 0}, {"bots": {9: "random"}}],
)
def test_a_wrong_argument_is_a_usage_error(wrong):
    with pytest.raises(UsageError):
        tablerules.run("aces", **wrong)


def test_it_prints_nothing_and_works_beside_a_cli_py_of_ones_own(write):
    write("raise SystemExit('the wrong cli')", "cli.py")
    program = """
        import sys
        from tablerules import *
        assert not {"numpy", "llvmlite"} & set(sys.modules)
        assert not validate("pig") and run("pig").over
        assert odds("craps") and simulate("pig", games=9)
        assert not {"cli", "click", "rich", "pandas"} & set(sys.modules)
    """
    done = subprocess.run(
        [sys.executable, write(program, "mine.py")], capture_output=True, env=RULES.env
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
