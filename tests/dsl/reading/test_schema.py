"""schema.json, as an editor uses it."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from dsl.reading.files import BUNDLED
from dsl.reading.schema import keys_at, schema_text
from tablerules import load
from tests.bundled import each_game

TESTS = Path(__file__).parents[2]
SCHEMA = json.loads(schema_text())
EDITOR = Draft202012Validator(SCHEMA)


def as_an_editor_reads(text):
    return json.loads(json.dumps(yaml.safe_load(text)))


def parts(schema):
    yield schema
    for inner in schema.values():
        yield from parts(inner) if isinstance(inner, dict) else ()


def test_it_is_a_valid_schema():
    Draft202012Validator.check_schema(SCHEMA)


def test_every_key_has_a_description():
    keys = [pair for part in parts(SCHEMA) for pair in part.get("properties", {}).items()]
    assert len(keys) > 70
    assert [key for key, about in keys if not about.get("description", "").endswith(".")] == []


def test_its_examples_fit_it():
    shown = [part for part in parts(SCHEMA) if isinstance(part.get("examples"), list)]
    assert shown
    for part in shown:
        for example in part["examples"]:
            Draft202012Validator({**part, "$defs": SCHEMA["$defs"]}).validate(example)


def test_an_edit_has_the_keys_of_a_game():
    assert set(SCHEMA["$defs"]["edit"]["properties"]) == set(keys_at(()))


@each_game
def test_it_accepts_the_bundled_files_and_their_resolved_forms(game):
    EDITOR.validate(as_an_editor_reads((BUNDLED / f"{game}.yaml").read_text(encoding="utf-8")))
    EDITOR.validate(load(game).to_dict())


def test_it_accepts_every_ruleset_of_the_tests():
    files = [file for file in TESTS.rglob("*.yaml") if file != TESTS / "language/mistakes.yaml"]
    data = {str(file): as_an_editor_reads(file.read_text(encoding="utf-8")) for file in files}
    assert sum("extends" in one or "variants" in one for one in data.values()) > 10
    assert [file for file, one in data.items() if not EDITOR.is_valid(one)] == []


def test_only_an_edit_may_be_partial():
    assert not EDITOR.is_valid({"game": "Half a game"})


EDITS = {
    "measures: null": True,
    "players: {max: 9}": True,
    "players: 3": True,
    "zones: {hand: {seen_by: owner}, centre: null}": True,
    "zones: {hand: {seen_by: null, per: null}}": True,
    "options: {goal: {max: 9}}": True,
    "dice: {die: {weights: [1, 2]}}": True,
    "dice: {die: [1, 2]}": True,
    "cards: {card: {sheet: null, defaults: {speed: 1}, change: {Fox: {cost: null}}}}": True,
    "routing: {passing: {5: null}}": True,
    "end: {draw: null, quick: {winner: you}}": True,
    "setup: {append: reverse, prepend: [reverse, {if: x, do: reverse}]}": True,
    "phases: {turn: {do: {after: {roll hand: {if: x, do: reverse}}}}}": True,
    "phases: {turn: {do: {replace: {roll hand: []}}, next: {prepend: end if x}}}": True,
    "penalties: {slip: {before: {forfeit: null}}}": True,
    "strategies: {shy: {append: stop}}": True,
    "examples: {first: null, second: {expect: {winners: [2]}}}": True,
    "zoens: {}": False,
    "players: {most: 9}": False,
    "players: {max: many}": False,
    "zones: {hand: {seen_by: friends}}": False,
    "zones: {hand: {hidden: true}}": False,
    "zones: [hand]": False,
    "cards: {card: {sheat: Beasts}}": False,
    "cards: {card: {list: [{cost: null}]}}": False,
    "end: {draw: false}": False,
    "setup: {apend: reverse}": False,
    "setup: {after: reverse}": False,
    "setup: [{if: x}]": False,
    "setup: {append: {if: x, then: reverse}}": False,
    "setup: {append: {if: x, do: {append: reverse}}}": False,
    "phases: {turn: {next: {append: {if: x, do: reverse}}}}": False,
    "moves: {bid: {pick: {append: x in hand}}}": False,
}


@pytest.mark.parametrize(("text", "valid"), EDITS.items(), ids=list(EDITS))
def test_an_edit_is_checked_all_the_way_down(text, valid):
    edit, whole = as_an_editor_reads(text), load("pig").to_dict()
    files = [
        {"extends": "aces", **edit},
        {"extends": "aces", "variants": {"gone": None, "mine": {"help": "Mine", **edit}}},
        {**whole, "variants": {"mine": edit}},
    ]
    assert list(map(EDITOR.is_valid, files)) == [valid] * 3


@pytest.mark.parametrize("fixed", [{"extends": "pig"}, {"format": 1}, {"variants": {}}])
def test_a_variant_cannot_have_all_that_a_file_can(fixed):
    assert EDITOR.is_valid({"extends": "aces", **fixed})
    assert not EDITOR.is_valid({"extends": "aces", "variants": {"mine": fixed}})
