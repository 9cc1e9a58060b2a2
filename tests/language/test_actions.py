"""Named steps with parameters, and the effects that are written on cards."""

import pytest

from dsl.limits import MAX_ACTION_DEPTH
from interpreter.machine import nodes
from tablerules.playing.table import Table
from tests.language.playing import failure, play, refusal, ruleset

DRAW = {"draw(n)": "deal n from deck to hand"}


def test_an_action_is_done_as_whoever_does_it():
    actions = DRAW | {"mark": "set score to you.seat"}
    game = play("draw 2", "draw 1 for right", "mark for each player", actions=actions)
    assert game.each("hand") == [["1 red", "1 blue"], [], ["2 red"]]
    assert game.each("score") == [1, 2, 3]
    assert game.you == 1


@pytest.mark.parametrize("step", ["pay left, 1 + 1", "pay(left, 2)", "pay (left), 2"])
def test_several_arguments_stand_apart_by_commas(step):
    game = play(step, actions={"pay(whom, n)": "deal n from pot to whom.purse"})
    assert list(map(len, game.each("purse"))) == [0, 2, 0]


def test_arguments_are_taken_as_they_are_at_the_call():
    actions = {"twice(n)": ["add n to total", "add n to total"]}
    assert play("set total to 3", "twice total", actions=actions)["total"] == 9


def test_an_action_takes_zones_pieces_and_words_of_any_sort():
    actions = {
        "clear(zone)": "move zone to pile",
        "shed(one)": "move one to table",
        "take(wanted)": "move deck where suit == wanted to hand",
    }
    steps = ["take red for left", "shed first left.hand", "shed top of deck", "clear left.hand"]
    game = play(*steps, "take blue", "clear hand", actions=actions)
    assert game["table"] == ["1 red", "1 blue"]
    assert game["pile"] == ["3 blue", "2 blue", "3 red", "2 red"]


def test_an_action_takes_several_players():
    actions = {"award(leaders)": "add 5 to score for leaders if count(leaders) == 1"}
    steps = ["award highest score", "award highest seat", "award lowest score"]
    assert play(*steps, actions=actions).each("score") == [0, 0, 5]


def test_an_action_takes_a_picked_set():
    moves = {"give": {"pick": "2 cards in hand", "do": "hand_over cards"}}
    actions = DRAW | {"hand_over(some_cards)": "move some_cards to left.hand"}
    game = play("draw 3", "choose give", moves=moves, actions=actions, script=["give 1 red 2 red"])
    assert game.each("hand")[:2] == [["1 blue"], ["1 red", "2 red"]]


def test_recursion_keeps_each_calls_parameters():
    fib = ["add n to total if n < 2", "fib n - 1 if n >= 2", "fib n - 2 if n >= 2"]
    assert play("fib 12", actions={"fib(n)": fib})["total"] == 144


def test_arguments_may_swap_in_a_recursive_call():
    gcd = ["set total to a if b == 0", "gcd b, a % b if b > 0"]
    assert play("gcd 84, 120", actions={"gcd(a, b)": gcd})["total"] == 12


def test_recursion_keeps_loops_and_whose_action_it_is():
    spread = ["echo n - 1 for each player where player != you if n > 0", "add 1 to score"]
    game = play("spread 3", actions={"spread(n)": spread, "echo(n)": "spread n"})

    def by_hand(seat, n, scores):
        for other in range(3) if n else ():
            if other != seat:
                by_hand(other, n - 1, scores)
        scores[seat] += 1
        return scores

    assert game.each("score") == by_hand(0, 3, [0, 0, 0])


def test_the_limit_on_depth_from_both_sides():
    actions = {"down(n)": ["add 1 to total", "down n - 1 if n > 0"]}
    assert play(f"down {MAX_ACTION_DEPTH}", actions=actions)["total"] == MAX_ACTION_DEPTH + 1
    message = failure(f"down {MAX_ACTION_DEPTH + 1}", actions=actions)
    assert message == f"`down` lies within itself more than the limit of {MAX_ACTION_DEPTH} deep."


def test_calls_that_multiply_meet_the_limit_on_work():
    actions = {f"a{n}": [f"a{n + 1}"] * 2 for n in range(40)} | {"a40": "add 0 to total"}
    assert "limit on work" in failure("a0", actions=actions)


def test_an_action_is_written_once_however_often_it_is_called():
    machine = Table(ruleset(*["draw 1"] * 20, actions=DRAW), 2).program.machine
    assert sum(isinstance(node, nodes.Transfer) for node in machine.nodes) == 1


def test_a_measure_counts_an_action_unless_a_move_has_its_name():
    counted = {"actions": DRAW, "measures": {"draws": "times(draw)"}}
    assert play("draw 1 for each player", **counted).result["measures"] == {"draws": 3}
    moves = {"draw": {"do": ["draw 1", "draw 1"]}}
    game = play("choose draw", moves=moves, script=["draw"], **counted)
    assert game.result["measures"] == {"draws": 1}


def test_an_action_is_one_statement_to_an_ending():
    actions = {"blip": ["set total to 1", "set total to 0"]}
    end = {"winner": "you", "early": {"when": "total == 1", "draw": True}}
    assert play("blip", actions=actions, end=end).result["ending"] == "end"


@pytest.mark.parametrize(
    ("step", "actions", "message"),
    [
        ("draw", DRAW, "This stops too soon, after `draw`. The form is `draw N`."),
        ("draw 1, 2", DRAW, "`draw` is written `draw N`."),
        ("drw 1", DRAW, "A step cannot start with `drw`. Did you mean `draw`?"),
        ("draw left", DRAW, "is a player, but a number is needed here."),
        ("draw 1..3", DRAW, "is a group of numbers, but one thing is needed here."),
        ("do tidy", {"tidy": "reverse"}, "An action needs no `do`. Write `tidy` alone."),
        ("reverse", {"deal": "reverse"}, "`deal` is a word of the language, and cannot name"),
        ("reverse", {"idle(n)": "add n"}, "This stops too soon, after `n`."),
    ],
)
def test_mistakes(step, actions, message):
    assert message in refusal(step, actions=actions)


def test_a_move_cannot_leave_an_action():
    moves = {"go": {"next": "end"}}
    assert "cannot leave an action" in refusal("ask", actions={"ask": "choose go"}, moves=moves)


def spells(*cards):
    listed = [{"name": name, "power": n, "effect": text} for n, (name, text) in enumerate(cards)]
    return {
        "cards": {"spell": {"list": listed}},
        "zones": {"book": {"holds": "spell"}, "used": {"holds": "spell"}},
        "setup": ["put spell in book"],
    }


def test_each_card_does_its_own_effect():
    cards = spells(
        ("Dud", ""),
        ("Dash", "-"),
        ("Gift", "draw 1; add this.power to total;"),
        ("Hex", "add 1 to score for each player\nmove this from book to used"),
    )
    game = play("do card.effect for each card in book", actions=DRAW, **cards)
    assert (game["total"], game["1.hand"], game.each("score")) == (2, ["1 red"], [1, 1, 1])
    assert [piece.split()[0] for piece in game["used"]] == ["Hex"]


def test_a_card_that_plays_another_twice_can_play_its_like():
    cards = spells(("Echo", "choose twice"), ("Coin", "add 1 to total"), ("Gem", "add 10 to total"))
    cards["cards"]["spell"]["list"][0]["copies"] = 2
    picked = {"pick": "card in book"}
    moves = {
        "cast": picked | {"do": ["move card to used", "do card.effect"]},
        "twice": picked | {"do": ["move card to used", "do card.effect for each 1..2"]},
    }
    script = ["cast Echo", "twice Echo", "twice Coin", "twice Gem"]
    assert play("choose cast", moves=moves, script=script, **cards)["total"] == 22


def test_an_effect_needs_a_card():
    assert "is not an attribute of one card" in refusal("do total")
    cards = spells(("Gift", "reverse"))
    cards["zones"]["used"]["stack"] = True
    assert "There is no card here" in failure("do top of used.effect", **cards)
