"""Derive the schema of an edit from that of a whole game, so that the two cannot drift apart.

It follows `merge.py`. A mapping is merged, so none of its keys is required, and each may be `null`.
Anything else replaces what was there, so it has the shape that it has in a whole game. A list of
steps may also be a mapping of edits.
"""

from typing import Any

from dsl.reading.merge import EDITS, FIXED, Path, is_steps

Schema = dict[str, Any]

VARIANT_HELP = "A line that describes this variant."

_ANY_NAME = "*"
_MAPPINGS_OF_STEPS = ("before", "after", "replace")


def with_edits(schema: Schema) -> Schema:
    parts = schema["$defs"]
    game = parts["ruleset"]
    sections = {
        key: _editable(section, (key,), parts)
        for key, section in game["properties"].items()
        if key not in FIXED
    }
    # Each section is written once, for both sorts of edit.
    shared = {key: _named(f"edit/properties/{key}", part) for key, part in sections.items()}
    variants = game["properties"]["variants"]
    variants["additionalProperties"] = _named("variant", variants["additionalProperties"])
    fixed = {key: game["properties"][key] for key in FIXED}
    fixed["variants"] = _or_null(variants)
    fixed["variants"]["additionalProperties"] = {
        "anyOf": [variants["additionalProperties"], {"type": "null"}]
    }
    fixed["format"] = _or_null(fixed["format"])
    help_line = {"description": VARIANT_HELP, "type": ["string", "integer"]}
    parts["edit"] = _keys("An edit of another game.", sections | fixed)
    parts["variant"] = _keys("An edit of these rules.", {"help": help_line} | shared)
    # A game with `use` lies over its libraries as an edit does. A library or a translation is
    # partial too, and has neither a title nor players.
    is_a_part = {"not": {"anyOf": [{"required": ["game"]}, {"required": ["players"]}]}}
    is_edit = {"anyOf": [schema["if"], {"required": ["use"]}, is_a_part]}
    return {**schema, "if": is_edit, "then": {"$ref": "#/$defs/edit"}}


def _keys(description: str, properties: Schema) -> Schema:
    closed = {"properties": properties, "additionalProperties": False}
    return {"description": description, "type": "object", **closed}


def _named(place: str, like: Schema) -> Schema:
    return {"description": like["description"], "$ref": f"#/$defs/{place}"}


def _editable(schema: Schema, path: Path, parts: Schema) -> Schema:
    if "$ref" in schema:
        schema = parts[schema["$ref"].rpartition("/")[2]] | schema
    dropped = ("$ref", "required", "minProperties")
    edit = _or_null({key: value for key, value in schema.items() if key not in dropped})
    if is_steps(path):
        return {**edit, "type": [*edit["type"], "object"], **_step_edits(schema["items"])}
    if "properties" in edit:
        inner = edit["properties"].items()
        edit["properties"] = {key: _editable(part, (*path, key), parts) for key, part in inner}
    if isinstance(others := edit.get("additionalProperties"), dict):
        edit["additionalProperties"] = _editable(others, (*path, _ANY_NAME), parts)
    return edit


def _or_null(schema: Schema) -> Schema:
    schema = dict(schema)
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "enum" in schema:
        schema["enum"] = [*schema["enum"], None]
    if types := schema.get("type"):
        schema["type"] = [*([types] if isinstance(types, str) else types), "null"]
    return schema


def _step_edits(step: Schema) -> Schema:
    steps = {"anyOf": [step, {"type": ["array", "null"], "items": step}]}
    by_name = {"type": "object", "additionalProperties": steps}
    edits = {
        name: {"description": meaning, **(by_name if name in _MAPPINGS_OF_STEPS else steps)}
        for name, meaning in EDITS.items()
    }
    return {"properties": edits, "additionalProperties": False}
