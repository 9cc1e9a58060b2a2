"""Hearts, Oh Hell, Euchre and Leduc, beside OpenSpiel and against their reference figures."""

from fractions import Fraction
from statistics import mean, stdev

import pytest

from dsl.reading.files import BUNDLED
from tablerules import load, odds, simulate
from tablerules.playing.table import Table
from tests.rulesets.referee import Disagreement, Euchre, FreakHearts, Hearts, Kuhn, Leduc, OhHell
from tests.test_other_systems import asked_for

pytestmark = pytest.mark.slow

DEALS = 200
REFEREES = {"hearts": Hearts, "oh-hell": OhHell, "euchre": Euchre, "leduc": Leduc}


@pytest.mark.parametrize("direction", ["Left", "Right", "Across"])
def test_a_deal_of_hearts_with_a_pass(direction, write):
    # A variant of its own, since `one-deal` would put the direction back.
    file = write(f"""
        extends: hearts
        variants:
          with-pass: {{values: {{passing: {{start: {direction.lower()}}}}}}}
        """)
    deals = DEALS // 3 + 1
    assert (
        Hearts(load(file, ["one-deal", "with-pass"]), [direction]).play(deals)[direction] == deals
    )


def test_a_deal_of_hearts_without_a_pass():
    assert Hearts(load("hearts", "one-deal"), ["No Pass"]).play(DEALS)["moon"]


def test_whole_games_of_hearts():
    assert Hearts(load("hearts")).play(8)["No Pass"]


def test_hands_of_hearts_that_hold_nothing_but_points():
    seen = FreakHearts(load("hearts", "one-deal"), ["No Pass"]).play(60)
    assert seen["only hearts"] and seen["only hearts and the queen"] and seen["moon"]


def test_hearts_with_the_jack_of_diamonds():
    rules = load("hearts", ["one-deal", "omnibus"])
    seen = FreakHearts(rules, ["No Pass"], jd_bonus=True).play(30)
    assert 0 < seen["moon"] < seen["deals"]


@pytest.mark.parametrize(("players", "largest"), [(3, 17), (4, 12), (5, 10), (6, 8), (7, 7)])
def test_whole_games_of_oh_hell(players, largest):
    seen = OhHell(load("oh-hell", options={"tricks": 17}), players).play(DEALS / 4)
    assert set(seen) == {"deals", *range(1, largest + 1)}


def test_the_variants_of_oh_hell():
    assert OhHell(load("oh-hell", "one-deal", {"tricks": 5})).play(20) == {"deals": 20, 5: 20}
    OhHell(load("oh-hell", "strict"), 4, off_bid_penalty=True).play(20)


def test_whole_games_of_euchre():
    seen = Euchre(load("euchre")).play(2 * DEALS)
    assert all(seen["passes", count] for count in range(8))  # After seven the dealer is stuck.
    assert all(seen["together", points] for points in (1, 2))
    assert all(seen["alone", points] for points in (1, 2, 4))


def test_the_variants_of_euchre():
    Euchre(load("euchre", "one-deal")).play(20)
    assert Euchre(load("euchre", "redeal"), stick_the_dealer=False).play(40)["passes", 8]


def test_leduc():
    seen = Leduc(load("leduc")).play(5 * DEALS)
    assert all(seen["won", chips] for chips in (0, 1, 3, 5, 7, 9, 11, 13))


def test_kuhn():
    assert set(Kuhn(load("leduc", "kuhn")).play(DEALS)) == {"deals", ("won", 1), ("won", 2)}


@pytest.mark.parametrize(
    ("game", "right", "wrong", "caught_by"),
    [
        ("hearts", "true if points(card) > 0", "true if points(card) == 1", "legal moves"),
        ("hearts", "across: 2, right: 3", "across: 3, right: 2", "legal moves|who moves"),
        ("hearts", "3 cards in hand", "2 cards in hand", "passes"),
        ("hearts", "winner: lowest", "winner: highest", "winners"),
        ("oh-hell", "+ n != size", "+ n != size + 1", "legal moves"),
        ("oh-hell", "dealing for dealer.left", "dealing for dealer.right", "who moves"),
        ("euchre", "right_bower(card), then left", "left", "who moves|scores"),
        ("euchre", "add 2 to maker.left", "add 1 to maker.left", "scores"),
        ("leduc", "then 2 else 4", "then 2 else 3", "scores"),
    ],
)
def test_a_planted_error_is_caught(game, right, wrong, caught_by, write):
    text = (BUNDLED / f"{game}.yaml").read_text(encoding="utf-8")
    assert text.count(right) == 1
    with pytest.raises(Disagreement, match=f"^({caught_by}):"):
        REFEREES[game](load(write(text.replace(right, wrong)))).play(DEALS)


@pytest.mark.usefixtures("unoptimised")
def test_random_hearts_has_its_reference_figures():
    result = simulate(load("hearts", "one-deal"), bot="random", games=40_000, seed=1, workers=1)
    # Each margin is the reference's own, and three standard errors of this sample.
    assert result.measures["total_points"].value == pytest.approx(26.56, abs=0.03 + 0.08)
    assert result.measures["moons"].value == pytest.approx(0.0107, abs=0.0005 + 0.0015)


@pytest.mark.usefixtures("unoptimised")
def test_at_random_the_first_player_of_leduc_loses_five_chips_in_64_hands():
    seats = odds("leduc", bot="random", fractions=True).seats
    assert [seat.score.fraction for seat in seats] == [Fraction(-5, 64), Fraction(5, 64)]


@pytest.mark.parametrize(
    ("game", "variants", "count"),
    [
        ("hearts", ["one-deal"], 25),
        ("oh-hell", [], 12),
        ("euchre", [], 8),
        ("leduc", [], 400),
    ],
)
def test_its_strategy_clearly_outscores_random_play(game, variants, count):
    rules = load(game, variants)
    [strategy], sign = rules.checked.rules.strategies, -1 if game == "hearts" else 1
    table = Table(rules, bot="random", bots={2: strategy})
    ends = ([*table.play(table.new_game(), 1, number)][-1] for number in range(1, count + 1))
    leads = [sign * (end.scores[1] - end.scores[0]) for end in ends]
    assert mean(leads) > 2 * stdev(leads) / count**0.5


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.12", True),
        ("win32", "AMD64", "3.13", True),
        ("linux", "x86_64", "3.15", False),
        ("darwin", "x86_64", "3.11", False),
        ("win32", "ARM64", "3.11", False),
    ],
)
def test_open_spiel_is_asked_for_just_where_it_has_a_wheel(system, machine, python, has_wheel):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert bool(asked_for("open_spiel", **where)) == has_wheel
