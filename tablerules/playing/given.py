"""Seeds, counts and players as a caller gives them, checked and filled in."""

import os
from collections.abc import Sequence

from dsl.atoms import clean
from dsl.diagnostics import UsageError
from interpreter.play.random import MASK
from tablerules.ruleset import Ruleset

Players = int | Sequence[str] | None
MAX_COUNT = 2**62  # Of games or steps, which native code counts in 64 bits.


def settled_seed(seed: int | None) -> int:
    """A fresh seed is short, since people copy it by hand."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 1_000_000_000
    if not (isinstance(seed, int) and 0 <= seed <= MASK):
        raise UsageError(f"A seed is a whole number from 0 to {MASK}, not {seed}.")
    return seed


def counted_from_one(number: int, what: str) -> int:
    if not (isinstance(number, int) and 1 <= number <= MAX_COUNT):
        raise UsageError(f"{what} is a whole number from 1 to {MAX_COUNT:,}, not {number!r}.")
    return number


def numbered_names(count: int) -> list[str]:
    return [f"P{seat}" for seat in range(1, count + 1)]


def player_names(ruleset: Ruleset, players: Players) -> list[str]:
    if players is None:
        players = ruleset.checked.rules.default_players
    elif isinstance(players, str):
        players = [players]
    count, allowed = players if isinstance(players, int) else len(players), ruleset.players
    if count not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
        noun = "player" if allowed[-1] == 1 else "players"
        raise UsageError(f"{ruleset.title} is for {span} {noun}, not {count}.")
    if isinstance(players, int):
        return numbered_names(count)
    names = [" ".join(clean(name).split()) for name in players]
    for seat, name in enumerate(names):
        if not name:
            raise UsageError(f"The player in seat {seat + 1} has no name.")
        if name in names[:seat]:
            raise UsageError(f"Two players are called `{name}`. Give each a name of their own.")
    return names
