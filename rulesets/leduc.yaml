game: Leduc Poker
summary: One card each, one on the board, and two rounds of betting.
players: 2
use: [standard-deck]
play_for: score

zones:
  board: {holds: card}

values:
  score: {per: player, help: Chips won or lost}
  stake: {per: player, start: 1, help: "Chips put in the pot, with the ante of 1"}
  raises: {help: Raises in this round}

define:
  ranks: [J, Q, K]
  suits: [hearts, spades]
  raise_size: if no board then 2 else 4
  behind: stake < left.stake
  pair: alike((hand + board).rank) == 2
  strength: pair, then max(hand.rank)

setup:
  - shuffle deck
  - deal 1 from deck to hand for each player

phases:
  opening:
    do: choose check or raise
    next: answering for left
  answering:
    do: choose check or call or raise or fold
    next:
      - answering for left if left.behind
      - flop if no board
      - showdown
  flop:
    do:
      - deal 1 from deck to board
      - set raises to 0
    next: opening for seat(1)  # Ruling: seat 1 opens both rounds.
  showdown:
    do:
      - reveal hand for each player
      - pay_up for each player where strength < left.strength  # A tie splits the pot.
    next: end

actions:
  pay_up:
    - subtract stake from score
    - add stake to left.score

moves:
  check: {when: not behind}
  call: {when: behind, do: set stake to left.stake}
  raise:
    when: raises < 2
    do:
      - set stake to left.stake + raise_size
      - add 1 to raises
  fold: {when: behind, do: pay_up, next: end}  # Ruling: you may fold only to a raise.

end:
  winner: highest score

strategies:
  solid:
    - raise if pair or K in hand.rank
    - raise one time in 3 if not behind
    - fold if any board and J in hand.rank
    - call
    - check

bot: solid

measures:
  pot: sum(players.stake)
  showdowns: times(showdown)

variants:
  kuhn:
    help: Kuhn poker, with three cards, no board, and a single bet of 1
    define: {suits: [spades], raise_size: 1, pair: false}
    zones: {board: null}
    moves: {raise: {when: raises == 0}}
    phases:
      flop: null
      answering: {next: {replace: {flop if no board: []}}}
    strategies: {solid: {replace: {fold if any board and J in hand.rank: fold if J in hand.rank}}}

examples:
  with nothing to call you check or raise:
    expect: {1.hand: 1, legal: [check, raise]}
  a round has at most two raises:
    variants: []
    moves: [raise, raise]
    expect: {1.stake: 3, 2.stake: 5, legal: [call, fold]}
  folding loses what you have put in:
    moves: [check, raise, fold]
    expect: {1.score: -1, 2.score: 1, winners: [2]}
  a pair beats a king, and raises double after the flop:
    variants: []
    given: {1.hand: [king of hearts], 2.hand: [jack of hearts], deck: [jack of spades]}
    moves: [raise, call, raise, call]
    expect: {1.score: -7, 2.score: 7}
  equal ranks split the pot:
    variants: []
    given: {1.hand: [king of hearts], 2.hand: [king of spades]}
    moves: [raise, call, check, check]
    expect: {1.score: 0, winners: [1, 2]}
  in Kuhn poker a bet that is called ends the game:
    variants: [kuhn]
    given: {1.hand: [queen of spades], 2.hand: [jack of spades]}
    moves: [raise, call]
    expect: {1.score: 2}
