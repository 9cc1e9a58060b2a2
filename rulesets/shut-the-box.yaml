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
