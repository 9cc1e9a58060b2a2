game: Talk of deals in a game that has just one
players: 3
use: standard-deck
zones:
  table: {holds: card, lasts: deal}  # warning: `lasts: deal` changes nothing, since no step says `new deal`
values:
  score: {per: player, lasts: match}  # warning: there is no `match`
setup: [shuffle deck, deal 3 from deck to hand for each player]
phases:
  turn:
    do:
      - deal 1 from hand to table
      - add count(table) to score
      - eliminate you until next deal if score > 5  # warning: There is no next deal
      - shuffle deck
    next: [turn if any hand, end]
end: {winner: highest score}
