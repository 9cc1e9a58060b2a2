"""Play a small game with given dice and moves, and collect what is said."""

from textwrap import dedent

import tablerules
from cli.prose.language import language
from cli.prose.words import words_in
from interpreter.play.runner import take_chance
from tablerules.playing import REFEREE, Rolls, events
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table

NAMES = ["Ana", "Bo"]

# Each has two cards. Ana holds 1 and 2, Bo holds 3 and 4, and 5 and 6 stay in the deck.
DUEL = """
game: Duel
players: 2
dice: {die: 1..6}
cards:
  card: {each: {rank: 1..6}, called: "{rank} of cups"}
zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  trick: {holds: card}
  won: {holds: card, per: player}
values:
  score: {per: player}
setup:
  - put card in deck
  - deal 2 from deck to hand for each player
phases:
  round:
    do:
      - roll die
      - choose play or guess or peek for each player
      - add die to score if die > 3 for each player
      - name: sweep
        do: move trick to won
    next: [end if no hand or die == 1, round]
moves:
  play: {pick: card in hand where card.rank != 2 or die == 6, do: move card to trick}
  guess: {pick: n in 1..6, right: n == die, wrong: fine}
  peek: {do: reveal left.hand to you}
penalties:
  fine: subtract 1 from score
end: {winner: highest score}
"""


def load(write, words="", rules=DUEL, variants=()):
    section = "words:\n" + "".join(f"  {line}\n" for line in dedent(words).splitlines())
    return tablerules.load(write(rules + section * bool(words)), variants)


def played(ruleset, rolls="", moves=()):
    """As far as the rolls and the moves go."""
    game = LiveGame.new(Table(ruleset, NAMES[: ruleset.players[-1]]), 1, speaks=True)
    game.begin()
    faces, moves = rolls.split(), list(moves)
    while not game.is_over:
        if game.deciders and moves:
            seat = game.deciders[0]
            game.move(seat, game.read_move(seat, moves.pop(0)))
        elif game.roller is not None and faces:
            given = Rolls(faces.pop(0))
            game._step(lambda given=given: take_chance(game._game, game._stream, given))
        elif game.deciders or game.roller is not None:
            break
        else:
            game.take_chance()
    return game


def worded(game, said, code="en"):
    return said and words_in(game.table.ruleset, language(code)).line(said, game.table.names)


def said_in(game, viewer=REFEREE, roles=("line", "move", "wrong", "ending")):
    seen = game.seen(game.events, viewer)
    return [one for one in seen if isinstance(one, events.Said) and one.role in roles]


def heard(game, viewer=REFEREE, code="en"):
    return [worded(game, one, code) for one in said_in(game, viewer)]
