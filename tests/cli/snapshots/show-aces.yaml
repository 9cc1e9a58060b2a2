game: Aces
summary: Pass your dice on, and don't be the one who rolls the last 1.
players: {min: 3, default: 4}

options:
  dice_each: {default: 2, min: 1, help: Dice that each player starts with}
  roll_off: {default: true, help: The highest total starts; without it seat 1 does}

dice:
  die: [1, 2, 3, 4, 5, 6]

zones:
  hand: {per: player, holds: die}
  centre: {holds: die}

setup:
  - put dice_each die in hand for each player
  - start with highest sum(roll hand) if roll_off

routing:
  passing:
    1: centre
    2: left.hand
    5: right.hand
    3: (choose player).hand

phases:
  turn:
    do:
      - roll hand
      - route hand by passing
    next:
      - turn if routed > 0 and count(hand) > 0
      - turn for next player where count(hand) > 0

end:
  when: count(centre) == players * dice_each
  loser: you

measures:
  rolls: times(turn)

strategies:
  shrewd: choose player where player == left(players / 2)
