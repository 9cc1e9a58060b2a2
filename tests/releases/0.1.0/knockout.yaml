game: Knockout
summary: Improve your two dice, send the high ones away, and the lowest hand loses a life.
players: {min: 2, max: 5, default: 3}

dice:
  small: 1..2
  large: {faces: [1, 3, 4], weights: [3, 2, 1]}

zones:
  cup: {per: player, holds: [small, large], seen_by: owner}
  rack: {per: player, index: 1..2, holds: [small, large]}

values:
  lives: {per: player, start: 1 + seat % 2}

define:
  strength: sum(cup) + sum(rack[1]) - count(rack[2])

setup:
  - put small in cup for each player
  - put large in cup for each player
  - start with lowest sum(roll cup)

routing:
  sorting:
    3: rack[1]
    4: (choose player where player != you).rack[2]

phases:
  round:
    do:
      - for each: player
        do:
          - move rack[shelf] to cup for each shelf in 1..2
          - roll cup
          - roll cup where kind == small and face == 1
          - roll choose some dice in cup if sum(cup) in 1..2
      - roll first cup if any cup
      - route cup by sorting
      - reverse if routed > 0
      - let victim = random lowest strength
      - subtract 1 from victim.lives
      - skip right(2) if victim == left(2)
      - eliminate player where lives == 0
    next:
      - round for next player if count(players) > 1
      - end if you.out or lives > 1

end:
  winner: players
  timid: {when: count(players) == 1 and not out and lives == 1, loser: everyone where out}
