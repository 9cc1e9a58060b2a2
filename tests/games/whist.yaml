game: Whist
summary: Follow suit, and take more tricks with your partner than the other pair does.
players: 4

options:
  ranks: {default: 4, min: 1, max: 13, help: Cards in each suit}

cards:
  card: {each: {rank: 1..ranks, suit: suits}}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  hand: {per: player, holds: card, seen_by: owner}
  played: {per: player, holds: card, stack: true}
  won: {per: player, holds: card, seen_by: nobody}

values:
  trumps: {one_of: suits}
  led: {one_of: suits}

define:
  suits: [clubs, diamonds, hearts, spades]
  leading: no player where any played
  follows(card): leading or card.suit == led or led not in hand.suit
  power(card): if card.suit == trumps then 100 + card.rank else if card.suit == led then card.rank else 0
  tricks: (count(won) + count(left(2).won)) / 4

setup:
  - put card in deck
  - shuffle deck
  - reveal bottom of deck
  - set trumps to bottom of deck.suit
  - deal ranks from deck to hand for each player

phases:
  trick:
    do:
      - choose play for each player
      - let taker = highest power(top of played)
      - move played to taker.won for each player
    next:
      - end if no hand
      - trick for taker

moves:
  play:
    pick: card in hand where follows(card)
    do:
      - set led to card.suit if leading
      - move card to played

end:
  winner: highest tricks

strategies:
  greedy: play highest power(card)

measures:
  first_pair: seat(1).tricks
