game: Can't Stop
summary: Pair four dice to climb the columns, and stop before a roll fits none of your runners.
players: {min: 2, max: 4, default: 2}

options:
  goal: {default: 1, min: 1, max: 3, help: Columns to claim}

dice:
  die: 1..6

zones:
  cup: {holds: die}

values:
  camp: {per: player, index: columns}
  climbed: {index: columns}
  owner: {index: columns, start: nobody}

define:
  columns: 2..12
  height(c): 3 - abs(7 - c) / 2
  runners: count(c in columns where climbed[c] > 0)
  open(c): owner[c] == nobody and camp[c] + climbed[c] < height(c) and (climbed[c] > 0 or runners < 3)

setup:
  - put 4 die in cup

phases:
  throw:
    do:
      - roll cup
      - choose climb or else fall
      - choose go or stop
    next: throw
  handover:
    do: set climbed[c] to 0 for each c in columns
    next: throw for next player

moves:
  climb:
    pick: some pair in cup where count(pair) == 2 and open(sum(pair))
    do:
      - for each: c in [sum(pair), sum(cup) - sum(pair)]
        do: add 1 to climbed[c] if open(c)
  fall: {next: handover}
  go: {}
  stop:
    do:
      - for each: c in columns where climbed[c] > 0
        do:
          - add climbed[c] to camp[c]
          - set owner[c] to you if camp[c] == height(c)
    next: handover

end:
  when: count(c in columns where owner[c] == you) >= goal
  winner: you

strategies:
  wary:
    - climb lowest abs(7 - sum(pair))
    - go if runners < 3
    - stop
