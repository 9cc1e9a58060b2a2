"""The `optimal` bot: against expectimax, in both engines, and where it must refuse."""

from fractions import Fraction

import pytest
from hypothesis import assume, given, settings

from tablerules import GameError, UsageError, load, odds, run, simulate
from tablerules.measuring.odds import Solution
from tablerules.playing.table import Table
from tests.generated import tables
from tests.interpreter.simulation.test_one_truth import assert_engines_agree
from tests.interpreter.solver.enumeration import TooMany, best_worth, enumerated
from tests.interpreter.solver.test_figures import assert_simulation_covers
from tests.language.playing import ruleset

pytestmark = pytest.mark.usefixtures("unoptimised")

HIDDEN_DECK = {"deck": {"holds": "card", "stack": True, "seen_by": "nobody"}}


def rounds(count, *steps, **sections):
    turn = {
        "do": [*steps, "add 1 to total"],
        "next": [f"end if total == {count}", "turn for next player"],
    }
    return ruleset(phases={"turn": turn}, **sections)


GIFTS = rounds(
    2,
    "roll die",
    "add die - 2 to (choose player).score",
    "choose bet or pass",
    dice={"die": "1..3"},
    moves={"bet": {"do": "add roll die - 2 to score"}, "pass": {}},
    end={"winner": "highest score"},
)
SCRAMBLE = rounds(
    2,
    "deal 2 from deck to table",
    "race take",
    moves={
        "take": {"pick": "card in table", "do": ["add card.rank to score", "move card to hand"]}
    },
    end={"winner": "lowest score % 3"},
)
TOGETHER = rounds(
    3,
    "choose safe or risky",
    dice={"die": "1..3"},
    moves={"safe": {"do": "add 1 to score"}, "risky": {"do": "add 2 * (roll die - 1) to score"}},
    end={
        "won": {"when": "sum(players.score) == 4", "winner": "everyone"},
        "end": {"loser": "everyone"},
    },
)


def wins(end, seat):
    return seat in end["winners"]


def lead(end, seat):
    return wins(end, seat) - wins(end, 3 - seat)


@pytest.mark.parametrize(
    ("rules", "players", "seats", "worth"),
    [
        (GIFTS, 2, {0, 1}, lead),
        (GIFTS, 2, {1}, wins),
        (GIFTS, 3, {0}, wins),
        (SCRAMBLE, 2, {0, 1}, lead),
        (SCRAMBLE, 3, {2}, wins),
        (TOGETHER, 3, {0, 1, 2}, wins),
        (TOGETHER, 3, {0, 2}, wins),
    ],
)
def test_it_does_as_well_as_expectimax_and_plays_as_it_is_solved(rules, players, seats, worth):
    plain = Table(rules, players)
    game = plain.new_game(told=False)
    game.advance()
    expected = best_worth(game, plain.bots, seats, worth)[min(seats)]
    table = {"rules": rules, "players": players, "bots": {seat + 1: "optimal" for seat in seats}}
    result = odds(**table, fractions=True)
    found = [seat.win.fraction for seat in result.seats]
    assert (found[0] - found[1] if worth is lead else found[min(seats)]) == expected
    assert_simulation_covers(result, 20_000, **table)
    assert_engines_agree(Table(rules, players, bots=table["bots"]), range(1, 20))


def gifts(winner, **sections):
    """A bet that pays for the score, but not always for the win."""
    return rounds(
        2,
        "choose bet or pass or spite",
        dice={"die": "1..3"},
        moves={
            "bet": {"do": "add (if roll die == 3 then 9 else -2) to score"},
            "pass": {"do": "add 1 to score"},
            "spite": {"do": "subtract roll die - total + 1 from left.score"},
        },
        end={"winner": f"{winner} score"},
        **sections,
    )


TEAMS = {"teams": [[1, 3], [2, 4]], "table_sizes": 4}


@pytest.mark.parametrize(
    ("rules", "players", "seats", "weights"),
    [
        (gifts("highest", play_for="score"), 1, {0}, [1]),
        (gifts("lowest", play_for="score"), 2, {1}, [0, -1]),
        (gifts("highest", play_for="score"), 2, {0, 1}, [1, -1]),
        (gifts("lowest", play_for="score"), 2, {0, 1}, [-1, 1]),
        (gifts("highest", play_for="score", **TEAMS), 4, {0, 2}, [1, 0, 1, 0]),
        (gifts("highest", play_for="score", **TEAMS), 4, {0, 1, 2, 3}, [1, -1, 1, -1]),
        (gifts("highest", **TEAMS), 4, {0, 2}, [1, 0, 0, 0]),
        (gifts("highest", **TEAMS), 4, {0, 1, 2, 3}, [1, -1, 0, 0]),
        (gifts("highest", **TEAMS), 4, {1, 2}, [0, 1, -1, 0]),
    ],
)
def test_it_plays_for_its_team_and_for_the_score_if_the_rules_do(rules, players, seats, weights):
    for_score = rules.checked.rules.play_for == "score"

    def weighed(numbers):
        return sum(weight * number for weight, number in zip(weights, numbers, strict=True))

    def worth(end, seat):
        total = weighed(end["scores"] if for_score else (wins(end, s + 1) for s in range(players)))
        return total if (seat - 1 - min(seats)) % 2 == 0 else -total

    plain = Table(rules, players)
    game = plain.new_game(told=False)
    game.advance()
    table = {"rules": rules, "players": players, "bots": {seat + 1: "optimal" for seat in seats}}
    result = odds(**table, fractions=True)
    found = weighed((seat.score if for_score else seat.win).fraction for seat in result.seats)
    assert found == best_worth(game, plain.bots, seats, worth)[min(seats)]
    assert_simulation_covers(result, 5000, **table)


@given(tables())
@settings(max_examples=settings().max_examples // 6)
def test_generated_games(plain):
    bots = {seat: bot.spec.text for seat, bot in enumerate(plain.bots, 1)}
    bots[1] = f"optimal,speed={plain.bots[0].spec.speed / 1000}"
    try:
        table = Table(plain.ruleset, len(bots), bots=bots)
        assume(not table.optimal.goal.secret)  # Expectimax would see it.
        enumerated(plain, most=400)
        result = Solution(table).result
        assume(1 < result.states < 150)
    except (UsageError, GameError, TooMany):
        assume(False)
    game = plain.new_game(told=False)
    game.advance()
    assert result.seats[0].win.value == pytest.approx(best_worth(game, plain.bots, {0}, wins)[0])
    assert_simulation_covers(result, 5000, rules=plain.ruleset, players=len(bots), bots=bots)
    assert_engines_agree(table)


def guessing(*after, **sections):
    """Name the suit of the next card, three times out of three."""
    return rounds(
        3,
        "let guess = choose suit in [red, blue]",
        "deal 1 from deck to pile",
        "add 1 to score if top of pile.suit == guess",
        *after,
        setup=["shuffle deck"],
        cards={"card": {"each": {"rank": "1..2", "suit": ["red", "blue"]}}},
        end={"winner": "player where score == 3"},
        **sections,
    )


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        # It counts the cards that have gone: 1/2 * 2/3 * 1/2.
        (guessing(zones=HIDDEN_DECK), Fraction(1, 6)),
        (guessing("move top of pile to bottom of deck", zones=HIDDEN_DECK), Fraction(1, 6)),
        # It knows a card that it has put back on top.
        (guessing("move top of pile to deck", zones=HIDDEN_DECK), Fraction(1, 2)),
        # A deck that lies open has no secrets.
        (guessing(), 1),
    ],
)
def test_it_knows_what_a_player_could_remember_and_no_more(rules, chance):
    result = odds(rules, players=1, bot="optimal", fractions=True)
    assert result.seats[0].win.fraction == chance
    assert_simulation_covers(result, 20_000, rules=rules, players=1, bot="optimal")
    assert_engines_agree(Table(rules, 1, "optimal"), range(1, 20))


def test_it_does_not_dawdle_for_ever_among_equally_good_moves():
    rules = ruleset(
        phases={"turn": {"do": "choose wait or go", "next": "turn"}},
        moves={"wait": {}, "go": {"do": "set total to roll die", "next": "end"}},
        end={"winner": "player where total > 2"},
    )
    result = odds(rules, players=1, bot="optimal", fractions=True)
    assert (result.seats[0].win.fraction, result.unfinished) == (Fraction(2, 3), 0)
    assert simulate(rules, players=1, bot="optimal", games=500).unfinished == 0


def test_it_plays_in_run():
    game = run(load("pig", options={"goal": 10}), bot="optimal", seed=1)
    holds = [event for event in game.log if event.get("move") == "hold"]
    assert len(holds) == len(game.winners) == 1  # Up to 10, holding pays only when it wins.


@pytest.mark.parametrize(
    ("rules", "table", "reason"),
    [
        ("euchre", {}, "is hidden, so seats of one side may have secrets from each other"),
        ("pig", {"players": 3}, "among 3 rivals .* `--bot 1=optimal`"),
        ("pig", {"bot": "optimal,slip=0.1"}, "makes no slips"),
    ],
)
def test_it_refuses_where_best_play_is_not_defined(rules, table, reason):
    for ask in (odds, run, simulate):
        with pytest.raises(UsageError, match=reason):
            ask(rules, **{"bot": "optimal", **table})


@pytest.mark.parametrize(
    "rules",
    [
        ruleset("set secret to roll die", values={"secret": {"seen_by": "nobody"}}),
        guessing("add top of deck.rank to left.score", zones=HIDDEN_DECK),
    ],
)
def test_a_game_with_any_secret_is_solved_by_information_sets(rules):
    assert odds(rules, players=2, bot="optimal").information_sets is not None


def test_a_strategy_called_optimal_is_the_rulesets_own():
    rules = ruleset(
        "choose win or lose",
        moves={"win": {"do": "set total to 1"}, "lose": {}},
        end={"winner": "player where total == 1"},
        strategies={"optimal": "lose"},
    )
    assert odds(rules, players=1, bot="optimal").seats[0].win.value == 0
