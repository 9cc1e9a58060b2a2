game: Aces
summary: Pass your dice on, and don't be the one who rolls the last 1.
players: {min: 3, default: 4}

options:
  dice_each: {default: 5, min: 1, help: Dice that each player starts with}
  roll_off: {default: true, help: The highest total starts; without it seat 1 does}

dice:
  die: [1, 2, 3, 4, 5, 6]

zones:
  hand: {per: player, holds: die}
  centre: {holds: die}

setup:
  - put dice_each die in hand for each player
  - start with highest sum(roll hand) if roll_off  # Ruling: those tied for the start roll again.

routing:
  passing:
    1: centre
    2: left.hand
    5: right.hand

phases:
  turn:
    do:
      - roll hand
      - route hand by passing
    next:
      - turn if routed > 0 and count(hand) > 0
      # Ruling: play goes to the left. A player without dice is skipped, but may be passed some.
      - turn for next player where count(hand) > 0

end:
  when: count(centre) == players * dice_each
  loser: you

measures:
  rolls: times(turn)

words:
  how to play:
    start: {if: roll_off, say: "First everyone rolls, and the highest total starts."}
    turn: You start with {dice_each} {die|dice}. On your turn, roll all that you have.
    ones: {about: passing.1, example: "{die 1} goes to the centre, and stays there."}
    twos: {about: passing.2, example: "{die 2} goes to the player on your left."}
    fives: {about: passing.5, example: "{die 5} goes to the player on your right."}
    again:
      about: turn
      say: If a die has left you, roll the rest again. If none has, your turn is over.
    aim: {about: end, say: "Whoever rolls the very last 1 loses, and buys the drinks."}
  lines:
    start:
      before: start with
      say: The first rolls decide who starts. The highest total goes first.
    starter: {after: start with, say: "{you} has rolled the highest total."}
  endings:
    end: "{you} rolled the last 1, and buys the next round."

variants:
  pub:
    help: One die each
    options: {dice_each: {default: 1}}
  pass-threes:
    help: Give each 3 to a player of your choice, or keep it
    # Ruling: a passed 3 earns another roll; a kept one has not left the hand, and does not.
    routing: {passing: {3: (choose player).hand}}
    strategies:  # From across the table, a die is slowest to come back.
      shrewd: choose player where player == left(players / 2)
    words:
      how to play:
        threes: {example: "{die 3} goes to anyone you like, or you keep it."}
      moves:
        choose player:
          ask: Who gets your 3?
          choice: [{if: player == you, say: Keep it}]
          say: [{if: player == you, say: "{you} keeps a 3."}, "{you} picks {player} for a 3."]
  last-ace-wins:
    help: Whoever rolls the last 1 is the only winner
    end: {winner: you}
    words:
      how to play:
        aim: Whoever rolls the very last 1 wins.
      endings: {end: "{you} rolled the last 1."}

examples:
  the highest total starts, and tied players roll again:
    options: {dice_each: 2}
    rolls: 6 1, 4 5, 2 2, 6 3, 1 2, 1 3
    expect: {you: 4, phase: turn, centre: 0}
  1s go to the centre, 2s to the left and 5s to the right:
    options: {dice_each: 5, roll_off: false}
    rolls: 1 2 2 5 4
    expect: {1.hand: 1, 2.hand: 7, 3.hand: 5, 4.hand: 6, centre: 1}
  you roll again for as long as a die leaves your hand:
    options: {dice_each: 3, roll_off: false}
    rolls: 1 4 4, 5 4, 4
    expect: {1.hand: 1, you: 2, rolls: 4}
  your turn is over when your last die has gone:
    options: {dice_each: 1, roll_off: false}
    rolls: 5
    expect: {1.hand: 0, you: 2}
  a player without dice is skipped:
    given: {you: 1, 1.hand: 1, 2.hand: 0, 3.hand: 1}
    rolls: 4
    expect: {you: 3}
  a player without dice may be passed some:
    given: {you: 1, 1.hand: 1, 2.hand: 0}
    rolls: 2
    expect: {2.hand: 1, you: 2}
  whoever rolls the last 1 loses:
    variants: []
    given: {you: 2, 2.hand: 1, centre: 19}
    rolls: 1
    expect: {losers: [2], winners: [1, 3, 4]}
  in the pub you have one die each:
    variants: [pub]
    expect: {1.hand: 1, 2.hand: 1, 3.hand: 1, 4.hand: 1}
  each 3 goes where you choose, and earns another roll:
    variants: [pass-threes]
    given: {you: 1, 1.hand: 3}
    rolls: 3 3 4
    moves: [choose player 3, choose player 4]
    expect: {1.hand: 1, 3.hand: 6, 4.hand: 6, you: 1}
  a kept 3 earns no roll:
    variants: [pass-threes]
    given: {you: 1, 1.hand: 2}
    rolls: 3 4
    moves: choose player 1
    expect: {1.hand: 2, you: 2}
  the last 1 can be the only winner:
    variants: [last-ace-wins]
    given: {you: 2, 2.hand: 1, centre: 19}
    rolls: 1
    expect: {winners: [2], losers: [1, 3, 4]}
