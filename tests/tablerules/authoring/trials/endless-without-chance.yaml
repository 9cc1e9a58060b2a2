game: A game that goes on for ever without a roll or a move
players: {min: 2, max: 3}
values: {score: 0}
phases:
  turn: {do: add 2 to score, next: turn for next player}
end: {when: score == players, winner: you}  # warning: trial game for 3 players
