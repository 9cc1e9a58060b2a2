game: Moves that cannot be made, and steps that moves cut off
players: 2
dice: {die: 1..6}
tokens: {chip: {}}
zones:
  pot: {holds: chip}
  shelf: {holds: chip}
values:
  score: {per: player}
setup: put 3 chip in pot
phases:
  turn:
    do:
      - roll die
      - choose jump or take or guess or name or pass
      - choose pass or else rest  # warning: `rest` is never offered here, since `pass` is always
      - race snap or pass
      - choose stay or leave
      - add 1 to score  # warning: This step is never reached
      - add 2 to score
    next: turn  # The language asks for a `next`, so it is not reported.
moves:
  jump: {when: die > 6}  # warning: so `jump` can never be played
  take:
    pick: piece in shelf  # warning: never anything to pick here, so `take` can never be played
    do: move piece to pot
  name:
    pick: n in 1..3 where n > 3  # warning: `n` is at least 1 and at most 3
  guess:
    right: die == 0  # warning: so `guess` is always wrong
    do: add 1 to score
  snap:
    do:
      - stop race
      - add 1 to score  # warning: This step is never reached
  pass: {}
  rest: {}
  stay: {do: add 1 to score, next: turn}
  leave: {next: turn for next player}
end: {when: score >= 5, winner: you}
strategies:
  stubborn:
    - stay if die == 8  # warning: so this line never applies
    - stay
    - leave
    - stay if die == 1  # warning: This line is never reached
