"""Examples with named cards, states, teams, scores, deals and matches."""

from textwrap import indent

import pytest

from tablerules import Game, IllegalMove, load
from tablerules.authoring.examples import play_examples

PARTNERS = """
game: Partners
use: standard-deck
players: 4
teams: [[1, 3], [2, 4]]
cards: {card: {state: {tired: false}}}
zones: {won: {per: team, holds: card, lasts: deal}}
values: {score: {per: team}}
setup: [shuffle deck, deal 3 from deck to hand for each player]
phases:
  turn: {do: choose give or tire or fold or again, next: turn for next player}
moves:
  give: {pick: 2 cards in hand, do: [move cards to won, add 2 to score]}
  tire: {pick: card in hand, do: set card.tired to true}
  fold: {do: eliminate you until next deal}
  again: {do: new deal}
end: {when: score >= 4, winner: highest score}
"""
HAND = "1.hand: [Q spades, 2 of clubs, ace of hearts]"


@pytest.fixture
def played(write):
    def played(game, example):
        text = f"{game}examples:\n  mine:\n    variants: []\n{indent(example, '    ')}"
        [result] = play_examples(write(text), only="mine")
        return [fault.message for fault in result.faults] + [tuple(d) for d in result.differences]

    return played


@pytest.mark.parametrize(
    "example",
    [
        f"given: {{{HAND}}}\nmoves: give A hearts queen of spades\n"
        "expect: {1.hand: [2 clubs], 3.won: [Q spades, A hearts], 'score[team1]': 2, 4.score: 0}",
        f"given: {{{HAND}}}\nmoves: tire Q spades\n"
        "expect: {1.hand: [queen of spades tired, 2 clubs, A hearts]}",
        "given: {1.hand: [Q spades tired, 2 clubs], 2.won: [3 clubs]}\n"
        "moves: give Q spades 2 clubs\n"
        "expect: {1.won: [Q spades tired, 2 clubs], 'won[team2]': [3 of clubs]}",
        "given: {1.hand: [Q spades]}\nexpect: {legal: [tire Q spades, fold, again]}",
        f"given: {{{HAND}, 3.score: 3, 2.score: 1}}\nmoves: give 2 clubs Q spades\n"
        "expect: {scores: [5, 1, 5, 1], winners: [1, 3]}",
        "moves: fold\nexpect: {1.out: until next deal, 2.out: false, scores: []}",
        "moves: fold\nexpect: {1.out: true}",
        "given: {2.out: true}\nmoves: again\nexpect: {2.out: false}",
    ],
)
def test_these_hold(played, example):
    assert played(PARTNERS, example) == []


@pytest.mark.parametrize(
    ("example", "found"),
    [
        (
            "given: {1.hand: [Q spades]}\nmoves: tire Q spades\nexpect: {1.hand: [Q spades]}",
            ("1.hand", ["queen of spades"], ["queen of spades tired"]),
        ),
        (
            "given: {1.hand: [Q spades]}\nexpect: {legal: [tire K spades, fold, again]}",
            (
                "legal",
                ["tire K spades", "fold", "again"],
                ["tire queen of spades", "fold", "again"],
            ),
        ),
        ("moves: fold\nexpect: {1.out: false}", ("1.out", "false", "until next deal")),
        ("expect: {scores: [0, 0, 0, 0]}", ("scores", ["0"] * 4, [])),
        ("expect: {scores: [1, 2]}", "`scores` needs one number for each seat, which makes 4."),
        ("expect: {score: 1}", "Each team has its own `score`."),
        (
            "given: {1.hand: [Q spades, Q spades tired]}\nexpect: {you: 1}",
            "This game has no `queen of spades tired` left for `1.hand`.",
        ),
    ],
)
def test_these_fail(played, example, found):
    assert played(PARTNERS, example) == [found]


def test_a_program_may_name_a_card_by_its_attributes(write):
    game = Game(load(write(PARTNERS)), seed=1)
    card = game.view(1).zones["1.hand"][0]
    with pytest.raises(IllegalMove):
        game.apply(f"tire {card['suit']} {card['rank']}")
    game.apply(f"tire {card['rank']} {card['suit']}")
    assert card | {"tired": True} in game.view(1).zones["1.hand"]


@pytest.mark.parametrize("game", ["aces", "craps", "crazy-eights"])
def test_a_games_examples_hold_in_a_match_of_it(write, game):
    results = play_examples(write(f"extends: {game}\nmatch: {{games: 3}}\n"))
    assert results
    assert [result.key.text for result in results if not result.passed] == []


@pytest.mark.parametrize(
    "example",
    [
        "rolls: 3 4\nexpect: {winners: [1], ending: won}",
        "rolls: 3 4\nexpect: {winners: [], games_won: 1}",
        "rolls: 3 4, 2 2\nexpect: {winners: [], point: 4}",
        "rolls: 3 4, 3 4\nexpect: {ending: match_over}",
        "given: {games_played: 1}\nrolls: 3 4\nexpect: {ending: match_over, scores: [1]}",
    ],
)
def test_an_example_is_about_the_first_game_unless_it_goes_beyond(played, example):
    assert played("extends: craps\nmatch: {games: 2}\n", example) == []


@pytest.mark.parametrize("start", ["false", "true"])
def test_an_example_may_say_which_way_up_a_card_lies(played, start):
    game = PARTNERS.replace("tired: false", f"tired: false, face_up: {start}")
    given = "given: {1.hand: [Q spades face down, 2 of clubs tired face up]}\n"
    expect = "expect: {1.hand: [2 clubs tired face up, Q spades %s]}"
    assert played(game, given + expect % "face down") == []
    assert played(game, given + expect % "face up") != []
    assert (played(game, given + expect % "") == []) == (start == "false")


@pytest.mark.parametrize(
    ("edit", "drop"),
    [
        ("extends: game.yaml\nvalues: {score: {start: 1}}\n", "examples: null"),
        ("variants:\n  ahead:\n    values: {score: {start: 1}}\n", "    examples: null"),
    ],
)
def test_where_most_inherited_examples_fail_one_repair_is_given_for_all(rules, write, edit, drop):
    examples = "".join(f"  e{n}: {{expect: {{{n}.score: 0}}}}\n" for n in (1, 2, 3))
    write(game := f"{PARTNERS}examples:\n{examples}  e4: {{expect: {{1.hand: 3}}}}\n")
    house = edit if edit.startswith("extends") else game + edit
    out = rules(f"test {write(house, 'house.yaml')}").out
    assert (out.count("failed: "), out.count("examples:"), out.count("examples: null")) == (3, 1, 1)
    assert rules(f"test {write(house + drop, 'house.yaml')}").status == 0
