"""What a solver is asked, and what it gives."""

from fractions import Fraction
from typing import NamedTuple

Question = tuple[str, int | str]  # Such as ("win", 0) or ("measure", "rolls").


class Answer(NamedTuple):
    """A mean over all games, in which those that never end count as 0."""

    value: float | Fraction
    error: float
