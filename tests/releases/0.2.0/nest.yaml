game: Nest
players: 2
use: nest-parts.yaml
options:
  head_start: {default: 0, min: 0, max: 4}
cards:
  card: {file: nest.xlsx, skip: [Notes]}
zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  nest: {holds: card, per: player}
setup:
  - put card in deck
  - shuffle deck
  - draw 2 for each player
phases:
  turn:
    do: [draw 1, choose play]
    next: [end if no deck and seat == players, turn for next player]
moves:
  play:
    pick: card in hand
    do: [move card to nest, do card.effect]
end:
  winner: highest sum(nest.points) + (if seat == 2 then head_start else 0)
strategies:
  greedy: play highest points
pace: {decision: 8}
words:
  labels: {nest: hoard}
  how to play: ["Tap a card, such as {Ring}, to keep it."]
  moves:
    play: {say: "{you} keeps {card}, for {card.points} {point|points}."}
  show:
    totals: {worth: sum(nest.points)}
examples:
  a thief takes a card:
    given: {1.hand: [Thief], 2.nest: [Ring]}
    moves: play Thief
    expect: {1.nest: [Thief, Ring], 2.nest: []}
