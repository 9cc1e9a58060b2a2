game: What a variant adds and does not use
players: 2
dice: {die: 1..6}
phases:
  turn: {do: roll die, next: [rest if die == 1, turn for next player]}
  rest: {next: turn}
end: {when: die == 6, winner: you}
variants:
  more:
    phases:
      extra: {next: turn}  # warning: (more) Phase `extra` is never reached
    values: {luck: 0}  # warning: (more) Value `luck` is never used
  less:
    moves: null  # warning: (less) There is no `moves` to delete
  restless:  # What a variant leaves idle in the plain game is no mistake.
    phases: {turn: {next: turn}}
