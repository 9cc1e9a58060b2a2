game: What `--set` can bring about is not dead
players: 2
options:
  sides: {default: 6, min: 2}
  ranks: {default: 3, min: 1}
  prize: {default: 1}
  bonus: {default: false}
  level: {default: easy, one_of: [easy, hard]}
dice:
  die: 1..sides
cards:
  card: {each: {rank: 1..ranks}}
zones:
  deck: {holds: card}
values:
  score: {per: player}
define:
  prizes: {1: prize, else: 1}
setup: put card in deck
phases:
  turn:
    do:
      - add roll die to score
      - add 1 to score if die == 20
      - add 1 to score if count(deck) == 9 and 9 in card.rank
      - add 1 to score if prizes[die] == 5
      - add 1 to score if bonus
      - add 1 to score if level == hard
    next: [extra if bonus, turn for next player]
  extra: {next: turn}
end: {when: score >= 20, winner: you}
