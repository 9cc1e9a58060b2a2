game: A match that cannot end, and a deal that changes nothing
players: 2
dice: {die: 1..6}
phases:
  turn:
    do: new deal  # warning: nothing lasts just one deal
    next: end
end: {winner: highest roll die}
match:
  until: games_won < 0  # error: This match has no way to end
