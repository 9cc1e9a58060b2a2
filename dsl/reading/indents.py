"""Put back a key that is indented too much or too little, so one slip gets one message."""

from collections.abc import Iterator

from dsl.diagnostics import Problems
from dsl.reading.schema import Route, faults, keys_at
from dsl.reading.tree import Mapping, Node, Scalar


def realigned(rules: Mapping, route: Route, problems: Problems) -> Mapping | None:
    """The rules with the last key of `route` moved to where it makes sense, if it does anywhere."""
    path = tuple(part for part in route if isinstance(part, str))
    if not path or path != route or path[-1] in keys_at(path[:-1]):
        return None
    parent, name = _at(rules, path[:-1]), path[-1]
    key, value = parent.entries[name]
    if parent.bracketed or (isinstance(value, Mapping) and not value.entries):
        return None
    for home in _homes(rules, path):
        free = name in keys_at(home) and _at(rules, home).get(name) is None
        if free and not any(faults(value, (*home, name))):
            deeper = len(home) >= len(path)
            message = f"`{name}` is indented too {'little' if deeper else 'much'}."
            hint = f"Line it up with the keys under `{home[-1]}`." if home else ""
            problems.error(key.span, message, hint or "It belongs at the start of its line.")
            rules = _put(rules, path[:-1], parent.without(name))
            return _put(rules, home, _with(_at(rules, home), key, value))
    return None


def _homes(rules: Mapping, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The mappings that the line would join with another indent."""
    names = list(_at(rules, path[:-1]).entries)
    home, above = path[:-1], names[: names.index(path[-1])]
    while above and isinstance(inner := _at(rules, home).get(above[-1]), Mapping):
        home, above = (*home, above[-1]), list(inner.entries)
        yield home
    yield from (path[:length] for length in reversed(range(len(path) - 1)))


def _at(rules: Mapping, path: tuple[str, ...]) -> Mapping:
    return _at(rules.section(path[0]), path[1:]) if path else rules


def _put(rules: Mapping, path: tuple[str, ...], new: Mapping) -> Mapping:
    return rules.with_entry(path[0], _put(rules.section(path[0]), path[1:], new)) if path else new


def _with(mapping: Mapping, key: Scalar, value: Node) -> Mapping:
    return Mapping(mapping.span, {**mapping.entries, key.text: (key, value)})
