game: Cribbage
summary: Peg for fifteens, pairs and runs, first in the play and then in your hand.
players: 2
use: [standard-deck, melds]

# Six cards each, of which two go to the dealer's crib. Aces are low and count 1, and pictures 10,
# as `pips` and `points` have it in the library of melds.

options:
  goal: {default: 121, min: 1, help: The score that wins}

zones:
  crib: {holds: card, seen_by: nobody, lasts: deal}
  starter: {holds: card, lasts: deal}
  played: {holds: card, per: player, lasts: deal}

values:
  score: {per: player}
  dealer: nobody
  total: {help: The count so far}
  laid: {help: How many cards are in the count}
  row: {index: 1..8, one_of: ranks, help: Their ranks in order}

define:
  ranks: [A, 2..10, J, Q, K]
  # The play.
  fits(card): total + pips[card.rank] <= 31
  can_play: any card in hand where fits(card)
  latest(n): (row[place] for each place in laid - n + 1..laid)
  latest_alike: max(n for each n in 1..laid where alike(latest(n)) == n)
  latest_run: max(n for each n in 1..laid where run(latest(n)) == n)
  for_alike: {2: 2, 3: 6, 4: 12, else: 0}
  # The show.
  fifteens(cards): 2 * count(some set in cards where points(set) == 15)
  pairs(cards): 2 * count(2 two in cards where different(two.rank) == 1)
  runs_of(n, cards): if n < 3 then 0 else n * count(n set in cards where run(set.rank) == n)
  runs(cards): runs_of(run(cards.rank), cards)  # Only the longest count.
  combinations(cards): fifteens(cards) + pairs(cards) + runs(cards)
  flush(n, cards): if alike(cards.suit) == n then n else 0
  nobs(cards): count(cards where rank == J and suit in starter.suit)
  hand_worth(cards):
    combinations(cards + starter) + max(flush(4, cards), flush(5, cards + starter)) + nobs(cards)
  crib_worth: combinations(crib + starter) + flush(5, crib + starter) + nobs(crib)

phases:
  dealing:
    do:
      - set dealer to you  # Ruling: seat 1 deals first.
      - new deal
      - shuffle deck
      - deal 6 from deck to hand for each player
      - choose lay_away for each player
      - deal 1 from deck to starter
      - add 2 to score if J in starter.rank  # His heels.
    next: pegging for left
  pegging:
    help: Whoever cannot play is passed over. When neither can, the count starts again
    do:
      - choose play
      - add 2 to score if total == 15
      - add for_alike[latest_alike] to score
      - add latest_run to score if latest_run >= 3
      - if: no player where can_play  # 1 for the go or the last card, or 2 for 31.
        do:
          - add (if total == 31 then 2 else 1) to score
          - set total to 0
          - set laid to 0
    next:
      - show for dealer if no player where can_play
      - pegging for next player where can_play
  show:
    do:
      # Ruling: the rules count every hand, so no points are missed or stolen.
      - add hand_worth(played) to score for left
      - add hand_worth(played) to score
      - reveal crib
      - add crib_worth to score
    next: dealing for left

moves:
  lay_away: {pick: 2 cards in hand, do: move cards to crib}
  play:
    pick: card in hand where fits(card)
    do:
      - add pips[card.rank] to total
      - add 1 to laid
      - set row[laid] to card.rank
      - move card to played

end:
  when: any player where score >= goal
  winner: highest score

strategies:
  counter:
    - lay_away highest combinations(hand without cards) + flush(4, hand without cards)
    - play where total + pips[card.rank] in [15, 31]
    - play where card.rank == row[laid] if laid > 0
    - play highest pips[card.rank] where total + pips[card.rank] not in [5, 21]

bot: counter

measures:
  deals: times(dealing)
  skunk: min(players.score) <= goal - 31

words:
  labels: {total: count, played: cards played}
  how to play:
    crib: Tap two of your six cards for the crib, which is the dealer's extra hand.
    play:
      Take turns playing a card, adding to the count, up to 31. Making 15, 31 or a pair scores 2, a
      run 1 a card, and the last card 1.
    show:
      Then each hand scores with the starter card, for fifteens, pairs, runs, a flush, and the jack
      of the starter's suit.
    sample:
      example: "{7 clubs} {8 hearts} make 15, for 2. With {9 spades} they are also a run, for 3."
    aim: All is counted for you. The first to reach {goal} wins.
  moves:
    lay_away:
      ask:
        - {if: you == dealer, say: Lay away two cards for your crib.}
        - Lay away two cards for {dealer}'s crib.
    play:
      ask: "The count is {total}."
      note: "makes {total + pips[card.rank]}"
      refused: The count cannot go past 31.
      say: "{you} plays the {card}, which makes {total + pips[card.rank]}."
  lines:
    heels: {before: add 2 to score if J, say: "The starter is a jack: 2 for the dealer."}
    fifteen: {before: add 2 to score if total, say: Fifteen for 2.}
    alike:
      before: add for_alike[latest_alike]
      if: latest_alike > 1
      say: "{latest_alike} alike, for {for_alike[latest_alike]}."
    run: {before: add latest_run, say: "A run of {latest_run}."}
    go:
      before: add (if total == 31
      say: [{if: total == 31, say: Thirty-one for 2.}, The last card for 1.]
    first_hand:
      before: add hand_worth(played) to score for left
      say: "{left}'s hand scores {hand_worth(left.played)}."
      hold: true
    dealers_hand:
      before: reveal crib
      say: "{you}'s hand scores {hand_worth(played)}."
      hold: true
    crib: {before: add crib_worth, say: "{you}'s crib scores {crib_worth}.", hold: true}
  endings:
    end: "{winners} has reached {goal}."
  show:
    hide: [laid, row]

variants:
  once-round:
    help: The short game, to 61
    options: {goal: {default: 61}}
  one-deal:
    help: A single deal, played for the lead in points
    play_for: score
    phases: {show: {next: end}}
    end: {when: null, score: score - left.score}
    measures: {skunk: null}
    words:
      how to play:
        aim: All is counted for you. After one deal, the higher score wins.

examples:
  the best hand is 29:
    given:
      phase: show
      starter: [5 spades]
      2.played: [5 clubs, 5 diamonds, 5 hearts, J spades]
    expect: {2.score: 29}
  a run counts once for each way of making it:
    given:
      phase: show
      starter: [6 clubs]
      2.played: [4 clubs, 4 diamonds, 5 hearts, 6 spades]
    expect: {2.score: 24}
  four of a suit are a flush in a hand, but not in the crib:
    variants: [one-deal]
    given:
      phase: show
      starter: [K spades]
      2.played: [2 clubs, 4 clubs, 6 clubs, 8 clubs]
      crib: [2 hearts, 4 hearts, 6 hearts, 8 hearts]
    expect: {1.score: 0, 2.score: 4, winners: [2]}
  a run in the play may come in any order:
    given: {phase: pegging, 1.hand: [4 clubs, 5 clubs, K clubs], 2.hand: [6 hearts, 3 hearts]}
    moves: [play 4 clubs, play 6 hearts, play 5 clubs, play 3 hearts]
    expect: {1.score: 5, 2.score: 4, total: 18}
  after a go the other plays on, and then the count starts again:
    given:
      phase: pegging
      1.hand: [K clubs, 8 clubs, A clubs, 9 clubs]
      2.hand: [Q hearts, 7 hearts]
    moves: [play K clubs, play Q hearts, play 8 clubs, play A clubs]
    expect: {1.score: 1, 2.score: 0, total: 0, waiting: [2]}
  the dealer counts last, which may be too late:
    variants: []
    given:
      phase: show
      1.score: 120
      2.score: 119
      starter: [5 spades]
      1.played: [5 clubs, 5 diamonds, 5 hearts, J spades]
      2.played: [K clubs, 2 clubs, 4 hearts, 7 hearts]
    expect: {1.score: 120, winners: [2]}
  the short game ends at 61:
    variants: [once-round]
    given: {phase: pegging, 2.score: 59, 1.hand: [7 clubs, 2 clubs], 2.hand: [8 hearts]}
    moves: [play 7 clubs, play 8 hearts]
    expect: {winners: [2], skunk: true}
