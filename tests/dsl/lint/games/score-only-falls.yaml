game: An ending that waits for a rise in a score that only falls
players: 2
dice: {die: 1..6}
values:
  lives: {per: player, start: 10}
phases:
  turn: {do: subtract roll die from lives, next: turn for next player}
end: {when: lives > 10, winner: you}  # error: `lives` is at most 10
