"""Values, `let`, blocks, suffixes and loops."""

from tests.language.playing import failure, members, play, refusal, value


def test_set_add_and_subtract():
    assert play("set total to 10", "add 5 to total", "subtract 20 from total")["total"] == -5


def test_values_start_as_declared():
    values = {
        "flag": True,
        "owner": "nobody",
        "mood": {"one_of": ["calm", "wild"]},
        "lives": {"per": "player", "start": "seat + players"},
        "boxes": {"index": ["a", "b"], "start": -1},
    }
    played = play(values=values)
    assert [played[name] for name in ("flag", "owner", "mood", "boxes[b]")] == [
        True,
        None,
        "calm",
        -1,
    ]
    assert played.each("lives") == [4, 5, 6]


def test_a_value_keeps_its_type():
    assert "a number is needed" in refusal("set total to you")
    values = {"mood": {"one_of": ["red"]}}
    assert "may be `blue`" in refusal("set mood to top of deck.suit", values=values)


def test_a_value_is_indexed_by_a_number_for_each_player():
    values = {"sheet": {"per": "player", "index": "1..3"}}
    steps = ("set left.sheet[n] to n * n for each n in 1..3",)
    assert members("players.sheet[3]", *steps, values=values) == [0, 9, 0]


def test_let_keeps_what_was_true_then():
    assert value("before", "let before = count(deck)", "move deck to pile") == 6


def test_let_lasts_beyond_its_phase():
    phases = {"a": {"do": "let n = 4", "next": "b"}, "b": {"do": "reveal n", "next": "end"}}
    assert play(phases=phases).shown == [4]


def test_let_keeps_a_loose_dies_face():
    assert value("one * 10 + die", "let one = roll die", "roll die", rolls="2 5") == 25


def test_let_names_one_thing_of_one_type():
    assert "Take one with `first`" in refusal("let some_cards = deck")
    assert "Another `let` makes `n` that" in refusal("let n = 1", "let n = you")
    assert "Write `set total to" in refusal("let total = 1")


def test_if_and_else():
    block = {"if": "seat == 2", "do": "set score to 1", "else": "set score to 2"}
    assert play({"for each": "player", "do": [block]}).each("score") == [2, 1, 2]


def test_while_tests_before_each_pass():
    loop = {"while": "roll die != 1", "do": "add die to total"}
    assert play(loop, rolls="3 4 1")["total"] == 7


def test_an_endless_loop_is_an_error():
    assert "may never end" in failure({"while": "total == 0", "do": "set score to 1"})


def test_a_named_step_does_what_it_holds():
    assert play({"name": "twice", "do": ["add 1 to total"] * 2})["total"] == 2


def test_a_suffix_governs_all_that_stands_before_it():
    assert play("add 1 to score if seat > 1 for each player").each("score") == [0, 1, 1]
    assert play("add 1 to score for each player if seat > 1").each("score") == [0, 0, 0]


def test_for_lends_a_step_another_players_zones_but_not_the_turn():
    played = play("set score to you.seat * 10 + left.seat for left")
    assert played.each("score") == [0, 13, 0]


def test_a_named_player_leaves_bare_names_yours():
    assert play("add p.seat to score for each p in players").each("score") == [6, 0, 0]


def test_a_loop_visits_the_members_that_the_group_had_at_its_start():
    played = play("move c to bottom of deck for each c in deck where c.suit == red")
    assert played["deck"] == ["1 blue", "2 blue", "3 blue", "1 red", "2 red", "3 red"]
    assert play("add 1 to total for each n in 1..total + 2")["total"] == 2
    step = "add 1 to left.score for each player where score == 0"
    assert play(step).each("score") == [1, 1, 1]


def test_a_loop_visits_each_of_several_alike_pieces():
    assert members("cup", cup=[4, 2, 4]) == [2, 4, 4]
    assert play("add 1 to total for each pot")["total"] == 5


def test_a_loop_over_nothing_does_nothing():
    assert members("3..2") == members("table") == members("player where score > 0") == []


def test_a_filtered_range_takes_no_more_room_than_it_can_need():
    played = play("reveal n for each n in 1..min(total + 9, count(deck)) where n % 2 == 0")
    assert played.shown == [2, 4, 6]
    assert played.game.machine.size < 200


def test_reveal_shows_a_zone_to_all_or_to_one():
    everyone, one = play("reveal pot", "reveal total to left").events("reveal")
    assert (everyone["zone"], len(everyone["pieces"]), "to" in everyone) == ("pot", 5, False)
    assert (one["name"], one["value"], one["to"]) == ("total", 0, 2)
