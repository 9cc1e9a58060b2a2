"""A blind pick is a chance, even over the pieces. The odds here come from counting them by hand."""

import json
from fractions import Fraction
from itertools import combinations, permutations, product
from statistics import mean

import pytest

import tablerules
from cli.web import reports
from tablerules import Game, GameError, IllegalMove, odds, simulate
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict

pytestmark = pytest.mark.usefixtures("unoptimised")

RANKS = [1, 1, 1, 1, 2, 2, 5]
FACES = [1, 1, 2, 6]
THROWS = list(product(FACES, repeat=3))


def ruleset(pick, do="set got to it.rank", setup=(), turn="choose take", **more):
    cards = [{"rank": rank, "copies": RANKS.count(rank)} for rank in sorted(set(RANKS))]
    data = {
        "game": "Blind",
        "players": 2,
        "cards": {"card": {"list": cards}},
        "dice": {"die": FACES},
        "zones": {
            "deck": {"holds": "card", "stack": True, "seen_by": "nobody"},
            "pile": {"holds": "card", "stack": True, "shows": "top"},
            "hand": {"holds": "card", "per": "player", "seen_by": "owner"},
            "cup": {"holds": "die", "per": "player", "seen_by": "owner"},
        },
        "values": {"got": 0},
        "setup": list(setup or ["put card in left.hand"]),
        "phases": {"turn": {"do": turn, "next": "end"}},
        "moves": {"take": {"pick": pick, "do": do}, "pass": {}},
        "end": {"winner": "player where (got > 1) == (seat == 1)"},
        "measures": {"result": "got"},
    }
    return from_dict(data | more, "blind")


def average(values):
    return mean(map(Fraction, values))


DECK = ["put card in deck", "shuffle deck"]
CUP = ["put 3 die in left.cup", "roll left.cup"]
CASES = {
    "a hand": (ruleset("it in left.hand"), average(RANKS)),
    "a stack": (ruleset("it in deck", setup=["put card in deck"]), average(RANKS)),
    "a filter": (ruleset("it in left.hand where it.rank > 1"), average([2, 2, 5])),
    "an attribute": (ruleset("it in left.hand.rank", "set got to it"), average(RANKS)),
    "a pair": (
        ruleset("some it in left.hand where count(it) == 2", "set got to max(it.rank)"),
        average(map(max, combinations(RANKS, 2))),
    ),
    "a set of any size": (
        ruleset("some it in left.hand", "set got to max(it.rank)"),
        average(average(map(max, combinations(RANKS, n))) for n in range(1, 8)),
    ),
    "one move of two": (ruleset("it in left.hand", turn="choose take or pass"), average(RANKS) / 2),
    "after a seen pick": (
        ruleset(["n in 1..2", "it in left.hand"], "set got to n * it.rank"),
        average(n * rank for n in (1, 2) for rank in RANKS),
    ),
    "under a top that shows": (
        ruleset("it in pile", setup=["put card in pile"]),
        (RANKS[0] + average(RANKS[1:])) / 2,
    ),
    "a list": (
        ruleset(
            "it in [top of deck, bottom of deck]", "set got to it.rank * top of deck.rank", DECK
        ),
        average(top * either for top, bottom in permutations(RANKS, 2) for either in (top, bottom)),
    ),
    "once it is shown": (
        ruleset("it in left.hand", turn=["reveal left.hand to you", "choose take"]),
        average(set(RANKS)),
    ),
    "in a race": (
        ruleset("it in left.hand", turn="race take"),
        average(RANKS),
    ),
    "in a secret choice": (ruleset("it in left.hand", turn="secretly choose take"), average(RANKS)),
    "a die": (
        ruleset("it in left.cup", "set got to it", CUP),
        average(face for throw in THROWS for face in throw),
    ),
    "two dice": (
        ruleset("some it in left.cup where count(it) == 2", "set got to min(it)", CUP),
        average(min(two) for throw in THROWS for two in combinations(throw, 2)),
    ),
}


@pytest.mark.parametrize(("rules", "expected"), CASES.values(), ids=CASES)
def test_all_three_engines_give_the_odds_of_the_pieces(rules, expected):
    assert odds(rules, fractions=True).measures["result"].fraction == expected
    native, python = (
        simulate(rules, games=1500, seed=1, engine=engine).measures["result"]
        for engine in ("native", "python")
    )
    assert native == python
    assert abs(native.value - expected) < 2 * native.margin


def test_a_person_or_a_function_gets_the_same_chance_from_the_games_own_stream():
    rules = CASES["a hand"][0]
    taken = []
    for seed in range(300):
        game = Game(rules, seed=seed)
        game.apply("take ?")
        taken.append(game.measures["result"])
        if seed < 20:
            by_function = tablerules.run(rules, seed=seed, bot=lambda view: view.moves[0])
            assert game.log[1:] == by_function.log[1:] == tablerules.run(rules, seed=seed).log[1:]
    assert abs(taken.count(1) / 300 - 4 / 7) < 0.06  # Even over the three kinds, it would be 1/3.


def test_the_terminal_draws_from_that_stream_too(play, write, folder):
    file = write(json.dumps(CASES["a hand"][0].to_dict()))
    for seed in range(8):
        assert play(f"{file} --seed {seed} --save log", "take").status == 0
        end = json.loads((folder / "log").read_text().splitlines()[-1])
        assert end["measures"] == tablerules.run(file, seed=seed).measures


def test_best_play_chooses_the_move_and_not_the_piece():
    best = odds(
        ruleset("it in left.hand", turn="choose take or pass"), bot="optimal", fractions=True
    )
    assert best.seats[0].win.fraction == Fraction(3, 7)
    sets = ruleset("some it in left.hand where count(it) < 3", "set got to max(it.rank)")
    wins = average(max(two) > 1 for two in combinations(RANKS, 2))
    assert odds(sets, bots={1: "optimal"}, fractions=True).seats[0].win.fraction == wins
    for engine in ("native", "python"):
        played = simulate(sets, bots={1: "optimal"}, games=800, seed=1, engine=engine).seats[0].win
        assert abs(played.value - wins) < 2 * played.margin


def test_two_optimal_bots_each_pick_the_better_hand_to_draw_from():
    setup = ["put card in pile", "move pile where rank == 1 to hand", "move pile to left.hand"]
    rules = ruleset(
        ["p in players", "it in p.hand"],
        setup=[*setup, "start with left"],
        zones={
            "pile": {"holds": "card"},
            "hand": {"holds": "card", "per": "player", "seen_by": "nobody"},
        },
        end={"winner": "if got > 1 then you else left"},
    )
    assert all(tablerules.run(rules, bot="optimal", seed=n).winners == [2] for n in range(2))


def test_best_play_does_not_see_a_blind_piece_that_is_still_to_be_shown():
    turn = ["let held = choose c in left.hand", "set got to 2 if (choose n in 1..5) == held.rank"]
    result = odds(ruleset("it in hand", turn=turn), bot="optimal")
    assert result.information_sets == 2  # To pick, and then to guess, whichever piece it is.


def test_no_hidden_piece_can_be_named_and_no_error_names_one():
    game = Game(CASES["a hand"][0], seed=1)
    for text in ("take 5", "take 9", "take"):
        with pytest.raises(IllegalMove, match=r"The legal moves are `take \?`\.$"):
            game.apply(text)


@pytest.mark.parametrize(
    ("pick", "steps", "sighted"),
    [
        ("it in left.hand", ["reveal left.hand", "choose take"], True),
        ("it in left.hand", ["reveal left.hand to you", "add 1 to got", "choose take"], True),
        ("it in them.hand", ["reveal them.hand to right", "choose take for right"], True),
        ("it in left.hand", ["reveal them.hand to you", "choose take"], False),
        ("it in left.hand", ["reveal left.hand to right", "choose take"], False),
        ("it in left.hand", ["reveal right.hand to you", "choose take"], False),
        ("it in left.hand", ["reveal left.hand if got == 1", "choose take"], False),
        ("it in left.hand", ["reveal left.hand", "move hand to left.hand", "choose take"], False),
        ("it in right.hand", ["reveal right.hand", "choose take for right"], False),
        ("it in them.hand", ["reveal right.hand", "choose take"], False),
    ],
)
def test_a_pick_from_a_zone_that_was_just_revealed_is_a_choice(pick, steps, sighted):
    game = Game(ruleset(pick, turn=["let them = left", *steps], players=3))
    offered = [move.text for move in game.legal_moves()]
    assert offered == (["take 1", "take 2", "take 5"] if sighted else ["take ?"])


@pytest.mark.parametrize(
    ("pick", "step", "told"),
    [
        ("it in left.hand", "reveal left.hand", True),
        ("it in left.hand", "reveal left.hand to you", False),
        ("it in [top of deck, top of pile]", "deal 1 from deck to pile", True),
        ("it in [top of deck, first hand]", "deal 1 from deck to hand", False),
    ],
)
def test_others_are_told_a_picked_piece_if_they_could_see_it(pick, step, told):
    setup = ["put card in left.hand", "put card in deck"]
    game = Game(ruleset(pick, "add 1 to got", setup, [step, "choose take"], players=3))
    game.apply("take 1")
    (choice,) = (event for event in game.events(3) if event["event"] == "choice")
    assert ("rank" in choice["value"]) == told


def test_the_web_table_offers_a_revealed_piece_by_name_since_it_lies_face_down():
    for steps, zone in ((["reveal left.hand"], None), ([], "2.hand")):
        table = Table(ruleset("it in left.hand", turn=[*steps, "choose take"]), 2)
        game = LiveGame.new(table, 1, people=[0])
        game.begin()
        assert {move["zones"][0] for move in reports.moves(game.moves(0))} == {zone}


def test_a_blind_set_is_offered_by_its_size():
    game = Game(ruleset("some it in left.hand where count(it) in [2, 3]", "set got to count(it)"))
    assert [move.text for move in game.legal_moves()] == ["take ? ?", "take ? ? ?"]
    for text, size in (("take ? ? ?", 3), ("take ?", 2)):
        twin = game.copy()
        twin.apply(text)
        assert twin.measures["result"] == size


def test_the_items_of_a_list_are_hidden_one_by_one(folder, rules):
    setup = ["put card in deck", "deal 1 from deck to pile", "deal 1 from deck to hand"]
    picks = "it in [top of deck, top of pile, bottom of deck, first hand]"
    game = Game(ruleset(picks, setup=setup), seed=1)
    moves = game.legal_moves()
    assert [move.text for move in moves] == ["take 1", "take 1", "take ? #1", "take ? #3"]
    assert moves[2].picks == ({"kind": "card", "from": "#1"},)
    # The deck's top is like the pile's, and the log has to say which of them was taken.
    game.apply("take 1")
    game.save("log")
    assert [event["twin"] for event in game.log if event["event"] == "choice"] == [1]
    assert rules("replay log").status == 0
    setup.append("deal 1 from deck to left.hand")
    game = Game(ruleset("it in [top of deck, first left.hand]", setup=setup))
    assert [move.text for move in game.legal_moves()] == ["take ? deck", "take ? 2.hand"]


def test_the_terminal_offers_hidden_items_face_down_and_by_their_places(play, write):
    setup = ["put card in deck", "deal 1 from deck to left.hand", "deal 1 from deck to pile"]
    data = ruleset("it in [top of deck, top of pile, first left.hand]", setup=setup).to_dict()
    out = play(f"{write(json.dumps(data))} -p Ana,Bo --human 1", "card from deck").out
    assert "  take 1\n  take card from deck\n  take card from Bo's hand\n" in out
    assert "Ana chooses take: a card." in out


@pytest.mark.parametrize("engine", ["native", "python"])
@pytest.mark.parametrize(("size", "fits"), [(12, True), (13, False)])
def test_the_limit_on_the_ways_to_take_a_blind_set(engine, size, fits):
    cards = {"card": {"list": [{"rank": 1, "copies": 66}]}}  # 66 choose 13 passes 2**44.
    rules = ruleset(f"some it in left.hand where count(it) == {size}", "set got to 1", cards=cards)
    if fits:
        assert simulate(rules, games=2, engine=engine).games == 2
    else:
        with pytest.raises(GameError, match="blind in more ways than the limit"):
            simulate(rules, games=2, engine=engine)
