"""Cards that have a state, and cards that are named by a pattern."""

import pytest

from tests.language.playing import failure, play, refusal

EACH = {"rank": "1..3", "suit": ["red", "blue"]}
STATE = {"tired": False, "damage": "0..2", "mood": ["calm", "angry"]}
CARDS = {"cards": {"card": {"each": EACH, "state": STATE}}}


def labels(game, zone):
    wording = game.game.program.wording
    (address,) = (one for one in wording.addresses if one.name == zone)
    return [piece.label for piece in wording.contents(game.game.state, address)]


def test_a_name_goes_on_standing_for_a_changed_card():
    steps = ["set card.tired to true", "add 2 to card.damage", "subtract 1 from card.damage"]
    moves = {"use": {"pick": "card in hand", "do": [*steps, "move card to table"]}}
    game = play(
        "deal 2 from deck to hand", "choose use", moves=moves, script=["use 1 blue"], **CARDS
    )
    assert (labels(game, "table"), labels(game, "1.hand")) == (["1 blue tired damage 1"], ["1 red"])


def test_a_name_follows_what_an_action_does_to_its_card():
    actions = {"hurt(one, n)": ["hurt one, n - 1 if n > 1", "add 1 to one.damage"]}
    steps = ["let it = top of deck", "hurt it, 2", "move it to table"]
    assert labels(play(*steps, actions=actions, **CARDS), "table") == ["1 red damage 2"]


ORCS = {
    "cards": {
        "orc": {
            "list": [
                {"name": "Orc", "copies": 3, "rage": "add 1 to field.damage", "own": "hurt this"}
            ],
            "state": {"damage": "0..9"},
        }
    },
    "zones": {"field": {"holds": "orc"}, "grave": {"holds": "orc"}, "camp": {"holds": "orc"}},
    "setup": ["put orc in field", "add 1 to (first field).damage"],
    "actions": {"hurt(one)": "add 1 to one.damage", "storm": "hurt y for each y in field"},
}


@pytest.mark.parametrize("damage", [0, 1])
@pytest.mark.parametrize(
    ("steps", "more"),
    [
        (["add 1 to field.damage"], 1),
        (["hurt y for each y in field"], 1),
        (["storm", "storm"], 2),
        (["do x.rage"], 1),
        (["do x.own", "do x.own"], 2),
        (["choose rage"], 1),
        (["add 1 to y.damage for each 1..2 for each y in field"], 2),
        (["add 5 to (field where damage != x.damage).damage"], 0),
        (["move x to camp", "add 1 to field.damage", "hurt x", "do x.own"], 2),
    ],
)
def test_a_name_keeps_to_its_own_card_among_alike_ones(steps, more, damage):
    moves = {
        "go": {"pick": f"x in field where damage == {damage}", "do": [*steps, "move x to grave"]},
        "rage": {"do": "add 1 to field.damage"},
    }
    script = ["go Orc" + " damage 1" * damage, *["rage"] * ("choose rage" in steps)]
    game = play("choose go", "reveal sum(grave.damage)", moves=moves, script=script, **ORCS)
    assert game.shown == [damage + more]


def test_a_let_and_a_picked_set_follow_their_cards():
    steps = ["let it = first field where damage == 1", "storm", "move it to grave", "choose go"]
    moves = {"go": {"pick": "2 xs in field", "do": ["add 2 to xs.damage", "move xs to camp"]}}
    game = play(*steps, moves=moves, script=["go Orc damage 1 Orc damage 1"], **ORCS)
    assert (labels(game, "grave"), labels(game, "camp")) == (["Orc damage 2"], ["Orc damage 3"] * 2)


def test_a_card_in_a_stack_changes_where_it_lies():
    steps = ["set top of deck.mood to angry", "set (bottom of deck).tired to true"]
    game = play(*steps, "reveal count(deck where tired)", setup=["put card in deck"], **CARDS)
    deck = labels(game, "deck")
    assert (deck[0], deck[5], deck[6], deck[11]) == (
        "1 red angry",
        "3 blue",
        "1 red",
        "3 blue tired",
    )
    assert game.shown == [1]


def test_all_of_a_group_change_once_each():
    steps = ["move deck to hand", "add 1 to hand.damage", "add 1 to (hand where rank == 3).damage"]
    steps += ["reveal sum(hand.damage)"]
    steps += [{"for each": "c in hand", "do": ["set c.damage to 0", "move c to table"]}]
    game = play(
        *steps, "reveal sum(table.damage) + count(table)", setup=["put card in deck"], **CARDS
    )
    assert game.shown == [16, 12]


def test_turning_gives_cards_a_side():
    steps = ["deal 2 from deck to hand", "turn hand face up", "turn first hand face down"]
    game = play(*steps, "reveal count(hand where face_up)")
    assert (labels(game, "1.hand"), game.shown) == (["1 red", "1 blue face up"], [1])


def test_a_card_that_is_not_face_up_may_be_picked_as_face_down():
    steps = ["deal 1 from deck to hand", "turn top of deck face up", "choose use"]
    moves = {"use": {"pick": "card in hand", "do": "move card to table"}}
    assert labels(play(*steps, moves=moves, script=["use 1 red face down"]), "table") == ["1 red"]


def test_a_faulty_pick_leaves_its_bare_attributes_unreported():
    moves = {"use": {"pick": "card in hnad where cost > 1"}}
    assert refusal("choose use", moves=moves).startswith("Nothing is called `hnad`")


def test_a_new_deal_restores_states():
    zones = {"hand": {"holds": "card", "per": "player", "lasts": "deal"}}
    steps = ["deal 2 from deck to hand", "set hand.tired to true", "turn hand face up", "new deal"]
    assert play(*steps, "reveal any deck where tired or face_up", zones=zones, **CARDS).shown == [
        False
    ]


def test_a_state_stays_within_its_values():
    message = failure("add 3 to (top of deck).damage", **CARDS)
    assert message == "The `damage` of this piece cannot be `3`."
    assert play("set (top of pile).tired to true", **CARDS).events("change") == []


@pytest.mark.parametrize(
    ("do", "message"),
    [
        ("set card.rank to 1", "The `rank` of a piece never changes"),
        ("set card.mood to red", "is not allowed here"),
        ("add 1 to card.tired", "but a number is needed here"),
        ("turn card face sideways", "`face up` or `face down`"),
        ("turn pot face up", "but a card is needed here"),
        (["move card to table if total > 0", "set card.tired to true"], "may have moved since"),
    ],
)
def test_mistakes(do, message):
    moves = {"use": {"pick": "card in hand", "do": do}}
    assert message in refusal("choose use", moves=moves, **CARDS)


def test_cards_are_called_by_a_pattern():
    cards = {"card": {"each": EACH, "called": "{ long[rank] } of {suit}"}}
    game = play(cards=cards, define={"long": {1: "ace"}})
    assert labels(game, "deck")[1:3] == ["ace of blue", "2 of red"]
    cards["card"]["called"] = "{rnak} of {suit}"
    assert refusal(cards=cards) == "These cards have no `rnak`. Did you mean `rank`?"
