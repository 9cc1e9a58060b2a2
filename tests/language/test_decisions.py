"""Moves and their picks, penalties, and the three ways to decide."""

import pytest

from interpreter.play.errors import IllegalMove, TooLate
from tests.language.playing import failure, play, refusal

LAY = "deal 2 from deck to table"


@pytest.mark.parametrize(
    ("pick", "offered"),
    [
        ("c in table", ["1 red", "1 blue"]),
        ("c in deck where c.rank == 3", ["3 red", "3 blue"]),
        ("d in cup", ["2", "5"]),
        ("c in pot", ["chip"]),
        ("n in 1..count(table)", ["1", "2"]),
        ("n in deck.rank", ["2", "3"]),
        ("s in [red, blue]", ["red", "blue"]),
        ("player where player != you", ["2", "3"]),
        ("p in players where p != left", ["1", "3"]),
        ("some dice in cup", ["2", "2 2", "5", "2 5", "2 2 5"]),
        ("some dice in cup where sum(dice) == 7", ["2 5"]),
        (["a in 1..3", "b in a..3 where b != 2"], ["1 1", "1 3", "2 3", "3 3"]),
    ],
)
def test_what_a_pick_offers(pick, offered):
    played = play(LAY, "choose take", cup=[2, 2, 5], moves={"take": {"pick": pick}})
    assert played.legal() == [f"take {one}" for one in offered]


def test_a_picked_set_moves_and_is_still_known():
    moves = {"keep": {"pick": "some dice in cup", "do": ["move dice to tray", "reveal sum(dice)"]}}
    played = play("choose keep", cup=[2, 2, 5], moves=moves, script=["keep 2 5"])
    assert (played["cup"], played["1.tray"], played.shown) == ([2], [2, 5], [7])


def test_a_picked_player_does_not_take_over_bare_names():
    moves = {"tax": {"pick": "player", "do": ["add 1 to score", "add 5 to player.score"]}}
    assert play("choose tax", moves=moves, script=["tax 3"]).each("score") == [1, 0, 5]


def test_a_pick_may_come_from_a_picked_players_zone():
    moves = {"rob": {"pick": ["player", "c in player.hand"], "do": "move c to hand"}}
    steps = ("deal 1 from deck to right.hand", "choose rob")
    assert play(*steps, moves=moves, script=["rob 3 1 red"]).each("hand") == [["1 red"], [], []]


def test_a_choice_may_stand_in_an_expression():
    played = play("add choose n in 1..3 to score for left", script=["2 choose n 3"])
    assert played.each("score") == [0, 3, 0]


def test_a_set_may_be_chosen_in_an_expression():
    played = play(
        "roll choose some dice in cup", cup=[1, 2, 6], script=["choose dice 1 2"], rolls="6 6"
    )
    assert played["cup"] == [6, 6, 6]


MOVES = {"a": {"when": "total > 0"}, "b": {"when": "total > 1"}, "c": {}, "d": {}}


@pytest.mark.parametrize(("total", "offered"), [(0, ["c", "d"]), (1, ["a"]), (2, ["a", "b"])])
def test_moves_after_or_else_count_only_if_no_earlier_one_is_legal(total, offered):
    played = play(f"set total to {total}", "choose a or b or else c or d", moves=MOVES)
    assert played.legal() == offered


def test_having_no_legal_move_is_an_error():
    assert "seat 1 has no legal move" in failure("choose a", moves=MOVES)


def test_too_many_picks_are_an_error():
    moves = {"name": {"pick": ["a in 1..1000", "b in 1..1000"]}}
    assert "more possible picks than the limit" in failure("choose name", moves=moves)


def test_within_a_move_you_made_it_and_after_it_the_turn_is_back():
    moves = {"reply": {"do": "reveal you"}}
    played = play("choose reply for left", "reveal you", moves=moves, script=["2 reply"])
    assert played.shown == [2, 1]


@pytest.mark.parametrize(("line", "turns"), [("after", [1, 1]), ("after for you", [1, 2])])
def test_a_moves_next_leaves_the_phase(line, turns):
    phases = {
        "turn": {"do": ["choose leave for left", "add 1 to total"], "next": "end"},
        "after": {"next": "end"},
    }
    played = play(phases=phases, moves={"leave": {"next": line}}, script=["2 leave"])
    assert (played.turns, played["total"]) == (turns, 0)


def test_if_no_line_of_a_moves_next_applies_the_phase_goes_on():
    moves = {"stay": {"next": "end if total > 0"}}
    assert play("choose stay", "add 1 to total", moves=moves, script=["stay"])["total"] == 1


def test_a_move_may_offer_another_but_not_itself():
    moves = {"bet": {"do": "choose call for left"}, "call": {"do": "add 1 to score"}}
    assert play("choose bet", moves=moves, script=["bet", "2 call"]).each("score") == [0, 1, 0]
    assert "leads back into itself" in refusal("choose bet", moves={"bet": {"do": "choose bet"}})


def test_a_penalty_may_be_given_by_a_step():
    penalties = {"fine": "subtract you.seat from score"}
    played = play("penalty fine for right", "reveal you", penalties=penalties)
    assert (played.each("score"), played.shown) == ([0, 0, -3], [1])


RACE = {
    "moves": {
        "grab": {
            "pick": "c in table",
            "right": "c.suit == red",
            "do": "move c to hand",
            "wrong": "slip",
        },
        "shout": {"do": ["stop race", "add 1 to total"]},
        "pass": {"on_timeout": True},
    },
    "penalties": {"slip": "subtract 1 from score"},
}


def race(*script, among=""):
    return play(LAY, f"race grab or shout or pass {among}", "reveal you", script=script, **RACE)


def test_in_a_race_each_makes_one_move_in_any_order():
    assert race("3 pass").deciders == [1, 2]
    played = race("3 pass", "2 grab 1 red", "1 pass")
    assert (played["2.hand"], played.shown) == (["1 red"], [1])


def test_a_wrong_move_is_legal_but_costs_its_penalty_and_nothing_else():
    played = race("2 grab 1 blue")
    assert (played.each("score"), len(played["table"])) == ([0, -1, 0], 2)
    assert played.deciders == [1, 3]


def test_a_claim_on_a_piece_that_has_gone_is_too_late():
    with pytest.raises(TooLate):
        race("2 grab 1 red", "3 grab 1 red")


def test_stop_race_ends_it_at_once():
    played = race("2 shout")
    assert (played.shown, played["total"]) == ([1], 0)


def test_a_race_takes_a_set_of_players():
    assert race(among="among player where player != you").deciders == [2, 3]
    assert race(among="among player where score > 0").shown == [1]
    with pytest.raises(IllegalMove):
        race("1 pass", among="among left")


@pytest.mark.parametrize("verb", ["race", "secretly choose"])
def test_a_player_who_is_out_or_has_no_legal_move_sits_out(verb):
    moves = {"go": {"when": "seat != 2"}}
    assert play("eliminate right", f"{verb} go", moves=moves, players=4).deciders == [1, 3]


def test_stop_race_needs_a_race():
    assert "no race to stop" in refusal("choose shout", **RACE)


BIDS = {"bid": {"pick": "n in total..9", "do": ["set score to n", "set total to total * 10 + n"]}}


def test_nothing_follows_from_a_secret_move_until_all_have_chosen():
    played = play("secretly choose bid", moves=BIDS, script=["3 bid 7", "1 bid 5"])
    assert (played.each("score"), played.events("reveal")) == ([0, 0, 0], [])
    assert played.events("choice", "secret") == [True, True]


def test_secret_moves_are_all_shown_and_then_made_in_playing_order():
    script = ["3 bid 7", "1 bid 5", "2 bid 6"]
    played = play("secretly choose bid", moves=BIDS, script=script, setup=["start with left"])
    assert (played["total"], played.each("score"), played.you) == (675, [5, 6, 7], 2)
    told = [event["event"] for event in played.log]
    assert told[told.index("set") - 3 : told.index("set")] == ["reveal"] * 3


def test_each_player_keeps_a_secret_set_of_their_own():
    moves = {"give": {"pick": "some cards in hand", "do": "move cards to left.hand"}}
    steps = ("deal 3 from deck to hand for each player", "secretly choose give")
    played = play(*steps, players=2, moves=moves, script=["2 give 3 red", "1 give 1 red 1 blue"])
    assert played.each("hand") == [["2 red", "3 red"], ["1 red", "1 blue", "2 blue", "3 blue"]]


def test_a_secret_move_cannot_leave_the_phase():
    moves = {"quit": {"next": "end"}}
    assert "cannot leave a secret choice" in refusal("secretly choose quit", moves=moves)


@pytest.mark.parametrize("verb", ["race", "secretly choose"])
def test_a_benched_player_sits_out_one_round_for_each_time(verb):
    steps = ("bench [left, right]", "bench right", *[f"{verb} go"] * 3)
    played = play(*steps, moves={"go": {}}, script=["go"] * 6)
    assert played.events("choice", "player") == [1, 1, 2, 1, 2, 3]
    assert played.events("skipped", "player") == [2, 3, 3]


def test_a_bench_waits_for_a_round_that_the_player_would_join():
    steps = ("bench left", "race go among you", "choose go for left", "race go")
    assert play(*steps, moves={"go": {}}, script=["1 go", "2 go"]).deciders == [1, 3]


def test_questions_about_a_picked_set_look_only_at_the_pieces_of_its_zone():
    cards = {"card": {"each": {"rank": "1..13", "suit": ["a", "b", "c", "d"]}}}
    run = "different(m.suit) == 1 and run(m.rank) == count(m)"
    meld = f"count(m) >= 3 and (different(m.rank) == 1 or {run})"
    moves = {"meld": {"pick": ["slot in 1..3", f"some m in hand where {meld}"]}}
    played = play("deal 10 from deck to hand", "choose meld", cards=cards, moves=moves)
    # Ranks 1, 2 and 3 in four, four and two suits: ten sets of a rank, and two runs.
    assert len(played.legal()) == 3 * 12


def test_the_limit_on_work_names_the_question_and_not_a_loop():
    costly = "set total to count(a in 1..2000 where any b in 1..2000 where b < 0)"
    assert failure(costly).endswith("It looks through too many pieces or numbers.")
    assert failure({"while": "true", "do": "reverse"}).endswith("A loop may never end.")
