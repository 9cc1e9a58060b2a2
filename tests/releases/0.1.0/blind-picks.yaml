game: Blind picks
players: 2
cards:
  card: {list: [{name: Safe, copies: 9}, {name: Gem, copies: 3}, {name: Maid}]}
dice:
  die: 1..3
zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  pile: {holds: card, stack: true}
  hand: {holds: card, per: player, seen_by: owner}
  cup: {holds: die, per: player, seen_by: owner}
values:
  turns: 0
setup:
  - put card in deck
  - shuffle deck
  - deal 4 from deck to hand for each player
  - deal 1 from deck to pile
  - put 4 die in cup for each player
  - roll cup for each player
phases:
  turn:
    do:
      - choose steal
      - choose peek
      - choose swipe
      - secretly choose dig
      - add 1 to turns
    next: turn for next player
moves:
  steal: {pick: card in left.hand, do: move card to hand}
  peek:
    pick: card in [top of deck, top of pile]
    do: reveal card to you
  swipe: {pick: some dice in left.cup where count(dice) <= 2, do: move dice to cup}
  dig: {pick: card in deck, do: reveal card to you}
end:
  when: turns == 6
  loser: player where any hand where name == Maid
