"""One line of a story."""

from typing import NamedTuple


class Line(NamedTuple):
    text: str
    tone: str = ""  # heading, good, bad, dim, or hint for a line of the author's
