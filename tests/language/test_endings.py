"""When a game ends, who wins, tiebreaks and measures."""

import pytest

from tests.language.playing import failure, play, refusal, scores

AT_ONE = {"when": "total == 1", "winner": "you"}
ADD = "add 1 to total"


def test_an_ending_is_looked_for_after_every_statement():
    assert play(ADD, ADD, end=AT_ONE)["total"] == 1
    assert play({"while": "total < 5", "do": ADD}, end=AT_ONE)["total"] == 1
    assert play({"if": "true", "do": [ADD, ADD]}, end=AT_ONE)["total"] == 1


def test_but_never_during_the_setup():
    assert play(setup=[ADD, ADD], end=AT_ONE)["total"] == 2


def test_a_for_each_is_one_statement():
    assert play(f"{ADD} for each player", end=AT_ONE)["total"] == 3
    assert play({"for each": "player", "do": [ADD, ADD]}, end=AT_ONE)["total"] == 6


def test_a_route_is_one_statement():
    end = {"when": "count(cup) == 1", "winner": "you"}
    played = play("route cup by t", routing={"t": {1: "tray", 2: "tray"}}, cup=[1, 2], end=end)
    assert played["cup"] == []


def test_a_joint_reveal_is_one_statement():
    played = play("secretly choose go", moves={"go": {"do": ADD}}, script=["go"] * 3, end=AT_ONE)
    assert played["total"] == 3


def test_a_move_in_a_race_can_end_the_game_for_its_player():
    played = play("race go", moves={"go": {"do": [ADD, ADD]}}, script=["3 go"], end=AT_ONE)
    assert (played["total"], played.result["winners"]) == (1, [3])


def test_a_when_is_looked_at_again_once_the_turn_has_passed():
    phases = {"turn": {"do": "set left.score to 1", "next": "turn for next player"}}
    assert play(phases=phases, end={"when": "score > 0", "winner": "you"}).turns == [1, 2]


def test_the_first_ending_that_holds_counts():
    end = {"winner": "you", "early": {**AT_ONE, "winner": "left"}, "late": AT_ONE}
    result = play(ADD, end=end).result
    assert (result["ending"], result["winners"]) == ("early", [2])


def test_the_first_line_of_next_that_applies_counts():
    phases = {"turn": {"next": ["turn if total > 0", "end for left if total == 0", "turn"]}}
    assert play(phases=phases).result["winners"] == [2]


def test_it_is_an_error_if_no_line_applies():
    phases = {"turn": {"next": "end if total > 0"}}
    assert "No line of `next` applies after `turn`" in failure(phases=phases)


def test_a_game_that_goes_on_is_unfinished():
    assert play(phases={"turn": {"next": "turn"}}).result["unfinished"]


@pytest.mark.parametrize(
    ("end", "winners", "losers"),
    [
        ({"winner": "you"}, [1], [2, 3]),
        ({"loser": "you"}, [2, 3], [1]),
        ({"winner": "highest score"}, [2, 3], [1]),
        ({"winner": "highest score where score < 9"}, [1], [2, 3]),
        ({"loser": "lowest score"}, [2, 3], [1]),
        ({"winner": "[you, right]"}, [1, 3], [2]),
        ({"winner": "everyone"}, [1, 2, 3], []),
        ({"loser": "everyone"}, [], [1, 2, 3]),
        ({"winner": "nobody"}, [], [1, 2, 3]),
        ({"winner": "player where score > 99"}, [], [1, 2, 3]),
        ({"draw": True}, [], []),
    ],
)
def test_who_wins_and_loses(end, winners, losers):
    result = play(*scores(1, 9, 9), end=end).result
    assert (result["winners"], result["losers"]) == (winners, losers)


@pytest.mark.parametrize(("outcome", "winners"), [("winner", [1]), ("loser", [])])
def test_one_player_may_win_or_lose(outcome, winners):
    assert play(players=1, end={outcome: "you"}).result["winners"] == winners


def test_highest_ranks_only_players_who_are_in():
    played = play(*scores(1, 9, 2), "eliminate left", end={"winner": "highest score"})
    assert played.result["winners"] == [3]


@pytest.mark.parametrize(
    ("tiebreaks", "named"),
    [
        (["lowest seat"], [2]),
        (["highest count(hand)", "highest seat"], [4]),
        (["highest seat % 2", "highest seat"], [3]),
        (["lowest seat % 2"], [2, 4]),
        (["you", "right"], [4]),
    ],
)
@pytest.mark.parametrize("outcome", ["winner", "loser"])
def test_each_tiebreak_narrows_those_that_the_ending_names(outcome, tiebreaks, named):
    end = {outcome: "highest score"}
    played = play(*scores(1, 9, 9, 9), players=4, end=end, tiebreaks=tiebreaks)
    assert played.result[f"{outcome}s"] == named


def test_a_tiebreak_may_roll_once_for_each_tied_player():
    sections = {"end": {"winner": "highest score"}, "tiebreaks": ["highest roll die"]}
    assert play(*scores(1, 9, 9), rolls="2 5", **sections).result["winners"] == [3]
    assert play(*scores(1, 9, 9), rolls="5 5", **sections).result["winners"] == [2, 3]


def test_measures_count_phases_moves_penalties_and_endings():
    measures = {name: f"times({name})" for name in ("turn", "go", "oops", "end")}
    sections = {
        "moves": {"go": {"right": "seat == 1", "wrong": "oops"}},
        "penalties": {"oops": []},
        "measures": {**measures, "clean": "times(oops) == 0"},
    }
    played = play("race go", script=["go"] * 3, **sections)
    assert played.result["measures"] == {"turn": 1, "go": 3, "oops": 2, "end": 1, "clean": False}


def test_only_a_measure_reads_a_counter():
    assert "Only a measure" in refusal("reveal times(turn)")


@pytest.mark.parametrize(("ending", "winners"), [("top", [3]), ("flop", [1, 2]), ("even", [])])
def test_the_tiebreaks_serve_every_ending(ending, winners):
    end = {"top": {"winner": "everyone"}, "even": {"draw": True}, "flop": {"loser": "everyone"}}
    result = play(phases={"turn": {"next": ending}}, end=end, tiebreaks="highest seat").result
    assert (result["ending"], result["winners"]) == (ending, winners)
