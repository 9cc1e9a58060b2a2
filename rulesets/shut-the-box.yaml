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

words:
  labels: {open: open tiles, closed: shut tiles}
  how to play:
    turn: Roll the dice. Then tap open tiles that add up to your roll, to shut them.
    sample:
      example:
        "{die 3} {die 5} makes 8: shut {tile 8}, or {tile 2} and {tile 6}, or any others that make
        8."
    aim: {about: end, say: "Shut all nine to win. If no tiles add up to your roll, you lose."}
  moves:
    shut:
      ask: "Which tiles make {sum(die)}?"
      say: "{you} shuts {tiles}."
    give_up:
      ask: "No open tiles make {sum(die)}."
      say: "No open tiles make {sum(die)}, so the box cannot be shut."
  endings:
    all_shut: Every tile is down. The box is shut!
    stuck: "The box stays open, with {open} left."

variants:
  one-die:
    help: Roll one die once the open tiles add up to 6 or less
    phases:
      turn:
        do:
          replace:
            roll 2 die: roll (if sum(open.number) <= 6 then 1 else 2) die
    words:
      how to play:
        one_die: Once the open tiles add up to 6 or less, you roll one die.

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
