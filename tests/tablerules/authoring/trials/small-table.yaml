game: A sum that fails between two players
players: {min: 2, default: 4}
phases:
  turn:
    next: [end if 12 / (players - 2) > 0, turn]  # error: This divides by zero
end: {winner: you}
