game: Texas Hold'em
summary: Bet on the best five of your two cards and the five on the board.
players: {min: 2, max: 6, default: 4}
use: [standard-deck, poker-hands]
play_for: score

# Limit betting, with blinds of 1 and 2. A bet or a raise is 2 up to the flop and 4 after it, and
# a round has at most four of them. Whoever runs out of chips stays in the hand, all in.

options:
  hands: {default: 10, min: 1, help: The most hands that are played}
  chips_each: {default: 50, min: 1, max: 1000000, help: Chips that each player starts with}

zones:
  board: {holds: card, lasts: deal}

values:
  chips: {per: player, start: chips_each}
  stake: {per: player, lasts: deal, help: What you have put in the pot in this hand}
  acted: {per: player, start: false, lasts: deal, help: Whether you have had a say in this round}
  bets: {start: 1, lasts: deal, help: Bets and raises in this round. The big blind is the first}
  dealer: nobody
  hands_played: 0

define:
  hole_cards: 2
  small_blind: if count(players) == 2 then dealer else dealer.left
  bet_size: if count(board) <= 3 then 2 else 4
  to_call: max(2, max(everyone.stake)) - stake
  contested: count(player where chips > 0) > 1
  must_act: chips > 0 and (stake < max(everyone.stake) or contested and not acted)
  may_raise: bets < 4 and chips > to_call and contested
  holding: best_strength(hand + board)
  best_hands: highest holding where stake > 0
  # Only for the strategy.
  paired: any c in hand where count(hand + board where rank == c.rank) > 1
  strong(cards): alike(cards.rank) >= 3 or run(cards.rank) >= 5 or alike(cards.suit) >= 5

actions:
  pay(amount):
    - add min(amount, chips) to stake
    - subtract min(amount, chips) from chips
  # Ruling: going all in for less than a full bet or raise still counts as one.
  put_up:
    - pay to_call + bet_size
    - add 1 to bets

setup:
  - set dealer to you  # Ruling: seat 1 deals first, and no cards are burnt.

phases:
  dealing:
    do:
      - shuffle deck
      - deal hole_cards from deck to hand for each player
      - pay 1 for small_blind
      - pay 2 for small_blind.left
    next: betting for small_blind.left.left
  betting:
    do:
      - choose fold or check or call or bet or raise if must_act
      - set acted to true
    next:
      - walkover for first players if count(players) == 1
      - betting for next player where must_act if any player where must_act
      - showdown for dealer.left if count(board) == 5
      - street for dealer.left
  street:
    help: The flop, the turn or the river
    do:
      - deal (if no board then 3 else 1) from deck to board
      - set acted to false for each player
      - set bets to 0
    next: betting
  walkover:
    do: add sum(everyone.stake) to chips
    next: clearing
  showdown:
    help: The main pot, then each side pot, goes to the best hand among those who paid into it
    do:
      - reveal hand for each player
      - while: any player where stake > 0
        do:
          - let least = min(stake for each player where stake > 0)
          - let pot = sum(min(stake, least) for each everyone)
          - let ways = count(best_hands)
          - add pot / ways to chips for each best_hands
          # Ruling: chips that cannot be shared go to the first winner left of the dealer.
          - add pot % ways to chips for first best_hands if pot % ways > 0
          - subtract min(stake, least) from stake for each everyone
    next: clearing
  clearing:
    do:
      - new deal
      - eliminate player where chips == 0
      - add 1 to hands_played
      - set dealer to dealer.left  # Ruling: the deal passes to the next player who has chips.
    next:
      - end if hands_played == hands or count(players) == 1
      - dealing for dealer

moves:
  fold: {when: to_call > 0, do: eliminate you until next deal}  # Ruling: you fold only to a bet.
  check: {when: to_call == 0}
  call: {when: to_call > 0, do: pay to_call}
  bet: {when: may_raise and bets == 0, do: put_up}
  raise: {when: may_raise and bets > 0, do: put_up}

end:
  winner: highest chips
  score: chips - chips_each

strategies:
  solid:
    - raise if strong(hand + board) or (no board) and (paired or min(hand.rank) >= J)
    - bet if strong(hand + board) or paired
    - bet one time in 2
    - call if strong(hand + board) or paired or (no board) or A in hand.rank
    - check
    - fold

bot: solid

measures:
  showdowns: times(showdown)
  biggest_stack: max(everyone.chips)

words:
  labels: {highest chips: most chips}
  how to play:
    deal:
      You get cards of your own, and five come on the board for everyone, three and then one and
      one.
    betting:
      Before and after each, check, bet, call, raise or fold. Bets are 2 at first, and later 4.
    pot: If all others fold, you take the pot. Otherwise the best five cards take it.
    hands:
      "From low to high: a pair, two pair, three alike, a straight, a flush, a full house, four
      alike, a straight flush."
    sample: {example: "{K spades} {K hearts} {4 clubs} {4 spades} {4 hearts} is a full house."}
    aim: After {hands} hands, the most chips win.
  moves:
    fold: {ask: "It costs {min(to_call, chips)} to stay in.", say: "{you} folds."}
    check: {say: "{you} checks."}
    call: {note: "{min(to_call, chips)}", say: "{you} calls."}
    bet: {note: "{min(to_call + bet_size, chips)}", say: "{you} bets."}
    raise: {note: "{min(to_call + bet_size, chips)}", say: "{you} raises."}
  lines:
    paid: {instead of: pay, say: "{you} has {stake} in the pot."}
    walkover:
      before: walkover
      say: "All others have folded, so {you} takes the pot of {sum(everyone.stake)}."
      hold: true
    winnings:
      before: add pot / ways
      say: "{player} takes {pot / ways} from the pot. The winning hand: {made}."
      hold: true
  define:
    made: max(category(five) for each 5 five in hand + board)
  endings:
    end:
      - {if: count(players) == 1, say: "{winners} has won all the chips."}
      - The last hand has been played.
  show:
    totals: {in the pot: sum(everyone.stake)}
    hide: [acted, bets]

variants:
  short-deck:
    help: No cards below 6, so a flush beats a full house and A 6 7 8 9 is a straight
    define:
      ranks: [6..10, J, Q, K, A]
      wheel: [A, 6, 7, 8, 9]
      categories: [high_card, pair, two_pair, three_of_a_kind, straight, full_house, flush,
        four_of_a_kind, straight_flush]
    words:
      how to play:
        hands:
          "From low to high: a pair, two pair, three alike, a straight, a full house, a flush, four
          alike, a straight flush."
        sample:
          example:
            There are no cards below 6, and {A spades} {6 hearts} {7 clubs} {8 spades} {9 hearts} is
            a straight.
  omaha:
    help: Four cards each, of which exactly two go with three from the board
    define:
      hole_cards: 4
      holding: max(with_board(two) for each 2 two in hand)
      with_board(two): max(strength(two + three) for each 3 three in board)
    words:
      lines: {winnings: {say: "{player} takes {pot / ways} from the pot."}}
      how to play:
        pot:
          "If all others fold, you take the pot. Otherwise the best hand does: two of your four
          cards with three of the board."

examples:
  the big blind may still raise:
    moves: [call, call, call]
    expect: {waiting: [3], legal: [check, raise]}
  between two, the dealer has the small blind, and speaks first only before the flop:
    players: 2
    moves: [call, check]
    expect: {board: 3, waiting: [2], legal: [check, bet]}
  a round has at most four bets:
    moves: [raise, raise, raise]
    expect: {3.stake: 2, 2.stake: 8, legal: [fold, call]}
  if all others fold, the blinds are yours and the deal passes:
    options: {hands: 1}
    moves: [fold, fold, fold]
    expect: {2.chips: 49, 3.chips: 51, dealer: 2, winners: [3]}
  a short stack wins only the main pot, and equal hands split the side pot:
    variants: []
    players: 3
    options: {hands: 1}
    given:
      phase: showdown
      board: [2 clubs, 3 hearts, 4 spades, K spades, K hearts]
      1.hand: [A clubs, 5 hearts]
      2.hand: [Q clubs, 9 hearts]
      3.hand: [Q hearts, 9 clubs]
      1.stake: 5
      2.stake: 20
      3.stake: 20
      1.chips: 0
      2.chips: 10
      3.chips: 30
    expect: {1.chips: 15, 2.chips: 25, 3.chips: 45}
  with a short deck a flush beats a full house:
    variants: [short-deck]
    players: 2
    options: {hands: 1}
    given:
      phase: showdown
      board: [6 clubs, 7 clubs, K clubs, K spades, J hearts]
      1.hand: [K hearts, J spades]
      2.hand: [9 clubs, Q clubs]
      1.stake: 2
      2.stake: 2
    expect: {winners: [2]}
  in Omaha one club in the hand makes no flush:
    variants: [omaha]
    players: 2
    options: {hands: 1}
    given:
      phase: showdown
      board: [2 clubs, 7 clubs, 9 clubs, K clubs, J hearts]
      1.hand: [A clubs, 3 hearts, 4 hearts, 5 spades]
      2.hand: [2 hearts, 3 spades, 4 spades, 6 hearts]
      1.stake: 2
      2.stake: 2
    expect: {winners: [2]}
