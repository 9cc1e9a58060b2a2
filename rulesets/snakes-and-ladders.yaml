game: Snakes and Ladders
summary: Climb the ladders, slide down the snakes, and land on 100 exactly.
players: {min: 1, default: 2}

dice:
  die: 1..6

values:
  square: {per: player}

define:
  ladders: {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
  snakes: {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}

phases:
  turn:
    do:
      - roll die
      - add die to square if square + die <= 100  # Ruling: a roll past 100 is a lost turn.
      - set square to ladders[square] if square in ladders
      - set square to snakes[square] if square in snakes
    next: turn for next player

end: {when: square == 100, winner: you}

measures:
  turns: times(turn)

words:
  how to play:
    roll: Tap Roll, and your piece moves on that many squares.
    board: Land at the foot of a ladder and you climb it. Land on a snake's head and you slide down.
    aim: {about: end, say: "The first to land exactly on 100 wins."}
    sample:
      about: turn
      example: On 97, {die 3} wins. {die 5} is too much, so you stay where you are.
  lines:
    overshoot:
      after: roll die
      if: square + die > 100
      say: "Too far! {you} needs exactly {100 - square}, and stays on {square}."
    moved: {instead of: add die to square, say: "{you} moves to {square}."}
    ladder:
      instead of: set square to ladders
      say: "A ladder! {you} climbs up to {square}."
    snake:
      instead of: set square to snakes
      say: "A snake! {you} slides down to {square}."
  endings:
    end: "{you} has landed exactly on 100."

examples:
  a ladder takes you up and a snake down:
    given: {2.square: 10}
    rolls: 4, 6
    expect: {1.square: 14, 2.square: 6}
  a roll past 100 is a lost turn:
    given: {1.square: 97}
    rolls: 4
    expect: {1.square: 97, you: 2}
  the ladder to 100 wins:
    given: {1.square: 77}
    rolls: 3
    expect: {winners: [1]}
