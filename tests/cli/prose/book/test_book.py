"""Whole books. Read a changed snapshot as a player who has never seen the game."""

import difflib
import json
import re
from functools import cache
from pathlib import Path

import pytest

from cli.prose.book import book, markdown
from tablerules import load
from tablerules.ruleset import from_dict
from tests.bundled import each_edition, each_game
from tests.contract import TEST_GAMES

SAMPLES = sorted(Path(__file__).parent.glob("every-*.yaml"))
# Signs of code or of a slip in the grammar, outside what an author wrote.
RESIDUE = re.compile(r"[_=<>*\[\]{}]|\w\(|\w\.\w|\.\.|\bNone\b|  | [,.]|\b(the|a|of) \1\b")


def texts(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key != "type"]
    if isinstance(data, list):
        return [text for part in data for text in texts(part)]
    return [data] if isinstance(data, str) else []


def checked(written):
    assert json.loads(json.dumps(written)) == written
    generated = [one for one in written["sections"] if one["heading"] != "How to play"]
    told = texts({**written, "sections": generated})
    assert [text for text in told if RESIDUE.search(text)] == []
    return markdown(written)


@cache
def plain_book(game):
    return markdown(book(load(game)))


@each_edition
def test_a_bundled_game(game, variants, snapshot):
    """Of a variant's book, the snapshot has the lines that differ."""
    text = checked(book(load(game, variants)))
    if not variants:
        snapshot(text, f"{game}.md")
        return
    lines = difflib.unified_diff(plain_book(game).splitlines(), text.splitlines(), n=0)
    changes = "".join(f"{line}\n" for line in list(lines)[2:] if line[1:] and line[0] != "@")
    snapshot(changes, "+".join((game, *variants)) + ".diff")


@pytest.mark.parametrize("path", [*TEST_GAMES, *SAMPLES], ids=lambda path: path.stem)
def test_another_game(path, snapshot):
    snapshot(checked(book(load(path))), f"{path.stem}.md")


@each_game
def test_the_rules_in_a_saved_game_give_the_same_book(game):
    assert book(from_dict(load(game).to_dict(), game)) == book(load(game))


def test_options_are_worked_in(rules):
    plain = rules("book aces --set dice_each=2 --set roll_off=false").out
    assert "Put 2 dice in each player's hand." in plain
    assert "Agree on who starts." in plain
    assert "roll again" not in plain


def test_a_number_of_players_is_worked_in(rules):
    assert "Deal 7 cards from" in rules("book crazy-eights -p Ana,Bo").out
    three = rules("book crazy-eights -p 3").out
    assert "For 3 players." in three
    assert "Deal 5 cards from" in three


def test_what_no_rule_leads_to_is_left_out(rules, write):
    write("extends: pig\nmoves: {hold: {when: goal < 50}}")
    assert "Hold" not in rules("book game.yaml").out.partition("## Pieces")[2]
    assert "### Hold" in rules("book game.yaml --set goal=20").out


def test_a_file_is_written_by_its_ending(rules, folder):
    assert rules("book pig -o pig.md") == (0, "", "Wrote pig.md.\n")
    assert (folder / "pig.md").read_text(encoding="utf-8") == rules("book pig").out
    rules("book pig -o pig.json")
    data = json.loads((folder / "pig.json").read_text(encoding="utf-8"))
    assert data == json.loads(rules("book pig --json").out) == book(load("pig"))


def test_a_rule_file_is_not_overwritten(rules, write, folder):
    write("extends: pig")
    outcome = rules("book game.yaml -o game.yaml")
    assert (outcome.status, (folder / "game.yaml").read_text()) == (2, "extends: pig")
    assert "ends in .md or .json" in outcome.err


def test_too_many_players_are_refused(rules):
    assert rules("book hiyaloo -p 9").status == 2
