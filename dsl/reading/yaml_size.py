"""Measure a YAML text, aliases expanded, before anything is built from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml

from dsl.diagnostics import Diagnostic, RulesetError
from dsl.limits import MAX_NESTING, MAX_YAML_NODES, MAX_YAML_TEXT
from dsl.reading.tree import too_deep
from dsl.source import Source, Span


def span_of(source: Source, first: Any, last: Any) -> Span:
    """From the start of one of PyYAML's events to the end of another."""
    start, end = first.start_mark, last.end_mark
    return Span(
        source, source.offset(start.line, start.column), source.offset(end.line, end.column)
    )


@dataclass
class Size:
    """What has been read so far of a file and those that it extends."""

    nodes: int = 0
    letters: int = 0


def check_size(events: Iterable[Any], source: Source, read: Size) -> None:
    nodes, letters = read.nodes, read.letters
    deepest = 0  # The depth reached within the innermost collection.
    anchors: dict[str, tuple[int, int, int]] = {}
    opened: list[tuple[str | None, int, int, int]] = []
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            nodes, letters = nodes + 1, letters + len(event.value)
            if event.anchor:
                anchors[event.anchor] = (1, len(event.value), 0)
        elif isinstance(event, yaml.AliasEvent):
            more, longer, height = anchors.get(event.anchor or "", (1, 0, 0))
            nodes, letters = nodes + more, letters + longer
            deepest = max(deepest, len(opened) + height)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes, letters, deepest))
            nodes, deepest = nodes + 1, len(opened)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, nodes_before, letters_before, outer = opened.pop()
            if anchor:
                size = (nodes - nodes_before, letters - letters_before, deepest - len(opened))
                anchors[anchor] = size
            deepest = max(deepest, outer)
        if deepest > MAX_NESTING:
            raise too_deep(span_of(source, event, event))
        if nodes > MAX_YAML_NODES or letters > MAX_YAML_TEXT:
            many = nodes > MAX_YAML_NODES
            limit = f"{MAX_YAML_NODES:,} YAML nodes" if many else f"{MAX_YAML_TEXT:,} characters"
            expanded = "With their aliases expanded, the" if anchors else "Here the"
            message = f"{expanded} rules pass the limit of {limit}."
            raise RulesetError(Diagnostic(span_of(source, event, event), message))
    read.nodes, read.letters = nodes, letters
