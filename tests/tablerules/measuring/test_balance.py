"""Games whose answers are planted, or worked out by hand."""

import json
import pickle
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
import yaml

from cli.reporting.balance.sections import warnings
from tablerules import GameError, UsageError, balance, load, simulate
from tablerules.measuring.balance import ladder
from tablerules.measuring.balance.edges import card_edge, mean_minutes
from tablerules.measuring.balance.ratios import Ratio
from tablerules.measuring.balance.run import Balancing
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict

pytestmark = pytest.mark.usefixtures("quick_search")

STALLS = Path(__file__).parents[3] / "benchmarks" / "stalls.yaml"
# The first player takes a card, and then each rolls. The card's points are added to the roll.
ONE_PICK = """
game: One Pick
players: 2
dice: {die: 1..6}
cards:
  card: {list: [{name: Nil, points: 0}, {name: One, points: 1}, {name: Three, points: 3}]}
zones: {stall: {holds: card}}
values: {score: {per: player}}
setup: [put card in stall]
phases:
  pick: {do: choose take, next: rolling}
  rolling: {do: add roll die to score for each player, next: end}
moves: {take: {pick: card in stall, do: add card.points to score}}
end: {winner: highest score}
"""


def game(text=ONE_PICK, **more):
    return from_dict(yaml.safe_load(text) | more, "game")


def verdicts(result):
    return {one.name: one.verdict for one in result.pieces if one.verdict != "fair"}


def holds(figure, truth):
    """With twice the interval, so that it does not fail by chance."""
    return abs(figure.value - truth) <= 2 * figure.margin < 0.2 * max(abs(truth), 1)


def said(result, topic):
    return " ".join(finding.text for finding in result.findings if finding.topic == topic)


@pytest.fixture(autouse=True)
def no_search(monkeypatch, request):
    """The rungs that search take most of the time, and have a test of their own."""
    if "ladder" not in request.node.name:
        monkeypatch.setattr(ladder, "BOTS", ladder.BOTS[:3])


@pytest.fixture(scope="module")
def planted(quick_search):
    rules = load(STALLS, options={"crown": 6, "straw": True, "trophy": True})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ladder, "BOTS", ladder.BOTS[:3])
        return rules, balance(rules, games=3000, seed=1, workers=2)


def test_an_edge_is_the_one_worked_out_by_hand():
    def chance(points):
        rolls = product(range(1, 7), repeat=2)
        return sum((a + points > b) + Fraction(a + points == b, 2) for a, b in rolls) / 36

    result = balance(game(), bot="random", games=5000, seed=1)
    total = chance(0) + chance(1) + chance(3)
    for piece, points in zip(result.pieces, (3, 1, 0), strict=True):
        assert holds(piece.edge, chance(points) - (total - chance(points)) / 2)
        assert (piece.offered, piece.trials, piece.numbers) == (5000, 5000, {"points": points})
    assert sum(piece.taken for piece in result.pieces) == 5000
    assert verdicts(result) == {"Three": "strong", "Nil": "weak"}
    assert result.turns.mean.value == 2
    assert result.minutes.value == pytest.approx((2 * 4 + 5) / 60)


def test_in_play_for_the_score_an_edge_is_in_its_units_and_positive_is_good():
    result = balance(game(end={"winner": "lowest score"}, play_for="score"), games=500, seed=1)
    edges = {piece.name: piece.edge.value for piece in result.pieces}
    assert edges == pytest.approx({"Nil": 2, "One": 0.5, "Three": -2.5}, abs=0.01)
    assert result.experiment.aim == "score"
    assert "Nil is strong: to take it in place of another choice is worth +2.0" in said(
        result, "pieces"
    )


@pytest.mark.parametrize(
    ("costs", "by_design"), [((1, 1, 1, 4, 5), True), ((1, 1, 4, 1, 5), False), ((2,) * 5, False)]
)
def test_it_says_when_the_strong_cards_are_simply_the_dearest(costs, by_design):
    numbers = zip("ABCDE", (0, 0, 0, 3, 3), costs, strict=True)
    listed = [{"name": name, "points": points, "cost": cost} for name, points, cost in numbers]
    result = balance(game(cards={"card": {"list": listed}}), bot="random", games=300, seed=1)
    assert {name for name, one in verdicts(result).items() if one == "strong"} == {"D", "E"}
    assert ("They are the dearest cards" in said(result, "pieces")) == by_design
    assert "Several can win one game." in said(result, "seats")


def test_it_finds_the_strong_and_the_useless_card_and_not_the_trophy(planted):
    rules, result = planted
    assert verdicts(result) == {"Crown": "strong", "Straw": "weak"}
    assert result.findings[0].text.startswith("Crown is strong")
    # Yet whoever holds the Trophy mostly wins.
    held = {"held": "any player where Trophy in basket.name"}
    held["won"] = "any winners where Trophy in basket.name"
    counted = simulate(from_dict(rules.to_dict() | {"measures": held}, "held"), games=3000, seed=1)
    assert counted.measures["won"].value > 0.8 * counted.measures["held"].value > 0


def test_its_games_are_those_of_simulate(planted):
    rules, result = planted
    plain = simulate(rules, bot="smart,effort=1", games=3000, seed=1).to_dict()
    assert plain | {"seconds": 0, "command": ""} == {
        key: value for key, value in result.to_dict().items() if key in plain
    } | {"seconds": 0, "command": ""}
    assert result.scores.mean.value == pytest.approx(sum(s.score.value for s in result.seats) / 2)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_seed_gives_the_same_on_any_number_of_workers(planted):
    rules, _ = planted
    one, three = (balance(rules, games=300, seed=2, workers=n) for n in (1, 3))
    assert json.dumps(replace(one, seconds=0).to_dict()) == json.dumps(
        replace(three, seconds=0).to_dict()
    )


def test_few_games_give_unknown_and_the_number_that_settles_it(planted):
    rules, _ = planted
    few = balance(rules, games=30, seed=1)
    assert {"unknown"} <= {piece.verdict for piece in few.pieces} <= {"unknown", "strong", "weak"}
    assert f"About {few.more_games:,} more" in said(few, "pieces")
    apple = next(piece for piece in few.pieces if piece.name == "Apple")
    assert 1000 < apple.games_needed < 20_000
    assert card_edge(Table(rules, bot="random"), "Apple", 1, apple.games_needed).verdict == "fair"


@pytest.mark.slow
def test_of_equal_cards_at_most_one_run_in_twenty_flags_any():
    table = Table(load(STALLS))
    runs = [Balancing(table, games=100, seed=seed, workers=1).run() for seed in range(20)]
    flagged = [any(p.verdict in ("strong", "weak") or p.dead for p in run.pieces) for run in runs]
    assert sum(flagged) <= 1
    edges = [piece.edge for run in runs for piece in run.pieces]
    assert max(abs(edge.value) for edge in edges) > 0.06  # Far enough to be flagged, if trusted.
    assert sum(edge.low <= 0 <= edge.high for edge in edges) >= 0.93 * len(edges)


def test_trials_of_one_game_do_not_count_as_independent():
    """1,000 games gain 1 or -1. Ten copies of each trial tell no more than one."""
    once, tenfold = (Ratio(1000, 1000 * k, 0, 1000 * k * k, 0, 1000 * k * k, 1) for k in (1, 10))
    assert tenfold.reach() == pytest.approx(once.reach()) == pytest.approx(0.0621, abs=2e-4)


def test_a_precision_narrows_the_edges_too():
    result = balance(game(), bot="random", precision=0.015, seed=1)
    assert max(piece.edge.margin for piece in result.pieces) <= 0.015
    assert result.games == result.experiment.games < 20_000


def test_a_wrong_claim_is_not_one_of_the_choices():
    move = {"pick": "card in stall", "right": "card.points > 0", "do": "add card.points to score"}
    result = balance(game(moves={"take": move}), bot="random", games=2000, seed=1)
    three, one, nil = result.pieces
    assert (nil.name, nil.offered, nil.verdict, result.more_games) == ("Nil", 0, "unknown", 0)
    assert three.edge.value == -one.edge.value and holds(three.edge, 31.5 / 36 - 23.5 / 36)


def test_moves_idle_rules_and_choices_that_do_not_matter():
    rules = """
    game: Lever
    players: 2
    dice: {die: 1..6}
    cards:
      card: {list: [{name: Hat, effect: add 1 to score}, {name: Cap, effect: add 3 to score}]}
    zones: {stall: {holds: card}}
    values: {score: {per: player}}
    setup: [put card in stall]
    pace: {roll: 10, decision: 30}
    phases:
      first: {do: [choose pull or rest or dream, choose nod or wave, choose bow], next: second}
      second:
        do: add roll die to score for each player
        next: [jackpot if score > 9, encore if score > 8, end]
      encore: {do: choose wear, next: end}
    moves:
      pull: {do: add 2 to score}
      rest: {}
      dream: {when: score > 0}
      nod: {}
      wave: {}
      bow: {}
      wear: {pick: card in stall, do: do card.effect}
    strategies: {keen: pull}
    end: {end: {winner: highest score}, jackpot: {winner: you}}
    """
    result = balance(game(rules), bot="keen", games=1500, seed=1)
    moves = {one.name: (one.verdict, one.dead) for one in result.moves}
    fair = ("fair", False)
    assert moves == {"pull": ("strong", False), "rest": ("weak", True), "nod": fair, "wave": fair}
    assert {(one.kind, one.name, one.why) for one in result.idle} == {
        ("move", "rest", "never chosen"),
        ("move", "dream", "never legal"),
        ("move", "wear", "never legal"),
        ("effect", "Hat", "never happened"),
        ("effect", "Cap", "never happened"),
        ("phase", "encore", "never happened"),
        ("ending", "jackpot", "never happened"),
    }
    assert result.choices.forced.value == pytest.approx(1 / 3)
    assert holds(result.choices.slight, 1 / 2)
    assert result.minutes.value == pytest.approx((3 * 10 + 2 * 30) / 60)
    assert mean_minutes(Table(game(rules)), 1, 10).value == result.minutes.value
    assert "`pull` is hard to refuse" in said(result, "moves")


RACE = """
game: Race
players: 4
teams: [[1, 3], [2, 4]]
dice: {big: 1..200}
values: {score: {per: team}, round: 0}
end: {winner: highest score}
"""


@pytest.mark.parametrize(("when", "by", "early"), [(1, "score", True), (20, "chance", False)])
def test_a_game_of_luck_gets_the_parts_that_apply(when, by, early):
    steps = ["add 1 to round", f"add roll big to score for each player if round == {when}"]
    phases = {"turn": {"do": steps, "next": ["end if round == 20", "turn for next player"]}}
    result = balance(game(RACE, phases=phases), games=400, seed=1)
    assert (result.pieces, result.moves, result.ladder, result.choices) == ([], [], [], None)
    assert [(team.seats, team.win) for team in result.teams] == [
        ([1, 3], result.seats[0].win),
        ([2, 4], result.seats[1].win),
    ]
    assert result.course.by == by
    assert holds(result.course.stages[4].leader, 1 if early else 0.5)
    assert ("It is decided early" in said(result, "course")) == early
    assert result.course.lead_changes.value == 0 or not early
    assert "pure luck" in said(result, "skill")


@pytest.mark.parametrize(("points", "verdict"), [("card.points", "better"), ("0", "level")])
def test_the_ladder_tells_skill_from_luck(points, verdict, monkeypatch):
    monkeypatch.setattr(ladder, "_SEARCHING", {100: (30, 900), 1000: (0, 0)})
    phases = yaml.safe_load(ONE_PICK)["phases"]
    phases["pick"]["do"] = "choose take for each player"
    take = {"pick": "card in stall", "do": f"add {points} to score"}
    result = balance(game(phases=phases, moves={"take": take}), games=1000, seed=1)
    first, _, searching = result.ladder
    assert (first.against, first.verdict) == ("random", verdict)
    assert (searching.bot, searching.against, searching.games) == (
        "smart,effort=100",
        "smart,effort=1",
        30,
    )
    assert ("Skill matters." if verdict == "better" else "Skill hardly") in said(result, "skill")


def test_alone_each_bot_plays_the_game_for_itself():
    rules = game(players=1, end={"winner": "player where score > 5"})
    result = balance(rules, games=1000, seed=1)
    assert holds(result.seats[0].win, 4 / 6) and holds(result.pieces[0].edge, 4 / 6 - 1 / 4)
    assert result.ladder[0].rival_win == pytest.approx(7 / 18, abs=0.03)
    assert (result.ladder[0].verdict, result.course, said(result, "seats")) == ("better", None, "")


def test_bots_that_native_code_cannot_play_have_a_stand_in():
    result = balance(game(), bots={1: lambda view: "take Nil", 2: "random"}, games=50, seed=1)
    assert (result.engine, result.bots) == ("python", ["(function)", "random"])
    assert result.experiment.bots == ["smart,effort=1", "random"]


def test_an_error_behind_a_forced_choice_is_reported_and_one_in_a_game_is_raised():
    take = {"pick": "card in stall", "do": "add 3 / card.points to score"}
    rules = game(moves={"take": take}, strategies={"safe": "take highest points"})
    result = balance(rules, bot="safe", games=100, seed=1)
    assert result.experiment.failed >= 100 and result.findings[0].topic == "errors"
    assert {piece.verdict for piece in result.pieces} == {"unknown"}
    with pytest.raises(GameError, match="divides by zero"):
        balance(rules, bot="random", games=100, seed=1)


def test_what_is_found_so_far_survives_ctrl_c():
    def interrupt(stage, done, of):
        if stage == "Forcing choices" and done >= 1000:
            raise KeyboardInterrupt

    balancing = Balancing(Table(game()), games=20_000, seed=1)
    assert balancing.result().games == 0
    with pytest.raises(KeyboardInterrupt):
        balancing.run(interrupt)
    result = balancing.result()
    assert result.stopped == "interrupted" and 1000 <= result.experiment.games < 20_000
    assert result.pieces[0].verdict == "strong"
    assert f"experiments on {result.experiment.games:,} games" in warnings(result)[0]


def test_the_edge_of_one_card_needs_its_name():
    with pytest.raises(UsageError, match="Did you mean `Three`"):
        card_edge(Table(game()), "Thre", 1, 10)
