game: Crazy Eights
summary: Match the suit or the rank, and be first to play your last card.
players: {min: 2, max: 7, default: 3}

# The rule set: five cards each, or seven between two players. An 8 goes on anything and names the
# next suit. If you cannot play, draw one card, which ends your turn. An empty deck is refilled
# with the shuffled discards but the top one, at most `reshuffles` times, so that every game ends.
# If everyone in turn can neither play nor draw, the game is blocked and the lowest hand wins:
# an 8 counts 50, a picture card 10, an ace 1 and any other card its number.

options:
  reshuffles: {default: 3, min: 0, help: How often the discards may become a new deck}

cards:
  card:
    each:
      rank: [A, 2..10, J, Q, K]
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

words:
  labels: {wanted: suit to follow, discard: pile}
  how to play:
    turn:
      about: playable
      say: Tap a card that matches the suit to follow, or the rank of the top card.
    sample: {about: playable, example: "On {5 hearts} you may play {K hearts} or {5 clubs}."}
    eights:
      about: playable
      example: "{8 spades} An 8 goes on anything, and you name the next suit."
    draw: {about: draw, say: "If you cannot play, draw one card, which ends your turn."}
    aim: {about: end, say: "The first to play their last card wins."}
  moves:
    play:
      ask: "Play {wanted}, any {top of discard.rank} or any 8."
      refused: "It has to be {wanted}, any {top of discard.rank} or any 8."
      say: "{you} plays the {card.rank} of {card.suit}."
    draw: {ask: None of your cards fits., say: "{you} cannot play, and draws a card."}
    pass:
      ask: None of your cards fits, and the deck is empty.
      say: "{you} cannot play or draw."
    choose suit: {ask: "Which suit comes next?", say: "{you} asks for {suit}."}
  endings:
    gone_out: "{you} has played their last card."
    blocked: No one can play or draw, so the lowest hand wins.
  show:
    hide: [passes, reshuffled]

examples:
  two players get seven cards each:
    players: 2
    expect: {1.hand: 7, 2.hand: 7, discard: 1, deck: 37}
  you match the suit or the rank, or play an 8:
    given: {discard: [5 clubs], wanted: clubs, 1.hand: [K clubs, 5 hearts, 8 spades, 2 hearts]}
    expect: {legal: [play K clubs, play 5 hearts, play 8 spades]}
  an 8 names the next suit:
    given: {1.hand: [8 spades, 2 hearts]}
    moves: [play 8 spades, choose suit hearts]
    expect: {wanted: hearts, you: 2}
  an empty deck is refilled with all but the top discard:
    given: {deck: [], discard: [5 clubs, 9 clubs], wanted: clubs, 1.hand: [2 hearts]}
    moves: draw
    expect: {1.hand: [2 hearts, 9 clubs], discard: [5 clubs], you: 2}
  playing your last card wins:
    given: {discard: [5 clubs], wanted: clubs, 1.hand: [K clubs]}
    moves: play K clubs
    expect: {ending: gone_out, winners: [1]}
  in a blocked game the lowest hand wins:
    players: 2
    options: {reshuffles: 0}
    given:
      deck: []
      discard: [5 clubs, 9 clubs]
      wanted: clubs
      1.hand: [K hearts]
      2.hand: [A hearts, 7 spades]
    moves: [pass, pass]
    expect: {ending: blocked, winners: [2]}
