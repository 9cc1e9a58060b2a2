game: Shut the Box
summary: Shut tiles that add up to your roll, until all are shut or none will do.
players: 1

dice:
  die: 1..6

cards:
  tile: {each: {number: 1..9}}

zones:
  open: {holds: tile}
  closed: {holds: tile}

setup:
  - put tile in open

phases:
  turn:
    do:
      - roll 2 die
      - choose shut or else give_up
    next: turn

moves:
  shut:
    pick: some tiles in open where sum(tiles.number) == sum(die)
    do: move tiles to closed
  give_up: {next: stuck}

end:
  all_shut: {when: count(open) == 0, winner: you}
  stuck: {loser: you}

strategies:
  high-first: shut highest max(tiles.number)

bot: high-first

measures:
  left_open: sum(open.number)

variants:
  one-die:
    help: Roll one die once the open tiles add up to 6 or less
    phases:
      turn:
        do:
          replace:
            roll 2 die: roll (if sum(open.number) <= 6 then 1 else 2) die

examples:
  you shut any open tiles that add up to the roll:
    rolls: 2 4
    expect: {legal: [shut 6, shut 1 5, shut 2 4, shut 1 2 3]}
  shutting the last tiles wins:
    given: {open: [3, 5]}
    rolls: 4 4
    moves: shut 3 5
    expect: {ending: all_shut, left_open: 0}
  a roll that no tiles add up to loses:
    given: {open: [3, 5]}
    rolls: 1 6
    moves: give_up
    expect: {losers: [1], left_open: 8}
  one die is rolled once the open tiles add up to 6:
    variants: [one-die]
    given: {open: [1, 2, 3, 4]}
    rolls: 2 2, 1
    moves: [shut 4, shut 1]
    expect: {open: [2, 3]}
