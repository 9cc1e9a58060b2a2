game: Things that nothing uses, such as a spare shelf
players: 2
options:
  speed: {default: 1, help: The speed}  # warning: Option `speed` is never used
dice:
  die: 1..6
  spare: 1..8  # warning: No `spare` ever comes into play. Add a step `roll spare`
cards:
  card: {each: {rank: 1..3}}  # warning: Add `put card in deck` to `setup`
tokens:
  chip: {}  # warning: No `chip` ever comes into play
zones:
  deck: {holds: card, stack: true}
  shelf: {holds: die}  # warning: Zone `shelf` is never used
  box: {holds: die}
values:
  score: {per: player}
  lives: 3  # warning: Value `lives` is never used
  turns: 0  # warning: `turns` is set, but nothing ever reads it
  rounds: {help: For players to look at}
  goal: 20
define:
  twice(n): n * 2  # warning: Definition `twice` is never used
  colours: [red, blue]  # warning: Definition `colours` is never used
  prices: {1: 5}  # warning: Definition `prices` is never used
routing:
  away: {1: box}  # warning: Routing table `away` is never used
setup: shuffle deck  # That there are no cards is said once, above.
phases:
  turn:
    do:
      - let kept = roll die  # warning: Nothing ever reads `kept`
      - add die to score
      - add 1 to turns
      - add 1 to rounds
    next: turn for next player
moves:
  pass: {}  # warning: Move `pass` is never used. Offer it in a step such as `choose pass`
penalties:
  fine: subtract 1 from score  # warning: Penalty `fine` is never used
end: {when: score >= goal, winner: you}
examples:
  an example is no use:
    given: {lives: 2}
    rolls: 1
    expect: {lives: 2}
