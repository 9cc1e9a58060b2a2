"""Masks, marked heaps and counted sets give the interpreter's games, and fail when it does."""

import os
import re
from random import Random

import pytest

from interpreter.native import jit
from tablerules.playing.table import Table
from tests.interpreter.simulation.test_one_truth import assert_engines_agree, outcomes
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")

SUITS = ["red", "blue", "green", "gold"]
DECKS = {
    "one word": ({"rank": "1..16", "suit": SUITS}, 1),
    "doubled": ({"rank": "1..13", "suit": SUITS}, 2),
    "many words": ({"rank": "1..70", "suit": SUITS}, 1),
}
# Of the card `c`. Those with `/`, `worth` or `pile` fail for some cards, or in some games.
FORMS = {
    "N": "c.rank | 3 | total | c.rank | (c.rank % 3) | ({N} + {N}) | ({N} - {N}) | ({N} * {N})"
    " | (if {T} then {N} else {N}) | count(hand) | min({N}, {N}) | (60 / (c.rank - 13))"
    " | twice({N}) | worth[c.suit] | (c.rank * 150000000 / 100000000) | max(hand.rank)"
    " | count(hand where rank < c.rank)",
    "T": "c.suit == mood | c.rank > total | c.suit != red | total > 3 | {N} < {N} | {N} == {N}"
    " | {N} >= {N} | ({T} and {T}) | ({T} or {T}) | (not {T}) | c.suit < mood | c in table"
    " | c.suit in [red, gold] | (any pile and c.suit == top of pile.suit)"
    " | (c.rank > 1 or top of pile.rank > 4) | c.rank + worth[mood] > die"
    " | c.rank * die == 4 + worth[top of pile.suit] | worth[c.suit] + die > worth[mood]",
}
QUESTIONS = [
    "count(c in hand where {T})",
    "sum({N} for each c in hand where {T})",
    "(if any c in hand where {T} then 1 else 0)",
    "(if any c in pile where {T} then 1 else 0)",
    "max({N} for each c in hand)",
    "min({N} for each c in hand where c.rank > 2 or {T})",
    "(first highest {N} among c in hand).rank",
    "different((c in hand where {T}).suit) + run((c in hand where {T}).rank)",
    "count(some cs in hand where count(cs) < 4 and no c in cs where {T})",
    "best_split(sum({N} for each c in cs) for each some cs in hand"
    " where alike(cs.suit) == count(cs))",
]
PICKS = [
    "c in hand",
    "c in hand where {T}",
    "c in hand where {T} if possible",
    ["c in hand where c.rank > 2", "where {T} if possible", "where {T} if possible"],
]


def filled(form, random, depth=2):
    def one(hole):
        forms = FORMS[hole[1]].split(" | ")
        return filled(random.choice(forms if depth else forms[:4]), random, depth - 1)

    if isinstance(form, list):
        return [filled(line, random) for line in form]
    return re.sub(r"{(\w)}", one, form)


def card_game(deck, *steps, **sections):
    each, copies = DECKS[deck]
    setup = [
        *["put card in deck"] * (copies - 1),
        "shuffle deck",
        "deal 7 from deck to hand",
        "deal 9 from deck to table",
        "deal roll die - 1 from deck to pile",
        "set total to roll die",
        "set mood to top of deck.suit",
    ]
    return ruleset(
        *steps,
        cards={"card": {"each": each}},
        values={"mood": {"one_of": "card.suit"}},
        define={"twice(n)": "n + n", "worth": {"red": 1, "blue": -2, "green": 7, "gold": 0}},
        setup=setup,
        **sections,
    )


def generated(deck, seed):
    random = Random(seed)
    question, pick, leaving, advice = (
        filled(form, random)
        for form in (
            QUESTIONS[seed % len(QUESTIONS)],
            PICKS[seed % len(PICKS)],
            "move (c in table where {T}) to hand",
            random.choice(["take highest {N}", "take where {T}", "take lowest {N} where {T}"]),
        )
    )
    print(question, pick, leaving, advice, sep="\n")
    return card_game(
        deck,
        f"set score to {question}",
        "choose take or pass",
        leaving,
        moves={"take": {"pick": pick, "do": "move c to pile"}, "pass": {}},
        strategies={"keen": [advice]},
        measures={"asked": "score", "held": "sum(c.rank * c.rank for each c in hand)"},
    )


@pytest.mark.parametrize("deck", DECKS)
def test_questions_picks_and_moves_of_cards(deck):
    games = int(os.environ.get("FUZZ", 60)) // (3 if deck == "one word" else 12)
    ended = set()
    for seed in range(games):
        table = Table(generated(deck, seed), 1, "keen,slip=0.5")
        native = outcomes(table, "native", range(1, 16))
        assert native == outcomes(table, "python", range(1, 16))
        ended |= {not isinstance(outcome, int) for outcome in native}
    assert ended >= {True, deck != "one word"}  # Among the many, some fail.


def test_a_processor_that_cannot_deposit_bits(monkeypatch):
    monkeypatch.setattr(jit, "can_deposit_bits", lambda: False)
    for seed in (7, 8):
        assert_engines_agree(Table(generated("one word", seed), 1, "keen"), range(1, 16))


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize(
    "pick",
    [
        "total cs in hand",
        "some cs in hand where count(cs) >= total",
        "some cs in table where count(cs) < total and sum(cs.rank) < 30",
    ],
)
def test_sets_of_a_size(deck, pick):
    rules = card_game(
        deck,
        "choose take or pass",
        moves={
            "take": {"pick": pick, "do": "set score to sum(c.rank ^ 3 for each c in cs)"},
            "pass": {},
        },
        strategies={"keen": ["take highest sum(cs.rank) % 5"]},
        measures={"taken": "score"},
    )
    assert_engines_agree(Table(rules, 1, "keen,slip=0.7"), range(1, 20))


@pytest.mark.parametrize(("size", "fails"), [(2, False), (4, True), (60, True), (62, False)])
@pytest.mark.parametrize("test", ["", " where sum(cs.rank) % 2 == 0"])
def test_the_limit_on_sets_of_a_large_pool(size, fails, test):
    rules = ruleset(
        "move deck to table",
        f"move choose {size} cs in table{test} to hand",
        cards={"card": {"each": {"rank": "1..64"}}},
        measures={"taken": "sum(hand.rank)"},
    )
    table = Table(rules, 1)
    native = outcomes(table, "native", [1])
    assert (native == [1]) == fails
    if size < 60 or not test:  # The interpreter takes seconds over so many large sets.
        assert native == outcomes(table, "python", [1])
