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
