game: Risk battle
summary: The highest dice meet in pairs, and the defender wins ties.
players: 2

options:
  attackers: {default: 4, min: 1}
  defenders: {default: 3, min: 1}

dice:
  red: 1..6
  white: 1..6

tokens:
  army: {}

zones:
  land: {per: player, holds: army}
  box: {holds: army}

setup:
  - put attackers army in land
  - put defenders army in left.land

phases:
  battle:
    do:
      - let guards = choose n in 1..min(2, count(land)) for left
      - roll min(3, count(land)) red and guards white
      - for each: n in 1..min(count(red), count(white))
        do: deal 1 from (if nth(red, n) > nth(white, n) then left else you).land to box
    next: battle

end:
  when: any player where no land
  loser: player where no land

measures:
  fallen: count(box)
