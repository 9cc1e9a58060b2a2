game: A deck that runs out at a large table
players: {min: 2, max: 6}
cards:
  card: {each: {rank: 1..10}}
zones:
  deck: {holds: card, stack: true}
  hand: {per: player, holds: card}
setup:
  - put card in deck
  - deal 2 from deck to hand for each player
phases:
  turn:
    next: [end if top of deck.rank > 5, end]  # error: trial game for 6 players
end: {winner: you}
