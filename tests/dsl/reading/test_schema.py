"""schema.json, as an editor uses it."""

import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from dsl.reading.files import BUNDLED
from dsl.reading.schema import keys_at, schema_text
from tablerules import load
from tests.bundled import each_game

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
    assert SCHEMA["then"]["propertyNames"]["enum"] == keys_at(())


@each_game
def test_it_accepts_the_bundled_files_and_their_resolved_forms(game):
    EDITOR.validate(as_an_editor_reads((BUNDLED / f"{game}.yaml").read_text(encoding="utf-8")))
    EDITOR.validate(load(game).to_dict())


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("{extends: aces, setup: {append: reverse}, measures: null}", True),
        ("{extends: aces, zoens: {}}", False),
        ("{game: Half a game}", False),
    ],
)
def test_only_an_edit_may_be_partial(text, valid):
    assert EDITOR.is_valid(as_an_editor_reads(text)) == valid
