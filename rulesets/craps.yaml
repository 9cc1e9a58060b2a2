game: Craps
summary: The pass line. Throw 7 or 11 at once, or make your point before a 7.
players: 1

dice:
  die: 1..6

values:
  point: {help: The total that you try to throw again}

phases:
  come_out:
    do:
      - set point to sum(roll 2 die)
    next:
      - won if point in [7, 11]
      - lost if point in [2, 3, 12]
      - chase
  chase:
    do: roll 2 die
    next:
      - won if sum(die) == point
      - lost if sum(die) == 7
      - chase

end:
  won: {winner: you}
  lost: {loser: you}

measures:
  rolls: times(come_out) + times(chase)
