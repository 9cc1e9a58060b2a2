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
from dsl.limits import MAX_NESTING, MAX_YAML_NODES
from dsl.reading.decode import CONTROL
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, too_deep
from dsl.source import Source, Span

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_CONSTANTS: dict[str, Atom | None] = {
    "true": True,
    "false": False,
    "null": None,
    "~": None,
    "": None,
}
_TAB_INDENT = re.compile(r"^ *(?:- *)?(\t)[ \t]*[^\s#]", re.MULTILINE)

_SPLIT_BY_COLON = (
    "YAML took a colon on this line for the end of a key.",
    "Check the indentation, and that the line above has its colon. Quote a text that has `: `.",
)
_UNCLOSED = (
    "A bracket is not closed, or a comma is missing within it.",
    "Statements are safest outside brackets, each on its own line after a `- `.",
)
_MISALIGNED = (
    "This line does not line up with those above it, or has something left over.",
    "Keys of one mapping, and the dashes of one list, start in the same column.",
)
_EXPLANATIONS = {
    "mapping values are not allowed": _SPLIT_BY_COLON,
    "expected ':'": ("This key has no colon after it.", "Write `key: value`, with the space."),
    "flow": _UNCLOSED,
    "quoted scalar": ("A quote is not closed, or has a stray backslash in it.", ""),
    "cannot start any token": ("A value cannot start with this character.", "Put it in quotes."),
    "block": _MISALIGNED,
}


def read_yaml(source: Source, problems: Problems) -> Mapping:
    try:
        root = _Reader(source, problems).document()
    except yaml.YAMLError as error:
        raise RulesetError(_explain(error, source)) from error
    if root is None or (isinstance(root, Scalar) and root.value is None):
        hint = "`rules new NAME` writes a small game to start from."
        raise RulesetError(Diagnostic(Span(source), "This file is empty.", hint))
    if not isinstance(root, Mapping):
        message = "A ruleset is made of keys and values, such as `game: My game`."
        raise RulesetError(Diagnostic(root.span, message))
    return root


class _Reader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source = source
        self.problems = problems
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=_LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.count = 0
        self.deepest = 0

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.node(event, 0)
            if root is None:
                root = node
            elif as_list(node):
                message = "A second YAML document starts here, but a file holds one ruleset."
                self.problems.error(node.span, message, "Remove the `---` above.")
        return root

    def span(self, first: Any, last: Any) -> Span:
        start, end = first.start_mark, last.end_mark
        offset = self.source.offset
        return Span(self.source, offset(start.line, start.column), offset(end.line, end.column))

    def grow(self, nodes: int, depth: int, event: Any) -> None:
        self.count += nodes
        self.deepest = max(self.deepest, depth)
        if depth > MAX_NESTING:
            raise too_deep(self.span(event, event))
        if self.count > MAX_YAML_NODES:
            message = (
                f"With its aliases expanded, this passes the limit of {MAX_YAML_NODES:,} nodes."
            )
            raise RulesetError(Diagnostic(self.span(event, event), message))

    def node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        count, deepest, self.deepest = self.count, self.deepest, depth
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            message = "YAML takes a leading `!` for a tag, and rulesets have no tags."
            self.problems.error(self.span(event, event), message, "To negate, write `not`.")
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self.grow(1, depth, event)
            node = self.scalar(event)
        else:
            self.grow(1, depth + 1, event)
            node = self.collection(event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.count - count, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            message = f"No finished `&{event.anchor}` stands above this `*{event.anchor}`."
            hint = suggest(event.anchor, self.anchors, "")
            raise RulesetError(Diagnostic(self.span(event, event), message, hint))
        node, nodes, height = self.anchors[event.anchor]
        self.grow(nodes, depth + height, event)
        return node

    def scalar(self, event: Any) -> Scalar:
        text = clean(event.value).strip()
        if event.style == '"' and (control := CONTROL.search(text)):
            message = f"A backslash in these quotes stands for character {ord(control[0]):#04x}."
            hint = "Use single quotes, or none, to keep a backslash as it is."
            raise RulesetError(Diagnostic(self.span(event, event), message, hint))
        constant = not event.style and not event.tag and text.lower() in _CONSTANTS
        value = _CONSTANTS[text.lower()] if constant else atom(text)
        return Scalar(self.span(event, event), text, value)

    def collection(self, start: Any, depth: int) -> Node:
        items = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            items.append(self.node(event, depth))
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


def _explain(error: yaml.YAMLError, source: Source) -> Diagnostic:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return Diagnostic(Span(source), "This file has a character that YAML does not allow.")
    said = f"{error.context} {error.problem}"
    at = source.offset(error.problem_mark.line, error.problem_mark.column)
    tab = _TAB_INDENT.search(source.text, source.offset(error.problem_mark.line, 0))
    if tab and tab.start() <= at:
        message = "This line is indented with a tab, which YAML does not allow."
        return Diagnostic(Span(source, *tab.span(1)), message, "Indent with spaces.")
    cause = next((cause for cause in _EXPLANATIONS if cause in said), None)
    message, hint = _EXPLANATIONS[cause] if cause else (f"This is not YAML: {error.problem}.", "")
    note = None
    if error.context_mark and cause in ("expected ':'", "quoted scalar", "flow"):
        opened = source.offset(error.context_mark.line, error.context_mark.column)
        if cause != "flow":
            at = opened
        elif error.context_mark.line != error.problem_mark.line:
            note = Note(Span(source, opened, opened + 1), "The bracket opens here.")
    return Diagnostic(Span(source, at, at + 1), message, hint, note)
