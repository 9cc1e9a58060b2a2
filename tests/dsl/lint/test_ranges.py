"""A range that is too narrow is a false alarm, so ranges are held against real play."""

from hypothesis import given, reject
from hypothesis import strategies as st

from dsl.lint.ranges import Ranges
from tablerules import GameError
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.contract import log_of

LEAVES = ["die", "sum(pair)", "count(pair)", "players", "seat", "size", "up", "down", "kept"]
LEAVES += ["count(pot)", "sum(pot.rank)", "count(players)", "alike(pair)", "prize[die]"]
SIGNS = ["==", "!=", "<", "<=", ">", ">="]


def filled(forms, *parts):
    return st.builds(str.format, st.sampled_from(forms), *parts)


def truths(numbers):
    simple = filled([f"{{}} {sign} {{}}" for sign in SIGNS], numbers, numbers)
    forms = ["{0}", "not {0}", "{0} and {1}", "{0} or {1}"]
    return filled(forms, simple, simple)


def larger(numbers):
    forms = [f"({{0}} {sign} {{1}})" for sign in "+-*/%"]
    forms += ["abs({0})", "(-{0})", "min({0}, {1})", "max({0}, {1})", "(if {2} then {0} else {1})"]
    forms += [
        "count(n in {0}..{1} where n > {0})",
        "sum({0}..{1})",
        "(if {0} in [{1}] then 1 else 0)",
    ]
    return filled(forms, numbers, numbers, truths(numbers))


NUMBERS = st.recursive(st.sampled_from(LEAVES + list("0127")), larger, max_leaves=4)


@given(st.lists(NUMBERS | truths(NUMBERS), min_size=4, max_size=4), st.integers(2, 4))
def test_whatever_play_gives_lies_within_the_range(measures, players):
    ruleset = from_dict(
        {
            "game": "Ranges",
            "players": {"min": 2, "max": 4},
            "options": {"size": {"default": 3, "min": -2, "max": 3}},
            "dice": {"die": [-2, 1, 4], "pair": "1..2"},
            "cards": {"card": {"each": {"rank": "1..2"}}},
            "zones": {"pot": {"holds": "card"}},
            "values": {"up": 1, "down": 0},
            "define": {"prize": {"1": 5, "else": -1}},
            "setup": "put card in pot for each player",
            "phases": {
                "turn": {
                    "do": [
                        "roll die and 2 pair",
                        "add sum(pair) to up",
                        "subtract abs(die) from down",
                        "let kept = die + 9 if die > 0",
                    ],
                    "next": "end for right",
                }
            },
            "end": {"winner": "you"},
            "measures": {f"m{number}": text for number, text in enumerate(measures)},
        },
        "ranges.yaml",
    )
    rules, table = ruleset.checked.rules, Table(ruleset, players)
    ranges = Ranges(rules, ruleset.checked.tree)
    for seed in range(8):
        try:
            *_, end = log_of(table, seed)
        except GameError:  # It divides by zero.
            reject()
        for name, value in end["measures"].items():
            low, high = ranges.of(rules.measures[name])
            assert low <= value <= high
