game: Phases and endings that play never gets to
players: 2
dice: {die: 1..6}
phases:
  turn:
    do: roll die
    next:
      - won if die == 6
      - bonus if die == 7  # warning: `die == 7` is never true, so this line never applies
      - turn for next player
      - late if die == 1  # warning: This line is never reached
  bonus: {next: turn}  # warning: Phase `bonus` is never reached. Play never gets as far
  late: {next: turn}  # warning: Phase `late` is never reached
  forgotten:  # warning: Phase `forgotten` is never reached. No `next` leads to it
    do: reverse if die == 9  # What lies within it is not reported as well.
    next: lost
end:
  won: {winner: you}
  lost: {loser: you}  # warning: Ending `lost` is never reached
  odd: {when: die < 1, draw: true}  # warning: `die < 1` is never true
