"""Two rivals with secrets: against values worked out by hand, and against OpenSpiel."""

import csv
import json
import pickle
import shlex
from collections import Counter

import pytest

from tablerules import Game, TooLarge, UsageError, load, odds, run, simulate
from tablerules.playing.table import Table
from tests.interpreter.equilibrium import referee
from tests.interpreter.solver.test_figures import assert_simulation_covers
from tests.language.playing import ruleset
from tests.outside import open_spiel

KUHN = load("leduc", "kuhn")


def rock_paper_scissors(play_for, best="highest"):
    """A win with rock is worth 1, with paper 2, and with scissors 3."""
    return ruleset(
        "secretly choose rock or paper or scissors",
        "add sign to score for each player where sign % 3 == (left.sign + 1) % 3",
        values={"sign": {"per": "player"}},
        moves={
            name: {"do": f"set sign to {number}"}
            for number, name in enumerate(["rock", "paper", "scissors"], 1)
        },
        end={"winner": f"{best} score"},
        table_sizes=2,
        play_for=play_for,
    )


def solved(rules, line):
    status, out, err = rules(f"odds {line} --json --policy best.csv")
    assert (status, err) == (0, "")
    with open("best.csv", encoding="utf-8-sig", newline="") as file:
        return json.loads(out), list(csv.DictReader(file))


def test_kuhn_poker_is_as_kuhn_found_it(rules):
    result, rows = solved(rules, "leduc -v kuhn --bot optimal --exploitability 1e-4")
    score = result["seats"][0]["score"]
    assert score["low"] < -1 / 18 < score["high"] < score["low"] + 4e-4
    assert (result["information_sets"], result["exploitability"] <= 1e-4) == (12, True)
    assert result["command"].endswith("--bot optimal --exploitability 0.0001")
    chances = Counter()
    for row in rows:
        before = " ".join(move for _, move in referee.moves(row))
        chances[row[f"{row['player']}.hand"][0].upper(), before, row["best"]] = float(row["chance"])
    bluff = chances["J", "", "raise"]
    expected = {
        ("K", "", "raise"): 3 * bluff,
        ("Q", "check raise", "call"): bluff + 1 / 3,
        ("J", "check", "raise"): 1 / 3,
        ("Q", "raise", "call"): 1 / 3,
        ("K", "raise", "call"): 1,
        ("J", "raise", "fold"): 1,
    }
    assert {key: chances[key] for key in expected} == pytest.approx(expected, abs=0.01)
    assert rules("odds leduc -v kuhn --bot optimal --policy best.csv").status == 0  # It is ours.


def first_moves(table):
    game = table.new_game()
    game.advance()
    mix = table.optimal.prepare().mix(game, 0)
    return [weight / sum(mix.values()) for weight in mix.values()]


@pytest.mark.parametrize(
    ("play_for", "bot", "mix"),
    [
        # Each sign is shown in proportion to the stake between the other two.
        ("score", "optimal", [3 / 6, 1 / 6, 2 / 6]),
        ("win", "optimal,for=score", [3 / 6, 1 / 6, 2 / 6]),
        ("win", "optimal", [1 / 3] * 3),
        ("score", "optimal,for=win", [1 / 3] * 3),
    ],
)
def test_rock_paper_scissors_with_uneven_stakes(play_for, bot, mix):
    table = Table(rock_paper_scissors(play_for), bot=bot)
    assert first_moves(table) == pytest.approx(mix, abs=0.005)


def test_low_scores_are_played_for_too():
    table = Table(rock_paper_scissors("score", "lowest"), bot="optimal")
    assert first_moves(table) == pytest.approx([3 / 6, 1 / 6, 2 / 6], abs=0.005)
    against = Table(table.ruleset, bots={1: "optimal"})  # Rock can score the least.
    assert first_moves(against) == [1, 0, 0]


@pytest.mark.parametrize("pairing", referee.SMALL, ids=["leduc", "liars-dice", "goofspiel"])
def test_open_spiel_finds_our_policy_as_good_as_we_say(rules, pairing):
    pyspiel = open_spiel()
    result, rows = solved(rules, f"{shlex.join(pairing.ours)} --bot optimal")
    verdict = referee.judged(pyspiel, pairing, rows)
    first, second = result["seats"]
    lead = first["win"]["value"] - second["win"]["value"]
    ours = first["score"]["value"] if result.get("play_for") == "score" else lead
    assert ours == pytest.approx(verdict.value, abs=1e-9)
    assert result["exploitability"] == pytest.approx(verdict.exploitability, abs=1e-9)
    assert result["exploitability"] <= 0.001
    assert result["information_sets"] == verdict.information_sets + pairing.last_moves
    if pairing is referee.LEDUC:
        assert (round(ours, 4), verdict.information_sets) == (-0.0856, 936)


def test_the_bot_plays_what_was_solved():
    table = {"rules": KUHN, "bot": "optimal"}
    assert_simulation_covers(odds(**table), 600, engine="python", **table)


def test_a_seed_gives_the_same_game_also_after_pickling():
    game = Game(KUHN, seed=5, bot="optimal")
    game.step()
    twin = pickle.loads(pickle.dumps(game))
    while not twin.over:
        twin.step()
    assert twin.log == run(KUHN, seed=5, bot="optimal").log


def test_it_plays_on_in_an_imagined_game():
    game = Game(KUHN, seed=5, bot="optimal")
    game.step()
    imagined = game.imagine(2, seed=1)
    while not imagined.over:
        imagined.step()
    assert len(imagined.winners) == 1


def test_a_person_can_play_against_it(play):
    status, out, _ = play("leduc -v kuhn --bot optimal --seed 1", "raise")
    assert status == 0
    assert "Scores: 2 for P2, -2 for P1." in out  # The king calls.


def test_against_smart_it_plays_as_against_a_perfect_rival():
    mixed = Table(rock_paper_scissors("score"), bots={1: "optimal", 2: "smart"})
    assert first_moves(mixed) == pytest.approx([3 / 6, 1 / 6, 2 / 6], abs=0.005)
    pig = load("pig", options={"goal": 10})
    assert Table(pig, bots={1: "smart", 2: "optimal"}).optimal.goal.duel
    assert simulate(pig, bots={1: "smart,effort=20", 2: "optimal"}, games=5).unfinished == 0


def test_a_distribution_is_of_the_strategies_found():
    result = odds(KUHN, bot="optimal", distribution="pot")
    mean = sum(pot * share for pot, share in result.distribution.shares.items())
    assert list(result.distribution.shares) == [2, 3, 4]
    assert mean == pytest.approx(result.measures["pot"].value)


def test_other_results_have_no_new_fields():
    assert not {"exploitability", "information_sets"} & odds("craps").to_dict().keys()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("liars-dice --bot optimal", "among 3 rivals"),
        ("euchre --bot optimal", "secrets from each other"),
        ("leduc --bot smart", "rules simulate leduc --bot smart"),
        ("pig -p 3 --bot 1=smart --bot 2=optimal", "cannot foresee `smart`"),
        ("leduc --bot optimal --bot 2=optimal,for=win", "one plays for the win"),
        ("leduc --bot optimal --fractions", "no fractions"),
        ("leduc --bot optimal --exploitability 0", "from 1e-09"),
        ("leduc --bot optimal --exploitability nan", "from 1e-09"),
    ],
)
def test_wrong_usage(rules, line, message):
    status, out, err = rules(f"odds {line}")
    assert (status, out) == (2, "")
    assert message in err


def test_several_seats_of_a_side_with_secrets_are_pointed_to_smart():
    with pytest.raises(UsageError, match="`--bot smart`"):
        run("euchre", bots={1: "optimal", 3: "optimal"})


@pytest.mark.parametrize("game", ["liars-dice", "goofspiel", "crazy-eights"])
def test_a_large_game_is_refused_after_little_work(game):
    for ask in (odds, run):
        with pytest.raises(TooLarge, match="`--bot smart`"):
            ask(game, players=2, bot="optimal")
    with pytest.raises(TooLarge, match="3,000,000 states"):
        odds(game, players=2, bot="optimal", max_work=10**8)


def test_the_limits_are_exact():
    states = odds(KUHN, bot="optimal").states
    assert odds(KUHN, bot="optimal", max_states=states).states == states
    with pytest.raises(TooLarge, match=f"limit of {states - 1} states") as caught:
        odds(KUHN, bot="optimal", max_states=states - 1)
    assert caught.value.command == "rules simulate leduc -v kuhn --bot smart"
    with pytest.raises(TooLarge, match="The exploitability is still"):
        odds(KUHN, bot="optimal", exploitability=1e-9, max_work=5 * 10**7)


@pytest.mark.parametrize("step", ["set total to 0", "add 1 to total"])
def test_a_game_without_end_is_refused(step):
    rules = ruleset(
        phases={"turn": {"do": [step, "choose wait or go"], "next": "turn"}},
        moves={"wait": {}, "go": {"next": "end"}},
        values={"secret": {"seen_by": "nobody"}},
    )
    with pytest.raises(TooLarge, match=r"can go on for ever.*`--bot smart`"):
        odds(rules, players=2, bot="optimal")
