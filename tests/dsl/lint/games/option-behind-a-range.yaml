game: An option that shapes a die through a definition
players: 2
options:
  sides: {default: 6, min: 2}
define:
  pips: 1..sides
dice: {die: pips}
phases:
  turn: {do: roll die, next: [end if die == 20, end if die == 1, turn]}
end: {winner: you}
