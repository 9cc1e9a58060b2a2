game: A loop that rolls the wrong die
players: 1
dice: {die: 1..6, other: 1..6}
values: {tries: 0}
phases:
  turn:
    do:
      - add roll die to tries
      - while: tries > 0  # warning: This loop may never end
        do: roll other
    next: end
end: {winner: you}
