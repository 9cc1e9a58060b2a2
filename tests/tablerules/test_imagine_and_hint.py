"""`Game.imagine`, `Game.hint`, and games with smart bots as programs handle them."""

import pickle

import pytest

import tablerules
from interpreter.search import code
from tablerules import Game, IllegalMove, UsageError
from tablerules.ruleset import from_dict
from tests.searching import NIM, SCRAMBLE, WAGER, forget_searches

pytestmark = pytest.mark.usefixtures("quick_search")

SMART = "smart,effort=20"
BIDS = tablerules.load("goofspiel", options={"highest_card": 5})


def finished(game):
    while not game.over:
        game.step()
    return game


def secret_bid_made(card, seed=1):
    """In the second round seat 2 has chosen, and seat 1 has not."""
    game = Game(BIDS, seed=seed, bot=SMART)
    for seat, bid in ((1, 1), (2, 2), (2, card)):
        game.apply(f"bid {bid}", seat)
    return game


def test_an_imagined_game_looks_the_same_from_its_seat_and_is_dealt_afresh():
    game = secret_bid_made(5)
    before, twins = game.log, [game.imagine(1, seed) for seed in range(20)]
    for twin in twins:
        assert twin.view(1) == game.view(1)
        assert (twin.events(1), twin.known(1)) == (game.events(1), game.known(1))
        assert twin.log[1:] == game.events(1)[1:]
        twin.apply("bid 3", 1)
    assert {twin.view(1).zones["2.played"][0]["value"] for twin in twins} == {1, 3, 4, 5}
    assert len({str(twin.view(1).zones["prize"]) for twin in twins}) == 3
    assert game.log == before


def test_nothing_in_it_depends_on_the_real_secrets_or_seed():
    def prizes(game):
        return [event for event in game.events(1) if event.get("to") == "prize"]

    game = secret_bid_made(5)
    others = (secret_bid_made(3, seed) for seed in range(2, 500))
    other = next(one for one in others if prizes(one) == prizes(game))
    assert pickle.dumps(game.imagine(1, 9)) == pickle.dumps(other.imagine(1, 9))
    assert finished(game.imagine(1, 9)).log == finished(other.imagine(1, 9)).log
    assert game.hint(1, 100) == other.hint(1, 100)


def test_it_can_be_pickled_copied_and_imagined_from_but_not_saved(folder):
    twin = secret_bid_made(5).imagine(1, 4)
    twin.step()
    again, copied, deeper = pickle.loads(pickle.dumps(twin)), twin.copy(), twin.imagine(2, 1)
    assert deeper.view(2) == twin.view(2)
    assert finished(deeper).winners
    assert finished(again).log == finished(copied).log == finished(twin).log
    assert pickle.loads(pickle.dumps(twin)).winners == twin.winners
    with pytest.raises(UsageError, match="imagined game cannot be saved"):
        again.save("game.jsonl")
    assert not list(folder.iterdir())
    with pytest.raises(IllegalMove, match="over"):
        twin.imagine(1, 1)


def test_measures_do_not_count_what_was_done_in_secret():
    rules = {
        **NIM,
        "dice": {"die": "1..6"},
        "values": {"heap": 2, "omen": {"start": 0, "seen_by": "nobody"}},
        "actions": {"mark": "add 1 to omen"},
        "setup": ["set omen to 3", "mark if omen == 3"],
        "measures": {"marks": "times(mark)"},
    }
    game = Game(from_dict(rules, "rules"))
    assert finished(game.imagine(1, 1)).measures == {"marks": 0}
    assert finished(game).measures == {"marks": 1}


def test_a_game_without_secrets_is_imagined_without_compiling(monkeypatch):
    monkeypatch.delattr(code, "Code")
    game = Game("pig", seed=1)
    twins = [game.imagine(1, seed) for seed in (1, 2)]
    assert twins[0].view(1) == game.view(1)
    assert finished(twins[0]).log[1:] != finished(twins[1]).log[1:]


def test_a_hint_finds_the_winning_move_and_leaves_the_luck_alone():
    game, plain = (Game(from_dict(NIM, "nim"), seed=3) for _ in range(2))
    best, other = game.hint()
    assert (best.move.text, other.move.text) == ("take 1", "take 2")
    assert best.win > 0.8 > 0.3 > other.win
    assert (best.score, best.playouts + other.playouts) == (None, 4000)
    assert finished(game).log == finished(plain).log


def test_in_play_for_the_score_it_gives_the_mean():
    gamble, settle = Game(from_dict(WAGER, "wager")).hint()
    assert (gamble.move.name, settle.score) == ("gamble", pytest.approx(2))
    assert gamble.score == pytest.approx(3.5, abs=0.15)


@pytest.mark.parametrize(
    ("asked", "error", "message"),
    [
        ({}, IllegalMove, "Say which one"),
        ({"seat": 3}, UsageError, "no seat"),
        ({"seat": 1, "effort": 0}, UsageError, "from 1 to the limit"),
        ({"seat": 1, "effort": "9,for=score"}, UsageError, "whole number"),
    ],
)
def test_hints_that_are_refused(asked, error, message):
    with pytest.raises(error, match=message):
        Game(from_dict(SCRAMBLE, "scramble")).hint(**asked)
    with pytest.raises(IllegalMove, match="Seat 2 has no move"):
        Game(from_dict(NIM, "nim")).hint(2)


def test_a_pickled_game_goes_on_as_the_same_game():
    game = secret_bid_made(4)
    game.step()
    assert finished(pickle.loads(pickle.dumps(game))).log == finished(game).log


def test_a_loop_over_games_compiles_once(monkeypatch):
    compiled, real = [], code.Code
    monkeypatch.setattr(code, "Code", lambda *given: compiled.append(1) or real(*given))
    forget_searches()
    for seed in range(3):
        tablerules.run(from_dict(NIM, "nim"), bot=SMART, seed=seed)
    assert compiled == [1]
