game: An ending that needs more pieces than there are
players: {min: 2, max: 4}
tokens: {chip: {}}
zones:
  hand: {per: player, holds: chip}
  pot: {holds: chip}
setup: put 5 chip in hand for each player
phases:
  turn: {do: deal 1 from hand to pot, next: turn for next player}
end: {when: count(pot) > 20, winner: you}  # error: `count(pot)` is at least 0 and at most 20
variants:
  just-enough:
    end: {when: count(pot) >= players * 5}
