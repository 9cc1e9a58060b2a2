"""A diagram in Graphviz's DOT language, and as a picture through its `dot` program."""

import html
import re
import shutil
import subprocess

from cli.diagram.graph import FILLS, Box, Graph, wrapped

MAX_SECONDS = 120  # The layout of a few thousand nodes can take hours.

_SHAPES = {
    "choice": 'style="filled,rounded"',
    "chance": 'style="filled,rounded"',
    "end": 'style="filled,rounded", peripheries=2',
}
_FONT = 'fontname="Helvetica,Arial,sans-serif"'
_INK = 'color="#546e7a"'


class NoPicture(Exception):
    """Graphviz is missing, or did not finish."""


def dot(graph: Graph) -> str:
    title = wrapped(graph.title)
    lines = [
        "digraph rules {",
        f"  graph [{_FONT}, fontsize=16, pad=0.2, labelloc=t, label=<{_bold(title)}>];",
        f'  node [{_FONT}, fontsize=11, {_INK}, shape=box, style=filled, margin="0.15,0.1"];',
        f"  edge [{_FONT}, fontsize=10, {_INK}];",
    ]
    for number, (group, boxes) in enumerate(graph.groups().items()):
        if group:
            lines.append(f"  subgraph cluster_{number} {{")
            lines.append(
                f'    graph [label=<{_bold([group])}>, labeljust=l, fontsize=13, color="#b0bec5"];'
            )
        lines += ("  " * (1 + bool(group)) + _box(box) for box in boxes)
        lines += ["  }"] * bool(group)
    for arrow in graph.arrows:
        # Spaces keep a label clear of its own arrow and of the next.
        label = _lines([f"  {line}  " for line in arrow.lines])
        looks = [f"label=<{label}>"] * bool(label)
        looks += ["style=dashed"] * arrow.dashed + ["dir=both"] * arrow.returns
        listed = f" [{', '.join(looks)}]" if looks else ""
        lines.append(f"  {arrow.source} -> {arrow.target}{listed};")
    return "\n".join([*lines, "}"]) + "\n"


def _box(box: Box) -> str:
    label = _bold(box.title) + _lines(box.lines)
    looks = filter(
        None, (f"label=<{label}>", f'fillcolor="{FILLS[box.look]}"', _SHAPES.get(box.look))
    )
    return f"{box.id} [{', '.join(looks)}];"


def _bold(lines: list[str]) -> str:
    return "".join(f'<b>{_escaped(line) or " "}</b><br align="left"/>' for line in lines or [""])


def _lines(lines: list[str]) -> str:
    return "".join(f'{_escaped(line)}<br align="left"/>' for line in lines)


def _escaped(text: str) -> str:
    """Even in an HTML label, Graphviz reads a backslash as the start of a name to fill in."""
    text = re.sub("[\ufffe\uffff]", "\ufffd", text)  # XML cannot hold these.
    return html.escape(text, quote=False).replace("\\", "\\\\")


def picture(graph: Graph, format: str) -> bytes:
    """As `svg` or `png`."""
    program = shutil.which("dot")
    if program is None:
        raise NoPicture(
            f"Drawing {format.upper()} needs Graphviz, and its program `dot` was not found. "
            "Install it (https://graphviz.org/download/), or write Mermaid (.mmd) or DOT (.dot), "
            "which need nothing else."
        )
    command = [program, f"-T{format}", *["-Gdpi=144"] * (format == "png")]
    try:
        done = subprocess.run(
            command, input=dot(graph).encode(), capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise NoPicture(
            f"Graphviz had not laid out {len(graph.boxes):,} boxes within the limit of "
            f"{MAX_SECONDS} seconds. Draw it by phase, or write a .dot file."
        ) from None
    if done.returncode or not done.stdout:
        reason = done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"
        raise NoPicture(f"Graphviz could not draw this: {reason}")
    return done.stdout
