"""Deals, matches, teams, states and card texts, as the story and the terminal give them."""

import re

import pytest

from tablerules import Game, load
from tests.cli.card_games import MATCH, PARTNERS, SHOP


def squeezed(text):
    return re.sub(" +", " ", text)


@pytest.fixture
def told(rules, write):
    """The story of a game with these moves, from its log."""

    def told(text, *moves):
        game = Game(load(write(text)))
        for move in moves:
            game.apply(move)
        game.save("log")
        return squeezed(rules("replay log").out)

    return told


def test_a_new_deal_is_one_line_and_brings_back_who_sat_out(told):
    story = told(PARTNERS, "fold", "tire 3 spades", "again")
    assert "P1 sits out the rest of this deal." in story
    after = story.partition("P3 chooses again.\n")[2].splitlines()
    assert after[:2] == [" A new deal begins.", " P1 is back in."]
    assert all("from the deck" in line for line in after[2:6])


def test_a_state_is_told_as_it_changes(told):
    story = told(PARTNERS, "tire 2 spades", "show 3 hearts")
    assert "In P1's hand, 2 of spades is now tired." in story
    assert "In P1's hand, 2 of spades now has wounds 2." in story
    assert "In P2's hand, 3 of hearts is turned face up." in story


def test_a_team_wins_as_one_with_its_scores(told):
    story = told(PARTNERS, "give 2 clubs 2 diamonds", "fold", "give 4 hearts 4 spades")
    assert "P1 and P3 (us) against P2 and P4 (them)." in story
    assert "They go from P1's hand to P1 and P3's kitty." in story
    assert "Player Team score final score Result\nP1 us 2 21 wins\nP2 them 0 2 loses" in story
    assert "P1 and P3 win as a team. Scores: 21 for P1, 2 for P2, 23 for P3, 4 for P4." in story


def test_a_match_is_told_game_by_game(told):
    story = told(MATCH, "win", "resign", "resign")
    assert "That ends this game. P1 wins.\n Games won: P1 1, P2 0.\n\nGame 2 begins." in story
    assert "That ends this game. P1 wins.\n Games won: P1 2, P2 0.\n\nGame 3 begins." in story
    assert "games won is now" not in story
    assert "P1 2 1 wins\nP2 1 2 loses\n\nThe match is over." in story
    assert story.endswith("\nP1 wins the match.\n")


def test_a_resumed_match_knows_how_it_stands(play, write):
    play(f"{write(MATCH)} --human all --save log", "resign")
    out = play("--resume log", "win").out
    assert "Games won: P1 0, P2 2." in out
    assert "(out)" not in out


def test_the_board_shows_partners_and_cards_that_are_face_up(play, write):
    game = PARTNERS + "    strategies: {open: [show if seat == 2, give if seat == 3, fold]}\n"
    board = squeezed(play(f"{write(game)} --bot open --seed 1", "tire 2c").out).split("\n\n")[-2]
    assert re.search(r"P1 and P3 kitty: 2 cards \(4 of .*\); score: 1", board)
    assert "P2 and P4 kitty: empty; score: 0" in board
    assert "2 of clubs tired wounds 2" in board
    assert re.search(r"P2 hand: 4 cards \(3 of \w+ face up, plus 3 hidden\)", board)
    assert "P3 (partner) hand: 2 cards\n P4 (sits out) hand: 4 cards" in board


@pytest.mark.parametrize(
    "typed",
    [
        "pass 10 of hearts, ace of clubs, king of diamonds",
        "pass K diamonds 10 hearts A clubs",
        "10h kd ac",
        "p a c, 10 h, king of d",
    ],
)
def test_three_cards_of_thirteen_are_typed_in_any_way(play, typed):
    out = play("hearts --seed 3", "2", "10h kd", typed).out
    assert "pass any 3 of 13 cards (clubs 3 7 A, diamonds K A, hearts 2 3 6 10 A, spades" in out
    assert out.count("is not a legal move") == 2
    assert "chooses pass: 3 cards (10 of hearts, king of diamonds, ace of clubs)" in out


def test_a_row_of_truths_lists_the_keys_that_hold(play, write):
    file = write("{extends: yahtzee, words: null}")
    out = play(f"{file} -p 1 --seed 3", "", "stand", "fill twos").out
    assert "open: ones, threes, fours," in out


def test_a_card_is_read_in_the_menu_and_only_named_in_the_story(play, write):
    out = squeezed(play(f"{write(SHOP)} --human all", "mint").out)
    assert "1 buy Penny Gain a coin.\n 2 buy Mint cost 3. Gain five coins." in out
    assert "P1 chooses buy: Mint. It goes" in out
    assert "to coins" not in out


def test_without_a_text_a_card_shows_its_effect(play, write):
    out = squeezed(play(f"{write(re.sub(', text: [^}]*', '', SHOP))} --human all", "look").out)
    assert "Penny ×9 cost 0. add 1 to coins" in out


AMBUSH = """
    game: Ambush
    players: 2
    cards:
      unit:
        list:
          - {name: Old Wall, attack: 0, gold: 0, text: Blocks.}
          - {name: Imp, attack: 2, gold: 0, text: Bites.}
          - {name: Ogre, attack: 3, gold: 1, text: Stamps.}
    zones:
      hand: {holds: unit, per: player, seen_by: owner}
      field: {holds: unit, per: player, seen_by: owner}
    setup:
      - put unit in field for each player
      - move field where name == Ogre to hand for each player
      - turn left.field where name == Imp face up
    phases:
      turn: {do: choose fight or swap, next: end}
    moves:
      fight: {pick: [attacker in field, defender in left.field]}
      swap: {pick: [card in hand, 2 cards in field]}
    end: {winner: you}
"""


def test_the_board_tells_two_hidden_zones_apart_and_counts_a_rivals_hidden_cards(play, write):
    out = squeezed(play(write(AMBUSH)).out)
    assert " hand: Ogre attack 3, gold 1. Stamps.\n field: Old Wall attack 0. Blocks.\n Imp " in out
    assert "field: 2 units (Imp face up, plus 1 hidden)" in out


def test_several_picks_stand_apart_in_the_menu_and_the_story(play, write):
    out = squeezed(play(write(AMBUSH), "swap ogre; imp, old wall").out)
    assert "fight Imp, Imp face up attacker: attack 2. Bites; defender: attack 2. Bites\n" in out
    assert "swap Ogre; Old Wall, Imp " in out
    assert "P1 chooses swap: Ogre and 2 units (Old Wall, Imp)." in out
