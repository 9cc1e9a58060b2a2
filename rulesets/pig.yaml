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

pace: {roll: 2, decision: 1}

words:
  labels: {total: turn total}
  how to play:
    roll: Roll the die as often as you dare. Each roll adds to your turn total.
    hold: Tap Hold to bank the total, and pass the die on.
    one:
      about: roll
      example: "{die 1} loses the whole total, and ends your turn. What you have banked is safe."
    aim: {about: end, say: "The first to bank {goal} points wins."}
  moves:
    roll:
      ask: [{if: total > 0, say: "Roll again, or hold and bank {total}?"}]
      say: [{if: total > 0, say: "{you} goes on."}, "{you} takes the die."]
    hold: {note: "makes {score + total}", say: "{you} holds, and banks {total}."}
  lines:
    pig:
      before: set total to if
      if: die == 1
      say: [{if: total > 0, say: "A 1! {you} loses {total}."}, A 1! The turn is over.]
  endings:
    end: "{you} has banked {score}, and {goal} were needed."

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
