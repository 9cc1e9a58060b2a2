game: Oh Hell
summary: Say how many tricks you will take, and then take exactly that many.
players: {min: 3, max: 7, default: 3}
use: [standard-deck, tricks]

options:
  tricks: {default: 7, min: 1, max: 17, help: Cards in each hand in the first deal}

zones:
  upcard: {holds: card, stack: true, lasts: deal, help: The card that names trumps}

values:
  score: {per: player}
  bid: {per: player, lasts: deal}
  dealer: nobody
  deals: {help: Deals played so far}

define:
  # Ruling: the first deal is smaller if the deck would leave no card to turn up.
  size: min(tricks, 51 / players) - deals

phases:
  dealing:
    do:
      - set dealer to you  # Ruling: seat 1 deals first.
      - deal_hands size
      - deal 1 from deck to upcard
      - set trumps to top of upcard.suit
    next: bidding for left
  bidding:
    do: choose bid for each player
    next: trick
  scoring:  # After the last trick
    do:
      # Ruling: each trick scores 1, also when the bid is missed.
      - add tricks_won to score for each player
      - add 10 to score for each player where tricks_won == bid
      - add 1 to deals
    next:
      - end if size == 0
      - dealing for dealer.left

moves:
  bid:  # The dealer bids last, and may not make the bids add up to the tricks.
    pick: n in 0..size where you != dealer or sum(players.bid) + n != size
    do: set bid to n

end:
  winner: highest score

strategies:
  exact:
    - bid lowest abs(n - count(hand where rank >= K or suit == trumps and rank >= 7))
    - play highest strength(card) where wins(card) if tricks_won != bid
    - play highest strength(card) where not wins(card) if tricks_won == bid
    - play lowest strength(card)

bot: exact

measures:
  bids_made: count(players where tricks_won == bid)
  winning_score: max(players.score)

pace: {decision: 3}

words:
  labels: {upcard: trump card}
  how to play:
    bid:
      The card that is turned up names trumps. Look at your hand, and bid how many tricks you will
      take.
    tricks:
      Tap a card to play it. Follow suit if you can. The highest trump takes the trick, or else the
      highest of the suit led.
    sample: {example: "With spades as trumps, {2 spades} beats {A hearts}."}
    score: Each trick scores 1, and taking exactly your bid scores 10 more.
    aim: Each deal has one card fewer. After the last, the highest score wins.
  moves:
    bid:
      ask:
        - if: you == dealer
          say: "How many tricks will you take? The bids must not add up to {size}."
        - How many tricks will you take?
      refused: "As dealer, you must not make the bids add up to {size}."
      say: "{you} bids {n}."
  lines:
    bidding: {instead of: set bid to n}
    made: {before: add 10 to score, say: "{player} bid {bid} and took just that."}
    scored: {before: add 1 to deals, hold: true}
  endings:
    end: The last deal has been played.
  show:
    hide: [taker, won, deals]

variants:
  one-deal:
    help: A single deal, of as many cards as `tricks` says
    phases: {scoring: {next: end}}
    words:
      how to play:
        aim: After one deal, the highest score wins.
  strict:
    help: A missed bid scores nothing for tricks, and loses 1 for each trick over or under
    phases:
      scoring:
        do:
          replace:
            add tricks_won to score for each player:
              - add tricks_won to score for each player where tricks_won == bid
              - subtract abs(tricks_won - bid) from score for each player
    words:
      how to play:
        score:
          Taking exactly your bid scores 10, and 1 a trick. Otherwise each trick over or under costs
          1.

examples:
  a card is turned up, and the bidding starts left of the dealer:
    options: {tricks: 2}
    expect: {1.hand: 2, upcard: 1, waiting: [2], legal: [bid 0, bid 1, bid 2]}
  the dealer may not make the bids add up:
    options: {tricks: 3}
    moves: [bid 1, bid 0]
    expect: {waiting: [1], legal: [bid 0, bid 1, bid 3]}
  a low trump beats the ace of the suit led:
    given:
      phase: trick
      trumps: spades
      1.hand: [ace of clubs, 2 of hearts]
      2.hand: [2 of spades, 3 of hearts]
      3.hand: [king of clubs, ace of spades]
    moves: [play ace of clubs, play 2 of spades, play king of clubs]
    expect: {2.tricks_won: 1, you: 2}
  an exact bid earns 10 more, and the next deal is a card smaller:
    variants: []
    given: {phase: scoring, dealer: 1, 1.bid: 2, 1.tricks_won: 2, 2.bid: 3, 2.tricks_won: 5}
    expect: {1.score: 12, 2.score: 5, 3.score: 10, dealer: 2, 1.hand: 6}
  a big table gets smaller hands:
    players: 7
    options: {tricks: 10}
    expect: {7.hand: 7, deck: 2}
  the deal of one card is the last:
    given: {phase: scoring, dealer: 1, deals: 6, 2.bid: 1, 2.tricks_won: 1}
    expect: {winners: [2]}
  a single deal ends the game:
    variants: [one-deal]
    given: {phase: scoring, dealer: 1, 1.tricks_won: 7, 2.bid: 1}
    expect: {winners: [3]}
  a missed bid loses points:
    variants: [strict]
    given: {phase: scoring, dealer: 1, 1.bid: 2, 1.tricks_won: 2, 2.bid: 3, 2.tricks_won: 5}
    expect: {1.score: 12, 2.score: -2}
