game: Pieces sent where they cannot lie
players: 2
dice: {die: 1..6}
tokens: {chip: {}}
zones:
  cup: {holds: die}
  pot: {holds: chip}
setup:
  - put 2 die in cup
  - put 1 chip in cup  # error: `cup` cannot hold `chip`
routing:
  away: {1: pot}  # error: `pot` cannot hold `die`
phases:
  turn:
    do:
      - move cup to pot  # error: `pot` cannot hold `die`
      - route cup by away
    next: end
end: {winner: you}
