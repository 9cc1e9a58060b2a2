game: Sevens
summary: Build each suit outward from its middle card, and be first to empty your hand.
players: {min: 2, max: 5, default: 3}

cards:
  card: {each: {rank: 5..9, suit: [red, green, blue]}}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  hand: {per: player, holds: card, seen_by: owner}
  row: {index: card.suit, holds: card}

define:
  fits(card): card.rank == 7 or any row[card.suit] where abs(rank - card.rank) == 1

setup:
  - put card in deck
  - shuffle deck
  - while: any deck
    do: deal 1 from deck to hand for each player
  - start with player where any hand where rank == 7 and suit == red

phases:
  turn:
    do: choose play or else pass
    next: turn for next player

moves:
  play:
    pick: card in hand where fits(card)
    do: move card to row[card.suit]
  pass: {}

end: {when: no hand, winner: you}
