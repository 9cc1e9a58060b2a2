extends: pig
game: Only this file's own idle parts are reported
values:
  luck: 0  # warning: Value `luck` is never used
phases:
  turn: {do: [choose roll, add total to score, set total to 0]}  # Pig's `hold` is now idle.
examples: null
