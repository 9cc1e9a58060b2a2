"""`you` under `expect` is the seat that has the turn, whoever is asked to move."""

import pytest

from tablerules.authoring.examples import play_examples

GAME = """
    game: Toll
    players: 3
    dice: {die: 1..6}
    values: {coins: {per: player, start: 10 * seat}}
    define: {worth: coins + 1}
    phases:
      turn: {do: STEP, next: turn for next player}
    moves:
      pay: {do: subtract 1 from coins}
      gamble: {do: add roll die to coins}
      cheat: {right: worth < 0, wrong: fine}
      resign: {next: end}
    penalties: {fine: [subtract roll die from coins]}
    end: {winner: you}
    measures: {purse: coins}
    examples:
      mine: {given: {you: 2}, moves: MOVES, expect: {EXPECT}}
"""
ASK = "choose pay or gamble or cheat or resign for left"
TURN, ASKED = "you: 2, worth: 21, purse: 20", "you: 3, worth: 31, purse: 30"


@pytest.fixture
def differences(write):
    def differences(expect, moves="[]", step=ASK):
        text = GAME.replace("STEP", step).replace("MOVES", moves).replace("EXPECT", expect)
        [result] = play_examples(write(text))
        assert result.faults == []
        return result.differences

    return differences


@pytest.mark.parametrize("expect", [TURN, ASKED], ids=["the turn", "as in 0.1.0"])
@pytest.mark.parametrize("moves", ["[]", "gamble", "cheat"], ids=["asked", "in a move", "fined"])
def test_while_another_seat_acts(differences, expect, moves):
    assert differences(expect, moves) == []


def test_between_the_moves_of_a_race(differences):
    race = {"step": "race pay or gamble or cheat or resign", "moves": "3 pay"}
    assert differences(TURN, **race) == []
    assert differences("you: 2, worth: 30, purse: 29", **race) == []  # As in 0.1.0.
    assert differences("you: 3", **race) == [("you", "3", "2")]


def test_a_finished_game_keeps_the_measures_of_its_ending(differences):
    assert differences("you: 2, winners: [3], purse: 30", "resign") == []
    assert differences("you: 3, purse: 30", "resign") == []
    assert differences("purse: 20", "resign") == [("purse", "20", "30")]


def test_a_failure_names_the_seat_that_has_the_turn(differences):
    assert differences("you: 1") == [("you", "1", "2")]


def test_the_two_meanings_cannot_be_mixed(differences):
    assert differences("you: 2, worth: 31") == [("worth", "31", "21")]


def test_an_older_example_is_told_only_of_its_real_difference(differences):
    assert differences(f"{ASKED}, 1.coins: 9") == [("1.coins", "9", "10")]
