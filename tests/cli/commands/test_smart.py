"""The `smart` bot and hints, in each command."""

import json
import re
import shlex
import signal
import threading

import pytest

import tablerules
from interpreter.search import code, smart
from tablerules.measuring import simulate
from tablerules.playing.table import Table
from tests.cli.reporting.process import RULES
from tests.programs import pexpect, posix_only
from tests.searching import NIM, SCRAMBLE, WAGER, forget_searches, written

pytestmark = pytest.mark.usefixtures("quick_search")

SMART = "smart,effort=20"


@pytest.fixture
def no_compiling(monkeypatch):
    def forbid():
        forget_searches()
        monkeypatch.delattr(code, "Code")

    return forbid


def figures(outcome):
    assert outcome.status == 0, outcome.err
    return {**json.loads(outcome.out), "seconds": 0}


def test_the_same_games_on_any_workers_and_in_run(rules, folder):
    line = f"{written(NIM, folder)} --bot 2={SMART} --seed 1 --json"
    one = figures(rules(f"simulate {line} -n 30 --workers 1"))
    assert one == figures(rules(f"simulate {line} -n 30 --workers 3 --engine native"))
    assert one["engine"] == "python"
    assert one["seats"][1]["win"]["value"] > 0.7
    told = rules(f"run {line} --game {one['longest']['game']}").out
    assert told.count('"event":"phase"') == one["longest"]["length"]


def test_fewer_games_by_default_and_no_verdict_on_a_slow_start(rules, folder, monkeypatch):
    monkeypatch.setattr(simulate, "_SLOW_START", -1)
    monkeypatch.setattr("interpreter.simulation.schedule._PROGRESS_EVERY", 0)
    monkeypatch.setattr(simulate, "_SMART_GAMES", 25)
    line = f"{written(NIM, folder)} --seed 1 --json --bot 1={SMART}"
    outcome = rules(f"simulate {line}")
    assert figures(outcome)["games"] == 25
    assert outcome.err == "These bots are slow, so they play 25 games. --games sets more.\n"
    compared = rules(f"compare {line} --bot 1=random")
    assert re.findall(r'"games": (\d+)', compared.out) == ["25", "25"]


def test_a_game_of_pure_chance_needs_no_search(rules, no_compiling):
    no_compiling()
    assert figures(rules("simulate craps --bot smart -n 50 --json"))["engine"] == "native"


def test_a_long_game_is_not_judged_by_native_code(rules, folder, monkeypatch):
    monkeypatch.setattr("cli.commands.run._LONG_GAME", 2)
    status, out, err = rules(f"run {written(NIM, folder)} --bot {SMART}")
    assert (status, "wins" in out, "has not ended after 2 phases" in err) == (0, True, True)


def test_a_saved_game_is_replayed_without_the_search(rules, folder, no_compiling):
    played = rules(f"run {written(NIM, folder)} --bot {SMART} --seed 2 --save log")
    no_compiling()
    assert rules("replay log")[:2] == played[:2]


def test_a_ruleset_whose_bot_is_smart_is_checked_without_it(rules, folder, no_compiling):
    no_compiling()
    example = {"a take": {"given": {"heap": 1}, "moves": ["take 1"], "expect": {"winners": [1]}}}
    file = written({**NIM, "bot": "smart", "setup": ["choose take"], "examples": example}, folder)
    for command in ("validate", "test"):
        status, out, err = rules(f"{command} {file}")
        assert (status, err) == (0, ""), out


def test_a_setting_without_its_bot_is_explained(rules):
    assert "as in `--bot smart,effort=50`" in rules("run pig --bot effort=50").err


def choices(file):
    return [line for line in file.read_text().splitlines()[1:] if '"choice"' in line]


def test_undo_resume_and_hints_leave_the_game_as_it_would_have_been(play, folder):
    line = f"{written(NIM, folder)} --bot {SMART},slip=0.5 --seed 5"
    play(f"{line} --save plain", *["1"] * 7)
    out = play(f"{line} --save broken", "hint", "2", "undo", "1").out
    assert re.search(r"P1> hint\n  take 1  wins \d+%\n  take 2  wins \d+%\nP1> 2", out)
    assert "Undone" in out
    assert "wins" in play("--resume broken", *["1"] * 7).out
    moves = [re.sub(r',"line":\d+', "", str(choices(folder / f))) for f in ("plain", "broken")]
    assert moves[0] == moves[1]


def test_a_hint_gives_scores_where_those_are_the_aim(play, folder):
    out = play(written(WAGER, folder), "hint me", "hint").out
    assert "Type `hint` alone." in out
    assert re.search(r"  gamble  scores 3\.[456]\n  settle  scores 2\.0\n", out)


def test_in_a_race_a_hint_needs_a_name(play, folder):
    out = play(f"{written(SCRAMBLE, folder)} -p Ana,Bo", "hint", "hint bo").out
    assert "Type `hint Ana` or `hint Bo`." in out
    assert re.search(r"hint bo\n  claim 3  wins 100%", out)


def test_a_simulation_that_is_stopped_breaks_off_its_searches(folder, monkeypatch):
    begun, ended, real = threading.Event(), [], smart.Smart.advice

    def advice(*given):
        begun.set()
        ended.append(real(*given))

    def interrupt(done, of):
        if begun.is_set():
            raise KeyboardInterrupt

    monkeypatch.setattr(smart.Smart, "advice", advice)
    long = tablerules.load(written({**NIM, "values": {"heap": 200}}, folder))
    with pytest.raises(KeyboardInterrupt):
        simulate.Simulation(Table(long, bot="smart,effort=100000")).run(interrupt)
    assert ended == []


@posix_only
def test_learning_shows_a_bar_and_gives_way_to_ctrl_c(folder):
    line = shlex.join([*RULES, "run", written(NIM, folder), "--bot", "smart"])
    env = RULES.env | {"TERM": "xterm", "XDG_CACHE_HOME": str(folder), "HOME": str(folder)}
    child = pexpect.spawn(line, encoding="utf-8", timeout=120, env=env)
    child.expect("Compiling the search")
    child.expect("Learning the game")
    child.kill(signal.SIGINT)
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, "Traceback" in child.before) == (130, False)
