"""Moves and rolls as people type them."""

import pytest

from interpreter.play.errors import IllegalMove
from interpreter.play.script import read_move, spellings, split_faces
from tablerules import load
from tablerules.playing.table import Table

RULES = """
game: Picks
players: 2
cards:
  card: {each: {rank: [A, K], suit: [clubs, hearts]}}
  rune: {list: [{name: ash}, {name: Ash}]}
zones: {hand: {holds: card}, bag: {holds: rune}}
setup: [put card in hand, put rune in bag]
phases: {turn: {do: choose lay or bid or cast, next: end}}
moves:
  lay: {pick: some cards in hand}
  bid: {pick: [many in 1..3, pips in 1..3]}
  cast: {pick: one in bag}
end: {winner: you}
"""


@pytest.fixture
def game(write):
    game = Table(load(write(RULES))).new_game()
    game.advance()
    return game


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bid 3 2", "bid 3 2"),
        (" BID ۲،۳ ", "bid 2 3"),
        ("lay K clubs, a hearts", "lay A hearts K clubs"),
        ("lay K hearts A clubs", "lay A clubs K hearts"),
        ("cast Ash", "cast Ash"),
        ("cast ash", "cast ash"),
    ],
)
def test_a_move_is_found(game, typed, meant):
    choice = read_move(game, 0, typed, spellings(game, 0))
    assert game.menus[choice.offer].text(choice.picks) == meant


@pytest.mark.parametrize("typed", ["", "bid 4 1", "3 bid 2", "lay A K clubs hearts", "lay"])
def test_anything_else_is_refused(game, typed):
    with pytest.raises(IllegalMove, match="The legal moves are"):
        read_move(game, 0, typed, spellings(game, 0))


def test_a_player_who_is_not_asked_has_no_move(game):
    with pytest.raises(IllegalMove, match="Seat 2 has no move"):
        read_move(game, 1, "bid 1 1", spellings(game, 1))


def test_faces_are_split_at_any_usual_mark():
    assert split_faces('1 2,3; 4/5، "big one"') == ["1", "2", "3", "4", "5", "big one"]
