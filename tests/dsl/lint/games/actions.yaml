game: Actions and effects are followed, also where they come back to themselves
players: 2
dice: {die: 1..6}
cards:
  card:
    list:
      - {name: Smith, effect: draw 2; add bonus to score}
      - {name: Witch, effect: penalty curse; choose pass}
      - {name: Rock, effect: ""}
      - {name: Dud, effect: add 1 to score if die == 7}  # warning: `die == 7` is never true
zones:
  deck: {holds: card}
  hand: {holds: card, per: player}
  table: {holds: card}
values: {score: {per: player}}
define: {bonus: 2}
actions:
  draw(n): [deal 1 from deck to hand, draw n - 1 if n > 1]
  throw: [let pips = roll die, again if pips == 6]
  again: throw
  clear(pile): move pile to deck
  tidy: clear table  # warning: Action `tidy` is never used
  ping(n): pong n  # warning: Action `ping` is never used
  pong(n): ping n  # warning: Action `pong` is never used
  early: add late to score  # warning: `late` is read before its `let`
penalties:
  curse: subtract 1 from score
moves:
  pass: {}
setup: [put card in deck, draw 1 for each player]
phases:
  turn:
    do:
      - throw
      - add pips to score
      - early
      - let late = 1
      - do card.effect for each card in hand
      - clear hand
      - draw 1
    next: turn for next player
end: {when: score >= 20, winner: you}
