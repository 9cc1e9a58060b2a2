game: A player who folds is back for the ending, and a library's hand needs no new deal
players: 3
use: standard-deck
values:
  chips: {per: player, start: 5}
setup: [shuffle deck, deal 1 from deck to hand for each player]
phases:
  turn:
    do:
      - eliminate you until next deal if any hand where rank < 5
      - add 1 to chips for each player
    next: end
end: {winner: highest chips}
