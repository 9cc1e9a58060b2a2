game: Aces
summary: Pass your dice on, and don't be the one who rolls the last 1.
players: {min: 3, default: 4}

options:
  dice_each: {default: 2, min: 1, help: Dice that each player starts with}
  roll_off: {default: true, help: The highest total starts; without it seat 1 does}

dice:
  die: [1, 2, 3, 4, 5, 6]

zones:
  hand: {per: player, holds: die}
  centre: {holds: die}

setup:
  - put dice_each die in hand for each player
  - start with highest sum(roll hand) if roll_off

routing:
  passing:
    1: centre
    2: left.hand
    5: right.hand
    3: (choose player).hand

phases:
  turn:
    do:
      - roll hand
      - route hand by passing
    next:
      - turn if routed > 0 and count(hand) > 0
      - turn for next player where count(hand) > 0

end:
  when: count(centre) == players * dice_each
  loser: you

measures:
  rolls: times(turn)

words:
  how to play:
    start:
      if: roll_off
      say: First everyone rolls, and the highest total starts.
    turn: You start with {dice_each} {die|dice}. On your turn, roll all that you have.
    ones:
      about: passing.1
      example: '{die 1} goes to the centre, and stays there.'
    twos:
      about: passing.2
      example: '{die 2} goes to the player on your left.'
    fives:
      about: passing.5
      example: '{die 5} goes to the player on your right.'
    again:
      about: turn
      say: If a die has left you, roll the rest again. If none has, your turn is over.
    aim:
      about: end
      say: Whoever rolls the very last 1 loses, and buys the drinks.
    threes:
      example: '{die 3} goes to anyone you like, or you keep it.'
  lines:
    start:
      before: start with
      say: The first rolls decide who starts. The highest total goes first.
    starter:
      after: start with
      say: '{you} has rolled the highest total.'
  endings:
    end: '{you} rolled the last 1, and buys the next round.'
  moves:
    choose player:
      ask: Who gets your 3?
      choice:
        - if: player == you
          say: Keep it
      say:
        - if: player == you
          say: '{you} keeps a 3.'
        - '{you} picks {player} for a 3.'

strategies:
  shrewd: choose player where player == left(players / 2)
