"""A file that is nothing but mistakes gets a page of them, not a flood."""

import json


def test_the_terminal_shows_the_first_hundred_and_json_gives_all(write, rules):
    write("extends: aces\n" + "game: Again\n" * 151)
    shown = rules("validate game.yaml").out
    assert (shown.count("is given twice"), "... and 50 more." in shown) == (100, True)
    assert len(json.loads(rules("validate game.yaml --json").out)["files"][0]["diagnostics"]) == 150
