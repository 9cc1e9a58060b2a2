"""`rules schema`."""

import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from dsl.reading.files import BUNDLED
from tests.bundled import GAMES


@pytest.fixture
def schema(rules):
    return json.loads(rules("schema").out)


def keys(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        for part in schema.values():
            yield from keys(part)


def test_every_key_has_a_description(schema):
    Draft202012Validator.check_schema(schema)
    found = list(keys(schema))
    assert len(found) > 70
    assert [name for name, key in found if not key.get("description")] == []


def test_an_editor_accepts_the_bundled_games_and_no_misspelt_key(schema):
    validator = Draft202012Validator(schema)
    for game in GAMES:
        data = json.loads(json.dumps(yaml.safe_load((BUNDLED / f"{game}.yaml").read_bytes())))
        validator.validate(data)
        assert not validator.is_valid(data | {"zone": {}})
