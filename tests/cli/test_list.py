"""`rules list`."""

import json

from tests.bundled import GAMES


def test_each_game_has_a_row(rules):
    status, out, _ = rules("list")
    rows = {row.split()[0]: " ".join(row.split()[1:]) for row in out.splitlines()[1:]}
    assert (status, list(rows)) == (0, GAMES)
    assert rows["aces"].startswith("3+ pub, pass-threes, last-ace-wins Pass your dice on")
    assert rows["hiyaloo"].startswith("2-6 monster-match, kids Be first")
    assert rows["craps"].startswith("1 The pass line.")


def test_a_file_of_the_same_name_does_not_stand_in(rules, write):
    write("not: a game", "pig.yaml")
    games = {game["name"]: game for game in json.loads(rules("list --json").out)}
    assert games["pig"]["options"] == {"goal": 100}
    assert games["pig"]["strategies"] == ["random", "hold-at-20"]
    assert games["aces"]["variants"]["pub"] == "One die each"
