"""Samples from plain lists, and small games whose means can be worked out by hand."""

from tablerules.measuring.intervals import Sample
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict

JACKPOT = "add 8000 to won if sum(reel) == 60"  # Once in 8,000 spins: a mean of 1.
SMALL_WIN = "add 2 to won if max(reel) <= 10"  # Once in 8: a mean of 0.25.
PILED_UP = {"while": "sum(reel) == 60 and won < 400", "do": ["add 1 to won"]}  # A mean of 0.05.


def sample_of(values, prize=0):
    squares = sum(value**2 for value in values)
    return Sample(len(values), sum(values), squares, min(values), max(values), prize)


def slot_rules(*steps, paid="won", **sections):
    return {
        "game": "Slot",
        "players": 1,
        "dice": {"reel": "1..20"},
        "values": {"won": 0},
        "phases": {"spin": {"do": ["roll 3 reel", *steps], "next": "end"}},
        "end": {"draw": True},
        "measures": {"paid": paid},
        **sections,
    }


def slot(*steps, **more):
    return Table(from_dict(slot_rules(*steps, **more), "rules"))
