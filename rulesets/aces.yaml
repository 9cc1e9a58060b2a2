game: Aces
summary: Pass your dice on, and don't be the one who rolls the last 1.
players: {min: 3, default: 4}

options:
  dice_each: {default: 5, min: 1, help: Dice that each player starts with}
  roll_off: {default: true, help: The highest total starts; without it seat 1 does}

dice:
  die: [1, 2, 3, 4, 5, 6]

zones:
  hand: {per: player, holds: die}
  centre: {holds: die}

setup:
  - put dice_each die in hand for each player
  - start with highest sum(roll hand) if roll_off  # Ruling: tied players roll again.

routing:
  passing:
    1: centre
    2: left.hand
    5: right.hand

phases:
  turn:
    do:
      - roll hand
      - route hand by passing
    next:
      - turn if routed > 0 and count(hand) > 0
      # Ruling: play goes to the left. A player without dice is skipped, but may be passed some.
      - turn for next player where count(hand) > 0

end:
  when: count(centre) == players * dice_each
  loser: you

measures:
  rolls: times(turn)

variants:
  pub:
    help: One die each
    options: {dice_each: {default: 1}}
  pass-threes:
    help: Give each 3 to a player of your choice, or keep it
    # Ruling: a passed 3 earns another roll; a kept one has not left the hand, and does not.
    routing: {passing: {3: (choose player).hand}}
    strategies: {shrewd: choose player highest count(player.hand) where player != you}
  last-ace-wins:
    help: Whoever rolls the last 1 is the only winner
    end: {winner: you}
