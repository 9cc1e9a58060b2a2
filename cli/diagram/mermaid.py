"""A diagram as a Mermaid flowchart."""

import re

from cli.diagram.graph import FILLS, Box, Graph

MAX_ARROWS, MAX_LETTERS = 500, 50_000  # What Mermaid draws unless it is told otherwise.

_STYLE = "stroke:#546e7a,color:#000,text-align:left"
_SHAPES = {"test": "{{%s}}", "choice": "(%s)", "chance": "(%s)", "end": "([%s])"}
# Within quotes Mermaid still reads HTML, Markdown, formulas, icons and its own directives.
_SPECIAL = re.compile(
    r"""["#$%&*<>@\[\\\]`{|}~]|:(?! )|^[-+=]|(?<![^\W_])_|_(?![^\W_])"""
    r"|(?<=\d)[.)](?= )|(?<=www)\."
)


def mermaid(graph: Graph) -> str:
    # A box's label is in lines already, and Mermaid would break them again at 200 pixels.
    lines = ["---", "config: {flowchart: {wrappingWidth: 600}}", "---", "flowchart TD"]
    for number, (group, boxes) in enumerate(graph.groups().items()):
        if group:
            lines.append(f'  subgraph g{number} ["{_escaped(group)}"]')
        lines += ("  " * (1 + bool(group)) + _box(box) for box in boxes)
        lines += ["  end"] * bool(group)
    for arrow in graph.arrows:
        line = "<" * arrow.returns + ("-.->" if arrow.dashed else "-->")
        text = _escaped(" ".join(arrow.lines))  # These it breaks by itself, whatever it is told.
        label = f'|"{text}"|' if text else ""
        lines.append(f"  {arrow.source} {line}{label} {arrow.target}")
    for look, fill in FILLS.items():
        if ids := ",".join(box.id for box in graph.boxes if box.look == look):
            lines.append(f"  classDef {look}Box fill:{fill},{_STYLE}")
            lines.append(f"  class {ids} {look}Box")
    return "\n".join(lines) + "\n"


def _box(box: Box) -> str:
    label = f"<b>{_lines(box.title)}</b>" + f"<br/>{_lines(box.lines)}" * bool(box.lines)
    return box.id + _SHAPES.get(box.look, "[%s]") % f'"{label}"'


def _lines(lines: list[str]) -> str:
    return "<br/>".join(map(_escaped, lines))


def _escaped(text: str) -> str:
    # Mermaid 11 finds formulas and icons even among entities, so an unseen joiner parts them.
    text = re.sub(r"\$(?=\$)|:(?=fa-)", "\\g<0>\u2060", text)
    return _SPECIAL.sub(lambda found: f"#{ord(found[0])};", text)
