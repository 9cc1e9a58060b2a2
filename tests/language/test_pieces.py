"""`put`, `roll`, `shuffle`, `deal`, `move` and `route`, also in short supply."""

from collections import Counter

import pytest

from tests.language.playing import failure, play, refusal, value

DECK = ["1 red", "1 blue", "2 red", "2 blue", "3 red", "3 blue"]


def test_put_makes_a_set_of_cards_with_the_first_on_top():
    assert play()["deck"] == DECK


def test_put_makes_several_sets_and_counts_copies():
    cards = {"extra": {"list": [{"name": "joker", "copies": 2}, {"name": "fool"}]}}
    played = play(cards=cards, zones={"box": {"holds": "extra"}}, setup=["put 2 extra in box"])
    assert played["box"] == ["joker"] * 4 + ["fool"] * 2


def test_put_may_count_the_players_and_repeat_for_each():
    played = play(setup=["put players - 1 chip in purse for each player"])
    assert played.each("purse") == [["chip"] * 2] * 3


def test_put_belongs_in_the_setup_with_a_count_known_before_play():
    assert "only `setup` can do" in refusal("put chip in pot")
    assert "known before play" in refusal(setup=["put total chip in pot"])


def test_a_die_has_no_face_until_it_is_rolled():
    assert "has not been rolled" in failure("reveal sum(cup)", dice_in_cup=1)
    assert "has not been rolled" in failure("reveal die + 1", "roll die")


def test_dice_rolled_together_are_one_event():
    played = play("roll cup and 2 die", dice_in_cup=1, rolls="1 2 3")
    assert played.events("roll", "faces") == [[1, 2, 3]]
    assert played["cup"] == [1]


def test_a_loose_die_stands_for_its_last_throw():
    assert value("die", "roll die", "roll die", rolls="2 5") == 5
    assert value("sum(die)", "roll 3 die", "roll 2 die", rolls="1 1 1 4 5") == 9


@pytest.mark.parametrize("step", ["roll cup", "roll total die", "roll total - 1 die"])
def test_rolling_no_dice_does_nothing(step):
    assert play(step).events("roll") == []


def test_a_filter_rerolls_some_dice():
    assert play("roll cup where face < 5", cup=[1, 2, 5], rolls="6 6")["cup"] == [5, 6, 6]


def test_one_die_of_a_zone_is_rolled():
    assert play("roll first cup", cup=[2, 2], rolls="6")["cup"] == [2, 6]


def test_a_roll_may_stand_in_an_expression():
    assert value("sum(roll 2 die) * 10 + max(die)", rolls="3 4") == 74


def test_a_roll_cannot_stand_where_it_might_not_happen():
    assert "cannot stand here" in refusal("reveal total > 0 and roll die == 6")
    assert "only one `roll`" in refusal("reveal roll die + roll die")


def test_a_name_loses_track_of_the_dice_that_it_rolls():
    steps = ("let d = first cup", "roll d", "add d to total")
    assert "no longer names those dice" in refusal(*steps)
    assert play(*steps[:2], *steps[::2], cup=[1], rolls="4")["total"] == 4


def test_weights_and_repeated_faces_change_the_odds():
    dice = {"bent": {"faces": ["a", "b", "a"], "weights": [5, 1, 4]}}
    (faces,) = play("roll 500 bent", dice=dice).events("roll", "faces")
    assert 25 < Counter(faces)["b"] < 75


def test_shuffle_changes_the_order_alone():
    shuffled = play("shuffle deck")["deck"]
    assert shuffled != DECK
    assert sorted(shuffled) == sorted(DECK)


def test_shuffling_an_empty_stack_does_nothing():
    assert play("shuffle pile").events("shuffle") == []


@pytest.mark.parametrize(
    ("step", "pile"),
    [
        ("deal 2 from deck to pile", ["1 blue", "1 red"]),
        ("deal 2 from deck to bottom of pile", ["1 red", "1 blue"]),
        ("deal 2 from deck where suit == blue to pile", ["1 blue", "2 blue"]),
        ("deal 9 from deck to pile", DECK[::-1]),
        ("deal 0 from deck to pile", []),
        ("deal total - 1 from deck to pile", []),
        ("move deck to pile", DECK),
        ("move deck to bottom of pile", DECK),
        ("move deck where rank == 2 to pile", ["2 red", "2 blue"]),
        ("move c in deck where c.rank == 2 to pile", ["2 red", "2 blue"]),
        ("move highest rank among deck to pile", ["3 red", "3 blue"]),
        ("move top of deck to pile", ["1 red"]),
        ("move bottom of deck to top of pile", ["3 blue"]),
        ("move first deck where rank == 3 to pile", ["3 red"]),
    ],
)
def test_from_stack_to_stack(step, pile):
    played = play(step)
    assert played["pile"] == pile
    assert played["deck"] == [card for card in DECK if card not in pile]


def test_a_card_goes_under_its_own_stack():
    assert play("move top of deck to bottom of deck")["deck"] == [*DECK[1:], DECK[0]]


@pytest.mark.parametrize(
    "step",
    [
        "move top of pile to deck",
        "move bottom of pile to deck",
        "deal 1 from table to deck",
        "move table to deck",
    ],
)
def test_taking_from_an_empty_zone_does_nothing(step):
    assert play(step)["deck"] == DECK


def test_a_short_heap_deals_what_it_has():
    played = play("deal 2 from pot to purse for each player")
    assert list(map(len, played.each("purse"))) == [2, 2, 1]


def test_a_heap_deals_at_random_in_one_event():
    steps = ("move deck to table", "deal 2 from table where rank > 1 to hand")
    games = [play(*steps, seed=seed) for seed in range(12)]
    assert {card for game in games for card in game["1.hand"]} == set(DECK[2:])
    assert {len(game.events("move")[-1]["pieces"]) for game in games} == {2}


def test_dice_keep_their_faces_when_they_move():
    played = play("move cup where face > 3 to tray", cup=[1, 4, 6])
    assert (played["cup"], played["1.tray"]) == ([1], [4, 6])


def test_a_piece_that_has_moved_needs_from():
    steps = ("let c = top of deck", "move c to table")
    assert "`1 red` is not in `deck`" in failure(*steps, "move c to hand")
    assert play(*steps, "move c from table to hand")["1.hand"] == ["1 red"]


def test_a_named_piece_remembers_whose_it_was():
    steps = ("deal 1 from deck to left.hand", "let c = first hand for left", "move c to hand")
    assert play(*steps).each("hand") == [["1 red"], [], []]


def test_a_piece_from_a_list_needs_from():
    step = "move first [top of deck, bottom of deck]"
    assert "does not lie in any one zone" in refusal(f"{step} to pile")
    assert play(f"{step} from deck to pile")["pile"] == ["1 red"]


def test_a_zone_takes_only_what_it_holds():
    assert "`pot` cannot hold `card`" in refusal("move top of deck to pot")


def test_a_zone_is_indexed_by_a_cards_attribute():
    zones = {"row": {"holds": "card", "index": "card.suit"}}
    played = play("move c to row[c.suit] for each c in deck", zones=zones)
    assert (played["row[red]"], played["row[blue]"]) == (DECK[::2], DECK[1::2])


def test_a_players_zone_is_indexed_by_a_number():
    sections = {"zones": {"slot": {"holds": "chip", "per": "player", "index": "places"}}}
    sections |= {"define": {"places": "2..4"}, "rolls": "3"}
    assert play("deal 1 from pot to left.slot[roll die]", **sections)["2.slot[3]"] == ["chip"]
    message = failure("move pot to slot[roll die + 2]", **sections)
    assert message == "`slot` has nothing under the key `5`."


PASSING = {"passing": {1: "left.tray", 2: "right.tray", 3: "cup"}}


def test_route_sends_each_die_by_its_face():
    played = play("route cup by passing", routing=PASSING, cup=[1, 1, 2, 6])
    assert played.each("tray") == [[], [1, 1], [2]]
    assert played["cup"] == [6]


def test_routed_counts_the_dice_that_left_the_zone():
    assert value("routed", "route cup by passing", routing=PASSING, cup=[1, 2, 3, 6]) == 2


def test_a_route_counts_its_places_from_whoever_routes():
    played = play("route cup by passing for left", routing=PASSING, cup=[1])
    assert played.each("tray") == [[], [], [1]]


def test_a_choice_in_a_route_is_made_for_each_die():
    routing = {"giving": {3: "(choose player).tray"}}
    script = ["choose player 2", "choose player 3"]
    played = play("route cup by giving", routing=routing, cup=[3, 3], script=script)
    assert played.each("tray") == [[], [3], [3]]


def test_route_with_dice_moves_a_piece_for_each_while_they_last():
    routing = {"paying": {1: "purse", 2: "left.purse"}}
    steps = ("roll 7 die", "route pot by paying with die", "reveal routed")
    played = play(*steps, routing=routing, rolls="2 2 2 1 1 1 6")
    assert list(map(len, played.each("purse"))) == [3, 2, 0]
    assert played.shown == [5]


def test_a_route_needs_faces_that_the_die_has():
    assert "has no face `7`" in refusal("route cup by t", routing={"t": {7: "tray"}})
