game: A score that steps over its goal
players: 2
dice: {die: [2, 4]}
values: {score: {per: player}}
phases:
  turn: {do: add roll die to score, next: turn for next player}
end: {when: score == 21, winner: you}  # warning: This game may never end
