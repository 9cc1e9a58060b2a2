"""The games that the editor's tests type in."""

GAME = """\
game: Trial
players: 2
options:
  goal: {default: 20, help: The score that wins}
dice:
  die: 1..6
cards:
  card: {each: {rank: 1..3, suit: [red, black]}}
zones:
  deck: {holds: card, stack: true}
  hand: {per: player, holds: card}
values:
  score: {per: player}
define:
  double(n): n * 2
setup:
  - put card in deck
phases:
  turn:
    do:
      - let gain = roll die
      - choose roll or take
    next:
      - turn for next player
moves:
  roll:
    right: gain > 1
    wrong: fine
    do: add double(gain) to score
  take:
    pick: card in deck
    do: move card to hand
penalties:
  fine: subtract 1 from score
end:
  when: score >= goal
  winner: you
strategies:
  all-in: roll
bot: all-in
"""

PERSIAN = """\
game: بازی 🎲
players: 2
dice: {تاس: 1..6}
values: {نمره: {help: "🎲😀 خوب"}, امتیاز\u200cها: {per: player}}
phases:
  نوبت: {help: "🎲\xa0🎲", do: add roll تاس to امتیاز\u200cها, next: نوبت for next player}
  # 🎲
end: {when: امتیاز\u200cها >= 20 + نمره, winner: you}
setup: set نمره to 1
"""


def edited(old, new, game=GAME):
    assert game.count(old) == 1
    return game.replace(old, new)


def with_step(step):
    return edited("      - choose", f"      - {step}\n      - choose")
