game: Stalls
summary: Roll for coins, and take one card from the stall in each turn. A game with planted answers.
players: {min: 2, max: 4, default: 2}

options:
  rounds: {default: 4, min: 1}
  crown: {default: 0, help: What the Crown scores more than the others}
  straw: {default: false, help: Whether the Straw scores nothing}
  trophy: {default: false, help: Whether only a player who is 7 ahead may take the Trophy}

dice: {die: 1..6}

cards:
  card:
    list:
      - {name: Apple, shift: 0, copies: 6}
      - {name: Bread, shift: 1, copies: 6}
      - {name: Candle, shift: 2, copies: 6}
      - {name: Drum, shift: 3, copies: 6}
      - {name: Egg, shift: 4, copies: 6}
      - {name: Crown, shift: 5, copies: 6}
      - {name: Straw, shift: 6, copies: 6}
      - {name: Trophy, shift: 7, copies: 6}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  stall: {holds: card}
  basket: {per: player, holds: card}

values:
  round: 0
  score: {per: player}

define:
  bonus(card): if card.name == Crown then crown else 0
  counts(card): card.name != Straw or not straw
  leads: score >= right.score + 7

setup:
  - put card in deck
  - shuffle deck

phases:
  turn:
    do:
      - add 1 to round if seat == 1
      - add roll die to score
      - move stall to bottom of deck
      - deal 4 from deck to stall
      - choose take or else pass
    next:
      - end if round == rounds and seat == players
      - turn for next player

moves:
  take:
    pick: card in stall where name != Trophy or not trophy or leads
    do:
      # Each card scores 1 to 6, but on other faces. So they are equal, and yet games differ.
      - add (roll die + card.shift) % 6 + 1 + bonus(card) to score if counts(card)
      - move card to basket
  pass: {}

end: {winner: highest score}
