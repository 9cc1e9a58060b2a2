"""`rules tune` as a user meets it."""

import csv
import json
import re

import pytest
import yaml

from tablerules.measuring.tuning.trials import Trials
from tests import compiling
from tests.tablerules.measuring.tuning.planted import CARDS, DUEL


@pytest.fixture(scope="module", autouse=True)
def unoptimised():
    with compiling.unoptimised():
        yield


@pytest.fixture
def duel(write):
    return write(yaml.safe_dump(DUEL, sort_keys=False), "duel.yaml")


def data(rules, line):
    status, out, err = rules(f"{line.removeprefix('rules ')} --json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_what_the_terminal_shows(rules, duel, snapshot):
    lines = [
        f"tune {duel} --set bonus=2..4 --no-exact -n 16k --seed 1",
        f"tune {duel} --set bonus=0..2",
        f"tune {duel} --set stop=-1..1,4..5 --until 'rolls = 2.2 ± 0.2' --no-exact -n 400 --seed 1",
    ]
    snapshot("\n".join(f"$ rules {line}\n{''.join(rules(line)[1:])}" for line in lines), "tune.txt")


@pytest.mark.parametrize(
    ("game", "flags", "options"),
    [
        (DUEL, "--set bonus=2..3 --set stop=9 -p Ana,Bo", {"bonus": 3, "stop": 9}),
        (
            CARDS
            | {
                "variants": {
                    "tuned": {},
                    "weak": {"cards": {"ours": {"change": {"Bear": {"power": 4}}}}},
                }
            },
            "-v weak --set 'St. Elk.power=4..5' --set Gnat.copies=1",
            {"St. Elk.power": 4, "Gnat.copies": 1},
        ),
        ("pig", "--set goal=2,8 --until 'length > 3'", {"goal": 8}),
    ],
)
def test_the_printed_variant_gives_the_best_case(rules, write, game, flags, options):
    text = "" if game == "pig" else yaml.safe_dump(game, sort_keys=False)
    line = f"tune {write(text) if text else game} {flags} --no-exact -n 400 --seed 1"
    printed, command = re.search(r":\n\n(.*)\n\nThen: (.*)", rules(line).out, re.DOTALL).groups()
    best = data(rules, line)["best"]
    assert best["options"] == options
    if "variants:" in text:
        printed = printed.removeprefix("variants:\n")
    file = write(f"{text}{printed}\n", "game.yaml" if text else "tuned.yaml")
    assert rules(f"show {file}").status == 0
    for again in (f"{command.strip()} -n 400 --seed 2", best["command"]):
        result = data(rules, again)
        assert (result["seats"], result["length"]) == (best["seats"], best["length"])


def test_data(rules, duel):
    found = data(rules, f"tune {duel} --set bonus=3 --set bonus=2")
    assert [case["options"]["bonus"] for case in found["cases"]] == [2, 3]
    assert found["best"] == found["cases"][1]
    assert found["best"]["seats"][0]["win"]["value"] == pytest.approx(0.55)
    assert found["best"]["aims"][0] == {
        "aim": "even seats",
        "value": 0,
        "low": 0,
        "high": 0,
        "least": -0.02,
        "most": 0.02,
        "target": 0,
        "verdict": "reached",
    }
    rows = list(csv.DictReader(rules(f"tune {duel} --set bonus=2,3 --csv").out.splitlines()))
    aims = [(row["case"], row["best"], row["value"]) for row in rows if row["of"] == "even seats"]
    assert aims == [
        ("bonus=3", "True", "0.0"),
        ("bonus=2", "False", "0.095"),
        ("bonus=3", "False", "0.0"),
    ]


def test_the_report_keeps_text_as_text(rules, write, folder):
    options = DUEL["options"] | {"mode": {"default": "$a$", "one_of": ["$a$", "<b>"]}}
    file = write(json.dumps(DUEL | {"options": options}))
    assert rules(f"tune {file} --set bonus=2,3 --set mode --report r.html").status == 0
    page = (folder / "r.html").read_text(encoding="utf-8")
    assert (page.count("<img"), "<b>" in page) == (5, False)
    assert "The best is bonus=3, mode=$a$, and it reaches the aim." in page
    assert "--report r.html --seed " in page


def test_ctrl_c_reports_the_best_so_far(rules, duel, monkeypatch):
    advance = Trials.advance

    def interrupted(self, trial, games, ahead):
        if trial.setting == {"bonus": 2}:
            raise KeyboardInterrupt
        advance(self, trial, games, ahead)

    monkeypatch.setattr(Trials, "advance", interrupted)
    status, out, err = rules(f"tune {duel} --set bonus=0..6 --no-exact --seed 1")
    assert (status, err.strip()) == (130, "Stopped early, after 1,564 games.")
    assert "Tried 2 of 7 settings" in out
    assert "The best so far is bonus=1. It has not been confirmed." in out


def test_a_cards_number_can_be_set_and_compared(rules, write):
    found = data(rules, f"compare {write(json.dumps(CARDS))} --set Ant.power=0..1 --exact")
    assert [case["seats"][0]["win"]["value"] for case in found["cases"]] == [0.5, 0.75]


def test_a_card_and_its_number_may_be_typed_as_the_sheet_shows_them(rules, write):
    game = write(json.dumps(CARDS).replace("Ant", "Ant’s Nest").replace("power", "fire_power"))
    found = data(rules, f"""tune {game} --set "ant's nest.Fire Power=0..1" --exact""")
    assert found["best"]["setting"] == {"Ant’s Nest.fire_power": 0}
    found = data(rules, f"""odds {game} --set "Ant's Nest.fire_power=1" """)
    assert found["seats"][0]["win"]["value"] == 0.75


def test_a_setting_that_misses_is_not_called_tuned(rules, write):
    out = rules(f"tune {write(json.dumps(CARDS))} --set Ant.power=1..2 --exact").out
    assert "help: The best found for even seats" in out
    assert "with one more `--set`" in out


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("tune duel.yaml --set bonus=1..2 --exact -n 5", 2, "takes no `--games`"),
        ("tune duel.yaml --set bonus=1..2 --workers 0", 2, "from 1 to 1024"),
        ("tune duel.yaml --set bonus=1..2 --exact --bot nobody", 2, "nobody"),
        ("tune duel.yaml --set bonus=1..2 --set stop=0", 3, "No game ends"),
        ("tune cards.yaml", 2, "has no `options`"),
        ("tune cards.yaml --set Ant.power", 2, "needs a range"),
        ("tune cards.yaml --set Ant.name=1..2", 2, "not a number"),
        ("tune cards.yaml --set Gnatt.power=1..2", 2, "no card `Gnatt`. Did you mean `Gnat`?"),
        ("run cards.yaml --set Gnat.Power=1", 2, "no `Power`. Did you mean `power`?"),
        ("run cards.yaml --set Ant.power=x", 2, "takes a whole number"),
        ("run cards.yaml --set Ant.copies=-1", 2, "from 0 up"),
    ],
)
def test_wrong_usage(rules, write, duel, line, status, message):
    write(json.dumps(CARDS), "cards.yaml")
    found = rules(line)
    assert (found.status, found.out) == (status, "")
    assert message in found.err
