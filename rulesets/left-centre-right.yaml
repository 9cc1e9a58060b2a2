game: Left-Centre-Right
summary: The dice send your chips away. Be the last to have any.
players: {min: 3, default: 4}

options:
  chips_each: {default: 3, min: 1, help: Chips that each player starts with}

dice:
  die: [left, right, centre, blank, blank, blank]

tokens:
  chip: {}

zones:
  hand: {per: player, holds: chip}
  centre: {holds: chip}

setup:
  - put chips_each chip in hand for each player

routing:
  passing:
    left: left.hand
    right: right.hand
    centre: centre

phases:
  turn:
    do:
      - roll min(count(hand), 3) die
      - route hand by passing with die
    # Ruling: a player without chips is skipped, but stays in and may be passed some.
    next: turn for next player where count(hand) > 0

end:
  when: count(player where count(hand) > 0) == 1
  winner: player where count(hand) > 0

measures:
  turns: times(turn)
  pot: count(centre)

words:
  how to play:
    roll: Tap Roll. You roll a die for each of your chips, but three at most.
    left: {about: passing, example: "{die left} passes a {chip} to the player on your left."}
    right: {about: passing, example: "{die right} passes one to the player on your right."}
    centre:
      about: passing
      example: "{die centre} puts one in the centre for good. {die blank} does nothing."
    skipped: Without chips you are skipped, but a neighbour may pass you some.
    aim: {about: end, say: "The last player who has chips wins."}
  endings:
    end: "Only {winners} has any chips left."

examples:
  each die sends one chip:
    rolls: left right centre
    expect: {1.hand: 0, 2.hand: 4, 4.hand: 4, centre: 1, you: 2}
  you roll three dice at most:
    given: {1.hand: 5}
    rolls: blank blank centre
    expect: {1.hand: 4, you: 2}
  a player without chips is skipped:
    given: {1.hand: 1, 2.hand: 0}
    rolls: blank
    expect: {you: 3}
  the last with any chips wins:
    given: {1.hand: 1, 2.hand: 0, 3.hand: 0, 4.hand: 2}
    rolls: right
    expect: {4.hand: 3, winners: [4]}
