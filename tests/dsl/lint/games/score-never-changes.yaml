game: An ending that waits for a score that nothing changes
players: 2
dice: {die: 1..6}
values:
  score: {per: player}  # warning: `score` is read, but no step ever sets it
phases:
  turn: {do: roll die, next: turn for next player}
end:
  when: score >= 100  # error: no way to end. `score >= 100` is never true. No step changes `score`
  winner: you
