"""`rules odds` as a user meets it."""

import csv
import json
import re

import pytest

pytestmark = pytest.mark.usefixtures("unoptimised")


def timeless(text):
    return re.sub(r"in [\d.]+ s", "in ... s", text)


def test_the_report_in_the_terminal(rules, snapshot):
    status, out, err = rules("odds craps --fractions --distribution rolls")
    assert (status, err) == (0, "")
    snapshot(timeless(out), "odds-craps.txt")


def test_json_has_the_shape_of_a_simulation(rules):
    solved = json.loads(rules("odds aces -v pub -p 3 --fractions --json").out)
    assert solved.keys() == json.loads(rules("simulate aces -n 10 --json").out).keys()
    assert (solved["engine"], solved["games"], solved["unfinished"]) == ("exact", None, 0)
    assert solved["seats"][0]["lose"]["fraction"] == "1/3"
    assert solved["order"][0]["lose"]["fraction"] == "15481398867261/47059676616277"


def policy(rules, folder, line):
    assert rules(f"odds {line} --bot optimal --policy best.csv").status == 0
    with (folder / "best.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_policy_is_in_the_rulesets_own_names(rules, folder):
    rows = policy(rules, folder, "pig --set goal=30")
    assert list(rows[0]) == ["phase", "player", "1.score", "2.score", "total", "best"]
    best = {(row["1.score"], row["2.score"], row["total"]): row["best"] for row in rows}
    assert (best["0", "0", "2"], best["0", "29", "25"], best["0", "0", "30"]) == (
        "roll",
        "roll",
        "hold",
    )


def test_a_policy_names_pieces_and_replaces_only_a_policy(rules, folder, write):
    (folder / "best.csv").write_text("phase,player,older,best\n")
    small = write("extends: shut-the-box\ncards: {tile: {each: {number: 1..6}}}")
    rows = policy(rules, folder, small)
    opening = {row["die"]: row["best"] for row in rows if row["open"].count(",") == 5}
    assert (opening["2, 4"], opening["1, 2"]) == ("shut 6", "shut 3")
    status, _, err = rules(f"odds pig --bot optimal --policy {write('name,eyes', 'cards.csv')}")
    assert (status, "is not a policy" in err) == (2, True)


def test_too_large_names_the_limit_and_the_way_out(rules):
    status, out, err = rules("odds hiyaloo -p 4 --max-states 50k")
    assert (status, out) == (3, "")
    assert "more than the limit of 50,000 states." in err
    assert "--max-states" not in err  # No limit would do.
    assert err.endswith("rules simulate hiyaloo -p 4\n")
    assert "limit of 0.215 GB." in rules("odds hiyaloo --max-memory 220MB").err
    assert "`--max-states` raises the limit." in rules("odds aces --max-states 1k").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("craps --distribution roll", "Did you mean `rolls`?"),
        ("pig --policy p.csv", "Add `--bot optimal`"),
        ("pig --max-memory 8", "such as 500MB or 8GB"),
        ("liars-dice --bot optimal", "`--bot smart`"),
    ],
)
def test_wrong_usage(rules, line, message):
    status, out, err = rules(f"odds {line}")
    assert (status, out) == (2, "")
    assert message in err
