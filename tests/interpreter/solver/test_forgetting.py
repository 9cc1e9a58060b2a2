"""Backs, totals, leaders and pools leave every figure as plain enumeration has it."""

import os
from fractions import Fraction
from random import Random

import pytest

from interpreter.machine.derived_nodes import Reveal, RollFace
from interpreter.rewrites import pools
from interpreter.solver.reductions import with_reductions
from tablerules import GameError
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.generated import SMALL
from tests.interpreter.solver.enumeration import TooMany, best_worth
from tests.interpreter.solver.test_reductions import assert_as_enumerated
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")

SEEDS = range(int(os.environ.get("FUZZ", 2)))


def reductions(table):
    machine = with_reductions(table.compiled, [bot.spec for bot in table.bots], None, True)
    nodes, variables = (machine.nodes, machine.variables) if machine else ((), ())
    added = {variable.name for variable in variables[len(table.compiled.variables) :]}
    found = {
        "backs": any(isinstance(node, Reveal) for node in nodes),
        "totals": bool(added & {"tray", "hand"}),
        "leaders": "bar" in added,
        "pools": any(isinstance(node, RollFace) for node in nodes),
    }
    return {name for name in found if found[name]}


@pytest.fixture
def attempts(monkeypatch):
    """Whether each attempt at solving has had a reduced model."""
    found, solved = [], Solution._solved

    def noted(solution, model, *rest):
        found.append(model.is_reduced)
        return solved(solution, model, *rest)

    monkeypatch.setattr(Solution, "_solved", noted)
    return found


def dealt_face_down(random):
    moves = [
        *("deal 1 from down to hand", "deal 2 from down to pile", "deal 1 from deck to table"),
        *("move down to deck", "move hand to down", "move down to left.hand", "move hand to table"),
        *("move bottom of down to bottom of deck", "shuffle down", "shuffle deck"),
        *("deal 1 from hand to table", "deal 2 from deck to own", "shuffle own"),
        *("deal 1 from own to left.hand", "move c in down where c.suit == red to table"),
        "add count(left.hand where suit == red) + count(down) to total",
        {"if": "any down and top of down.rank == 1", "do": "deal 1 from down to table"},
        {"if": "any hand", "do": "choose take"},
    ]
    measures = [
        *("sum(hand.rank) + 5 * sum(table.rank)", "count(pile where suit == red) + total"),
        *("if any deck then top of deck.rank else 0", "alike(left.hand.rank) + count(own)"),
        *("if any down then bottom of down.rank else 0", "max(sum(hand.rank) for each player)"),
    ]
    rules = ruleset(
        *random.choices(moves, k=4),
        setup=["shuffle deck", f"deal {random.randint(2, 3)} from deck to down"],
        cards=SMALL["cards"],
        zones={
            "down": {"holds": "card", "stack": True, "seen_by": "nobody"},
            "own": {"holds": "card", "stack": True, "per": "player", "seen_by": "nobody"},
        },
        moves={"take": {"pick": "it in hand", "do": ["move it to pile", "add it.rank to total"]}},
        measures={f"m{n}": text for n, text in enumerate(random.sample(measures, 3))},
        **random.choice([{"match": {"games": 2, "winner": "highest games_won"}}, *[{}] * 4]),
        end={"winner": random.choice(["you", "highest sum(hand.rank)"])},
    )
    return Table(rules, 2)


def in_turn(random):
    """Three players have a turn or two each, and are then ranked."""
    total = random.choice(
        ["sum(tray)", "count(tray where face > 1)", "alike(tray)", "max(tray)", "score"]
    )
    turn = random.choice(
        [
            ["roll tray", "set score to sum(tray)"],
            ["roll tray", {"if": f"{total} < 2", "do": "roll tray"}, "add max(tray) to score"],
            ["deal 1 from box to cup", "roll cup", "add sum(cup) to score", "move cup to tray"],
            ["roll tray", "move tray to cup", "roll cup", "move cup to tray", "add 1 to score"],
            [
                "roll tray",
                "add sum(tray) to score",
                {"if": "sum(tray) == 3", "do": "eliminate you"},
            ],
        ]
    )
    way, after = random.choice(["highest", "lowest"]), random.choice(["", "", ", then score"])
    measures = [f"max({total} for each player)", f"min({total} for each player)", "rounds", total]
    first = "put 4 die in box" if "box" in turn[0] else "put 1 die in tray for each player"
    rules = ruleset(
        dice={"die": [1, 2, 2, 3]},
        zones={"box": {"holds": "die"}},
        values={"rounds": 0},
        setup=[first, *random.choice([[], ["start with random players"]])],
        phases={
            "turn": {
                "do": [*turn, "add 1 to rounds"],
                "next": [f"end if rounds == {random.choice([3, 3, 4])}", "turn for next player"],
            }
        },
        end={random.choice(["winner", "loser"]): f"{way} {total}{after}"},
        tiebreaks=random.choice([[], ["highest score"], ["lowest sum(tray)"]]),
        measures={"m": random.choice(measures)},
    )
    return Table(rules, 3)


def opposed(random):
    first, second, rolls = random.choice(
        [
            ("red", "white", [f"roll {random.randint(1, 3)} red and {random.randint(2, 3)} white"]),
            ("white", "red", ["roll spare", "roll spare red", "roll 2 white"]),
            (
                "tray",
                "left.tray",
                ["roll tray", "roll left.tray"],
            ),
        ]
    )
    added = random.choice(["", "", " + 1", " - 1"])
    one, other = (
        f"nth({first}, n){added} {sign} nth({second}, n)"
        for sign in random.sample(["<", "<=", "==", "!=", ">", ">="], 2)
    )
    pairs = "n in 1.." + random.choice([f"min(count({first}), count({second}))"] * 2 + ["1"])
    uses = [
        f"add count({pairs} where {one}) to total",
        f"add count({pairs} where {one}) + 5 * count({pairs} where {other}) to total",
        f"add sum(n for each {pairs} where {one}) to total",
        {"for each": pairs, "do": [{"if": one, "do": "set total to total * 3 + n"}]},
        f"add 1 to total for each {pairs} where {one} or not {other}",
    ]
    rules = ruleset(
        *rolls,
        random.choice(uses),
        dice={"red": [1, 2, 2, 4], "white": "1..3", "spare": "1..2"},
        setup=["put 2 red in tray for each player"],
        zones={"tray": {"holds": "red", "per": "player"}},
        measures={"m": "total"},
    )
    return Table(rules, 2)


@pytest.fixture
def any_pools(monkeypatch):
    monkeypatch.setattr(pools, "FEW_OUTCOMES", 0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("make", "wanted"),
    [(dealt_face_down, "backs"), (in_turn, "totals"), (in_turn, "leaders"), (opposed, "pools")],
    ids=["backs", "totals", "leaders", "pools"],
)
@pytest.mark.usefixtures("any_pools")
def test_generated_games(make, wanted, seed, attempts):
    """Up to the first game from this seed that is solved with the reduction."""
    random = Random(f"{wanted} {seed}")
    for _ in range(100):
        attempts.clear()
        if wanted not in reductions(table := make(random)):
            continue
        try:
            assert_as_enumerated(table, most=4000)
        except TooMany:
            continue
        except GameError:
            with pytest.raises(GameError):
                Solution(table)
        if attempts == [True]:
            return
    pytest.fail(f"No game has been solved with {wanted}.")


def test_only_the_cards_that_are_turned_up_are_drawn():
    rules = ruleset(
        "deal 1 from down[n] to table for each n in 1..3",
        setup=["shuffle deck", "deal 4 from deck to down[n] for each n in 1..3"],
        cards={"card": {"each": {"rank": "1..4", "suit": "1..3"}}},
        zones={"down": {"holds": "card", "stack": True, "index": "1..3", "seen_by": "nobody"}},
        measures={"pair": "alike(table.rank) >= 2"},
    )
    result = Solution(Table(rules, 1), fractions=True).result
    assert result.measures["pair"].fraction == 1 - Fraction(9 * 6, 11 * 10)
    assert result.states < 100


def own_cups(each, *steps, **sections):
    turn = {"do": ["roll tray", *steps], "next": ["end if seat == players", "turn for next player"]}
    return ruleset(
        setup=[f"put {each} die in tray for each player"],
        phases={"turn": turn},
        **{"end": {"winner": "highest sum(tray)"}, **sections},
    )


def test_only_the_best_total_so_far_is_kept():
    ways = [1]
    for _ in range(5):
        ways = [sum(ways[max(total - 6, 0) : total]) for total in range(len(ways) + 6)]
    wins = sum(n * sum(ways[: total + 1]) ** 4 for total, n in enumerate(ways)) / 6**25
    result = Solution(Table(own_cups(5), 5)).result
    assert [seat.win.value for seat in result.seats] == pytest.approx([wins] * 5, abs=1e-12)
    assert [seat.score.value for seat in result.seats] == pytest.approx([17.5] * 5)
    assert result.states < 1000


@pytest.mark.parametrize("step", ["set total to sum(left.tray)", "eliminate left"])
def test_where_a_beaten_total_rarely_matters_the_game_is_solved_again(step, attempts):
    looks = {"if": "seat == 3 and rare == 2", "do": step}
    dice = {"die": "1..2", "rare": [1] * 99 + [2]}
    table = Table(own_cups(1, "roll rare", looks, dice=dice, measures={"m": "total"}), 3)
    assert_as_enumerated(table)
    assert attempts == [True, False]


def test_a_run_time_error_is_worded_as_the_rules_have_it(attempts):
    table = Table(
        own_cups(2, "roll die", "set total to sum(left.tray)", measures={"m": "total"}), 2
    )
    with pytest.raises(GameError, match="not been rolled"):
        Solution(table)
    assert attempts == [True, False]


def test_large_pools_are_rolled_face_by_face():
    rules = ruleset(
        "roll 9 red and 8 white",
        dice={"red": "1..10", "white": "1..10"},
        measures={"hits": "count(n in 1..8 where nth(red, n) > nth(white, n))"},
    )
    result = Solution(Table(rules, 1)).result
    assert result.measures["hits"].value == pytest.approx(3.890964290921, abs=1e-11)
    assert result.states < 5000


@pytest.mark.parametrize("chooses", [0, 1])
@pytest.mark.usefixtures("any_pools")
def test_best_play_knows_the_pools_once_they_are_rolled_and_not_before(chooses):
    steps = ["roll 2 red and 2 white"]
    steps.insert(chooses, "choose high or low")
    hits = "count(n in 1..2 where nth(red, n) > nth(white, n))"
    rules = ruleset(
        *steps,
        dice={"red": "1..3", "white": "1..3"},
        moves={"high": {"do": "set total to 1"}, "low": {"do": "set total to 0"}},
        end={"winner": f"player where {hits} == total"},
    )
    table, plain = Table(rules, 1, "optimal"), Table(rules, 1)
    game = plain.new_game(told=False)
    game.advance()
    (best,) = best_worth(game, plain.bots, {0}, lambda end, seat: int(seat in end["winners"]))
    solution = Solution(table, fractions=True)
    assert solution.result.seats[0].win.fraction == best
    assert solution.solver.model.is_reduced == (chooses == 0)
