game: Pieces that may move twice
players: 4
dice: {die: 1..6}
cards: {card: {each: {rank: 1..20}}}
zones:
  hand: {holds: die, per: player}
  tray: {holds: die, per: player}
  pot: {holds: die}
  pile: {holds: card, per: player, stack: true}
routing:
  passing: {1: left.hand, 6: right.hand}
  keeping: {1: pot, 2: hand, 3: left.tray}
actions:
  pass_on: deal 1 from hand to left.hand
setup: [put 2 die in hand for each player, put card in pile for each player]
phases:
  turn:
    do:
      - roll hand for each player
      - route hand by passing for each player  # warning: a piece may move twice. If all pass together, add `at once`
      - move hand where face == 2 to left.hand if count(hand) > 1 for each player  # warning: may move twice
      - move left.hand to hand for each player  # warning: may move twice
      - pass_on for each player  # warning: write `deal 1 from hand to left.hand for each player at once`
      - for each: player  # warning: write `move hand to right.hand for each player at once`
        do: move hand to right.hand
      - route hand by passing for each player at once
      - route hand by keeping for each player
      - move tray to left.hand for each player
      - move hand to you.hand for each player
      - deal 1 from pile to bottom of left.pile for each player
      - for each: player
        do: [roll hand, route hand by passing]
    next: end
end: {loser: highest count(hand)}
