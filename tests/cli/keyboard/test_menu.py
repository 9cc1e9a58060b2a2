import pytest

from cli.keyboard.menu import MOST_LISTED, Menu
from cli.prose.story.narrator import Narrator
from interpreter.play.errors import IllegalMove
from tablerules import load
from tablerules.playing.table import Table

GAME = """
    game: Picks
    players: 3
    cards:
      card: {each: {rank: [10, Q, K], suit: [clubs, spades]}}
      tile: {each: {number: 1..6}}
    zones: {hand: {holds: card}, rack: {holds: tile}}
    setup:
      - put card in hand
      - put tile in rack
    phases:
      turn:
        do: choose MOVES
        next: end
    moves:
      play: {pick: card in hand}
      shut: {pick: some tiles in rack}
      skip: {pick: some tiles in rack where count(tiles) != 2}
      bid:
        pick:
          - dice in 3..9 where dice != 7
          - pips in 1..6 where dice > 3 or pips > 4
      ask: {pick: player}
      give_up: {}
    end: {winner: you}
"""


@pytest.fixture
def menu(write):
    def menu(moves):
        table = Table(load(write(GAME.replace("MOVES", moves))), ["Ana Maria", "نازی", "D’Arc"])
        game = table.new_game()
        game.advance()
        return Menu(Narrator(table), table.knowledge.moves(game, 0))

    return menu


@pytest.mark.parametrize(
    ("moves", "answers"),
    [
        ("play or give_up", {"1": "play 10 clubs", "۷": "give up", " Q  s ": "play Q spades"}),
        ("play or give_up", {"p k c": "play K clubs", "GIVE_UP": "give up", "g": "give up"}),
        ("shut or bid", {"2": "shut 2", "shut 5, 1": "shut 1 5", "b ۴ ۳": "bid 4 3"}),
        ("ask", {"ana maria": "ask Ana Maria", "ask نازی": "ask نازی", "ana": "ask Ana Maria"}),
        ("ask", {"ask d'arc": "ask D’Arc"}),
        ("give_up", {"": "give up"}),
    ],
)
def test_answers(menu, moves, answers):
    found = menu(moves)
    assert {text: found.read(text).text for text in answers} == answers


@pytest.mark.parametrize(
    ("moves", "text", "message"),
    [
        ("play", "", "Type a move, such as `play 10 clubs`, or its number."),
        ("play", "0", "numbered from 1 to 6"),
        ("play", "9" * 5000, "is not a legal move"),
        ("play", "play 1 clubs", "is not a legal move"),
        ("play", "play", "could be `play 10 clubs`, `play 10 spades`, "),
        ("play", "paly Q clubs", "Did you mean `play Q clubs`?"),
        ("bid", "bid 5 3 1", "is not a legal move"),
        ("bid", "bid 3 4", "is not a legal move"),
        ("shut", "shut 1 1", "is not a legal move"),
        ("shut or bid", "4 5", "could be `shut 4 5` or `bid 4 5`"),
    ],
)
def test_mistyped_answers(menu, moves, text, message):
    with pytest.raises(IllegalMove) as raised:
        menu(moves).read(text)
    assert message in str(raised.value)


def test_numbers_are_listed_as_ranges(menu):
    rows = [text for _, text, _ in menu("bid or give_up").rows()]
    assert rows == ["bid 3 5|6", "bid 4..6|8|9 1..6", "give up"]


def test_a_long_list_is_cut_short_but_names_every_move(menu):
    found = menu("skip or give_up")
    assert [row[1:] for row in found.rows()[MOST_LISTED:]] == [
        ["skip ...", "(24 more: type `moves`)"],
        ["give up", ""],
    ]
    assert len(found.rows(most=None)) == 49


def test_all_the_sets_of_some_sizes_take_one_row(menu):
    assert menu("shut").rows() == [["", "shut any 1 to 6 of 6 tiles (1, 2, 3, 4, 5, 6)", ""]]
