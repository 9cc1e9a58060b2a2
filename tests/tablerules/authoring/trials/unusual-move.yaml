game: Faults that the usual bot never meets
players: 1
values: {score: 0}
phases:
  turn: {do: choose safe or risky, next: turn}
moves:
  safe: {do: add 1 to score}
  risky: {do: set score to 1 / (score - score)}  # error: --bot random
end: {when: score > 30, winner: you}
strategies:
  careful: safe
  odd: safe if 1 % (score - score) == 0  # error: --bot odd
bot: careful
