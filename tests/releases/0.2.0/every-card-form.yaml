# Not a game to play: it has the forms for card games that every-form.yaml lacks.
game: Every card form
summary: A little more of everything.
players: 4
use: [standard-deck]
teams: {us: [1, 3], them: [2, 4]}
play_for: score
match: {games: 3, until: any player where total_score >= 200, winner: highest total_score}

cards:
  unit:
    list:
      - {name: Knight, cost: 3, effect: "draw 2; add this.cost to chips"}
      - {name: Squire, cost: 1, effect: "draw 2; add this.cost to chips"}
      - {name: Herald, cost: 2, effect: "pay left, 3", copies: 2}
      - {name: Peasant, cost: 0, effect: ""}
    state: {tired: false, wounds: 0..2, mood: [calm, angry]}

zones:
  starter: {holds: card, lasts: deal}
  trick: {holds: card, stack: true, lasts: deal}
  won: {per: team, holds: card, seen_by: team, lasts: deal}
  camp: {holds: unit}
  army: {per: player, holds: unit, lasts: deal}

values:
  points: {per: team}
  bold: {per: team, start: false, lasts: deal}
  chips: {per: player, start: 10, lasts: match, seen_by: team}
  trumps: {one_of: suits, lasts: deal}

define:
  pips: {J: 10, Q: 10, K: 10, A: 1, else: 5}
  strength(card): (card.suit == trumps), then card.rank
  quality(cards): alike(cards.rank), then lowest different(cards.suit), then cards.rank
  fifteens: count(some cards in hand + starter where sum(pips[rank] for each cards) == 15)
  melded: best_split(count(meld) for each some meld in hand where count(meld) >= 3 and different(meld.rank) == 1)
  best_hand: max(quality(cards) for each 5 cards in hand + starter)

setup:
  - put unit in camp

actions:
  draw(n):
    - deal 1 from deck to hand
    - draw n - 1 if n > 1
  pay(payee, amount):
    - subtract amount from chips
    - add amount to payee.chips
  clear(zone): move zone to deck if count(zone) > 1
  rest:
    - set army.tired to false
    - choose drill or fold

phases:
  dealing:
    do:
      - new deal
      - shuffle deck
      - draw 6 for each player
      - deal 1 from deck to starter
      - turn (first hand) face up if any hand
      - secretly choose pass
      - move hand to left.hand for each player at once
      - rest for partner
    next: playing
  playing:
    do:
      - choose play or recruit or fold for each player
      - add fifteens + melded to points
      - add 1 to left.points if any hand where suit == hearts
      - add 13 to points[us] if any card in won where card.suit == spades and card.rank == Q
      - set bold to max(hand.rank) > J if any hand
      - add 2 to points if bold and left.team != team and run(hand.rank) >= 3
      - add count(hand + top of trick) to chips if any trick
      - move first 2 cards in hand where different(cards.suit) == 1 to won if any 2 cards in hand where different(cards.suit) == 1
      - move highest (suit == trumps), then rank among trick to won
      - move highest strength(card) among card in trick to partner.hand
      - add 5 to chips for each highest best_hand if no player where count(hand) < 5
      - clear trick
      - clear starter
    next:
      - end if points >= 20
      - dealing for next player

moves:
  pass: {pick: 2 cards in hand, do: move cards to won}
  play:
    pick:
      - card in hand where suit == trumps if possible
      - where rank != Q if possible
      - where not face_up if possible
    do: move card to trick
  recruit:
    pick: unit in camp where cost <= chips if possible
    do: [do unit.effect, move unit to army]
  drill:
    pick: unit in army where not tired and wounds > 0
    do: [set unit.mood to angry, subtract 1 from unit.wounds, set unit.tired to true]
  fold: {do: eliminate you until next deal if count(players) > 1}

end:
  winner: highest points
  score: points + chips
  rich:
    when: chips > 40
    winner: highest chips, then lowest count(hand), then bold
