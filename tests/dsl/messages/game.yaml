game: Sample
players: {min: 2, max: 4}
options:
  goal: {default: 10, min: 1}
dice:
  die: [1, 2, 3, 4, 5, 6]
cards:
  card: {each: {suit: [red, blue], value: 1..3}}
zones:
  hand: {per: player, holds: die}
  centre: {holds: die}
  deck: {holds: card, stack: true}
  pile: {per: player, holds: card}
values:
  score: {per: player}
setup:
  - put 2 die in hand for each player
  - put card in deck
routing:
  passing:
    1: centre
    2: left.hand
phases:
  turn:
    do:
      - roll hand
      - route hand by passing
      - choose draw or bank
    next: turn for next player
moves:
  draw:
    do: deal 1 from deck to pile
  bank:
    do: add sum(hand) to score
end:
  when: score >= goal or count(deck) == 0
  winner: highest score
