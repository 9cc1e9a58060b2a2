"""Check a resolved tree against schema.json, and say what is wrong in an author's words.

What comes back has the right shape throughout: a misspelt key is corrected and a bad value is
blanked to null, so the checker can go on to names and types without repeating these complaints.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from dsl.diagnostics import Problems, closest, listing, suggest
from dsl.reading.merge import EDITS
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, is_null, plain

Route = tuple[str | int, ...]

_SHAPES = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "keys with values",
}
_SINGULAR = {
    "dice": "die",
    "penalties": "penalty",
    "strategies": "strategy",
    "define": "definition",
}
_LINES = ("setup", "do", "else", "next", "pick", "tiebreaks", "penalties", "strategies")
_REPAIR_ROUNDS = 4  # A corrected key brings its value into view, which may be misspelt in turn.


def schema_text() -> str:
    return (Path(__file__).parents[1] / "schema.json").read_text(encoding="utf-8")


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(
        {"$ref": "#/$defs/ruleset", "$defs": json.loads(schema_text())["$defs"]}
    )


def top_level_keys() -> list[str]:
    return list(json.loads(schema_text())["$defs"]["ruleset"]["properties"])


def check_shape(rules: Mapping, problems: Problems) -> Mapping:
    mender = _Mender(problems)
    for _ in range(_REPAIR_ROUNDS):
        errors = list(_validator().iter_errors(plain(rules)))
        if not errors:
            return rules
        # Unknown keys come first, because a misspelt one explains a missing one.
        for error in sorted(errors, key=lambda error: error.validator != "additionalProperties"):
            mender.explain(rules, error)
        renamed, mender.renames = mender.renames, {}
        mended = _mended(rules, (), renamed, mender.blanks)
        assert isinstance(mended, Mapping)
        rules = mended
        if not any(renamed.values()):
            return rules
    problems.raise_if_failed()
    return rules


class _Mender:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.renames: dict[Route, str | None] = {}
        self.blanks: set[Route] = set()

    def explain(self, rules: Mapping, error: ValidationError) -> None:
        route = tuple(error.absolute_path)
        if route in self.blanks:
            return
        node, key = _follow(rules, route)
        schema: Any = error.schema
        if isinstance(node, Mapping) and self.split_by_colon(node, route, schema):
            self.blanks.add(route)
        elif isinstance(node, Mapping) and error.validator == "additionalProperties":
            self.unknown_keys(node, route, list(schema["properties"]))
        elif isinstance(node, Mapping) and error.validator == "required":
            for name in schema["required"]:
                supplied = any(r[:-1] == route and to == name for r, to in self.renames.items())
                if node.get(name) is None and not supplied:
                    message = f"{_upper(_called(route))} has no `{name}`."
                    self.problems.error((key or node).span, message, _about(schema, name))
        elif len(route) == 2 and route[0] == "end" and key and error.validator == "type":
            known = ["when", "winner", "loser", "draw"]
            if key.text in known:
                self.bad_value(node, key, route, error)
            else:
                self.unknown_key(rules.section("end"), key, ("end",), known)
        else:
            self.bad_value(node, key, route, error)

    def split_by_colon(self, node: Mapping, route: Route, schema: Any) -> bool:
        if not _holds_lines(route) or not node.entries:
            return False
        first = next(iter(node))[0]
        block_keys = schema.get("properties", {})
        if any(closest(key, block_keys) and len(key) < 10 for key in node.entries):
            return False
        if first.text in EDITS:
            message = f"`{first.text}` edits a list, which only a variant or `extends` can do."
            self.problems.error(first.span, message)
        elif first.text in ("if", "while", "for each", "name", "do"):
            self.problems.error(
                first.span, "A block of steps goes in a list.", "Put `- ` before it."
            )
        else:
            hint = "Remove the colon."
            if first.text.startswith(("if ", "while ", "for each ")):
                word = next(w for w in ("if", "while", "for each") if first.text.startswith(w))
                hint = f"Write `{word}:{first.text[len(word) :]}`, and the steps under `do:`."
            message = "Because of its colon, YAML took this statement for a key and a value."
            self.problems.error(first.span, message, hint)
        return True

    def unknown_keys(self, node: Mapping, route: Route, known: list[str]) -> None:
        for key, _ in node:
            if key.text not in known:
                self.unknown_key(node, key, route, known)

    def unknown_key(self, node: Mapping, key: Scalar, route: Route, known: list[str]) -> None:
        near = closest(key.text, known)
        hint = suggest(key.text, known, f"Its keys are {listing(known, most=30)}.")
        if node.bracketed and is_null(node.get(key.text)) and not near:
            hint = "Inside `{...}` a comma starts a new key, and a colon needs a space after it."
        elif route and key.text in top_level_keys() and not near:
            hint = f"`{key.text}` belongs at the start of a line, with no indent."
        self.problems.error(key.span, f"{_upper(_called(route))} has no key `{key.text}`.", hint)
        self.renames[*route, key.text] = near if near and node.get(near) is None else None

    def bad_value(self, node: Node, key: Scalar | None, route: Route, error: Any) -> None:
        self.blanks.add(route)
        what, allowed = _upper(_called(route)), error.validator_value
        span, hint = (key or node).span if is_null(node) else node.span, ""
        shapes = error.schema.get("type", [])
        shapes = [shapes] if isinstance(shapes, str) else shapes
        if is_null(node):
            message = f"{what} has no value."
            empty = "{}" if "object" in shapes else "[]" if "array" in shapes else ""
            hint = f"For an empty one, write `{empty}`." if empty and key else "Fill it in."
        elif error.validator == "type":
            wanted = [_SHAPES[shape] for shape in shapes]
            if {"string", "integer"} <= set(shapes):
                wanted = [_SHAPES[s] for s in shapes if s not in ("integer", "boolean")]
            message = f"{what} should be {' or '.join(wanted)}, not {_found(node)}."
            if isinstance(node, Scalar) and ":" in node.text and "object" in shapes:
                hint = "A colon needs a space after it."
            elif isinstance(node, Sequence) and shapes == ["object"]:
                hint = "Write each name with a colon after it, and no dash before it."
        elif error.validator in ("enum", "const"):
            message = f"{what} cannot be {_found(node)}."
            choices = allowed if error.validator == "enum" else ["true"]
            hint = suggest(node.text if isinstance(node, Scalar) else "", choices)
        elif error.validator == "minimum":
            message = f"{what} should be at least {allowed}."
        else:
            message = f"{what} cannot be empty."
        self.problems.error(span, message, hint)


def _holds_lines(route: Route) -> bool:
    names = [part for part in route if isinstance(part, str)]
    if not names or names[0] not in (*_LINES, "phases", "moves"):
        return False
    if names[0] in ("penalties", "strategies"):
        return len(names) >= 2
    return names[-1] in _LINES and (len(names) >= 3 or names[0] in _LINES)


def _follow(node: Node, route: Route) -> tuple[Node, Scalar | None]:
    key = None
    for part in route:
        if isinstance(node, Mapping):
            key, node = node.entries[str(part)]
        elif isinstance(node, Sequence):
            key, node = None, node.items[int(part)]
    return node, key


def _called(route: Route) -> str:
    if not route:
        return "this ruleset"
    if isinstance(route[-1], int):
        return "this step" if _holds_lines(route) else f"this item of {_called(route[:-1])}"
    if (
        len(route) == 2
        and str(route[0]).endswith(("s", "dice", "define"))
        and route[0] != "players"
    ):
        return f"{_SINGULAR.get(str(route[0]), str(route[0])[:-1])} `{route[1]}`"
    return f"`{route[-1]}`"


def _upper(text: str) -> str:
    return text[:1].upper() + text[1:]


def _found(node: Node) -> str:
    if isinstance(node, Scalar):
        return f"`{node.text}`"
    return _SHAPES["array" if isinstance(node, Sequence) else "object"]


def _about(schema: Any, name: str) -> str:
    description = schema["properties"][name]["description"]
    return f"Add it: {description[0].lower()}{description[1:]}"


def _mended(node: Node, route: Route, renames: dict[Route, str | None], blanks: set[Route]) -> Node:
    if route in blanks:
        return Scalar(node.span, "", None)
    if isinstance(node, Sequence):
        items = (_mended(item, (*route, n), renames, blanks) for n, item in enumerate(node.items))
        return Sequence(node.span, tuple(items), node.bracketed)
    if isinstance(node, Scalar):
        return node
    entries = {}
    for key, value in node:
        here = (*route, key.text)
        if (name := renames.get(here, key.text)) is not None:
            entries[name] = (
                Scalar(key.span, name, key.value),
                _mended(value, here, renames, blanks),
            )
    return Mapping(node.span, entries, node.bracketed)
