"""What a seat that forgets nothing knows of hidden zones, and what that means for undo."""

import json
from collections import Counter

import pytest

import tablerules
from tablerules import Game
from tablerules.playing import REFEREE, as_json
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.bundled import GAMES
from tests.contract import TEST_GAMES
from tests.knowledge.lookalikes import generated_rules


def ruleset(*steps, **more):
    data = {
        "game": "Memory",
        "players": 3,
        "cards": {"card": {"each": {"rank": "1..6"}}},
        "zones": {
            "deck": {"holds": "card", "stack": True, "seen_by": "nobody"},
            "pile": {"holds": "card", "stack": True, "shows": "top"},
            "hand": {"holds": "card", "per": "player", "seen_by": "owner"},
            "own": {"holds": "card", "per": "player", "stack": True, "seen_by": "nobody"},
            "table": {"holds": "card"},
        },
        "values": {"code": {"start": 2, "seen_by": "nobody"}, "total": 0},
        "setup": ["put card in table"],
        "phases": {"turn": {"do": list(steps), "next": "end"}},
        "end": {"draw": True},
    }
    return from_dict(data | more, "memory")


def known(steps, seat=1):
    found = tablerules.run(ruleset(*steps), seed=1).known(seat)
    return {zone: [card["rank"] for card in cards] for zone, cards in found.items()}


TO_LEFT = "move table where rank < 3 to left.hand"
MIXED = ["move table to deck", "shuffle deck"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([TO_LEFT], {"2.hand": [1, 2]}),
        ([TO_LEFT, "move left.hand where rank == 1 to table"], {"2.hand": [2]}),
        ([TO_LEFT, "deal 1 from left.hand to deck"], {}),
        ([TO_LEFT, "move left.hand to right.hand"], {"3.hand": [1, 2]}),
        (["move table to own", "shuffle own"], {"1.own": [1, 2, 3, 4, 5, 6]}),
        ([*MIXED, "deal 1 from deck to left.hand"], {}),
        (
            ["move table to deck", "deal 2 from deck to left.hand"],
            {"deck": [1, 2, 3, 4], "2.hand": [5, 6]},
        ),
        (
            [
                "move table where rank > 1 to deck",
                "shuffle deck",
                "move table to deck",
                "deal 1 from deck to left.hand",
            ],
            {"deck": [2, 3, 4, 5, 6], "2.hand": [1]},
        ),
    ],
)
def test_a_piece_is_followed_until_a_hidden_move_leaves_it_in_doubt(steps, expected):
    assert known(steps) == expected


@pytest.mark.parametrize(
    "look", ["reveal left.hand to you", "reveal choose c in left.hand to you", "choose peek"]
)
def test_a_reveal_is_known_to_its_seat_alone(look):
    moves = {"peek": {"pick": "c in left.hand", "do": "reveal c to you"}}
    game = tablerules.run(ruleset(*MIXED, "deal 1 from deck to left.hand", look, moves=moves))
    assert game.known(1) == {"2.hand": game.view(2).zones["2.hand"]}
    assert game.known(3) == game.known(None) == {}


def test_a_card_that_was_shown_on_top_is_followed_into_a_hand():
    steps = [*MIXED, "reveal top of deck to you", "deal 1 from deck to left.hand"]
    game = tablerules.run(ruleset(*steps))
    assert game.known(1)["2.hand"] == game.view(2).zones["2.hand"]
    assert len(game.known(1)["deck"]) == 5


def unmarked(piece):
    """A mark can be made unseen, and is known only as it last was."""
    return repr({**piece, "marked": None})


def test_what_is_known_is_always_true():
    generated = [from_dict(generated_rules(seed), "generated") for seed in range(40)]
    claims = 0
    for rules in [*generated, *GAMES, *TEST_GAMES]:
        game = Game(rules, seed=2, max_steps=12)
        for _ in range(25):
            truth = {
                zone.name: as_json(held) for zone, held in game._live.view(REFEREE).zones.items()
            }
            for zone, pieces in game.known(1).items():
                claims += len(pieces)
                assert not Counter(map(unmarked, pieces)) - Counter(map(unmarked, truth[zone])), (
                    rules
                )
            if not game.over:
                game.step()
    assert claims > 1000


@pytest.mark.parametrize(
    ("do", "can_undo"),
    [
        ("add 1 to total", True),
        ("move table where rank == 6 to left.hand", True),
        ("move left.hand where rank == 1 to table", False),
        ("move top of pile to table", True),
        ("move top of deck to hand", False),
        ("move top of deck to left.own", True),
        ("set total to code", False),
        ("add 1 to total if code == 1", False),
        ("set total to count(hand where rank == 1)", True),
        ("move choose c in left.hand to deck", False),
    ],
)
def test_a_move_can_be_undone_unless_it_has_shown_a_secret(do, can_undo):
    setup = ["put card in table", "put card in deck", "shuffle deck"]
    setup += ["deal 2 from deck to hand for each player", "put card in deck", "shuffle deck"]
    setup += ["move table where rank < 3 to pile"]
    rules = ruleset("choose act", "choose wait", setup=setup, moves={"act": {"do": do}, "wait": {}})
    game = LiveGame.new(Table(rules, 3), 1, people=[0])
    game.begin()
    while not game.deciders:
        game.take_chance()
    before = game.log()
    while game.moves(0)[0].name != "wait":
        game.move(0, game.moves(0)[0])
    assert bool(game.undo()) == can_undo
    assert (game.log() == before) == can_undo


@pytest.mark.parametrize(
    ("answer", "can_undo"),
    [
        ({"when": "total in hand.rank"}, False),
        ({"pick": "c in hand where c.rank == total"}, False),
        ({"when": "count(hand) == total"}, True),
        ({"pick": "c in hand"}, True),
    ],
)
def test_a_question_cannot_be_undone_once_a_rivals_hand_has_answered(answer, can_undo):
    setup = ["put card in deck", "deal 2 from deck to left.hand"]
    moves = {"ask": {"pick": "n in 1..6", "do": "set total to n"}, "yes": answer, "wait": {}}
    steps = ["choose ask", "choose yes or else wait for left", "choose wait"]
    game = LiveGame.new(Table(ruleset(*steps, setup=setup, moves=moves), 3), 1, people=[0])
    game.begin()
    for seat in (0, 1):
        game.move(seat, game.moves(seat)[0])
    assert bool(game.undo()) == can_undo


@pytest.mark.parametrize(
    ("shown", "said"), [("left.bid", "sees Bo's bid: 4"), ("spy.bid", "is shown 4")]
)
def test_a_reveal_says_whose_value_it_is_unless_that_is_secret(play, write, shown, said):
    values = {"bid": {"per": "player", "start": 4, "seen_by": "owner"}}
    values["spy"] = {"start": "nobody", "seen_by": "nobody"}
    steps = ["set spy to left", f"reveal {shown}", "choose wait"]
    rules = ruleset(*steps, values=values, moves={"wait": {}})
    out = play(f"{write(json.dumps(rules.to_dict()))} -p Ana,Bo,Cy --human 1", "wait").out
    assert f"Everyone {said}." in out
