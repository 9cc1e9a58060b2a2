game: Two actions that always lead to each other
players: 1
values: {score: 0}
actions:
  ping: [add 1 to score, pong]  # error: `ping` always comes back to itself
  pong: ping
phases:
  turn: {do: [ping, let gain = 1, add gain to score], next: turn}
end: {when: score > 99, winner: you}
