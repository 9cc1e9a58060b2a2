game: Skirmish
summary: Strike at the next player's troops, which lie face down until they fight.
players: 2

dice:
  die: 1..3

cards:
  troop:
    each: {strength: 1..3, banner: [red, blue]}
    state: {face_up: false, wounds: 0..3}

zones:
  deck: {holds: troop, stack: true, seen_by: nobody}
  camp: {per: player, holds: troop, seen_by: owner}
  fallen: {holds: troop}

values:
  turns: 0

setup:
  - put troop in deck
  - shuffle deck
  - deal 2 from deck to camp for each player

phases:
  turn:
    do: [choose strike, add 1 to turns]
    next: turn for next player

moves:
  strike:
    pick: troop in camp
    do:
      - turn troop face up
      - let target = random left.camp
      - add 1 to target.wounds if roll die <= troop.strength
      - move target to fallen if target.wounds == target.strength

end:
  when: turns == 6 or any player where no camp
  winner: highest sum(camp.strength) - sum(camp.wounds)

match: {games: 2}
