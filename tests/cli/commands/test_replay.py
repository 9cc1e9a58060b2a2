import io
import json

import pytest

from tests.bundled import PHASES, each_last_edition


@pytest.fixture
def log(rules, folder):
    rules("run aces -v pub -v pass-threes --seed 3 --save log")
    return folder / "log"


def edit(log, event, fields):
    """Changes the first such event, and gives its line."""
    events = [json.loads(line) for line in log.read_text().splitlines()]
    at = next(n for n, one in enumerate(events) if one["event"] == event)
    events[at] |= fields
    log.write_text("".join(json.dumps(one) + "\n" for one in events))
    return at + 1


@each_last_edition
def test_a_saved_game_is_told_as_it_was(game, variants, rules):
    flags = " ".join(f"-v {name}" for name in variants)
    story = rules(f"run {game} {flags} --seed 5 --max-steps {PHASES} --save log").out
    assert rules("replay log") == (0, story, "The log agrees with its rules.\n")


@pytest.mark.parametrize("flags", ["-q", "--json", "-q --json"])
def test_its_flags_are_those_of_run(rules, log, flags):
    assert rules(f"replay log {flags}") == rules(f"run aces -v pub -v pass-threes --seed 3 {flags}")


def test_it_outlives_its_files(rules, write, folder):
    write("extends: hiyaloo\ncards: {monster: {file: deck.csv}}\n")
    write(
        "name,eyes,arms,legs,donuts\n" + "".join(f"M{n},1,2,3,1\n" for n in range(15)), "deck.csv"
    )
    story = rules("run game.yaml --seed 1 --save log").out
    (folder / "deck.csv").unlink()
    write("game: Something else\n")
    assert rules("replay log")[:2] == (0, story)


def test_from_standard_input(rules, log, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(log.read_bytes())))
    assert rules("replay -") == rules("replay log")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(rules, log, encoding):
    clean = rules("replay log")
    log.write_bytes((log.read_text() + "\n").replace("\n", "\r\n").encode(encoding))
    assert rules("replay log") == clean


def test_a_log_cut_off_replays_up_to_there(rules, log):
    story, lines = rules("replay log").out, log.read_text().splitlines(keepends=True)
    log.write_text("".join(lines[:20]) + lines[20][:15])
    status, out, err = rules("replay log")
    assert status == 0
    assert story.startswith(out)
    assert "P3 starts.\nP3's turn\n" in out
    assert "cut off in the middle of line 21" in err
    log.write_text("".join(lines[:20]))
    assert rules("replay log")[:2] == (0, out)
    assert "stops before the game's end" in rules("replay log").err


@pytest.mark.parametrize(
    ("event", "fields", "message"),
    [
        ("end", {"losers": []}, "In this `end` the log has [] for `losers`, but the rules give ["),
        ("move", {"to": "centre"}, 'has "centre" for `to`, but the rules give "1.hand".'),
        ("move", {"extra": 1}, "has 1 for `extra`, but the rules give nothing."),
        ("phase", {"event": "out"}, 'The log has `out` here, but the rules give {"event": "phase"'),
        ("roll", {"faces": [7]}, "`die` has no face `7`."),
        ("roll", {"faces": [1, 1]}, "The number of dice to roll is 1, not 2."),
        ("choice", {"value": 9}, "has no such move now."),
        ("choice", {"player": 0}, "`player` should be a number from 1 to 4."),
        ("start", {"format": 2}, "This log is in format 2"),
        ("start", {"seed": "x"}, "`seed` should be a whole number"),
        ("start", {"players": ["Al"]}, "Aces is for 3 to 100 players, not 1."),
        ("start", {"rules": {}}, "The rules in this log are not valid."),
    ],
)
def test_tampering_is_placed_and_explained(rules, log, event, fields, message):
    line = edit(log, event, fields)
    status, _, err = rules("replay log")
    assert status == 1
    assert err.startswith(f"log:{line}:1: error: ")
    assert message in err


def test_two_games_in_one_file(rules, log):
    log.write_text(log.read_text() * 2)
    assert "The game is over, but the log goes on." in rules("replay log").err


def test_files_that_are_no_logs(rules, write):
    assert rules("replay nothing") == (2, "", "Error: There is no file `nothing`.\n")
    assert rules("replay .").status == 2
    for text, message in [
        ("", "has no `start` event"),
        ('{"event":"sta', "ends within its first line"),
        ("game: Aces\n", "not an event of a saved game"),
    ]:
        status, _, err = rules(f"replay {write(text)}")
        assert status == 1
        assert message in err
