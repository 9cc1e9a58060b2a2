game: A match of deals between teams, with ranks in order, sets and states
players: 4
teams: [[1, 3], [2, 4]]
use: standard-deck
cards:
  card:
    state:
      tired: false
      worn: 0..2  # warning: No step ever changes the state `worn`
zones:
  won: {holds: card, per: team, lasts: deal}
values:
  points: {per: team}
  called: {one_of: ranks, lasts: deal}
  streak: {per: player, lasts: match}
define:
  ranks: [A, 2..4, K]
  strength(c): (c.suit == hearts), then c.rank
phases:
  turn:
    do:
      - new deal
      - shuffle deck
      - deal 4 from deck to hand for each player
      - set called to K if games_played == 2
      - set called to A if games_won > partner.games_won
      - add 1 to points if called > 4 or called < 3
      - add 1 to points if any hand where rank > A and rank < 3
      - add 1 to points if any hand where rank > K  # warning: From the lowest, the order is `A`, `2`, `3`, `4` and `K`
      - add 1 to points if games_played > 9  # warning: `games_played` is at least 0 and at most 3
      - add count(some cards in hand + won where count(cards) == 2) to points
      - add 1 to streak if count(hand + won) > 20
      - set hand.tired to true
      - choose play or meld or dump
      - eliminate you until next deal if streak > 9
    next: turn for next player
moves:
  play:
    pick:
      - card in hand where suit == hearts if possible
      - where rank < A if possible  # warning: `rank < A` is never true, so it never narrows the pick
    do: [add 1 to points if strength(card) >= max(strength(c) for each c in hand), move card to won]
  meld: {pick: 2 cards in hand, do: move cards to won}
  dump: {pick: 21 cards in hand, do: move cards to won}  # warning: There are never so many to pick
end: {when: points >= 20, winner: you, score: points}
match: {games: 3, until: any player where total_score > 50, winner: highest total_score}
