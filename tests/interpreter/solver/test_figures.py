"""The solver against figures from elsewhere, and the simulator against both."""

from fractions import Fraction

import pytest

from interpreter.solver import survey
from tablerules import TooLarge, load, odds, simulate
from tests.bundled import GAMES

NO_ROLL_OFF = {"roll_off": False}


def near(*figures, within=1e-12):
    return pytest.approx(figures, abs=within)


def assert_simulation_covers(exact, games=40_000, **table):
    """Within 4.5 standard errors, as some hundreds of figures are compared."""
    sampled = simulate(games=games, seed=2, **table).figures()
    for about, figure in exact.figures().items():
        assert abs(sampled[about].value - figure.value) <= 2.3 * sampled[about].margin + 1e-9, about


@pytest.mark.parametrize(
    ("variants", "losses", "rolls"),
    [
        (["pub"], [0.328973762261, 0.330875627837, 0.340150609901], 15.223429495),
        (["pub"], [0.247011932328, 0.247463458510, 0.251828018470, 0.253696590691], 20.128685261),
        ([], [0.333357433455, 0.333309998713, 0.333332567832], 36.500866019),
        ([], [0.250035592209, 0.250099740719, 0.249964581299, 0.249900085773], 48.577629194),
        (["pub", "pass-threes"], [0.330648581254, 0.331176475467, 0.338174943279], 14.851053965),
    ],
)
def test_aces(variants, losses, rolls):
    table = {"rules": load("aces", variants, NO_ROLL_OFF), "players": len(losses)}
    result = odds(**table)
    assert [seat.lose.value for seat in result.seats] == near(*losses, within=2e-12)
    assert [result.measures["rolls"].value] == near(rolls, within=1e-9)
    assert max(figure.margin for figure in result.figures().values()) < 1e-9
    assert_simulation_covers(result, **table)


def test_aces_as_a_fraction():
    result = odds(load("aces", "pub", NO_ROLL_OFF), players=3, fractions=True)
    assert result.seats[0].lose.fraction == Fraction(15481398867261, 47059676616277)


def test_the_roll_off_makes_the_seats_equal_but_not_the_turn_order():
    result = odds("aces")
    assert [seat.lose.value for seat in result.seats] == near(*[0.25] * 4)
    assert [result.order[0].lose.value] == near(0.250035592209)
    assert result.states < 10_000


@pytest.mark.parametrize(
    ("bot", "goal", "first"),
    [("hold-at-20", 100, 0.534698326), ("optimal", 20, 0.615558550), ("optimal", 100, 0.530592725)],
)
def test_pig(bot, goal, first):
    result = odds(load("pig", options={"goal": goal}), bot=bot)
    assert [result.seats[0].win.value] == near(first, within=1e-9)
    assert result.seats[0].win.margin < 1e-9


@pytest.mark.parametrize(
    "wins",
    [[0.30684301, 0.32801873, 0.36513826], [0.23925785, 0.24318037, 0.25534507, 0.26221672]],
)
def test_left_centre_right(wins):
    result = odds("left-centre-right", players=len(wins))
    assert [seat.win.value for seat in result.seats] == near(*wins, within=1e-8)


def test_craps():
    result = odds("craps", fractions=True, distribution="rolls")
    assert result.seats[0].win.fraction == Fraction(244, 495)
    assert result.measures["rolls"].fraction == Fraction(557, 165)
    assert [result.distribution.shares[1], result.distribution.shares[2]] == near(1 / 3, 61 / 324)
    assert [sum(result.distribution.shares.values())] == near(1)


@pytest.mark.parametrize(
    ("variants", "wins"), [([], "466473281/6530347008"), (["one-die"], "956177159/9795520512")]
)
def test_shut_the_box(variants, wins):
    table = {"rules": load("shut-the-box", variants), "bot": "optimal"}
    result = odds(**table, fractions=True)
    assert result.seats[0].win.fraction == Fraction(wins)
    assert_simulation_covers(result, 10_000, **table)


def test_snakes_and_ladders():
    result = odds("snakes-and-ladders", players=1)
    assert [result.measures["turns"].value] == near(39.225122308, within=1e-9)


SMALLER = {
    "goofspiel": {"highest_card": 4},
    "liars-dice": {"dice_each": 1},
    "aces-sixes-across": {"dice_each": 2},
}
SOLVED = [
    *("aces", "craps", "left-centre-right", "pig", "shut-the-box", "snakes-and-ladders"),
    *SMALLER,
]


@pytest.mark.parametrize("game", SOLVED)
def test_a_bundled_game_is_solved_as_it_is_simulated(game):
    rules = load(game, options=SMALLER.get(game))
    assert_simulation_covers(odds(rules), rules=rules)


@pytest.mark.parametrize("game", [game for game in GAMES if game not in SOLVED])
@pytest.mark.slow
def test_so_is_any_other_unless_it_is_too_large(game, unoptimised, monkeypatch):
    monkeypatch.setattr(survey, "_MOST_WORDS", 2**12)  # It only words the refusal.
    try:
        exact = odds(game, max_states=20_000)
    except TooLarge as error:
        assert "limit of 20,000 states" in str(error)
    else:
        assert_simulation_covers(exact, rules=game)


@pytest.mark.parametrize(
    ("bots", "rounds", "mistakes", "first", "shared"),
    [
        (["sharp"] * 3, (24.377, 0.019), (0, 0), (0.3399, 0.0029), (0.0158, 0.0008)),
        (
            ["sharp,speed=2", "sharp", "sharp"],
            (24.377, 0.019),
            (0, 0),
            (0.8762, 0.002),
            (0.007, 5e-4),
        ),
        (["sharp,slip=0.1"] * 3, (25.424, 0.026), (5.334, 0.02), (0.338, 0.0038), (0.0127, 9e-4)),
    ],
)
def test_hiyaloo(bots, rounds, mistakes, first, shared):
    result = simulate("hiyaloo", bots=dict(enumerate(bots, 1)), seed=1)
    found = [*result.measures.values(), result.seats[0].win, result.shared]
    for figure, (value, margin) in zip(found, (rounds, mistakes, first, shared), strict=True):
        assert abs(figure.value - value) <= figure.margin + margin
