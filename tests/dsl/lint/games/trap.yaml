game: Phases with no way out
players: 2
dice: {die: 1..6}
phases:
  turn:
    do: roll die
    next: [end if die == 6, jail if die == 1, turn]
  jail: {next: yard}  # error: Once play is in phase `jail`, the game has no way to end
  yard: {next: jail}
end: {winner: you}
