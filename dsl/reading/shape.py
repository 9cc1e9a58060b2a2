"""Check a resolved tree against schema.json, and say what is wrong in an author's words.

What comes back has the right shape throughout: a misspelt key is corrected and a bad value is
blanked to null, so the checker can go on to names and types without repeating these complaints.
"""

import json
from itertools import islice
from typing import Any

from jsonschema import ValidationError

from dsl.atoms import TRUTHS, spelled
from dsl.diagnostics import Problems, closest, did_you_mean, listing, suggest
from dsl.reading.edit_schema import Schema
from dsl.reading.indents import realigned
from dsl.reading.merge import EDITS
from dsl.reading.schema import Route, faults, keys_at, schema_at
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, is_null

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
_NAMED_LINES = ("penalties", "actions", "strategies")
_LINES = ("setup", "do", "else", "next", "pick", "tiebreaks", *_NAMED_LINES)
_DECLARATIONS = ("options", "dice", "cards", "tokens", "zones", "values", "define", "moves")
_OTHER_WORDS = {
    "then": ("do",),
    "steps": ("do",),
    "title": ("game",),
    "name": ("game",),
    "description": ("summary", "help"),
    "variables": ("values",),
    "sides": ("faces",),
    "if": ("when",),
    "when": ("if",),
    "otherwise": ("else",),
    "hidden": ("seen_by",),
    "images": ("pictures",),
    "quantity": ("copies",),
    "delimiter": ("separator",),
    "header": ("headings",),
    "rename": ("columns",),
    "import": ("use",),
    "include": ("use",),
    "libraries": ("use",),
}
_REPAIR_ROUNDS = 8  # A corrected key brings its value into view, which may be misspelt in turn.
_MOST_FAULTS = 200  # A file with more is no ruleset, and its author would read no further.


def check_shape(rules: Mapping, problems: Problems) -> Mapping:
    _refuse_a_bare_edit(rules, problems)
    mender = _Mender(problems)
    for _ in range(_REPAIR_ROUNDS):
        errors = list(islice(faults(rules), _MOST_FAULTS))
        if not errors:
            return rules
        if moved := _realigned(rules, errors, problems):
            rules = moved
            continue
        # Unknown keys come first, because a misspelt one explains a missing one.
        for error in sorted(errors, key=lambda error: error.validator != "additionalProperties"):
            mender.explain(rules, error)
        renamed, mender.renames = mender.renames, {}
        mended = _mended(rules, (), renamed, mender.blanks)
        assert isinstance(mended, Mapping)
        rules = mended
        # Without a whole section, each use of its names would be reported too.
        if len(errors) == _MOST_FAULTS or any(_is_lost(rules, name) for name in _DECLARATIONS):
            break
        if not any(renamed.values()):
            return rules
    problems.raise_if_failed()
    return rules


def _refuse_a_bare_edit(rules: Mapping, problems: Problems) -> None:
    """An edit that lacks its `extends` would get a complaint for all that the other file holds."""
    keys, parts = set(rules.entries), set(keys_at(())) - {"game", "players", "end"}
    if keys <= parts and keys & {"define", "actions"}:
        hint = "If it is a library, name it under a game's `use`. If it changes one, add `extends`."
        problems.error(rules.span, "This is not a whole game.", hint)
        problems.raise_if_failed()
    if not any(closest(key, rules.entries) for key in ("extends", "players", "zones", "values")):
        edits = set(rules.entries) - {"game", "summary"}
        if edits and edits <= set(keys_at(())) and not {"phases", "end"} <= edits:
            hint = "If it changes another game, add `extends: GAME`. `rules new` starts a new one."
            problems.error(rules.span, "This is not a whole game, and extends none.", hint)
            problems.raise_if_failed()


def _is_lost(rules: Mapping, section: str) -> bool:
    blank = rules.get(section)
    return is_null(blank) and blank is not None and blank.span.end > blank.span.start


def _realigned(rules: Mapping, errors: list[ValidationError], problems: Problems) -> Mapping | None:
    for error in errors:
        route = tuple(error.absolute_path)
        suspects = [route]
        if error.validator == "additionalProperties" and isinstance(error.instance, dict):
            suspects += [(*route, key) for key in islice(error.instance, 30)]
        for suspect in suspects:
            if moved := realigned(rules, suspect, problems):
                return moved
    return None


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
                    hint = _example(name, schema_at((*route, name)))
                    self.problems.error((key or node).span, message, hint)
        elif len(route) == 2 and route[0] == "end" and key and error.validator == "type":
            known = keys_at(("end",))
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
        if list(node.entries) == ["else"] and block_keys:
            hint = "Remove the dash before it, and line it up with its `if`."
            self.problems.error(first.span, "`else` is part of the step that has the `if`.", hint)
            return True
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
        for key in islice((key for key, _ in node if key.text not in known), _MOST_FAULTS):
            self.unknown_key(node, key, route, known)

    def unknown_key(self, node: Mapping, key: Scalar, route: Route, known: list[str]) -> None:
        name, colon, _ = key.text.partition(":")
        bare = node.bracketed and is_null(node.get(key.text))
        others = (word for word in _OTHER_WORDS.get(name.lower(), ()) if word in known)
        near = next(others, None) or closest(name, known)
        message = f"`{key.text}` is not a key of {_called(route)}."
        hint = did_you_mean(name, near) if near else f"Its keys are {listing(known, most=40)}."
        if bare and colon:
            message, hint = f"The colon in `{key.text}` needs a space after it.", ""
        elif bare and not near:
            hint = "Inside `{...}` a comma starts a new key. Put a text with a comma in quotes."
        elif route and key.text in keys_at(()) and not near:
            hint = f"`{key.text}` belongs at the start of a line, with no indent."
        self.problems.error(key.span, message, hint)
        self.renames[*route, key.text] = near if near and node.get(near) is None else None
        if near and (bare or name == "hidden"):  # Its value is lost, or is of another sort.
            self.blanks.add((*route, key.text))
            self.blanks.add((*route, near))
        if (
            near in ("extends", "use") and not route
        ):  # All that the other file holds would be missed.
            self.problems.raise_if_failed()

    def bad_value(self, node: Node, key: Scalar | None, route: Route, error: Any) -> None:
        self.blanks.add(route)
        what, allowed = _upper(_called(route)), error.validator_value
        span, hint = (key or node).span if is_null(node) else node.span, ""
        shapes = error.schema.get("type", [])
        shapes = [shapes] if isinstance(shapes, str) else shapes
        name = key.text if key else ""
        if is_null(node):
            message = f"{what} is given nothing."
            empty = "{}" if "object" in shapes else "[]" if "array" in shapes else ""
            if isinstance(node, Scalar) and node.text.lower() == "null":
                hint = 'To YAML, `null` means nothing. For the word, write `"null"`.'
            elif (
                key and empty and not {"required", "minItems", "minProperties"} & set(error.schema)
            ):
                hint = f"If there is nothing to say about it, write `{name}: {empty}`."
            else:
                hint = _example(name, error.schema)
        elif error.validator == "type":
            plain = {"string", "integer"} <= set(shapes)
            wanted = [_SHAPES[s] for s in shapes if not plain or s not in ("integer", "boolean")]
            message = f"{what} should be {' or '.join(wanted)}, not {_found(node)}."
            if error.schema.get("required") == ["default"]:
                message = f"{what} takes its value under `default`."
            elif "examples" in error.schema:
                message = f"{what} cannot be {_found(node)}."
            hint = _type_hint(node, name, shapes, error.schema)
            if route[:-1] == ("routing",) and isinstance(node, Scalar) and not hint:
                hint = f"Faces go under the name of their table: `TABLE: {{{name}: {node.text}}}`."
        elif error.validator in ("enum", "const"):
            message = f"{what} cannot be {_found(node)}."
            choices = allowed if error.validator == "enum" else ["true"]
            hint = suggest(node.text if isinstance(node, Scalar) else "", choices)
        elif error.validator == "minimum":
            message = f"{what} should be at least {allowed}."
        else:
            message, hint = f"{what} cannot be empty.", _example(name, error.schema)
        self.problems.error(span, message, hint)


def _holds_lines(route: Route) -> bool:
    names = [part for part in route if isinstance(part, str)]
    if not names or names[0] not in (*_LINES, "phases", "moves"):
        return False
    if names[0] in _NAMED_LINES:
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


def _example(name: str, schema: Schema) -> str:
    if not name or "examples" not in schema:
        return "Fill it in."
    forms = (json.dumps(example).replace('"', "") for example in schema["examples"])
    return f"Write, for example, {listing((f'{name}: {form}' for form in forms), 'or')}."


def _type_hint(node: Node, name: str, shapes: list[str], schema: Schema) -> str:
    if isinstance(node, Scalar):
        if shapes == ["boolean"] and node.text.lower() in TRUTHS:
            return did_you_mean(node.text, spelled(TRUTHS[node.text.lower()]))
        if ":" in node.text and "object" in shapes:
            return "A colon needs a space after it."
        if schema.get("required") == ["default"]:
            return f"Write `{name}: {{default: {node.text}}}`."
    elif isinstance(node, Sequence) and shapes == ["object"]:
        return "Write each name with a colon after it, and no dash before it."
    elif isinstance(node, Sequence) and name in ("when", "if", "while", "right"):
        return "Join conditions with `and` or `or`."
    elif node.bracketed and "string" in shapes and "examples" not in schema:
        return "If the brackets are part of a text, put the whole text in quotes."
    return _example(name, schema) if "examples" in schema else ""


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
