"""Small games for the `smart` bot, and settings under which it is ready in a moment."""

import json
from contextlib import ExitStack, contextmanager

import pytest

from tablerules.playing import table
from tests import compiling

# Whoever leaves a multiple of three wins, so the first player takes one.
NIM = {
    "game": "Nim",
    "players": 2,
    "values": {"heap": 7},
    "phases": {"turn": {"do": "choose take", "next": "turn for next player"}},
    "moves": {"take": {"pick": "n in 1..2 where n <= heap", "do": "subtract n from heap"}},
    "end": {"when": "heap == 0", "winner": "you"},
}
# For the score: 3.5 with the die, or a sure 2.
WAGER = {
    "game": "Wager",
    "players": 1,
    "dice": {"die": "1..6"},
    "values": {"points": 0},
    "phases": {"turn": {"do": "choose settle or gamble", "next": "end"}},
    "moves": {"settle": {"do": "set points to 2"}, "gamble": {"do": "set points to roll die"}},
    "end": {"winner": "you", "score": "points"},
    "play_for": "score",
}
# The first to claim the best prize wins.
SCRAMBLE = {
    "game": "Scramble",
    "players": {"min": 2, "max": 3},
    "cards": {"prize": {"each": {"worth": "1..3"}}},
    "zones": {"pot": {"holds": "prize"}, "pile": {"holds": "prize", "per": "player"}},
    "setup": ["put prize in pot"],
    "phases": {"round": {"do": "race claim", "next": "end"}},
    "moves": {"claim": {"pick": "prize in pot", "do": "move prize to pile"}},
    "end": {"winner": "highest sum(pile.worth)"},
}

_until_exit = ExitStack()


def written(rules, folder):
    (file := folder / f"{rules['game'].lower()}.yaml").write_text(json.dumps(rules))
    return str(file)


def forget_searches():
    table._latest_searches.clear()
    table._searches.clear()


@contextmanager
def quick(folder):
    from interpreter.search import cache, guesses, learning

    with pytest.MonkeyPatch.context() as patch, compiling.unoptimised():
        patch.setattr(learning, "WORK", 10_000)
        patch.setattr(guesses, "_MOST_DECISIONS", 500)
        patch.setattr(cache, "_folder", lambda: folder)
        forget_searches()
        yield
        forget_searches()


def quick_for_good(folder):
    """For a worker process."""
    _until_exit.enter_context(quick(folder))
