"""What one seat can make of what it knows: by hand, and by brute force on generated games."""

from pathlib import Path

import pytest
from hypothesis import Phase, assume, given, settings

from interpreter.analysis.sides import is_cooperative
from interpreter.play.events import Chose, Moved
from tablerules import GameError, load, odds
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.generated import tables
from tests.interpreter.equilibrium.brute_force import BruteForce
from tests.interpreter.solver.enumeration import TooMany
from tests.language.playing import ruleset

HIDDEN = {
    "deck": {"holds": "card", "stack": True, "seen_by": "nobody"},
    "hand": {"holds": "card", "per": "player", "seen_by": "owner"},
}


def guessing(*steps, zones=None, **sections):
    """Seat 1 wins if it names the rank of the card that seat 2 is dealt first."""
    return ruleset(
        "shuffle deck",
        *steps,
        "set total to choose n in 1..3",
        zones=HIDDEN | (zones or {}),
        end={"winner": "player where total in left.hand.rank"},
        table_sizes=2,
        **sections,
    )


DEAL = "deal 1 from deck to left.hand"
OWN_STACK = {"own": {"holds": "card", "stack": True, "per": "player", "seen_by": "owner"}}
TELLING_MENU = {"nod": {}, "wink": {"when": "1 in left.hand.rank"}}


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        (guessing(DEAL), 1 / 3),
        (guessing(DEAL, "deal 1 from deck to hand"), 2 / 5),
        # Of two ranks the third is best, and of a pair either other: each is 2 in 4.
        (guessing(DEAL, "deal 2 from deck to hand"), 1 / 2),
        (guessing("reveal top of deck to you", DEAL), 1),
        (guessing("reveal top of deck to left", DEAL), 1 / 3),
        (guessing("reveal top of deck to you", "shuffle deck", DEAL), 1 / 3),
        (guessing("move top of deck to table", "move table to bottom of deck", DEAL), 2 / 5),
        (guessing(DEAL, zones={"deck": {**HIDDEN["deck"], "shows": "top"}}), 1),
        # It sees its own stack, and so the order after a shuffle.
        (
            guessing(
                "deal 2 from deck to own",
                "shuffle own",
                "deal 1 from own to left.hand",
                zones=OWN_STACK,
            ),
            1,
        ),
        # A move that it is offered tells it of a 1. Else it is a toss-up.
        (guessing(DEAL, "choose nod or wink", moves=TELLING_MENU), 1 / 3 + 1 / 3),
        (guessing(DEAL, "set score to sum(left.hand.rank) % 2"), 1 / 3 + 1 / 3),
        (guessing(DEAL, "let held = choose card in left.hand"), 1 / 3),
    ],
)
def test_it_uses_all_that_it_is_told_and_no_more(rules, chance):
    table = Table(rules, bots={1: "optimal"})
    result = Solution(table).result
    assert result.seats[0].win.value == pytest.approx(chance)
    assert result.exploitability == 0


def test_the_bot_remembers_a_menu_that_no_event_holds():
    moves = {**TELLING_MENU, "wink": {**TELLING_MENU["wink"], "do": "move left.hand to table"}}
    steps = ["roll die", "set score to random 1..2", "choose nod or wink"]
    rules = guessing(DEAL, *steps, moves=moves, dice={"die": "1..2"})
    table = Table(rules, bots={1: "optimal"})
    for seed in range(12):
        events = list(table.play(table.new_game(), seed))
        dealt = next(event for event in events if isinstance(event, Moved) and event.source)
        named = [event for event in events if isinstance(event, Chose)][-1].picks[0].value
        assert (named == 1) == (dealt.pieces[0].attributes["rank"] == 1)


def test_a_deck_costs_only_the_cards_that_are_drawn():
    cards = {"card": {"each": {"rank": "1..3", "suit": "1..15"}}}
    result = odds(guessing(DEAL, cards=cards), bots={1: "optimal"})
    assert result.states == 2 + 45 + 45 * 3
    assert result.information_sets == 1


def test_a_game_without_choices_has_the_figures_of_the_other_solver():
    war = load(Path(__file__).parents[2] / "games" / "war.yaml", options={"ranks": 2})
    ours, theirs = odds(war, bot="optimal"), odds(war).figures()
    assert ours.information_sets == 0
    for about, figure in ours.figures().items():
        assert figure.value == pytest.approx(theirs[about].value, abs=1e-9), about


def test_an_error_that_one_hidden_card_brings_about_is_reported():
    with pytest.raises(GameError, match=r"zero|by 0") as caught:
        odds(guessing(DEAL, "set score to 1 / (sum(left.hand.rank) - 2)"), bots={1: "optimal"})
    assert len(caught.value.position["deck"]) == 5


@pytest.mark.parametrize(("rival", "value"), [("random", 1 / 2), ("solid,slip=0.25", None)])
def test_kuhn_poker_against_a_bot(rival, value):
    table = Table(load("leduc", "kuhn"), bots={1: "optimal", 2: rival})
    expected = BruteForce(table, lambda end: end.scores[0]).value(0)
    assert Solution(table).result.seats[0].score.value == pytest.approx(value or expected)
    assert expected == pytest.approx(value or expected)


def seated(table, bots):
    others = {seat + 1: bot.spec.text for seat, bot in enumerate(table.bots)}
    return Table(table.ruleset, len(table.names), bots=others | bots)


def solution(table):
    assume(not table.knowledge.flow.cheats)
    return Solution(table).result


@settings(phases=[Phase.generate], max_examples=settings().max_examples // 8)
@given(tables(secrets=True))
def test_best_responses_in_generated_games(table):
    table = seated(table, {1: "optimal"})
    assume(table.optimal.goal.secret)
    try:
        best = BruteForce(table, lambda end: 0 in end.winners, most=500).value(0)
    except (TooMany, GameError):
        assume(False)
    assert solution(table).seats[0].win.value == pytest.approx(best)
    played = BruteForce(table, lambda end: 0 in end.winners, table.optimal.prepare().mix)
    assert played.value() == pytest.approx(best)


@settings(phases=[Phase.generate], max_examples=settings().max_examples // 10)
@given(tables(secrets=True))
def test_exploitability_in_generated_games(table):
    assume(not is_cooperative(table.ruleset.compiled(2)))
    table = Table(table.ruleset, 2, "optimal")
    assume(table.optimal.goal.secret)
    try:
        BruteForce(Table(table.ruleset, 2, "random"), lambda end: 0, most=500).value()
    except (TooMany, GameError):
        assume(False)
    result, mix = solution(table), table.optimal.prepare().mix
    first = BruteForce(table, lambda end: (0 in end.winners) - (1 in end.winners), mix).value(0)
    second = BruteForce(table, lambda end: (1 in end.winners) - (0 in end.winners), mix).value(1)
    assert (first + second) / 2 == pytest.approx(result.exploitability, abs=1e-9)
