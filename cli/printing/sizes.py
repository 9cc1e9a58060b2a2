"""Papers and cards in millimetres, and how many of the one go on the other."""

import math
import re
from typing import NamedTuple

from dsl.diagnostics import UsageError, suggest

INCH = 25.4
MARGIN = 6  # Home printers cannot reach the last few millimetres.
SMALLEST_SIDE = 25


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{self.width:.4g} × {self.height:.4g} mm"


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARDS = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "euro": Size(59, 92),
    "mini": Size(44, 68),
    "tarot": Size(70, 120),
    "square": Size(70, 70),
}

_NUMBER = r"(\d{1,4}(?:[.,٫]\d{1,4})?)"
_UNITS = {"mm": 1, "cm": 10, "in": INCH}
_MEASURED = re.compile(rf"{_NUMBER}(?:mm|cm|in)?[x×*]{_NUMBER}(mm|cm|in)?")


def card_size(text: str, paper: Size) -> Size:
    """From a name, or from such as `63x88` or `2.5x3.5in`."""
    typed = "".join(text.lower().split())
    if typed in CARDS:
        return CARDS[typed]
    if not (found := _MEASURED.fullmatch(typed)):
        choices = f"Choose from {', '.join(CARDS)}, or give millimetres, as in `--size 63x88`."
        raise UsageError(f"`{text}` is no size of card.", suggest(typed, CARDS, choices))
    unit = _UNITS[found[3] or "mm"]
    size = Size(*(float(re.sub("[,٫]", ".", side)) * unit for side in found.group(1, 2)))
    if min(size) < SMALLEST_SIDE:
        hint = "For inches, write `--size 2.5x3.5in`."
        raise UsageError(f"A card of {size} has a side under {SMALLEST_SIDE} mm.", hint)
    if not all(grid(size, paper)):
        most = Size(*(side - 2 * MARGIN for side in paper))
        raise UsageError(f"A card of {size} does not fit the paper, which has room for {most}.")
    return size


def grid(card: Size, paper: Size) -> tuple[int, int]:
    """The columns and rows of cards on a sheet."""
    columns, rows = (
        math.floor((whole - 2 * MARGIN) / side + 1e-9)
        for whole, side in zip(paper, card, strict=True)
    )
    return columns, rows
