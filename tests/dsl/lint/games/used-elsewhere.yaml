game: Things that only a declaration, a strategy, a measure or a variant uses
players: 2
options:
  sides: {default: 6, min: 1}
  nerve: {default: 3}
  fine: {default: 2}
  helped: {default: 2}
dice:
  die: 1..sides
cards:
  card: {each: {suit: suits}}
values:
  score: {per: player}
  rolls: 0
  wanted: {one_of: [red, blue]}
  stormy: false
  dark: false
define:
  suits: [red, blue]
  lucky: {2: 1, 5: 1}
phases:
  turn:
    do:
      - add roll die to score
      - add 1 to rolls
      - add 1 to score if die in lucky and wanted == red
      - set wanted to choose suit in card.suit
      - add 1 to score if stormy and dark  # It takes two variants together.
      - choose pass or help
    next: [turn for next player]
  overtime: {do: choose cheat, next: turn}
moves:
  pass: {}
  cheat: {}
  help: {when: helped < 3}
penalties:
  caught: subtract fine from score
end: {when: score >= 20, winner: you}
strategies:
  calm: pass if score > nerve
measures:
  thrown: rolls
variants:
  long:
    phases: {turn: {next: {prepend: overtime if die == 1}}}
    moves: {cheat: {right: die > 1, wrong: caught}}
  storm: {setup: set stormy to true}
  night: {phases: {turn: {do: {append: set dark to true}}}}
