"""`expect` reads the definitions that give one plain value."""

import pytest

from tablerules.authoring.examples import play_examples

GAME = """
    game: Definitions
    players: 2
    values: {points: {per: player, start: 3}, temper: {one_of: [sad, glad]}}
    define:
      score: points * seat
      rich: score > 3
      mood: if rich then glad else sad
      rival: next player
      doubled(n): n * 2
      leaders: highest score
      idle: 1
    phases: {turn: {do: choose go, next: turn for rival}}
    moves: {go: {when: mood == temper or rich, do: add doubled(1) to points}}
    end: {when: points > 9, winner: leaders}
    examples:
      mine: EXAMPLE
"""


@pytest.fixture
def played(write):
    return lambda example: play_examples(write(GAME.replace("EXAMPLE", example)))[0]


def test_each_sort_for_a_seat_or_for_you(played):
    expect = "1.score: 5, ۲.score: 6, score: 6, 1.rich: true, mood: glad, 2.rival: 1"
    result = played(f"{{moves: go, expect: {{{expect}}}}}")
    assert (result.faults, result.differences) == ([], [])


def test_a_difference(played):
    differences = played("{expect: {2.score: 3, 1.mood: glad}}").differences
    assert differences == [("2.score", "3", "6"), ("1.mood", "glad", "sad")]


@pytest.mark.parametrize(
    ("example", "said"),
    [
        ("{expect: {doubled: 2}}", "have no parameters"),
        ("{expect: {leaders: 2}}", "cannot read the definition `leaders`"),
        ("{expect: {idle: 1}}", "that the rules use"),
        ("{expect: {3.score: 1}}", "Seats run from 1 to 2."),
        ("{expect: {2.scor: 1}}", "Did you mean `2.score`?"),
        ("{expect: {1.score: high}}", "is a whole number"),
        ("{given: {1.score: 1}, expect: {1.score: 1}}", "cannot be given"),
    ],
)
def test_what_cannot_be_read(played, example, said):
    [fault] = played(example).faults
    assert said in str(fault)
