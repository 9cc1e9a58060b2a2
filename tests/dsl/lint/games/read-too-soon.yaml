game: Names that are read before they are set
players: 2
dice:
  die: 1..6
  extra: 1..6
zones:
  hand: {per: player, holds: die}
  box: {holds: die}
values:
  score: {per: player}
define:
  double: bonus * 2
setup:
  - put 2 die in hand for each player
  - add gain to score if players == 2  # warning: `gain` is read before its `let`
routing:
  away: {1: box}
phases:
  turn:
    do:
      - add gain to score  # warning: `gain` is read before its `let`
      - add double to score  # warning: `bonus` is read before its `let`
      - add extra to score  # warning: `extra` is read before it is rolled
      - add routed to score  # warning: `routed` is read before any `route`
      - let tally = tally + 1  # warning: `tally` is read before its `let`
      - let gain = roll extra
      - let bonus = 1
      - roll hand
      - route hand by away
      - choose go
    next: turn for next player
moves:
  go:
    do:
      - add late to score  # warning: `late` is read before its `let`
      - let late = 2
end: {when: score >= 50, winner: you}
