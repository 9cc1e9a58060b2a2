game: Yacht
summary: Roll five dice up to three times, and fill each box of your sheet once.
players: {min: 1, max: 4, default: 2}

dice:
  die: 1..6

zones:
  cup: {holds: die}

values:
  sheet: {per: player, index: boxes, start: -1}
  throws: 0

define:
  boxes: [ones, fours, sixes, four_alike, full_house, straight, yacht, chance]
  pips: {ones: 1, fours: 4, sixes: 6, else: 0}
  worth(box):
    if box in pips then sum(cup where face == pips[box])
    else if box == four_alike and alike(cup) >= 4 then sum(cup)
    else if box == full_house and sets(cup, 3) == 1 and different(cup) == 2 then 25
    else if box == straight and run(cup) >= 4 then 30
    else if box == yacht and alike(cup) == 5 then 50
    else if box == chance then sum(cup)
    else 0
  total: sum(sheet[box] for each box in boxes)

setup:
  - put 5 die in cup

phases:
  turn:
    do:
      - roll cup
      - set throws to 1
      - while: throws > 0
        do: choose again or fill
    next: turn for next player

moves:
  again:
    when: throws < 3
    pick: some dice in cup
    do:
      - roll dice
      - add 1 to throws
  fill:
    pick: box in boxes where sheet[box] < 0
    do:
      - set sheet[box] to worth(box)
      - set throws to 0

end:
  when: no player where any box in boxes where sheet[box] < 0
  winner: highest total

strategies:
  greedy:
    - fill highest worth(box) where worth(box) >= 20
    - again highest count(dice) where 6 not in dice
    - fill highest worth(box)

measures:
  best: max(players.total)
