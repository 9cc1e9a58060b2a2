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
