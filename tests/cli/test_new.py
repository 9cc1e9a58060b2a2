"""`rules new`."""

import ntpath
import re
import shlex

import pytest

from tablerules import load, validate
from tests.bundled import each_game


def test_a_new_game_is_valid_and_plays_and_passes(rules):
    assert rules("new lucky-dice").out.startswith("Wrote lucky-dice.yaml.")
    assert load("lucky-dice").title == "Lucky dice"
    assert validate("lucky-dice.yaml") == []
    assert rules("run lucky-dice.yaml --seed 1").status == 0
    assert "2 examples passed" in rules("test lucky-dice.yaml").out


@each_game
def test_a_new_variant_changes_nothing_even_with_its_edits_switched_on(rules, folder, game):
    assert rules(f"new house --from {game}").status == 0
    text = (folder / "house.yaml").read_text(encoding="utf-8")
    assert f"extends: {game}\n" in text
    head, _, edits = text.partition("change what it says.\n")
    assert edits.strip()
    (folder / "house.yaml").write_text(head + "\n" + re.sub("(?m)^# ", "", edits), encoding="utf-8")
    status, out, err = rules("show house.yaml --diff")
    changed = {line.split()[1] for line in out.splitlines() if line[0] in "+-"}
    assert (status, err) == (0, "")
    # A lone step comes back as a list of one.
    assert changed - {"do:", "-"} == {"game:", "summary:"}


@pytest.mark.parametrize("name", ["true", "a: b #c", "بازی من", "007", "_", "x.yml"])
def test_any_name_gives_a_valid_file(rules, folder, name):
    assert rules(f"new {shlex.quote(name)}").status == 0
    [path] = folder.iterdir()
    assert load(path).title.casefold() == path.stem


@pytest.mark.parametrize("more", ["", "--from aces"])
def test_nothing_is_overwritten(rules, write, folder, more):
    write("mine")
    status, _, err = rules(f"new game {more}")
    assert (status, (folder / "game.yaml").read_text()) == (2, "mine")
    assert "already exists" in err


@pytest.mark.parametrize("line", ["x --from acs", "no/such/folder", "''", "..", ".yaml", "x/"])
def test_a_refusal_leaves_no_file(rules, folder, line):
    assert rules(f"new {line}").status == 2
    assert not list(folder.iterdir())


def test_a_parent_on_another_drive_is_named_in_full(rules, write, folder, monkeypatch):
    parent = folder / write("extends: pig\noptions: {goal: {default: 7}}", "base/mine.yaml")
    with monkeypatch.context() as patch:
        relpath = ntpath.relpath
        patch.setattr("os.path.relpath", lambda *_: relpath("D:/mine.yaml", "C:/games"))
        assert rules("new house --from base/mine.yaml").status == 0
    assert f"extends: {parent.as_posix()}\n" in (folder / "house.yaml").read_text(encoding="utf-8")
    assert load("house").options["goal"] == 7


def test_the_parent_is_found_from_the_folder_of_the_new_file(rules, write):
    write("extends: pig\noptions: {goal: {default: 7}}", "base/pig.yaml")
    write("", "house/keep.txt")
    rules("new house/a --from base/pig.yaml")
    rules("new base/b --from pig")
    rules("new pig --from pig")
    goals = [load(name).options["goal"] for name in ("house/a", "base/b", "pig.yaml")]
    assert goals == [7, 100, 100]
