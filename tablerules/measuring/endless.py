"""Find out quickly whether one game among bots will ever end."""

from interpreter.simulation.engine import GameFailed
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table


def never_ends(table: Table, seed: int, number: int) -> bool:
    """Native code plays the same game to the limit in a moment."""
    try:
        return not engine_for(table, "native").play(seed, range(number, number + 1)).finished
    except GameFailed:  # The interpreter will come to the error, and word it.
        return False
