game: Face down
players: 2
cards: {card: {each: {rank: 1..9}}}
zones:
  hand: {holds: card, per: player, seen_by: owner}
  field: {holds: card, per: player}
  ambush: {holds: card, per: player, seen_by: owner}
  shown: {holds: card}
setup: put card in hand for each player
phases:
  turn: {do: choose hide or lurk or show or tidy, next: turn for next player}
moves:
  hide:
    pick: card in hand
    do:
      - turn card face down  # warning: hides nothing in `field`, which everyone sees. Give `field` `seen_by: owner`, and turn
      - move card to field
  lurk:
    pick: card in hand
    do: [turn card face down, move card to ambush]
  show:
    pick: card in hand
    do: [turn card face up, move card to shown]
  tidy:
    do:
      - turn field face down  # warning: hides nothing in `field`
      - turn shown face down  # Or they would stay in sight in the hand.
      - move shown to hand
end: {when: no hand, winner: highest count(ambush)}
