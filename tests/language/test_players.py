"""Seats, neighbours, the order of play, and going out."""

import pytest

from tests.language.playing import failure, members, play, refusal, scores, value


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("you", 1),
        ("left", 2),
        ("right", 5),
        ("left.left", 3),
        ("left(3)", 4),
        ("right(total + 7)", 4),
        ("left(-1)", 5),
        ("left(0)", 1),
        ("next player", 2),
        ("seat(4).right.seat", 3),
        ("players", 5),
        ("next player where seat == 1", 1),
        ("previous player", 5),
        ("previous player where seat < 4", 3),
    ],
)
def test_the_next_seat_is_to_the_left(expression, expected):
    assert value(expression, players=5) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("left", 3),
        ("right", 4),
        ("left(2)", 4),
        ("left(3)", 1),
        ("right(2)", 3),
        ("left(-1)", 4),
        ("next player", 3),
        ("seat(2).left", 3),
        ("seat(2).out", True),
        ("players", 5),
        ("count(players)", 3),
        ("count(everyone)", 5),
        ("sum(players.seat)", 8),
        ("count(lowest score)", 3),
        ("seat(2) in players", False),
    ],
)
def test_players_who_are_out_are_passed_over(expression, expected):
    assert value(expression, "eliminate [left, right]", players=5) == expected


def test_a_player_goes_out_once():
    assert play("eliminate seat(2)", "eliminate seat(2)").events("out", "player") == [2]


def test_left_and_right_ignore_the_direction_of_play_but_next_follows_it():
    assert members("[left, right, next player, previous player]", "reverse") == [2, 3, 3, 2]


def test_players_are_taken_in_playing_order_from_you():
    assert members("players", setup=["start with seat(2)"]) == [2, 3, 1]
    assert members("players", "reverse", setup=["start with seat(2)"]) == [2, 1, 3]


def test_a_filter_can_name_its_candidate():
    assert members("p in players where p.score < score", *scores(5, 9, 2)) == [3]
    assert members("player where score < you.score", *scores(5, 9, 2)) == [3]


def test_highest_gives_all_who_are_tied():
    assert members("highest score", *scores(5, 9, 9)) == [2, 3]


@pytest.mark.parametrize("ranking", ["highest score where", "highest score among player where"])
def test_a_ranking_filters_first(ranking):
    assert members(f"{ranking} score <= 21", *scores(20, 25, 19)) == [1]


def test_a_selection_of_one_stands_for_that_player():
    steps = (*scores(1, 4, 2), "add 1 to leader.score", "move pot to leader.purse")
    played = play(*steps, "reveal leader.score + leader.seat", define={"leader": "highest score"})
    assert (played.shown, len(played["2.purse"])) == ([7], 5)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("let one = highest score", "names none or several"),
        ("reveal next player where score > 0", "no next player"),
        ("reveal seat(4)", "There is no seat `4`"),
        ("reveal owner.score", "this is nobody"),
    ],
)
def test_a_player_who_is_not_there_is_an_error(step, message):
    assert message in failure(step, values={"owner": "nobody"})


def turns(*steps, line="turn for next player", players=4):
    """Who has the first six turns, if the steps are done in the first."""
    do = [{"if": "total == 0", "do": list(steps)}, "add 1 to total"]
    phases = {"turn": {"do": do, "next": ["end if total == 6", line]}}
    return play(phases=phases, players=players).turns


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([], [1, 2, 3, 4, 1, 2]),
        (["reverse"], [1, 4, 3, 2, 1, 4]),
        (["reverse", "reverse"], [1, 2, 3, 4, 1, 2]),
        (["skip next player"], [1, 3, 4, 1, 2, 3]),
        (["skip left", "skip left"], [1, 3, 4, 1, 3, 4]),
        (["skip you"], [1, 2, 3, 4, 2, 3]),
        (["skip players"], [1, 2, 3, 4, 1, 2]),
        (["reverse", "skip next player"], [1, 3, 2, 1, 4, 3]),
        (["eliminate you"], [1, 2, 3, 4, 2, 3]),
        (["skip nobody", "eliminate nobody"], [1, 2, 3, 4, 1, 2]),
    ],
)
def test_the_order_of_turns(steps, expected):
    assert turns(*steps) == expected


def test_skipping_the_other_of_two_gives_you_another_turn():
    assert turns("skip left", players=2) == [1, 1, 2, 1, 2, 1]


def test_only_next_passes_over_a_skipped_player():
    assert turns("skip left", line="turn for left") == [1, 2, 3, 4, 1, 2]


def test_being_skipped_is_not_being_out():
    assert members("[left.seat, count(players)]", "skip left") == [2, 3]


def test_players_tied_for_the_start_roll_again_among_themselves():
    played = play(setup=["start with highest roll die"], rolls="5 2 5  3 3  1 4")
    assert played.events("roll", "player") == [1, 2, 3, 1, 3, 1, 3]
    assert played.turns == [3]


def test_without_dice_the_first_of_those_tied_starts():
    assert play(setup=[*scores(0, 1, 1), "start with highest score"]).turns == [2]


def test_start_with_needs_a_player_and_the_setup():
    assert "no player to start" in failure(setup=["start with player where score > 0"])
    assert "belongs in `setup`" in refusal("start with left")


@pytest.mark.parametrize(
    ("sections", "matter"),
    [
        ({"setup": ["start with seat(2)"], "values": {"lives": {"start": "seat"}}}, False),
        ({"end": {"winner": "first highest left(2).score"}}, False),
        ({"tiebreaks": ["lowest seat"]}, True),
        ({"define": {"host": "seat(1)"}, "measures": {"hosts_score": "host.score"}}, True),
    ],
)
def test_seats_matter_only_if_their_numbers_are_read_after_the_setup(sections, matter):
    assert play(**sections).game.machine.seats_matter is matter


def test_a_line_of_next_may_hold_a_roll_off():
    phases = {"turn": {"next": "last for highest roll die"}, "last": {"next": "end"}}
    played = play(phases=phases, rolls="5 2 5  1 4")
    assert (played.events("tie", "players"), played.turns) == ([[1, 3]], [1, 3])
