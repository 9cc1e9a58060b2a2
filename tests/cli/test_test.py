"""`rules test`."""

import json
import re
from textwrap import dedent

import pytest
import yaml

HOUSE = """
extends: craps
phases:
  come_out:
    next:
      replace:
        lost if point in [2, 3, 12]: lost if point in [2, 3]
"""
LOW = """
extends: pig
variants:
  low:
    moves: {hold: {do: {prepend: subtract 1 from total}}}
"""
SHORT = "extends: aces\nexamples: {mine: {given: {centre: 9}, expect: {centre: 9}}}"
THREES = """
extends: aces
examples: {mine: {given: {you: 1, 1.hand: 1}, rolls: 3, expect: {you: 2}}}
"""


def merged(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: merged(old.get(key), value) for key, value in new.items()}


def test_a_pass_is_one_line(rules):
    assert rules("test craps shut-the-box") == (
        0,
        "craps: 4 examples passed\nshut-the-box: 4 examples passed, plain and with one-die\n",
        "",
    )


def test_a_failure_tells_what_differs_and_the_steps(rules, write):
    status, out, _ = rules(f"test {write(HOUSE)}")
    assert status == 1
    assert re.match(r"craps.yaml:\d+:3: failed: 2, 3 or 12 loses at once\n", out)
    assert "  losers: expected [1], but got []\n" in out
    assert "P1 rolls 6 6." in out
    assert "Here the game waits for a roll of 2 dice." in out
    assert out.endswith("game.yaml: 1 of 4 examples failed\n")


@pytest.mark.parametrize("text", [HOUSE, LOW, SHORT, THREES, "extends: pig\ndice: {die: 1..5}"])
def test_the_edits_that_a_failure_offers_make_it_pass(rules, write, text):
    status, out, _ = rules(f"test {write(text)}")
    edits = re.findall(r"add.*:\n((?:    .*\n)+)", out)
    assert status == 1 and edits
    data = yaml.safe_load(text)
    for edit in edits:
        data = merged(data, yaml.safe_load(dedent(edit)))
    assert rules(f"test {write(yaml.safe_dump(data))}").status == 0


def test_a_failure_that_every_variant_shares_is_told_once(rules, write):
    write("extends: aces\nexamples: {x: {expect: {centre: 1}}}")
    out = rules("test game.yaml").out
    assert out.count("failed: x") == 1
    assert "add" not in out


def test_a_long_story_is_cut_unless_asked_for(rules, write):
    write(f"extends: craps\nexamples: {{long: {{rolls: 2 2{' 1 1' * 50}, expect: {{point: 5}}}}}}")
    assert "earlier; --steps tells all" in rules("test game.yaml").out
    assert rules("test game.yaml --only LONG --steps").out.count("rolls 1 1") == 50


def test_a_late_claim_is_told(rules):
    assert "P2 is too late with grab Blobbo." in rules("test hiyaloo --only gone --steps").out


def test_variants_and_options_from_the_command_line(rules):
    assert rules("test aces -v pub -v pass-threes").out.endswith("with pub and pass-threes\n")
    assert rules("test pig --set goal=200").status == 1


def test_json(rules, write):
    status, out, _ = rules(f"test {write(HOUSE)} --json")
    [report] = json.loads(out)["files"]
    [failed] = [example for example in report["examples"] if not example["passed"]]
    assert (status, len(report["examples"])) == (1, 4)
    assert failed["differences"][0] == {"name": "losers", "expected": [1], "actual": []}


def test_one_bad_file_does_not_stop_the_rest(rules, write):
    write("extends: pig\nexamples: {x: {expcet: {you: 1}}}")
    status, out, err = rules("test game.yaml craps")
    assert status == 1 and "Did you mean `expect`?" in out and "craps: 4 examples passed" in out
    status, out, err = rules("test nothing craps")
    assert status == 2 and "no file" in err and "craps: 4 examples passed" in out
    assert rules("run game.yaml --quiet").status == 0


def test_nothing_to_play(rules, write):
    write("extends: pig\nexamples: null")
    assert rules("test game.yaml") == (0, "game.yaml: no examples\n", "")
    assert rules("test pig --only zebra").status == 2
