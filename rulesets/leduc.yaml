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

words:
  labels: {score: chips won, highest score: most chips}
  how to play:
    deal:
      The deck has two jacks, two queens and two kings. You get one card, and put 1 chip in the pot.
    betting: Check, raise, call a raise, or fold. A round has two raises at most.
    board: Then a card goes on the board, and you bet again. A raise is 2 before it, and 4 after.
    sample:
      example:
        "A pair with the board wins: on {J spades}, {J hearts} beats {K hearts}. Otherwise the
        higher card does."
  moves:
    check: {say: "{you} checks."}
    call: {note: "{left.stake - stake} more", say: "{you} calls."}
    raise: {note: "to {left.stake + raise_size}", say: "{you} raises to {left.stake + raise_size}."}
    fold: {say: "{you} folds."}
  define:
    stronger: highest strength
  lines:
    showdown:
      after: showdown
      say:
        - {if: count(stronger) > 1, say: The cards are equal.}
        - {if: any player where pair, say: "{stronger} has a pair."}
        - "{stronger} has the higher card."
      hold: true
  endings:
    end:
      - {if: score == 0, say: The pot is split.}
      - "{winners} takes the pot, and gains {max(players.score)}."
  show:
    hide: [raises]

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
    words:
      how to play:
        deal: The deck has a jack, a queen and a king. You get one card, and put 1 chip in the pot.
        betting: Check, raise by 1, call the raise, or fold. There is one raise at most.
        board: null
        sample: {example: "The higher card wins: {K spades} beats {Q spades}."}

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
