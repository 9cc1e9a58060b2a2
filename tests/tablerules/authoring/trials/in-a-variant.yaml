game: A table that lacks a face of the variant's die
players: 2
dice: {die: 1..2}
values: {score: 0}
define:
  points: {1: 1, 2: 5}
phases:
  turn:
    do: add points[roll die] to score  # error: (big) `points` has nothing under the key `3`
    next: turn
end: {when: score > 30, winner: you}
variants:
  big: {dice: {die: 1..3}}
