# A small game to make your own. `rules run` plays it, `rules validate` checks it after each
# change, and `rules test` plays the examples at the bottom. `rules list` names longer ones.
game: New game
summary: Keep your roll or risk another, and be first to win enough chips.
players: {min: 2, max: 6, default: 3}

options:  # Settings, as in `--set goal=5`.
  goal: {default: 3, min: 1, max: 20, help: The chips that win}

dice:
  die: 1..6  # Faces can be words too: [hit, hit, miss].

tokens:  # Pieces that are all alike. There are also `cards`.
  chip: {}

zones:  # Where pieces lie.
  pot: {holds: chip}
  hand: {per: player, holds: chip}

setup:  # Done once. Then seat 1 starts the first phase.
  - put players * goal chip in pot

phases:
  turn:
    do:  # The steps, in order. `you` have the turn, so `hand` is your hand.
      - roll 2 die
      - choose keep or risk
      - deal 1 from pot to hand if sum(die) >= 8
    next: turn for next player

moves:  # What `choose` offers.
  keep: {}
  risk:
    do:
      - roll 2 die
      - deal 1 from hand to pot if sum(die) <= 5

end:  # Checked after every step.
  when: count(hand) == goal
  winner: you

strategies:  # How a bot may play. The first line that applies counts.
  sensible:
    - keep if sum(die) >= 8
    - risk

bot: sensible

measures:  # Figures that `rules simulate` reports.
  turns: times(turn)

variants:  # Edits to the rules above, as in `-v long`.
  long:
    help: Play to six chips
    options: {goal: {default: 6}}

examples:  # Rolls and moves, and what must follow. `1.hand` is the hand of seat 1.
  a total of 8 wins a chip:
    rolls: 5 3
    moves: keep
    expect: {1.hand: 1, you: 2}
  a bad risk costs a chip:
    given: {1.hand: 2}
    rolls: 3 4, 1 2
    moves: risk
    expect: {1.hand: 1}
