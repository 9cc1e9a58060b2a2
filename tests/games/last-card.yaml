game: Last Card
summary: Shed your cards; some reverse the play, skip a player or make one draw.
players: {min: 2, max: 4, default: 3}

cards:
  number: {each: {colour: colours, value: 1..3}}
  action:
    list:
      - {colour: red, effect: reverse, copies: 2}
      - {colour: blue, effect: skip, copies: 2}
      - {colour: red, effect: swap}
      - {colour: blue, effect: draw}

zones:
  deck: {holds: [number, action], stack: true, seen_by: nobody}
  hand: {per: player, holds: [number, action], seen_by: owner}
  pile: {holds: [number, action], stack: true, shows: top}

values:
  wanted: {one_of: colours}

define:
  colours: [red, blue]

setup:
  - put 2 number in deck
  - put action in deck
  - shuffle deck
  - deal 3 from deck to hand for each player

phases:
  turn:
    do: choose play or act or else take
    next:
      - end if count(players) == 1 or no deck
      - turn for next player

moves:
  play:
    pick: card in hand where card.kind == number and card.colour == wanted
    do:
      - move card to pile
      - set wanted to choose colour in colours if card.value == 3
      - eliminate you if no hand
  act:
    pick: card in hand where card.kind == action
    do:
      - move card to pile
      - reverse if card.effect == reverse
      - skip next player if card.effect == skip
      - penalty pick_up for next player if card.effect == draw
      - if: card.effect == swap
        do:
          - reveal hand to right
          - deal 1 from right.hand where kind == number to hand
      - eliminate player where no hand
  take:
    do: penalty pick_up

penalties:
  pick_up: deal 2 from deck to hand

end:
  loser: highest count(hand)

tiebreaks:
  - highest sum((hand where kind == number).value)

measures:
  pick_ups: times(pick_up)
