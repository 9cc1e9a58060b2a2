"""Each way in which the solver saves states leaves every figure as plain enumeration has it."""

import os

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tablerules import GameError
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.generated import SMALL, tables
from tests.interpreter.solver.enumeration import TooMany, enumerated
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")

# Of a generated game. Each that has more costs as many, and is then thrown away.
MOST_OUTCOMES = 6000 if "FUZZ" in os.environ else 1500


def assert_as_enumerated(table, fractions=True, most=6000):
    """Gives the number of states."""
    figures, spreads = enumerated(table, most)
    measure = next(iter(spreads), None)
    result = Solution(table, fractions, measure).result
    assert set(result.figures()) >= {about for about, value in figures.items() if value}
    for about, figure in result.figures().items():
        if figure.fraction is not None:
            assert figure.fraction == figures[about], about
        else:
            assert figure.low - 1e-15 <= figures[about] <= figure.high + 1e-15, about
            assert figure.margin < 1e-9
    if measure:
        assert result.distribution.shares == pytest.approx(+spreads[measure], abs=1e-12)
    return result.states


@pytest.mark.parametrize("secrets", [False, True])
@given(data=st.data())
@settings(max_examples=settings().max_examples // 4)
def test_generated_games(secrets, data):
    table = data.draw(tables(secrets))
    try:
        assert_as_enumerated(table, fractions=len(table.names) == 2, most=MOST_OUTCOMES)
    except TooMany:
        assume(False)
    except GameError:
        with pytest.raises(GameError):
            Solution(table)
        with pytest.raises((GameError, TooMany)):
            enumerated(table)


def states(*steps, players=2, **sections):
    return assert_as_enumerated(Table(ruleset(*steps, **sections), players), most=60_000)


def test_a_value_that_nothing_reads_any_more_is_forgotten():
    steps = ("set total to roll die", "roll die", "set score to die")
    forgotten = states(*steps, measures={"m": "score"})
    assert forgotten == 1 + 1 + 2 + 6  # The start, the start of play, two rolls and six ends.
    assert states(*steps, measures={"m": "score + total"}) > 36


def test_faces_that_no_rule_tells_apart_are_one():
    sections = {"dice_in_cup": 4, "phases": {"turn": {"do": "roll cup", "next": "end"}}}
    assert states(**sections, measures={"m": "count(cup where face > 4)"}) == 3 + 5
    assert states(**sections, measures={"m": "sum(cup)"}) == 3 + 126


def test_a_die_that_will_be_rolled_again_keeps_no_face():
    steps = ("roll tray", "add sum(tray) to total", "roll tray", "add sum(tray) to total")
    setup = ["deal 2 from cup to tray"]
    found = states(*steps, dice_in_cup=2, setup=setup, measures={"m": "total"})
    assert found == 5 + 11 + 21  # Up to the first roll, the two totals


def test_cards_that_no_rule_tells_apart_are_one():
    steps = ("shuffle deck", "deal 3 from deck to hand")
    assert states(*steps, measures={"m": "count(hand where suit == red)"}) == 2 + 1 + 2 + 3 + 4


def test_the_table_is_turned_unless_a_rule_names_a_seat():
    turns = {
        "values": {"rounds": 0},
        "setup": ["start with random players"],
        "phases": {
            "turn": {
                "do": ["add roll die / 4 to score", "add 1 to rounds"],
                "next": ["end if rounds == 4", "turn for next player"],
            }
        },
    }
    turned = states(players=3, end={"winner": "highest score"}, **turns)
    fixed = states(players=3, end={"winner": "highest score + seat / 3"}, **turns)
    assert fixed > 2.5 * turned


@pytest.mark.parametrize(
    "steps",
    [
        [
            "deal 2 from deck to pile",
            "move top of pile to bottom of deck",
            "deal 3 from deck to pile",
        ],
        ["deal 1 from deck to table", "move table to deck", "deal 2 from deck to pile"],
        ["move top of deck to bottom of deck", "deal 2 from deck to pile"],
        ["move bottom of deck to pile", "shuffle deck", "deal 1 from deck to pile"],
        ["add top of deck.rank to total", "shuffle deck", "deal total from deck to pile"],
        ["move c in deck where c.suit == red to pile", "shuffle pile", "deal 1 from deck to pile"],
        ["deal 2 from deck to row[red]", "shuffle row[red]", "deal 1 from row[red] to pile"],
    ],
)
def test_pieces_put_on_or_under_a_shuffled_stack_keep_their_order(steps):
    measure = "top of pile.rank + 10 * bottom of pile.rank + 100 * count(pile where suit == red)"
    sections = {key: SMALL[key] for key in ("cards", "zones")}
    assert states("shuffle deck", *steps, measures={"m": measure}, **sections) > 3


def test_only_the_cards_that_are_dealt_are_drawn():
    rules = ruleset(
        "shuffle deck",
        "deal 2 from deck to hand",
        cards={"card": {"each": {"rank": "1..13", "suit": ["a", "b", "c", "d"]}}},
        measures={"pair": "alike(hand.rank) == 2"},
    )
    result = Solution(Table(rules, 1), fractions=True).result
    assert str(result.measures["pair"].fraction) == "1/17"
    assert result.states < 1500


def test_a_pick_from_the_zone_of_a_picked_player_keeps_every_players_zone():
    moves = {"take": {"pick": ["p in players", "it in p.hand"], "do": "set total to it.rank"}}
    setup = ["deal 1 from deck to hand", "deal 3 from deck to left.hand"]
    rules = ruleset("choose take", setup=setup, moves=moves, measures={"taken": "total"})
    assert Solution(Table(rules, 2), fractions=True).result.measures["taken"].fraction == 1.5
