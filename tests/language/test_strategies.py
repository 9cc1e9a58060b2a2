"""What a strategy prefers, and that it reads no secrets."""

from fractions import Fraction

import pytest

from interpreter.play.bots import preferred
from tablerules import RulesetError, odds, simulate
from tests.language.playing import play, refusal, ruleset

SECTIONS = {
    "zones": {
        "deck": {"holds": "card", "stack": True, "seen_by": "nobody"},
        "pile": {"holds": "card", "stack": True, "shows": "top"},
        "hand": {"holds": "card", "per": "player", "seen_by": "owner"},
    },
    "values": {"plan": {"per": "player", "seen_by": "owner"}, "code": {"seen_by": "nobody"}},
    "define": {"strength": "sum(hand.rank)"},
    "moves": {"lay": {"pick": "c in hand"}, "pass": {}},
}
STEPS = (
    "deal 3 from deck to hand",
    "deal 1 from deck to pile",
    "let size = count(deck)",
    "let peek = top of deck.rank",
    "let twice = peek * 2",
    "let hint = 1 if top of deck.rank > 1",
    "set total to peek",
    "choose lay or pass",
)


def best(*lines, steps=STEPS):
    game = play(*steps, strategies={"plan": list(lines)}, **SECTIONS).game
    choices, _, _ = next(preferred(game, game.deciders[0], "plan"), ([], 1, 1))
    return [game.menus[choice.offer].text(choice.picks) for choice in choices]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["pass", "lay"], ["pass"]),
        (["lay highest c.rank"], ["lay 2 red"]),
        (["lay lowest c.rank"], ["lay 1 red", "lay 1 blue"]),
        (["lay highest c.rank where c.suit == blue"], ["lay 1 blue"]),
        (["lay where c.rank == 3", "pass"], ["pass"]),
        (["pass if score > 0", "lay where c.rank == 2"], ["lay 2 red"]),
        (["pass if score > 0"], []),
    ],
)
def test_the_first_line_that_applies_counts(lines, expected):
    assert best(*lines) == expected


def test_a_choice_in_an_expression_goes_by_the_name_of_its_pick():
    steps = ("deal 3 from deck to left.hand", "move choose one in hand to pile for left")
    assert best("choose one highest one.rank + strength", steps=steps) == ["choose one 2 red"]


@pytest.mark.parametrize(
    "seen",
    ["count(deck)", "count(left.hand)", "top of pile.rank", "strength", "plan", "size", "total"],
)
def test_a_strategy_reads_what_its_player_sees(seen):
    assert best(f"pass if {seen} >= 0") == ["pass"]


@pytest.mark.parametrize(
    ("unseen", "name"),
    [
        ("top of deck.rank", "deck"),
        ("bottom of pile.rank", "pile"),
        ("sum(left.hand.rank)", "hand"),
        ("count(deck where rank == 1)", "deck"),
        ("left.strength", "hand"),
        ("max(players.plan)", "plan"),
        ("code", "code"),
        ("peek", "peek"),
        ("twice", "twice"),
        ("hint", "hint"),
    ],
)
def test_whatever_is_computed_from_a_secret_is_secret(unseen, name):
    message = refusal(*STEPS, strategies={"cheat": f"pass if {unseen} > 0"}, **SECTIONS)
    assert f"reads `{name}`, which its player cannot see" in message


def mixing(*lines, **more):
    moves = {"call": {"do": "set total to 1"}, "rise": {"do": "set total to 10"}, "fold": {}}
    sections = {"moves": moves, "strategies": {"mixed": list(lines)}, "measures": {"put": "total"}}
    return ruleset("choose call or rise or fold", bot="mixed", **sections, **more)


@pytest.mark.parametrize(
    ("lines", "mean"),
    [
        (["call one time in 3", "fold"], Fraction(1, 3)),
        (
            ["call one time in 3", "rise 2 times in 5", "fold"],
            Fraction(1, 3) + 10 * Fraction(4, 15),
        ),
        (["call one time in count(deck) if total == 0", "fold"], Fraction(1, 6)),
        (["call 0 times in 3", "rise 4 times in 3"], 10),
        (["call 0 times in 0", "rise one time in 0"], 10),
        (["rise one time in 2"], 5 + Fraction(11, 6)),
    ],
)
def test_a_line_may_be_followed_only_some_of_the_time(lines, mean):
    rules = mixing(*lines)
    assert odds(rules, fractions=True).measures["put"].fraction == mean
    native, python = (
        simulate(rules, games=2000, seed=1, engine=engine).measures["put"]
        for engine in ("native", "python")
    )
    assert native == python
    assert abs(native.value - mean) <= 2 * native.margin


def test_random_in_a_strategy_leads_to_that():
    with pytest.raises(RulesetError, match="write `MOVE one time in 3`"):
        mixing("call if random 1..3 == 1")
