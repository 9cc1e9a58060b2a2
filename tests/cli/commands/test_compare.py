"""`rules compare` as a user meets it."""

import json

import pytest

from tests.tablerules.measuring.sampling import JACKPOT, slot_rules


def cases(rules, line):
    status, out, err = rules(f"compare {line} --json")
    assert (status, err) == (0, "")
    return {case["case"]: case for case in json.loads(out)["cases"]}


def test_the_table_in_the_terminal(rules, snapshot):
    snapshot(rules("compare aces -p 3 -v pub -v pub+pass-threes --exact").out, "compare-aces.txt")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("craps snakes-and-ladders.yaml", ["craps", "snakes-and-ladders"]),
        ("aces --with pub -p 3..4,6", ["3 players", "4 players", "6 players"]),
        ("aces -p Ana,Bo,Cy --set dice_each=1-2", ["dice_each=1", "dice_each=2"]),
        ("pig --bot random --bot 1=random --bot 1=hold-at-20", ["1=random", "1=hold-at-20"]),
        (
            "aces -v pub --set roll_off=true,false",
            [f"{v}, roll_off={r}" for v in ("plain", "pub") for r in ("true", "false")],
        ),
    ],
)
def test_every_combination_is_a_case(rules, line, names):
    assert list(cases(rules, f"{line} -n 100")) == names


def test_a_case_is_what_simulate_gives(rules):
    case = cases(rules, "pig --set goal=30,40 -n 2000 --seed 5")["goal=40"]
    alone = json.loads(rules(f"{case['command'].removeprefix('rules ')} --json").out)
    assert (case["seats"], case["measures"]) == (alone["seats"], alone["measures"])


def test_only_differences_larger_than_chance_are_marked(rules):
    found = cases(rules, "aces -v pub -n 20k --seed 1")["pub"]["differs"]
    assert found == [{"figure": "length", "of": ""}, {"figure": "measure", "of": "rolls"}]
    exact = cases(rules, "aces -v pub --exact")["pub"]["differs"]
    assert {"figure": "win", "of": "order 1"} in exact
    assert {"figure": "win", "of": "seat 1"} not in exact


def test_a_jackpot_that_was_missed_is_noted_and_is_no_difference(rules, write, folder):
    for name, step in (("rare", JACKPOT), ("steady", "add 1 to won")):
        write(json.dumps(slot_rules(step)), f"{name}.yaml")
    _, out, _ = rules("compare rare.yaml steady.yaml -n 100 --seed 1 --report r.html")
    assert "Mean paid 0 ± 315 † 1 †" in " ".join(out.split())
    assert " *\n" not in out
    for text in (out, (folder / "r.html").read_text(encoding="utf-8")):
        assert "The interval allows for it. (rare)" in text


def test_a_small_edge_shows_between_cases_with_the_same_luck(rules, write):
    for name, most in (("less", 45), ("more", 44)):
        write(json.dumps(slot_rules(f"add 1 to won if sum(reel) > {most}")), f"{name}.yaml")
    less, more = cases(rules, "less.yaml more.yaml -n 2000 --seed 1").values()
    assert more["differs"] == [{"figure": "measure", "of": "paid"}]
    assert less["measures"]["paid"]["high"] > more["measures"]["paid"]["low"]


def test_the_bundled_strategies_beat_random_play(rules):
    line = "aces --with pub --with pass-threes --bot 1=random --bot 1=shrewd --exact"
    random, shrewd = (case["seats"][0]["win"] for case in cases(rules, line).values())
    assert shrewd["low"] > random["high"] + 0.02
    line = "shut-the-box --bot random --bot high-first --exact"
    random, high_first = (case["seats"][0]["win"] for case in cases(rules, line).values())
    assert high_first["low"] > 2 * random["high"]


def test_the_report_holds_the_command_with_its_seed(rules, folder):
    status, out, _ = rules("compare pig -p 2..3 -n 500 --report r.html --csv")
    page = (folder / "r.html").read_text(encoding="utf-8")
    assert (status, page.count("<img")) == (0, 4)
    assert "rules compare pig -p 2..3 -n 500 --report r.html --csv --seed " in page
    assert out.startswith("case,game,players,figure,of,value,low,high,differs\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("aces", "only one case"),
        ("aces -p 8..3", "should count up"),
        ("aces -p 2..4", "not 2"),
        ("aces -p 3..50 --set dice_each=1..5", "240 cases"),
        ("aces -v pub --exact -n 5", "takes no `--games`"),
        ("aces -v pup", "no variant `pup`"),
    ],
)
def test_wrong_usage(rules, line, message):
    status, out, err = rules(f"compare {line}")
    assert (status, out) == (2, "")
    assert message in err
