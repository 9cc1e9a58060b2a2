game: An ending that nothing leads to
players: 2
phases:
  turn: {next: turn for next player}
end:  # error: This game has no way to end. Ending `end` is never reached
  winner: you
