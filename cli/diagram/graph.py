"""A diagram as boxes and arrows, before any format. Labels are plain text, already in lines."""

import textwrap
from dataclasses import dataclass, field
from typing import Literal

from cli.terminal import safe

Look = Literal[
    "start", "phase", "step", "test", "chance", "choice", "penalty", "action", "end", "fault"
]

FILLS: dict[Look, str] = {
    "start": "#eceff1",
    "phase": "#dcebfa",
    "step": "#ffffff",
    "test": "#fff6d6",
    "chance": "#eee3fa",
    "choice": "#ffe8d1",
    "penalty": "#fde0e0",
    "action": "#e0f4f4",
    "end": "#dcf2df",
    "fault": "#fde0e0",
}


@dataclass(frozen=True)
class Box:
    id: str  # Made up here, so that no name of the author's is ever an identifier.
    look: Look
    title: list[str]
    lines: list[str]
    group: str


@dataclass(frozen=True)
class Arrow:
    source: str
    target: str
    lines: list[str]
    dashed: bool
    returns: bool  # Play comes back this way.


@dataclass
class Graph:
    title: str
    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)

    def box(self, id: str, look: Look, title: str, *lines: str, group: str = "") -> None:
        self.boxes.append(Box(id, look, wrapped(title), wrapped(*lines), safe(group).strip()))

    def arrow(
        self, source: str, target: str, *lines: str, dashed: bool = False, returns: bool = False
    ) -> None:
        self.arrows.append(Arrow(source, target, wrapped(*lines, width=30), dashed, returns))

    def groups(self) -> dict[str, list[Box]]:
        found: dict[str, list[Box]] = {}
        for box in self.boxes:
            found.setdefault(box.group, []).append(box)
        return found


def wrapped(*texts: str, width: int = 48) -> list[str]:
    """A line that starts with a bullet hangs from it, by spaces that no format drops."""
    lines = []
    for text in texts:
        indent = "\u00a0" * (len(text) - len(text.lstrip("•– ")))
        lines += textwrap.wrap(
            safe(text), width, subsequent_indent=indent, max_lines=12, placeholder=" …"
        )
    return lines
