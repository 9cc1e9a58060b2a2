game: A variant that cuts off the ending
players: 2
dice: {die: 1..6}
phases:
  turn:
    do: roll die
    next: [end if die == 6, turn]
end: {winner: you}  # error: (small-die) This game has no way to end
variants:
  small-die:
    dice: {die: 1..4}
