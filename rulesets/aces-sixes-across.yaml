# A variant as a file of its own: it names the game that it edits, and holds only what changes.
extends: aces
game: Aces, sixes across
summary: Aces in which each 6 goes to the player opposite.

routing:
  passing:
    6: left(players / 2).hand  # Ruling: at an odd table it is the left one of the two opposite.

words:
  how to play:
    sixes: {example: "{die 6} goes to the player opposite."}

examples:
  a 6 goes to the player opposite:
    given: {you: 1, 1.hand: 1, 3.hand: 0}
    rolls: 6
    expect: {1.hand: 0, 3.hand: 1}
  among five it goes two seats to the left:
    players: 5
    given: {you: 1, 1.hand: 1, 3.hand: 0}
    rolls: 6
    expect: {1.hand: 0, 3.hand: 1}
