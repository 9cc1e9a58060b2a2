game: Steps that change nothing
players: 2
cards:
  card: {each: {rank: 1..9}}
zones:
  deck: {holds: card, stack: true}
  hand: {per: player, holds: card}
  spare: {holds: card}
values:
  score: {per: player}
setup:
  - shuffle deck  # warning: since `deck` is always empty here. Move it further down
  - put card in deck
  - put 0 card in deck  # warning: its number of pieces is never above 0
phases:
  turn:
    do:
      - deal 1 from spare to hand  # warning: No step brings a piece into `spare`
      - deal 0 from deck to hand  # warning: never above 0
      - move hand to hand  # warning: the pieces already lie there
      - move hand to left.hand
      - move top of deck to bottom of deck
      - move hand where rank > 9 to deck  # warning: since `rank > 9` is never true
      - add 0 to score  # warning: its amount is always 0
      - set score to score  # warning: it sets `score` to itself
      - set score to left.score
      - set score to 1 for first highest max(players.score)  # warning: so they always tie
      - set score to 2 for first highest count(hand)
      - skip left  # warning: the turn never goes to `next player`
      - deal 1 from deck to hand
    next: turn for left
end: {when: count(deck) == 0, winner: you}
tiebreaks: highest score  # warning: there is no tie to break
