"""A test that has just been made rules a word out, for as long as nothing can have changed."""

import pytest

from tablerules import RulesetError
from tests.language.playing import play, refusal

SPINNER = {
    "dice": {"spinner": [1, 2, "dog"]},
    "zones": {"rack": {"holds": "spinner"}},
    "setup": ["put 3 spinner in rack"],
    "values": {"mood": {"one_of": ["red", "green"]}},
}
ADD = "add spinner to total"


@pytest.mark.parametrize(
    "step",
    [
        f"{ADD} if spinner != dog",
        f"{ADD} if spinner in [1, 2]",
        f"{ADD} if not (spinner == dog or total > 5)",
        f"{ADD} for left if spinner != dog",
        "add 2 to total if spinner != dog and spinner > 1",
        "add (if spinner == dog then 0 else spinner) to total",
        "add (if spinner == dog then total else spinner) to total",
        {"if": "spinner == dog", "do": "add 0 to total", "else": ["add 1 to score", ADD]},
    ],
    ids=str,
)
def test_a_face_is_a_number_once_its_word_is_ruled_out(step):
    totals = [play("roll spinner", step, rolls=face, **SPINNER)["total"] for face in ("2", "dog")]
    assert totals == [2, 0]


@pytest.mark.parametrize(
    "step",
    [
        "add face to total for each rack where face != dog",
        "set total to sum(d.face + 0 for each d in rack where d.face != dog)",
    ],
)
def test_a_filter_counts_too(step):
    assert play("roll rack", step, rolls="2 dog 1", **SPINNER)["total"] == 3


@pytest.mark.parametrize(
    "step",
    [
        ADD,
        f"{ADD} if spinner == dog",
        f"{ADD} if spinner != dog or total > 5",
        "add spinner + roll spinner to total if spinner != dog",
        f"{ADD} if roll spinner == 1 if spinner != dog",
        {"if": "spinner != dog", "do": ["roll spinner", ADD]},
        {"if": "spinner != dog", "do": ["choose spin", ADD]},
        {"if": "spinner != dog", "do": [{"for each": "1..2", "do": [ADD, "roll spinner"]}]},
        {"if": "spinner != dog", "do": [{"while": "total < 9", "do": [ADD, "roll spinner"]}]},
    ],
    ids=str,
)
def test_but_not_if_it_may_still_be_the_word(step):
    with pytest.raises(RulesetError, match="but a number is needed here"):
        play("roll spinner", step, moves={"spin": {"do": "roll spinner"}}, **SPINNER)


def test_a_picks_attribute_stays_narrowed_whatever_is_moved():
    steps = ["move c to pile", "set mood to c.suit"]
    guarded = {"pick": "c in deck", "do": [{"if": "c.suit == blue", "do": steps[0], "else": steps}]}
    filtered = {"pick": "c in deck where c.suit != blue", "do": steps}
    for move in (guarded, filtered):
        played = play(
            "set mood to green", "choose lay", script=["lay 2 red"], moves={"lay": move}, **SPINNER
        )
        assert played["mood"] == "red"
    unguarded = {"lay": {"pick": "c in deck", "do": steps}}
    assert "may be `blue`" in refusal("choose lay", moves=unguarded, **SPINNER)


def test_the_top_of_a_stack_is_not_once_a_piece_has_moved():
    test, copy = "top of deck.suit != blue", "set mood to top of deck.suit"
    assert play("set mood to green", {"if": test, "do": copy}, **SPINNER)["mood"] == "red"
    steps = ["deal 1 from deck to pile", copy]
    assert "may be `blue`" in refusal({"if": test, "do": steps}, **SPINNER)
