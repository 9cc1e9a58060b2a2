"""`rules simulate` as a user meets it."""

import csv
import io
import json
import re
import shlex
import signal
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from tests.cli.reporting.process import RULES
from tests.programs import pexpect, posix_only
from tests.tablerules.measuring.sampling import JACKPOT, slot_rules

HOSTILE = """
    game: "=cmd|<script>alert(1)</script> $x^$ هیالو"
    players: 2
    dice: {die: 1..6}
    phases:
      turn: {do: roll die, next: [end if die == 6, turn for next player]}
    end: {winner: you}
"""


def test_the_report_in_the_terminal(rules, snapshot):
    status, out, err = rules(
        "simulate hiyaloo -p Ana,Bo,Cy --bot Ana=sharp,speed=1.2 -n 5k --seed 1"
    )
    assert (status, err) == (0, "")
    snapshot(re.sub(r"in [\d.]+ s", "in ... s", out), "simulate-hiyaloo.txt")


def test_the_shortest_and_longest_game_replay_by_their_commands(rules):
    result = json.loads(rules("simulate aces -v pub -p 5 -n 2,000 --json").out)
    for replay in (result["shortest"], result["longest"]):
        end = json.loads(rules(f"{replay['command'].removeprefix('rules ')} --json --quiet").out)
        assert end["measures"]["rolls"] == replay["length"]


def test_json_has_the_shared_shape(rules):
    result = json.loads(rules("simulate aces --games 1e3 --seed 7 --json").out)
    fixed = {"game": "Aces", "games": 1000, "unfinished": 0, "seed": 7, "engine": "native"}
    assert result.items() >= fixed.items()
    assert result["seconds"] > 0
    assert [seat["seat"] for seat in result["order"]] == [1, 2, 3, 4]
    for figure in (result["seats"][0]["lose"], result["shared"], result["measures"]["rolls"]):
        assert list(figure) == ["value", "low", "high"]
        assert figure["low"] <= figure["value"] <= figure["high"]
    assert sum(seat["lose"]["value"] for seat in result["seats"]) == pytest.approx(1)


def test_a_single_game_has_a_mean_but_no_interval(rules):
    rolls = json.loads(rules("simulate craps -n 1 --json").out)["measures"]["rolls"]
    assert (rolls["low"], rolls["high"]) == (None, None)
    assert rules("simulate craps -n 1 --report one.html").status == 0


@pytest.mark.parametrize(
    ("games", "said", "data"),
    [
        (100, "the rules name an amount of 8,000", {"rests_on": 0, "unseen": 8000}),
        (30_000, "rests on about HITS games of 30,000", {}),
    ],
)
def test_a_mean_that_rests_on_a_handful_says_so_everywhere(rules, write, folder, games, said, data):
    line = f"simulate {write(json.dumps(slot_rules(JACKPOT)))} -n {games} --seed 1"
    paid = json.loads(rules(f"{line} --json").out)["measures"]["paid"]
    hits = round(paid["value"] * games / 8000)
    assert paid.items() >= {"rests_on": hits, **data}.items()
    *_, length, row = csv.DictReader(io.StringIO(rules(f"{line} --csv").out))
    assert (length["rests_on"], row["rests_on"]) == ("", str(hits))
    status, out, err = rules(f"{line} --report r.html")
    assert (status, err) == (0, "")
    for text in (out, (folder / "r.html").read_text(encoding="utf-8")):
        assert text.count("†") == 2
        assert said.replace("HITS", str(hits)) in text


def test_unfinished_games_are_counted_apart(rules):
    status, out, err = rules("simulate aces -n 1000 --max-steps 50 --seed 1 --json")
    result = json.loads(out)
    assert 300 < result["unfinished"] < 500
    losses = sum(seat["lose"]["value"] for seat in result["seats"])
    assert losses + result["endless"]["value"] == pytest.approx(1)
    assert (status, result["longest"]["length"]) == (0, 50)
    assert f"{result['unfinished']} games did not end" in err


def test_it_stops_if_none_of_the_first_games_ends(rules):
    status, out, err = rules("simulate hiyaloo --bot random --seed 1")
    assert (status, out) == (3, "")
    assert "None of the first 20 games ended" in err


def test_very_long_games_are_binned_but_their_records_are_exact(rules, write):
    game = write(HOSTILE.replace("1..6", "1..1000").replace("== 6", "== 6 "))
    native, python = (
        json.loads(rules(f"simulate {game} -n 40 --seed 1 --json --engine {engine}").out)
        for engine in ("native", "python")
    )
    assert native["distribution"] == python["distribution"]
    top, longest = native["distribution"]["shares"][-1]["value"], native["longest"]["length"]
    assert 2048 < top <= longest < top * 1.001


def test_text_stays_text_in_a_sheet_and_a_page(rules, write, folder):
    status, out, _ = rules(f"simulate {write(HOSTILE)} -n 500 --csv --report out.html")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert (status, rows[0]["game"][:6], rows[0]["of"]) == (0, "'=cmd|", "seat 1")
    assert 0.45 < float(rows[0]["value"]) < 0.65
    page = (folder / "out.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert re.search(r"rules simulate game.yaml --games 500 --seed \d+", page)
    pictures = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(pictures) == 2
    for picture in pictures:
        assert (
            ElementTree.fromstring(b64decode(picture.removeprefix("data:image/svg+xml;base64,")))[0]
            is not None
        )


def test_a_report_replaces_a_report_but_nothing_else(rules, write, folder):
    assert [rules("simulate craps -n 50 --report a.html").status for _ in range(2)] == [0, 0]
    status, _, err = rules(f"simulate craps --report {write(HOSTILE)}")
    assert (status, "is not a report, so it is kept" in err) == (2, True)
    assert (folder / "game.yaml").read_text(encoding="utf-8").startswith("game:")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--games 0", "Give an amount such as"),
        ("--games lots", "not `lots`"),
        ("--precision 0", "between 0 and 1"),
        ("--precision nan", "between 0 and 1"),
        ("--workers 0", "from 1 to 1024"),
        ("--json --csv", "not both"),
        ("--report nowhere/a.html", "there is no folder `nowhere`"),
        ("--bot optimel", "Did you mean `optimal`?"),
    ],
)
def test_wrong_usage(rules, flags, message):
    status, out, err = rules(f"simulate aces {flags}")
    assert (status, out) == (2, "")
    assert message in err


@posix_only
def test_ctrl_c_under_the_progress_bar_reports_the_games_so_far(folder):
    line = shlex.join([*RULES, "simulate", "aces", "--games", "1000G"])
    child = pexpect.spawn(line, encoding="utf-8", timeout=120, env=RULES.env | {"TERM": "xterm"})
    child.expect(r"[\d,]{7,} of 1,000,000,000,000")
    child.kill(signal.SIGINT)
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert "Longest game" in child.before
    assert re.search(r"Stopped early, after [\d,]{7,} games", child.before)


GOLF = """
    game: Golf
    players: 2
    dice: {die: 1..6}
    values: {strokes: {per: player}}
    phases:
      hole: {do: set strokes to roll die + seat for each player, next: end}
    end: {winner: lowest strokes}
    play_for: score
"""


def test_scores_in_every_form_of_output(rules, write, folder, unoptimised):
    line = f"simulate {write(GOLF)} -n 2000 --seed 1"
    out = rules(f"{line} --report golf.html").out
    assert re.search(r"Loses +Mean score \(low is good\)\n1 .* 4\.\d+ ± 0\.07", out)
    assert re.search(r"Seat 1 scores best: (0\.9|1\.0)\d* less than seat 2\.", out)
    page = (folder / "golf.html").read_text(encoding="utf-8")
    assert "low is good" in page and 'alt="Mean score by seat"' in page
    data = json.loads(rules(f"{line} --json").out)
    assert (data["good_score"], data["play_for"]) == ("low", "score")
    assert data["seats"][1]["score"]["low"] < 5.5 < data["seats"][1]["score"]["high"]
    assert "Golf,2,score,seat 2,5.5,5.5,5.5,11/2" in rules("odds game.yaml --fractions --csv").out
    end = json.loads(rules("run game.yaml --rolls '6 1' -q --json").out)
    assert (end["scores"], end["winners"]) == ([7, 3], [2])
    other = write(GOLF.replace("+ seat", "+ 1"), "even.yaml")
    out = rules(f"compare game.yaml {other} -n 2000 --seed 1").out
    assert re.search(r"Seat 1 scores .*\d *\nSeat 2 scores .*\*\n", out)
    assert "Scores are means, and low is good." in out


def test_measures_per_seat_and_key_get_tables_and_plots_of_their_own(rules, tmp_path):
    (tmp_path / "m.yaml").write_text(
        "extends: pig\nmeasures:\n  held: {per: player, value: times(hold)}\n"
        "  big: {per: 'n in [20, 22]', value: times(hold where total >= n)}\n"
    )
    page = tmp_path / "m.html"
    flags = f"-n 200 --seed 1 --distribution 2.held --report {page}"
    _, said, _ = rules(f"simulate {tmp_path / 'm.yaml'} {flags}")
    assert re.search(r"^Seat +Mean held\n1 .*\n2 .*\n\nMean big\n20 .*\n22 ", said, re.MULTILINE)
    assert "Games by 2.held" in said
    plots = re.findall(r'<img alt="([^"]*)"', page.read_text())
    assert plots[-4:] == ["Games by 2.held", "Games by rolls", "Mean held, by seat", "Mean big"]
