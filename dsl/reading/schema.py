"""schema.json: what it finds wrong with a tree, and what it says of each place in one."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError

from dsl.reading.edit_schema import Schema, with_edits
from dsl.reading.tree import Node, plain

Route = tuple[str | int, ...]
"""The keys and list positions that lead from the top of a ruleset to a node."""


def written_schema() -> Schema:
    """A fresh copy of schema.json, which describes a whole game."""
    text = (Path(__file__).parents[1] / "schema.json").read_text(encoding="utf-8")
    schema: Schema = json.loads(text)
    return schema


def schema_text() -> str:
    """The schema for editors, which also checks variants and files with `extends`."""
    return json.dumps(with_edits(written_schema()), indent=2, ensure_ascii=False) + "\n"


@cache
def _ruleset() -> Schema:
    """The schema of a whole game with each `$ref` linked in, which halves the time to check."""
    parts = written_schema()["$defs"]

    def link(schema: Schema) -> None:
        for inner in schema.values():
            if isinstance(inner, dict):
                link(inner)
        if "$ref" in schema:
            linked.append(schema)

    linked: list[Schema] = []
    link(parts)
    for schema in linked:
        schema |= parts[schema.pop("$ref").rpartition("/")[2]] | schema
    whole: Schema = parts["ruleset"]
    return whole


def schema_at(route: Route) -> Schema:
    schema = _ruleset()
    for part in route:
        named = schema.get("properties", {}).get(part, schema.get("additionalProperties"))
        schema = (schema.get("items") if isinstance(part, int) else named) or {}
    return schema


def keys_at(route: Route) -> list[str]:
    return list(schema_at(route).get("properties", ()))


def faults(node: Node, route: Route = ()) -> Iterator[ValidationError]:
    return Draft202012Validator(schema_at(route)).iter_errors(plain(node))
