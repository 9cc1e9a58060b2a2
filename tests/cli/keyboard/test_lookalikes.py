"""Pieces that share a name or a face can be told apart, wherever a move is typed."""

import pytest

from cli.keyboard.menu import Menu
from cli.prose.story.narrator import Narrator
from interpreter.play.errors import IllegalMove
from tablerules import load
from tablerules.authoring.examples import play_examples
from tablerules.playing.table import Table

GAME = """
    game: Goblins
    players: 1
    cards:
      card:
        list:
          - {name: Goblin, cost: 1, power: 1}
          - {name: Goblin, cost: 1, power: 2}
          - {name: Troll, cost: 3, power: 5}
      relic: {list: [{name: Troll, cost: 9, power: 0}]}
    zones: {hand: {holds: [card, relic]}}
    values: {dealt: 0}
    setup: [put card in hand, put relic in hand]
    phases: {turn: {do: choose play, next: end}}
    moves: {play: {pick: one in hand, do: set dealt to one.power}}
    end: {winner: you}
    examples:
      weak: {moves: play Goblin 1, expect: {dealt: 1}}
      strong: {moves: play goblin 2, expect: {dealt: 2}}
      relic: {moves: play relic Troll, expect: {dealt: 0, winners: [1]}}
      given: {given: {hand: [Goblin 2]}, expect: {legal: [play Goblin 2]}}
"""


def test_in_an_example(write):
    results = play_examples(write(GAME))
    assert [(result.faults, result.differences) for result in results] == [([], [])] * 4


def test_at_the_keyboard(write):
    table = Table(load(write(GAME)))
    game = table.new_game()
    game.advance()
    menu = Menu(Narrator(table), table.knowledge.moves(game, 0))
    picks = [entry.picks for entry in menu.entries]
    assert picks == [["Goblin 1"], ["Goblin 2"], ["card Troll"], ["relic Troll"]]
    assert menu.read("goblin 2").pieces[0].attributes["power"] == 2
    with pytest.raises(IllegalMove, match="could be `play Goblin 1` or `play Goblin 2`"):
        menu.read("goblin")
