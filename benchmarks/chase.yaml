game: Chase
summary: A fox and a hare wander round the table. Whoever sits where they meet loses.
players: {min: 4, max: 100}

dice: {die: 1..6}

values: {fox: nobody, hare: nobody}

define:
  onward(here, face): if face == 1 then here.left else if face == 2 then here.right else here

setup:
  - set fox to you
  - set hare to left(players / 2)

phases:
  wandering:
    do:
      - set fox to onward(fox, roll die)
      - set hare to onward(hare, roll die)
    next:
      - end if fox == hare
      - wandering

end: {loser: fox}
