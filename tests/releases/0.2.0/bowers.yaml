game: Euchre
summary: Make trumps, and take three tricks of the five with your partner.
players: 4
teams: [[1, 3], [2, 4]]
use: [standard-deck, tricks]

options:
  goal: {default: 10, min: 1, help: The score that wins}

zones:
  upcard: {holds: card, stack: true, lasts: deal, help: The card that offers trumps}

values:
  score: {per: team}
  tricks_won: {per: team, lasts: deal}
  dealer: nobody
  maker: {start: nobody, lasts: deal, help: Who made trumps}

define:
  ranks: [9, 10, J, Q, K, A]
  same_colour: {clubs: spades, spades: clubs, diamonds: hearts, hearts: diamonds}
  right_bower(card): card.rank == J and card.suit == trumps
  left_bower(card): card.rank == J and same_colour[card.suit] == trumps
  playing_suit(card): if left_bower(card) then trumps else card.suit
  playing_rank(card): right_bower(card), then left_bower(card), then card.rank

phases:
  dealing:
    do:
      - set dealer to you  # Ruling: seat 1 deals first.
      - shuffle deck
      - deal 5 from deck to hand for each player
      - deal 1 from deck to upcard
    next: bidding for left
  bidding:
    do:
      - choose order_up or pass for each player
      - choose name or pass for each player where player != dealer
      - choose name for dealer  # Ruling: the dealer is stuck, and may not pass a second time.
    next: declaring
  declaring:
    do: choose go_alone or play_together for maker
    next: trick for dealer.left
  scoring:  # After the last trick
    do:
      - add 2 to maker.left.score if maker.tricks_won < 3  # Euchred
      - add 1 to maker.score if maker.tricks_won in [3, 4]
      - add (if maker.partner.out then 4 else 2) to maker.score if maker.tricks_won == 5
      - new deal
    next: dealing for dealer.left

moves:
  pass: {}
  order_up:
    do:
      - set maker to you
      - set trumps to top of upcard.suit
      - choose discard for dealer  # Ruling: the dealer discards before taking the upcard.
      - move upcard to dealer.hand
    next: declaring
  discard:
    pick: card in hand
    do: move card to deck
  name:
    pick: suit in suits where suit != top of upcard.suit
    do:
      - set maker to you
      - set trumps to suit
    next: declaring
  go_alone:  # Ruling: only the maker may go alone.
    do: eliminate partner until next deal
  play_together: {}

end:
  when: max(players.score) >= goal
  winner: highest score

strategies:
  sound:
    - order_up if count(hand where suit == top of upcard.suit or rank == A) >= 4
    - name highest count(card in hand where card.suit == suit) if you == dealer
    - name where count(card in hand where card.suit == suit) >= 3
    - pass
    - discard lowest strength(card)
    - go_alone if count(card in hand where playing_suit(card) == trumps) == 5
    - play_together
    - play highest playing_rank(card) if no trick
    - play lowest strength(card) where wins(card) if taker != partner
    - play lowest strength(card)

bot: sound

measures:
  deals: times(dealing)
  lone_hands: times(go_alone)

pace: {decision: 3}

words:
  labels: {maker: maker of trumps, name: name trumps}
  how to play:
    trumps:
      You and the player opposite are a team. In turn, order up the turned card's suit as trumps, or
      pass. If all pass, another suit is named.
    bowers:
      example:
        With hearts as trumps, {J hearts} is highest, then {J diamonds}, which counts as a heart,
        then {A hearts}.
    tricks: Tap a card to play it, and follow suit if you can.
    score:
      The team that made trumps scores 1 for three tricks, and 2 for all five, or 4 if its maker
      played alone. With fewer, the others score 2.
    aim: The first team to reach {goal} wins.
  moves:
    order_up:
      ask: "Do you order up {top of upcard.suit} as trumps? The dealer then gets that card."
      say: "{you} orders up {top of upcard.suit}."
    pass: {say: "{you} passes."}
    name:
      ask: Which suit do you name as trumps?
      say: "{you} names {suit} as trumps."
    discard: {ask: "Discard a card. You get the {top of upcard} for it."}
    go_alone:
      ask: Play without your partner, for 4 points if you take all five?
      say: "{you} goes alone, and {partner} sits out."
    play_together: {say: "{you} plays together with {partner}."}
  lines:
    scored:
      before: scoring
      say:
        - if: maker.tricks_won < 3
          say: "Euchred! {maker}'s team took only {maker.tricks_won}, so the others score 2."
        - {if: maker.tricks_won == 5, say: "{maker}'s team took all five tricks."}
        - "{maker}'s team took {maker.tricks_won} tricks, and scores 1."
      hold: true
  endings:
    end: "A team has reached {goal}."
  show:
    hide: [taker, won]

variants:
  one-deal:
    help: The first team to score wins
    options: {goal: {default: 1}}
  redeal:
    help: The dealer may pass too, and then the next player deals
    phases:
      bidding:
        do:
          replace:
            choose name for dealer: [choose name or pass for dealer, new deal]
        next: dealing for dealer.left
    words:
      how to play:
        redeal: If all pass twice, the next player deals.

examples:
  the dealer discards and takes the card that is ordered up:
    given:
      phase: bidding
      you: 2
      dealer: 1
      upcard: [9 of hearts]
      1.hand: [9 of clubs, ace of clubs]
    moves: [pass, order_up, discard 9 of clubs]
    expect: {trumps: hearts, maker: 3, 1.hand: [ace of clubs, 9 of hearts], waiting: [3]}
  the dealer is stuck, and cannot name the suit turned down:
    variants: []
    given: {phase: bidding, you: 2, dealer: 1, upcard: [9 of hearts]}
    moves: [pass, pass, pass, pass, pass, pass, pass]
    expect: {waiting: [1], legal: [name clubs, name diamonds, name spades]}
  the left bower is a trump, and no longer of its own suit:
    given:
      phase: trick
      trumps: hearts
      1.hand: [9 of diamonds]
      2.hand: [jack of diamonds, 10 of diamonds]
    moves: play 9 of diamonds
    expect: {legal: [play 10 of diamonds]}
  the right bower beats the left, which beats the ace:
    given:
      phase: trick
      trumps: hearts
      1.hand: [ace of hearts]
      2.hand: [jack of diamonds]
      3.hand: [jack of hearts]
      4.hand: [9 of clubs]
    moves: [play ace of hearts, play jack of diamonds, play jack of hearts]
    expect: {taker: 3}
  the partner of a lone maker sits out, and does not lead:
    given: {phase: declaring, dealer: 1, maker: 4, 3.hand: [9 of clubs]}
    moves: go_alone
    expect: {2.out: true, waiting: [3]}
  makers with two tricks are euchred:
    given: {phase: scoring, dealer: 1, maker: 1, 1.tricks_won: 2}
    expect: {1.score: 0, 2.score: 2}
  all five alone score 4, and whoever sat out may be next to deal:
    variants: []
    given: {phase: scoring, dealer: 2, maker: 1, 3.out: until next deal, 1.tricks_won: 5}
    expect: {3.score: 4, dealer: 3}
  partners win together at 10:
    given: {phase: scoring, dealer: 1, maker: 2, 2.score: 9, 2.tricks_won: 3}
    expect: {winners: [2, 4]}
  one point wins a single deal:
    variants: [one-deal]
    given: {phase: scoring, dealer: 1, maker: 1, 1.tricks_won: 4}
    expect: {1.score: 1, winners: [1, 3]}
  when all pass twice the next player deals:
    variants: [redeal]
    moves: [pass, pass, pass, pass, pass, pass, pass, pass]
    expect: {dealer: 2, 1.hand: 5, waiting: [3]}
