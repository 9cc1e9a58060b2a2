"""YAML text to a tree, built from PyYAML's events.

PyYAML's own loader would drop positions and repeated keys, read `no` as false and `010` as eight,
and leave an alias bomb for a later stage to set off.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from dsl.atoms import Atom, atom, clean
from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError, suggest
from dsl.reading.decode import CONTROL
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list
from dsl.reading.yaml_mistakes import explain
from dsl.reading.yaml_size import Size, check_size, span_of
from dsl.source import Source, Span

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_CONSTANTS: dict[str, Atom | None] = {
    "true": True,
    "false": False,
    "null": None,
    "~": None,
    "": None,
}
_PLAIN_TAGS = {None, *(f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "seq", "map"))}
_IDLE_TABS = re.compile(r"^[ \t]+(?=#|$)", re.MULTILINE)  # They indent nothing, but YAML minds.


def read_yaml(source: Source, problems: Problems, size: Size | None = None) -> Mapping:
    text = _IDLE_TABS.sub(lambda idle: " " * len(idle[0]), source.text)
    try:
        check_size(yaml.parse(text, Loader=_LOADER), source, size or Size())
        root = _Reader(yaml.parse(text, Loader=_LOADER), source, problems).document()
    except yaml.YAMLError as error:
        raise RulesetError(*explain(error, source)) from error
    if root is None or (isinstance(root, Scalar) and root.value is None):
        hint = "`rules new NAME` writes a small game to start from."
        raise RulesetError(Diagnostic(Span(source), "This file is empty.", hint))
    if not isinstance(root, Mapping):
        message = "A ruleset is made of keys and values, such as `game: My game`."
        hint = "A colon needs a space after it." if re.match(r"\w+:\S", source.text) else ""
        raise RulesetError(Diagnostic(root.span, message, hint))
    return root


class _Reader:
    def __init__(self, events: Iterator[Any], source: Source, problems: Problems) -> None:
        self.events = events
        self.source = source
        self.problems = problems
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.node(event)
            if root is None:
                root = node
            elif as_list(node):
                message = "A second YAML document starts here, but a file holds one ruleset."
                self.problems.error(node.span, message, "Remove the `---` above.")
        return root

    def span(self, first: Any, last: Any) -> Span:
        return span_of(self.source, first, last)

    def node(self, event: Any) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if event.tag not in _PLAIN_TAGS:
            message = "YAML gives a special meaning to `!` at the start of a value."
            hint = "To negate, write `not`. If the `!` is part of a text, quote it."
            raise RulesetError(Diagnostic(self.span(event, event), message, hint))
        node = self.scalar(event) if isinstance(event, yaml.ScalarEvent) else self.collection(event)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, event: Any) -> Node:
        if event.anchor not in self.anchors:
            message = f"`*{event.anchor}` repeats an earlier `&{event.anchor}`, but there is none."
            hint = suggest(event.anchor, self.anchors, "If the `*` is part of a text, quote it.")
            raise RulesetError(Diagnostic(self.span(event, event), message, hint))
        return self.anchors[event.anchor]

    def scalar(self, event: Any) -> Scalar:
        text = clean(event.value).strip()
        if event.style == '"' and CONTROL.search(text):
            message = "Inside double quotes, a backslash starts a special code."
            hint = "Use single quotes, or none, to keep a backslash as it is."
            raise RulesetError(Diagnostic(self.span(event, event), message, hint))
        constant = not event.style and not event.tag and text.lower() in _CONSTANTS
        value = _CONSTANTS[text.lower()] if constant else atom(text)
        return Scalar(self.span(event, event), text, value)

    def collection(self, start: Any) -> Node:
        items = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            items.append(self.node(event))
        span, bracketed = self.span(start, event), bool(start.flow_style)
        if isinstance(start, yaml.SequenceStartEvent):
            return Sequence(span, tuple(items), bracketed)
        return Mapping(span, self.entries(items), bracketed)

    def entries(self, items: list[Node]) -> dict[str, tuple[Scalar, Node]]:
        entries: dict[str, tuple[Scalar, Node]] = {}
        own: dict[str, Scalar] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, Scalar):
                self.problems.error(key.span, "A key is a word or a number, not a list or mapping.")
            elif key.text == "<<":
                for name, entry in self.merged(value):
                    entries.setdefault(name, entry)
            elif (name := str(atom(key.text))) in own:
                first = Note(own[name].span, f"`{name}` is first given here.")
                hint = "Join the two, or remove one."
                self.problems.error(key.span, f"`{name}` is given twice.", hint, first)
            else:
                own[name] = key
                entries[name] = (Scalar(key.span, name, atom(name)), value)
        return entries

    def merged(self, value: Node) -> Iterator[tuple[str, tuple[Scalar, Node]]]:
        for part in as_list(value):
            if isinstance(part, Mapping):
                yield from part.entries.items()
            else:
                self.problems.error(part.span, "`<<` merges a mapping, and this is not one.")
