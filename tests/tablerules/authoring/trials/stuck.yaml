game: A `next` with a gap in it
players: 1
dice: {die: 1..6}
phases:
  turn:
    do: roll die
    next:
      - end if die == 6
      - turn if die < 3  # error: No line of `next` applies
end: {winner: you}
