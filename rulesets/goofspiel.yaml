game: Goofspiel
summary: Bid in secret for each prize, and spend every card just once.
players: {min: 2, max: 6, default: 2}

options:
  highest_card: {default: 13, min: 1, max: 50, help: Cards run from 1 up to this}

cards:
  card: {each: {value: 1..highest_card}}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  prize: {holds: card}
  hand: {per: player, holds: card, seen_by: owner}
  played: {per: player, holds: card, stack: true}
  won: {per: player, holds: card}
  discard: {holds: card}

define:
  top_bidders: highest top of played.value

setup:
  - put card in hand for each player
  - put card in deck
  - shuffle deck

phases:
  round:
    do:
      - deal 1 from deck to prize
      - secretly choose bid
      - if: count(top_bidders) == 1
        do: move prize to top_bidders.won
        else: move prize to discard  # Ruling: a tied prize goes to no one.
    next:
      - end if count(deck) == 0
      - round

moves:
  bid:
    pick: card in hand
    do: move card to played

end:
  winner: highest sum(won.value)

strategies:
  match: bid lowest abs(card.value - sum(prize.value))
  one-up:
    - bid lowest card.value where card.value > sum(prize.value)
    - bid lowest card.value

measures:
  discarded: count(discard)
  winning_score: max(sum(won.value) for each player)

words:
  labels: {played: bids, won: prizes won, discard: tied prizes, highest sum(won.value): most points}
  how to play:
    prize: Each round, one prize is turned up. It is worth its number in points.
    bid: Everyone taps a card in secret. The highest card takes the prize. On a tie, no one does.
    sample:
      example: For the prize {card 1} a low card will do. Save your high cards for the high prizes.
    aim:
      about: end
      say: Each card can be bid only once. When the prizes are gone, the most points win.
  moves:
    bid:
      ask: "What do you bid for the {sum(prize.value)}?"
      say: "{you} bids {card}."
  lines:
    taken:
      before: move prize to top_bidders.won
      say: "{top_bidders} takes the {sum(prize.value)}."
      hold: true
    tied:
      before: move prize to discard
      say: "{top_bidders} tie, so no one takes the {sum(prize.value)}."
      hold: true
  endings:
    end: The last prize has gone.
  show:
    totals: {points: sum(won.value)}

examples:
  the highest bid takes the prize, and both cards are spent:
    given: {deck: [9, 2]}
    moves: [1 bid 5, 2 bid 12]
    expect: {2.won: [9], 1.hand: 12, 2.hand: 12, prize: [2]}
  nothing happens until all have bid:
    moves: 2 bid 12
    expect: {2.hand: 13, waiting: [1]}
  a tied prize is discarded:
    given: {deck: [9, 2]}
    moves: [1 bid 7, 2 bid 7]
    expect: {discard: [9], 1.won: [], 2.won: []}
  the highest total of prizes wins:
    options: {highest_card: 3}
    given: {deck: [1, 2, 3]}
    moves: [1 bid 1, 2 bid 2, 1 bid 3, 2 bid 3, 1 bid 2, 2 bid 1]
    expect: {1.won: [3], 2.won: [1], winners: [1]}
