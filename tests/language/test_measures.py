"""Measures per player, key and card, the winner's name, and counts of moves that pass a test."""

from collections import Counter
from fractions import Fraction

import pytest

import tablerules
from dsl.limits import MAX_FIGURES
from interpreter.simulation import histogram
from tablerules import RulesetError, UsageError
from tests.language.playing import play, ruleset, scores

TAKING = {
    "moves": {"take": {"pick": "card in table", "do": "move card to hand"}},
    "setup": ["deal 6 from deck to table"],
}
THREE = ("take 2 red", "take 3 blue", "take 1 red")


def measured(game):
    return game.result["measures"]


def figures(measure, *moves, **sections):
    steps = ["choose take", "choose take for left", "choose take"]
    rules = {**TAKING, "measures": {"m": measure}, **sections}
    return measured(play(*steps, players=2, moves=rules.pop("moves"), script=moves, **rules))


def test_a_measure_per_player_reads_and_counts_what_is_theirs():
    taken = ("take 1 red", "take 3 blue", "take 1 blue")
    each = figures({"per": "player", "value": "10 * times(take) + sum(hand.rank)"}, *taken)
    assert each == {"1.m": 22, "2.m": 13}


def test_a_measure_per_card_counts_the_moves_that_picked_it():
    each = figures({"per": "card", "value": "times(take) * card.rank"}, *THREE)
    assert {name: n for name, n in each.items() if n} == {
        "m[2 red]": 2,
        "m[3 blue]": 3,
        "m[1 red]": 1,
    }
    assert len(each) == 6


def test_a_test_is_made_before_the_moves_steps():
    assert figures("times(take where suit == red)", *THREE) == {"m": 2}
    assert figures("times(take where card.rank > 1 and no hand)", *THREE) == {"m": 2}
    assert figures("times(take where seat == 2)", *THREE) == {"m": 1}


def test_several_at_once_give_each_combination():
    measure = {
        "per": ["player", "colour in card.suit"],
        "value": "times(take where suit == colour)",
    }
    assert figures(measure, *THREE) == {
        "1.m[red]": 2,
        "1.m[blue]": 0,
        "2.m[red]": 0,
        "2.m[blue]": 1,
    }


def test_keys_come_from_an_index_a_table_or_a_range():
    sections = {
        "options": {"top": {"default": 2}},
        "values": {"box": {"index": ["a", "b"]}},
        "define": {"worth": {"a": 5, "b": 7}},
        "moves": {"fill": {"pick": "key in [a, b]", "do": "add 3 to box[key]"}},
        "measures": {
            "boxes": {"per": "key in box", "value": "box[key] + times(fill)"},
            "worths": {"per": "other in worth", "value": "worth[other] + times(fill)"},
            "squares": {"per": "n in 1..top", "value": "n * n"},
        },
    }
    assert measured(play("choose fill", script=["fill b"], **sections)) == {
        "boxes[a]": 0,
        "boxes[b]": 4,
        "worths[a]": 6,
        "worths[b]": 8,
        "squares[1]": 1,
        "squares[2]": 4,
    }


def test_a_set_counts_for_each_piece_in_it_and_dice_go_by_face():
    sections = {
        "moves": {"keep": {"pick": "some kept in cup"}},
        "measures": {"m": {"per": "die", "value": "times(keep)"}},
    }
    game = play(
        "roll cup", "choose keep", dice_in_cup=3, rolls="2 5 6", script=["keep 2 6"], **sections
    )
    assert list(measured(game).values()) == [0, 1, 0, 0, 0, 1]


def test_a_card_is_the_same_in_every_state():
    cards = {"card": {"list": [{"name": "Ox"}, {"name": "Elk"}], "state": {"tired": False}}}
    sections = {
        "cards": cards,
        "moves": {"work": {"pick": "card in table", "do": "set card.tired to true"}},
        "measures": {"m": {"per": "card", "value": "times(work)"}},
    }
    steps = ["move deck to table", "choose work", "choose work"]
    game = play(*steps, script=["work Ox", "work Ox tired"], **sections)
    assert measured(game) == {"m[Ox]": 2, "m[Elk]": 0}


def test_a_team_counts_the_moves_of_all_its_players():
    sections = {
        "teams": {"us": [1, 3], "them": [2, 4]},
        "moves": {"nod": {}},
        "measures": {"m": {"per": "team", "value": "times(nod)"}},
    }
    steps = ["choose nod for each player where seat < 4"]
    game = play(*steps, players=4, table_sizes=4, script=["nod"] * 3, **sections)
    assert measured(game) == {"m[us]": 2, "m[them]": 1}


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        ({"winner": "highest score"}, [2, 9, 1, 2]),
        ({"loser": "highest score"}, [1, 5, 2, 1]),
        ({"winner": "player where score > 1"}, [1, 13, 2, 1]),
        ({"draw": True}, [0, 0, 0, 0]),
    ],
)
def test_the_winner_can_be_named(end, expected):
    texts = ["winner.seat", "sum(winners.score)", "count(winners)", "count(losers)"]
    measures = {f"m{n}": text for n, text in enumerate(texts)}
    game = play(*scores(4, 9, 1), players=3, end=end, measures=measures)
    assert list(measured(game).values()) == expected


def test_the_authors_own_winner_keeps_its_meaning():
    assert measured(play(values={"winner": 7}, measures={"m": "winner"})) == {"m": 7}


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        ("score for each player", "{per: player, value: ...}"),
        ({"per": "cards", "value": 1}, "Did you mean `card`?"),
        ({"per": "team", "value": 1}, "Declare the teams"),
        ({"per": "n in 1..total", "value": 1}, "not the same in every game"),
        ({"per": "it in hand", "value": 1}, "not the same in every game"),
        ({"per": ["player", "player"], "value": 1}, "already per `player`"),
        ({"per": "player"}, "`value`"),
        ("times(turn where you == winner)", "before anyone has won"),
        ("sum(times(turn where total == n) for each n in 1..2)", "Nothing is called `n`"),
        ({"per": f"n in 0..{MAX_FIGURES}", "value": 1}, "limit of 1,000 figures"),
    ],
)
def test_a_mistake_names_its_repair(measure, message):
    with pytest.raises(RulesetError) as raised:
        play(measures={"m": measure})
    assert any(message in f"{one.message} {one.hint}" for one in raised.value.diagnostics)


def duel():
    """Each takes one of four cards at random, and the higher rank wins."""
    return ruleset(
        "choose take for each player",
        table_sizes=2,
        moves=TAKING["moves"],
        setup=["deal 4 from deck to table"],
        end={"winner": "highest sum(hand.rank)"},
        measures={
            "taken": {"per": ["player", "card"], "value": "times(take)"},
            "gap": "sum(winner.hand.rank) - min(sum(hand.rank) for each player)",
            "twos": "times(take where rank == 2) - 1",
            "won": {"per": "player", "value": "player in winners"},
        },
    )


def test_the_solver_gives_what_a_hand_calculation_does():
    result = tablerules.odds(duel(), fractions=True, distribution="twos")
    means = {name: figure.fraction for name, figure in result.measures.items()}
    assert means["2.taken[1 blue]"] == Fraction(1, 4) and means["1.taken[3 red]"] == 0
    assert means["gap"] == means["2.won"] == Fraction(2, 3)
    assert result.distribution.shares == pytest.approx({-1: 1 / 6, 0: 2 / 3, 1: 1 / 6})
    part = {"measure": "taken", "seat": 2, "keys": ["1 blue"]}
    assert result.to_dict()["measure_parts"]["2.taken[1 blue]"] == part


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_simulated_distribution_is_that_of_the_single_games(engine):
    rules = duel()
    games = [tablerules.run(rules, seed=3, number=n).measures["twos"] for n in range(1, 41)]
    result = tablerules.simulate(rules, games=40, seed=3, engine=engine, distribution="twos")
    assert result.distribution.shares == {value: n / 40 for value, n in Counter(games).items()}
    assert result.command.endswith("--distribution twos")


def test_a_distribution_leaves_out_the_games_that_do_not_end():
    how = {"games": 70_000, "seed": 1, "max_steps": 2, "workers": 1}
    result = tablerules.simulate("craps", distribution="rolls", **how)
    shares = result.distribution.shares
    assert set(shares) == {1, 2} and result.unfinished
    assert shares[1] + 2 * shares[2] == pytest.approx(result.measures["rolls"].value)


def test_a_distribution_is_of_one_figure():
    with pytest.raises(UsageError, match="`won` has several figures"):
        tablerules.simulate(duel(), distribution="won")


def test_too_many_values_are_rounded_alike_in_any_order(monkeypatch):
    monkeypatch.setattr(histogram, "MAX_VALUES", 3)
    for order in ([[-3, 4, 5, 17], [18]], [[18, 17], [5], [4, -3]]):
        whole = histogram.Histogram()
        for values in order:
            part = histogram.Histogram()
            part.add(histogram.Histogram(Counter(values)))
            whole.add(part)
        assert whole.counts == {-10: 1, 0: 2, 10: 2}
