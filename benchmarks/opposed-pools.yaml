game: Opposed pools
summary: Two pools of ten-sided dice are sorted, and each red die that beats its white one is a hit.
players: 1
options:
  reds: {default: 9}
  whites: {default: 8}
dice: {red: 1..10, white: 1..10}
phases:
  throw:
    do: roll reds red and whites white
    next: end
end: {winner: you}
measures:
  hits: count(n in 1..min(reds, whites) where nth(red, n) > nth(white, n))
