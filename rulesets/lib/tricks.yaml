summary: Follow suit. The best trump takes the trick, or else the best of the suit led.
use: [standard-deck]

# A game deals, may set `trumps`, and goes to the phase `trick` for whoever leads. When the hands
# are played out, play goes on to the game's own phase or ending called `scoring`.
#
# For cards that change suit or rank, define `playing_suit` or `playing_rank` again. For more rules
# on what may be played, give the move `play` another `pick`.

zones:
  trick: {holds: card, stack: true, lasts: deal, help: The cards played to this trick}
  won: {per: player, holds: card, lasts: deal, help: The cards in the tricks taken}

values:
  trumps: {one_of: [none, clubs, diamonds, hearts, spades], lasts: deal}
  taker: {start: nobody, lasts: deal, help: Who has played the best card of the trick}
  tricks_won: {per: player, lasts: deal}

define:
  playing_suit(card): card.suit
  playing_rank(card): card.rank
  led_suit: playing_suit(bottom of trick)
  follows(card): any trick and playing_suit(card) == led_suit
  strength(card): (playing_suit(card) == trumps), then follows(card), then playing_rank(card)
  wins(card): no other in trick where strength(other) > strength(card)

actions:
  deal_hands(size):
    - new deal
    - shuffle deck
    - deal size from deck to hand for each player

phases:
  trick:
    do:
      - choose play for each player
      - move trick to taker.won
      - add 1 to taker.tricks_won
    next:
      - trick for taker if any taker.hand
      - scoring

moves:
  play:
    pick: card in hand where follows(card) if possible
    do:
      - set taker to you if wins(card)
      - move card to trick

words:
  labels: {won: cards taken, tricks_won: tricks}
  moves:
    play:
      ask: [{if: no trick, say: Your lead.}, "Follow {led_suit} if you can."]
      refused: "You must follow {led_suit}."
      say: [{if: no trick, say: "{you} leads the {card}."}, "{you} plays the {card}."]
  lines:
    taken: {before: move trick to taker.won, say: "{taker} takes the trick.", hold: true}
  show:
    hide: [taker]
