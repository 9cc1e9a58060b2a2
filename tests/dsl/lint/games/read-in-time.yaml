game: Names that stand above their `let`, yet are set when play reads them
players: 2
dice: {die: 1..6}
values:
  score: {per: player}
  rounds: 0
phases:
  opening:
    do:
      - add last to score if rounds > 0
      - add 1 to score if rounds > 0 and last > 3
      - add (if rounds > 0 then last else 0) to score
      - add roll die + die to score
      - let half = 3 if die > 3
      - add half to score if die > 3
    next: throw
  scoring:
    do: [add last to score, add 1 to rounds]
    next: opening for next player
  throw:
    do: choose go
    next: scoring
moves:
  go: {do: let last = roll die}
end: {when: score >= 50 and last > 0, winner: you}
