game: Ship, Captain, Crew
summary: Find a 6, a 5 and a 4 in that order; the other two dice are your cargo.
players: {min: 2, default: 2}

dice:
  die: 1..6

zones:
  cup: {holds: die}
  aboard: {holds: die}

values:
  cargo: {per: player}
  sailed: {per: player, start: false}

define:
  needed: 6 - count(aboard)

setup:
  - put 5 die in cup
  - start with random player

phases:
  voyage:
    do:
      - move aboard to cup
      - for each: throw in 1..3
        do:
          - roll cup
          - while: needed > 3 and needed in cup
            do: move first cup where face == needed to aboard
          - if: needed == 3
            do:
              - set cargo to sum(cup)
              - choose keep or risk if throw < 3
    next: ashore
  ashore:
    do: set sailed to true
    next: voyage for next player

moves:
  keep: {next: ashore}
  risk: {}

end:
  when: no player where not sailed
  winner: highest cargo

tiebreaks:
  - highest sum(roll 1 die)
