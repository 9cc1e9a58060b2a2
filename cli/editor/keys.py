"""The keys and the fixed values that may stand at the cursor, from the schema."""

from cli.editor.cursor import Cursor, holds_steps
from cli.editor.outline import Outline
from dsl.reading.edit_schema import VARIANT_HELP
from dsl.reading.merge import EDITS, FIXED
from dsl.reading.schema import schema_at


def keys_in_reach(cursor: Cursor, outline: Outline) -> dict[str, str]:
    """Each with what it means."""
    route = cursor.route
    if cursor.names_a_step:
        return {}
    if holds_steps(route):
        return EDITS if outline.base and cursor.written[-1] == route[-1] else {}
    described = schema_at(cursor.route).get("properties", {})
    keys = {key: schema.get("description", "") for key, schema in described.items()}
    if cursor.variant and not route:
        return {"help": VARIANT_HELP} | {
            key: about for key, about in keys.items() if key not in FIXED
        }
    return keys


def values_in_reach(cursor: Cursor) -> list[str]:
    schema = schema_at(cursor.route)
    if schema.get("type") == "boolean" or "const" in schema:
        return ["true", "false"][: 1 if "const" in schema else 2]
    return [str(value) for value in schema.get("enum", ["random"] * (cursor.route == ("bot",)))]
