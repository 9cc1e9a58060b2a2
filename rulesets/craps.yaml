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

words:
  labels: {come_out: first throw, chase: throw for the point}
  how to play:
    throw: Tap Roll to throw two dice, and add them up.
    first: {about: come_out, say: "On the first throw, 7 or 11 wins at once, and 2, 3 or 12 loses."}
    point:
      about: chase
      say: Any other total becomes your point. Throw it again before a 7 to win.
    sample:
      example:
        "{die 3} {die 5} sets the point to 8. Then {die 4} {die 4} wins, but {die 1} {die 6} loses."
  lines:
    point:
      after: set point
      if: point not in [2, 3, 7, 11, 12]
      say: "The point is {point}. Throw it again before a 7."
    again: {after: chase, if: "sum(die) not in [7, point]", say: "The point is still {point}."}
  endings:
    won:
      - {if: "point in [7, 11]", say: "{point} on the first throw wins."}
      - "{you} made the point of {point}."
    lost:
      - {if: "point in [2, 3, 12]", say: "Craps! {point} on the first throw loses."}
      - "A 7 came before the point of {point}."
  show:
    hide: [point]

examples:
  7 or 11 wins at once:
    rolls: 5 6
    expect: {winners: [1], rolls: 1}
  2, 3 or 12 loses at once:
    rolls: 6 6
    expect: {losers: [1], rolls: 1}
  after that only the point wins:
    rolls: 2 2, 5 6, 1 1, 3 1
    expect: {point: 4, ending: won, rolls: 4}
  a 7 before the point loses:
    rolls: 4 5, 3 4
    expect: {point: 9, ending: lost}
