game: Pig
summary: Roll as often as you dare, but a 1 loses all that you have not banked.
players: {min: 2, default: 2}

options:
  goal: {default: 100, min: 1, help: The score that wins}

dice: {die: 1..6}

values:
  score: {per: player}
  total: {help: What you have rolled in this turn}

phases:
  turn:
    do: choose roll or hold
    next:
      - turn if total > 0
      - turn for next player

moves:
  roll:
    do:
      - roll die
      - set total to if die == 1 then 0 else total + die
  hold:
    when: total > 0  # Ruling: you roll at least once.
    do:
      - add total to score
      - set total to 0

end: {when: score >= goal, winner: you}

strategies:
  hold-at-20:
    - hold if total >= 20 or score + total >= goal
    - roll

bot: hold-at-20

measures: {rolls: times(roll)}

examples:
  holding banks the total:
    rolls: 4 6
    moves: [roll, roll, hold]
    expect: {1.score: 10, you: 2}
  a 1 loses the total and ends the turn:
    given: {1.score: 30}
    rolls: 5 1
    moves: [roll, roll]
    expect: {1.score: 30, total: 0, you: 2}
  you roll at least once:
    expect: {legal: [roll]}
  only a banked score wins:
    given: {1.score: 95}
    rolls: 6 2
    moves: [roll, roll, hold]
    expect: {1.score: 103, winners: [1]}
