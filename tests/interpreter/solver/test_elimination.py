"""A component that iteration is slow to settle is eliminated, whatever the size of the table."""

from unittest.mock import patch

import pytest

from interpreter.solver import elimination, iteration
from tablerules import TooLarge, odds
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")


def chase(*next):
    """Two marks wander round the table until they meet. One has a drift to the left."""
    step = "set a to (if die < 3 then a.left else if die == 3 then a.right else a)"
    return ruleset(
        values={"a": "nobody", "b": "nobody"},
        setup=["set a to left(players / 2)", "set b to you"],
        phases={"turn": {"do": ["roll die", step], "next": list(next)}},
        end={"loser": "a"},
    )


TURNING = chase("end if a == you", "turn for left if die == 4", "turn for right if die > 4", "turn")


@pytest.mark.parametrize("small", [0, 5000])
@pytest.mark.parametrize(
    ("rules", "players"), [(TURNING, 8), (TURNING, 9), (chase("end if a == b", "turn"), 9)]
)
def test_it_gives_what_fractions_give_without_a_further_sweep(rules, players, small):
    exact, solve = (
        odds(rules, players=players, fractions=True).figures(),
        elimination.Elimination.solve,
    )
    with (
        patch.multiple(iteration, _FIRST_LOOK=2, _MOST_SWEEPS=2, TOLERANCE=1e-3),
        patch.object(elimination, "_SMALL", small),
        patch.object(elimination.Elimination, "solve", autospec=True, side_effect=solve) as used,
    ):
        result = odds(rules, players=players)
    assert used.called
    for about, figure in result.figures().items():
        assert figure.value == pytest.approx(exact[about].value, abs=1e-11), about


def test_a_large_table_takes_little_work():
    result = odds(TURNING, players=100, max_work=10**8)
    assert sum(seat.lose.value for seat in result.seats) == pytest.approx(1)
    with pytest.raises(TooLarge, match="work"):
        odds(TURNING, players=100, max_work=10**6)
