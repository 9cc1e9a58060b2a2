"""The story reads as a person would tell it, and leaves out only what goes without saying."""

import pytest

GAME = """
    game: Story
    players: 2
    dice: {green: [brain, feet], red: [brain, feet], white: 1..8, black: 1..8}
    tokens: {chip: {}}
    zones:
      hand: {holds: [green, red]}
      cup: {holds: [green, red]}
      tray: {holds: [white, black]}
      box: {holds: [white, black]}
      purse: {per: player, holds: chip}
      bet: {per: player, holds: chip}
    values: {brains: 0}
    setup:
      - put 2 green in hand
      - put red in hand
      - put 3 white in tray
      - put black in tray
      - put 2 chip in purse for each player
      - put chip in bet
    phases: {throw: {do: STEPS, next: end}}
    end: {winner: you}
"""


@pytest.fixture
def story(rules, write):
    def story(steps, rolls="brain"):
        done = rules(f"run {write(GAME.replace('STEPS', steps))} --seed 1 --rolls '{rolls}'")
        assert done.status == 0, done.err
        return [line.strip() for line in done.out.split("\n\n")[1].splitlines()]

    return story


def test_the_setup_is_told_zone_by_zone_and_once_for_all_players(story):
    assert story("[add 2 to brains]") == [
        "2 green dice and 1 red die go to the hand.",
        "3 white dice and 1 black die go to the tray.",
        "2 chips go to each player's purse.",
        "1 chip goes to P1's bet.",
        "Throw",
        "Brains are now 2.",
    ]


def test_dice_with_the_same_faces_keep_their_kinds(story):
    assert story("[roll hand, move hand to cup]", "brain feet brain")[-1] == (
        "P1 rolls green brain, green feet, red brain. "
        "Two green dice (brain, feet) and a red die (brain) go to the cup."
    )
    assert story("[roll tray, move tray to box]", "5 5 8 8")[-1] == (
        "P1 rolls 5 5 8 (white) and 8 (black). Two white 5s, a white 8 and a black 8 go to the box."
    )


def test_the_source_is_named_unless_it_has_just_been_rolled(story):
    told = story("[roll tray, move hand to cup, deal 1 from purse to left.bet]", "1 1 1 1")
    assert told[-2:] == [
        "Two green dice and a red die go from the hand to the cup.",
        "A chip goes from P1's purse to P2's bet.",
    ]


def test_a_player_stands_for_their_only_zone(rules, write):
    file, rolls = write("{extends: aces, words: null}"), "1 1 1, 6 1 1, 2 1 1, 2 1 2"
    out = rules(f"run {file} -p Ana,Bo,Cy --set dice_each=3 --rolls '{rolls}'").out
    assert out.splitlines()[2:9] == [
        "  Each player gets 3 dice.",
        "  Ana rolls 1 1 1, which makes 3.",
        "  Bo rolls 6 1 1, which makes 8.",
        "  Cy rolls 2 1 1, which makes 4.",
        "  Bo starts.",
        "Bo's turn",
        "  Bo rolls 2 1 2. A 1 goes to the centre. Two 2s go to Cy.",
    ]


def test_a_penalty_is_told_only_if_it_has_steps(rules):
    usual, kids = (rules(f"run hiyaloo {flags} --seed 3").out for flags in ("", "-v kids"))
    assert "takes the penalty." in usual
    assert " is wrong. " in kids
    assert "penalty" not in kids
