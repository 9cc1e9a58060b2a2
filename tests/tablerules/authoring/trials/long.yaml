game: A long game is not an endless one
players: 2
dice: {die: 1..6}
values: {score: {per: player}}
phases:
  turn: {do: add roll die to score, next: turn for next player}
end: {when: score >= 8000, winner: you}
