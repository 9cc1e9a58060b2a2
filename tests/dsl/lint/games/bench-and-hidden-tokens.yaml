game: A bench with no race, and tokens that cannot be hidden
players: 2
tokens: {chip: {}, gem: {}}
zones:
  purse: {per: player, holds: chip, seen_by: owner}  # warning: `purse` hides nothing
  bag: {holds: [chip, gem], seen_by: nobody}
setup: [put 3 chip in purse for each player, put gem in bag]
phases:
  turn:
    do:
      - choose pay
      - skip left
      - bench left  # warning: there is no race or secret choice to sit out
    next: turn for next player
moves:
  pay: {do: deal 1 from purse to bag}
end: {when: count(purse) == 0, winner: you}
