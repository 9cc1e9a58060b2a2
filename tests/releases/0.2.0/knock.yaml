game: Gin Rummy
summary: Draw and discard until your hand is nearly all sets and runs, then knock.
players: 2
use: [standard-deck, melds]
play_for: score

# One deal. Cards outside melds are deadwood, and you may knock with a discard that leaves 10 or
# less of it. No one has to arrange a hand: the rules find the best melds and the best lay-offs.

options:
  gin_bonus: {default: 25, min: 0, help: For knocking with no deadwood}
  undercut_bonus: {default: 25, min: 0, help: For having less deadwood than the knocker}

zones:
  discard: {holds: card, stack: true}
  melds: {holds: card, index: 1..3, help: The knocker's melds}

values:
  score: {per: player}
  limit: {start: 10, help: The most deadwood with which you may knock}
  takes: {help: Upcards taken since the opening}
  put_back: {help: Turns in a row in which the upcard was taken and put back}

define:
  ranks: [A, 2..10, J, Q, K]
  can_knock(cards): any card in cards where deadwood(cards without card) <= limit
  fits(cards): is_meld(cards) or any n in 1..3 where is_meld(melds[n] + cards)
  after_lay_offs:
    points(hand) - best_split(points(cards) for each some cards in hand where fits(cards))

setup:
  - shuffle deck
  - deal 10 from deck to hand for each player
  - deal 1 from deck to discard

phases:
  opening:
    help: Each in turn may take the first upcard. If neither does, the first player draws
    do:
      - let upcard = top of discard
      - choose take or pass if any discard for each player
      - choose draw if any discard
    next: discarding for highest count(hand)
  drawing:
    do:
      - let upcard = top of discard
      - choose take or draw
      - add 1 to takes if top of discard != upcard
    next: discarding
  discarding:
    do: choose discard or knock
    next:
      - wall for next player if count(deck) == 2
      - drawing for next player
  wall:
    help: The last two cards are never drawn, but you may take the upcard to knock
    do: choose take_to_knock or pass
    next: dead_hand
  showdown:
    do:
      # Ruling: where the knocker could meld in two equally good ways, longer melds come first.
      - move best_meld(hand) to melds[n] if melded(hand) > 0 for each n in 1..3
      - reveal hand for each player
      - let lead = left.after_lay_offs - points(hand)
      - if: no hand
        do: add deadwood(left.hand) + gin_bonus to score
        else:
          - add lead to score if lead > 0  # Ruling: with equal deadwood, no one scores.
          - add undercut_bonus - lead to left.score if lead < 0
    next: end

moves:
  pass: {}
  draw: {do: deal 1 from deck to hand}
  take: {do: deal 1 from discard to hand}
  discard:
    pick: card in hand
    do:
      - set put_back to if card == upcard then put_back + 1 else 0
      - move card to discard
  knock:
    when: deadwood(hand) <= limit + 10  # A quick first test: no card counts more than 10.
    pick: card in hand where deadwood(hand without card) <= limit
    do: move card to discard
    next: showdown
  take_to_knock:
    when: can_knock(hand + top of discard)
    do:
      - deal 1 from discard to hand
      - choose knock

end:
  winner: highest score
  score: score - left.score
  # Ruling: a deal is void at the 50th upcard taken, or when both in turn put the upcard back.
  dead_hand: {when: takes == 50 or put_back == 2, draw: true}

strategies:
  greedy:
    - knock lowest deadwood(hand without card)
    - take_to_knock
    - take if melded(hand + top of discard) > melded(hand)
    - draw
    - pass
    - discard lowest deadwood(hand without card)

bot: greedy

measures:
  turns: times(discarding)
  knocks: times(knock)
  gin: any player where no hand

words:
  labels:
    zones.discard: discard pile
    limit: limit for a knock
    take: take the upcard
    draw: draw from the deck
  how to play:
    turn: On your turn, take the upcard or draw from the deck. Then tap a card to discard.
    melds:
      example:
        Collect sets such as {7 clubs} {7 hearts} {7 spades}, and runs such as {A hearts} {2 hearts}
        {3 hearts}.
    deadwood:
      Other cards are deadwood. An ace counts 1, a picture card 10, and the rest their number.
    knock: With little enough deadwood, usually 10, you may knock as you discard.
    score:
      A knock ends the deal. The lower deadwood scores the difference. There is a bonus for gin,
      which is none at all, and for beating the knocker.
  moves:
    take: {ask: "Do you want the {top of discard}?", say: "{you} takes the {top of discard}."}
    draw: {say: "{you} draws from the deck."}
    pass: {say: "{you} passes."}
    discard:
      ask: Which card do you discard?
      say: "{you} discards the {card}."
    knock:
      note: "deadwood {deadwood(hand without card)}"
      refused: "To knock, you need {limit} deadwood or less."
      say: "{you} discards the {card}, and knocks."
    take_to_knock: {ask: "The deck has run out. Take the {top of discard}, and knock?"}
  lines:
    count:
      after: let lead
      say:
        - {if: no hand, say: "Gin! {you} has no deadwood, and {left} has {deadwood(left.hand)}."}
        - if: lead < 0
          say: "Undercut! {you} has {points(hand)} deadwood, and {left} only {points(hand) + lead}."
        - "{you} has {points(hand)} deadwood. After laying off, {left} has {points(hand) + lead}."
      hold: true
  endings:
    end:
      - {if: max(players.score) == 0, say: "The deadwood is equal, so no one scores."}
      - "{winners} scores {max(players.score)}."
    dead_hand: "No one has knocked in time, so the deal is void."
  show:
    totals: {deadwood: deadwood(hand)}
    hide: [takes, put_back]

variants:
  oklahoma:
    help: The first upcard sets the limit for a knock, and an ace calls for gin
    setup:
      append: set limit to if top of discard.rank == A then 0 else pips[top of discard.rank]
    words:
      how to play:
        knock:
          You may knock as you discard, with no more deadwood than the first upcard counts. An ace
          calls for none.
  to-100:
    help: Deals go on, with the first turn passing round, until someone has 100 points
    play_for: win
    end: {score: score}
    match: {until: any player where total_score >= 100, winner: highest total_score}
    words:
      how to play:
        match: Deals go on until someone has 100 points.

examples:
  if neither wants the first upcard, the first player must draw:
    moves: [pass, pass]
    expect: {waiting: [1], legal: [draw]}
  whoever takes the first upcard discards:
    moves: [pass, take]
    expect: {phase: discarding, you: 2, 2.hand: 11}
  the defender lays off at both ends of a run, and on a set:
    variants: []
    given:
      phase: discarding
      1.hand: [4 clubs, 5 clubs, 6 clubs, 9 clubs, 9 hearts, 9 spades, J hearts, Q hearts,
        K hearts, 5 spades, K spades]
      2.hand: [3 clubs, 7 clubs, 8 clubs, 9 diamonds, 2 clubs, 2 hearts, 2 spades, A hearts,
        6 spades, Q diamonds]
    moves: knock K spades
    expect: {1.score: 12, 2.score: 0, winners: [1]}
  nothing is laid off against gin:
    variants: []
    given:
      phase: discarding
      1.hand: [A clubs, 2 clubs, 3 clubs, 4 clubs, 9 clubs, 9 hearts, 9 spades, J hearts,
        Q hearts, K hearts, K spades]
      2.hand: [5 clubs, 9 diamonds, 2 diamonds, 2 hearts, 2 spades, 4 spades, 5 spades,
        6 spades, 7 spades, 8 spades]
    moves: knock K spades
    expect: {1.score: 39, gin: true}
  a defender with less deadwood undercuts:
    variants: []
    given:
      phase: discarding
      1.hand: [A clubs, 2 clubs, 3 clubs, 9 clubs, 9 hearts, 9 spades, J hearts, Q hearts,
        K hearts, 8 diamonds, K spades]
      2.hand: [3 hearts, 9 diamonds, 2 diamonds, 2 hearts, 2 spades, 4 spades, 5 spades,
        6 spades, 7 spades, 8 spades]
    moves: knock K spades
    expect: {1.score: 0, 2.score: 30}
  at the wall, an ace does not follow a king:
    given:
      phase: wall
      discard: [A hearts]
      1.hand: [A clubs, 2 clubs, 3 clubs, 9 clubs, 9 hearts, 9 spades, Q hearts, K hearts,
        2 spades, 4 spades]
    expect: {legal: [pass]}
  a deal is void when both put the upcard back:
    variants: []
    given: {phase: drawing, discard: [7 hearts]}
    moves: [take, discard 7 hearts, take, discard 7 hearts]
    expect: {ending: dead_hand, winners: []}
  in Oklahoma the first upcard sets the limit:
    variants: [oklahoma]
    expect: {discard: [9 diamonds], limit: 9}
  the first to 100 wins:
    variants: [to-100]
    given:
      phase: discarding
      1.total_score: 90
      1.hand: [A clubs, 2 clubs, 3 clubs, 4 clubs, 9 clubs, 9 hearts, 9 spades, J hearts,
        Q hearts, K hearts, K spades]
    moves: knock K spades
    expect: {ending: match_over, winners: [1]}
