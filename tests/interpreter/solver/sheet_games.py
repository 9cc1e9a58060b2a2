"""Random small games of rolling, rerolling and scoring, in which points add up over a few turns."""

from hypothesis import note
from hypothesis import strategies as st

from tests.language.playing import ruleset

GAINS = [
    *("add sum(cup) to score", "add 2 * sum(cup) - 3 to score if used == 0"),
    *("subtract max(cup) from left.score", "add 3 to score if alike(cup) == count(cup)"),
    *("add min(cup) + used to total", "set total to total + 2 - sum(cup)"),
    *("add sum(cup) to score for each player", "add sum(cup) to tally[max(cup)]"),
]
OTHER_USES = [
    "set total to 0 if max(cup) == 1",
    "add 1 to score if total > 2",
    "add total to score",
]
ROLLS = [
    ["roll cup"],
    ["roll cup", "choose reroll or stand"],
    ["roll cup", "add 1 to total if min(cup) == 2", "choose reroll or stand"],
]
MEASURES = [
    *("total", "3 * total - times(reroll) + 7", "sum(players.score) + used", "tally[2] - tally[1]"),
    *(
        "max(players.score)",
        "total > 1",
        "winner.score",
        "total * times(plain)",
        "times(reroll) > 0",
    ),
    {"per": "player", "value": "score"},
]
ENDS = ["you", "player where used > 1", "highest used", "highest score", "lowest score + total"]
SETUPS = [[], ["start with random players"], ["add roll die to score", "start with random players"]]


@st.composite
def sheet_games(draw, **sections):
    """A ruleset and a number of players."""
    random = draw(st.randoms(use_true_random=True))
    players, end = random.choice([1, 1, 2]), random.choice(ENDS)
    measures = [m for m in random.sample(MEASURES, 2) if m != "winner.score" or end == "you"]
    scoring = [*random.sample(GAINS, 2), *random.sample(OTHER_USES, random.random() < 0.25)]
    sections |= {
        "dice": {"die": random.choice([[1, 2], [1, 2, 2]])},
        "dice_in_cup": random.choice([1, 2]),
        "values": {
            "score": {"per": "player", "start": random.choice([0, 5])},
            "used": {"per": "player"},
            "tally": {"index": "1..2"},
            "rounds": 0,
        },
        "setup": random.choice(SETUPS),
        "moves": {
            "reroll": {"pick": "it in cup", "do": "roll it"},
            "stand": {},
            "plain": {"do": scoring[0]},
            "special": {"when": "used < 2", "do": [*scoring[1:], "add max(cup) to used"]},
        },
        "phases": {
            "rolling": {"do": random.choice(ROLLS), "next": "scoring"},
            "scoring": {
                "do": ["choose plain or special", "add 1 to rounds"],
                "next": ["end if rounds == 2", "rolling for next player"],
            },
        },
        "end": {"winner": end, "score": "score"},
        "measures": {f"m{number}": measure for number, measure in enumerate(measures)},
    }
    note(repr((players, sections)))
    return ruleset(**sections), players
