"""Random small games, made of any statements, for holding the engines and the solver to account."""

from hypothesis import assume, note
from hypothesis import strategies as st

from tablerules import RulesetError
from tablerules.playing.table import Table
from tests.language.playing import ruleset
from tests.language.test_any_statement import SECTIONS, completed, phrase

# Few pieces, so that every game can also be enumerated outright.
SMALL = {
    **SECTIONS,
    "dice": {"die": [1, 2, 2, 3], "spare": "1..2"},
    "cards": {"card": {"each": {"rank": "1..2", "suit": ["red", "blue"]}}},
    "dice_in_cup": 2,
}
SETUPS = [
    ["roll cup"],
    ["roll cup", "shuffle deck"],
    ["roll cup", "shuffle deck", "deal 1 from deck to hand for each player"],
    ["roll cup", "shuffle deck", "deal 2 from deck to pile", "start with random players"],
    ["roll cup", "deal 3 from deck to table", "deal 1 from cup to left.tray"],
]
MEASURES = [
    "total * 7 + max(players.score)",
    "sum(cup) + 10 * count(tray where face > 1)",
    "sum(hand.rank) * 5 + count(table where suit == red)",
    "if count(deck) > 0 then top of deck.rank else 0",
    "if count(pile) > 0 and bottom of pile.suit == red then count(pile) else 0",
    "count(left.hand) + 3 * count(right.tray) + 9 * count(purse)",
    "2 * times(turn) - times(fine) + times(pass)",
    "times(take) * times(turn)",
    "times(fine) > 0",
    "times(take where count(hand) > 0) + 3 * times(turn where sum(cup) > 2)",
    "count(winner.hand) + 2 * count(losers)",
    {"per": "player", "value": "times(take) + 2 * score + (if player in winners then 5 else 0)"},
    {"per": "card", "value": "times(take) + count(table where rank == card.rank)"},
]
DECISIONS = ["choose take or pass", "race take", "secretly choose take or pass", "add 1 to score"]
ENDS = [
    *("you", "highest score", "lowest count(hand) + count(tray)", "player where count(hand) > 0"),
    "highest count(hand), then lowest score",
]
PICKS = [
    *("it in hand", "some it in cup", "it in 1..3", "it in players", "2 it in table"),
    *("it in table where suit == mood if possible", "some it in cup where sum(it) < 4"),
    ["it in cup", "n in 1..2", "where it > n if possible", "where n == 2 if possible"],
]
BLIND_PICKS = [
    *("it in left.hand", "it in deck", "it in deck.rank", "it in cup", "some it in cup"),
    *("it in [top of deck, bottom of deck, held]", "some it in cup where sum(it) > 2"),
    *(["p in players", "it in p.hand"], ["it in cup", "n in 1..it"], ["n in 1..2", "it in deck"]),
    *("2 it in cup", "some it in cup where count(it) < 2"),
]
HIDDEN = {
    "cup": {"holds": "die", "seen_by": "nobody"},
    "deck": {"holds": "card", "stack": True, "shows": "top"},
    "hand": {"holds": "card", "per": "player", "seen_by": "owner"},
}
BOTS = ["random", "keen", "keen,slip=0.25", "random,speed=3"]


def _use_of(pick):
    """A step that makes the blind pick count."""
    if "some" in pick or "2 it" in pick:
        return "add sum(it) to total"
    return "add it to total" if "cup" in str(pick) or "rank" in pick else "add it.rank to total"


@st.composite
def tables(draw, secrets=False):
    random = draw(st.randoms(use_true_random=True))
    steps = [phrase("S", random, random.randint(0, 3)) for _ in range(random.randint(1, 2))]
    pick = random.choice(BLIND_PICKS if secrets else PICKS)
    sections = {
        **SMALL,
        "dice_in_cup": random.randint(1, 2),
        "setup": [*random.choice(SETUPS), "let held = top of deck"],
        "moves": {
            "take": {"pick": pick, "do": phrase("S", random, 0 if random.random() < 0.5 else 1)},
            "pass": {"when": random.choice(["true", "total < 2"])},
        },
        "strategies": {"keen": ["pass one time in 3 + total", "pass if total > 0", "take"]},
        "phases": {
            "turn": {
                "do": [*steps, *random.sample(DECISIONS, 1)],
                "next": ["end if rounds > 0", "again"],
            },
            "again": {"do": "add 1 to rounds", "next": "turn for next player"},
        },
        "values": {**SMALL["values"], "rounds": random.choice([0, 1])},
        "end": {random.choice(["winner", "loser"]): random.choice(ENDS)},
        "tiebreaks": ["highest count(hand)"],
        "measures": {f"m{n}": text for n, text in enumerate(random.sample(MEASURES, 2))},
    }
    if secrets:
        sections["zones"] = {**SMALL["zones"], **HIDDEN}
        sections["phases"]["turn"]["do"][-1] = random.choice(DECISIONS[:3])
        sections["moves"]["take"]["do"] = [_use_of(pick), sections["moves"]["take"]["do"]]
    sections = completed(sections, random)
    players = random.choice([2, 2, 3])
    bots = {1: random.choice(BOTS)} if random.random() < 0.3 else {}
    note(repr({key: sections[key] for key in sections if sections[key] != SMALL.get(key)}))
    try:
        return Table(ruleset(**sections), players, random.choice(BOTS), bots)
    except RulesetError:
        assume(False)
