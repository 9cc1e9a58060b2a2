game: Crazy Eights
summary: Match the suit or the rank, and be first to play your last card.
players: {min: 2, max: 7, default: 3}

# The rule set: five cards each, or seven between two players. An 8 goes on anything and names the
# next suit. If you cannot play, draw one card, which ends your turn. An empty deck is refilled
# with the shuffled discards. If everyone in turn can neither play nor draw, the game is blocked
# and the lowest hand wins.

options:
  reshuffles: {default: 3, min: 0, help: How often the discards may become a new deck}

cards:
  card:
    each:
      rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
      suit: suits

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  discard: {holds: card, stack: true, shows: top}
  hand: {per: player, holds: card, seen_by: owner}

values:
  wanted: {one_of: card.suit, help: The suit to follow}
  passes: {help: Passes in a row}
  reshuffled: 0

define:
  suits: [clubs, diamonds, hearts, spades]
  playable(card): card.rank == 8 or card.suit == wanted or card.rank == top of discard.rank
  points: {A: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 50, 9: 9, else: 10}

setup:
  - put card in deck
  - shuffle deck
  - deal (if players == 2 then 7 else 5) from deck to hand for each player
  - deal 1 from deck to discard
  - set wanted to top of discard.suit  # Ruling: an 8 turned up first stands for its own suit.

phases:
  turn:
    do:
      - if: count(deck) == 0 and count(discard) > 1 and reshuffled < reshuffles
        do:
          - move card in discard where card != top of discard to deck
          - shuffle deck
          - add 1 to reshuffled
      - choose play or else draw or else pass
    next: turn for next player

moves:
  play:
    pick: card in hand where playable(card)
    do:
      - move card to discard
      - set passes to 0
      - if: card.rank == 8
        do: set wanted to choose suit in suits
        else: set wanted to card.suit
  draw:
    when: count(deck) > 0
    do: deal 1 from deck to hand
  pass:
    do: add 1 to passes

end:
  gone_out: {when: count(hand) == 0, winner: you}
  blocked:
    when: passes == players
    winner: lowest sum(points[rank] for each hand)

strategies:
  thrifty:
    - play highest count(hand where suit == card.suit) where card.rank != 8
    - choose suit highest count(card in hand where card.suit == suit)

bot: thrifty

measures:
  turns: times(turn)
  blocked_games: times(blocked)
