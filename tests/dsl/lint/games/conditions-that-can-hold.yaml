game: Conditions at the very edge of what can happen
players: {min: 3, max: 5}
dice:
  die: 1..6
  pair: 1..6
values:
  score: {per: player}
  debt: 0
  streak: 0
  mode: {one_of: [easy, hard]}
phases:
  turn:
    do:
      - roll die and 2 pair
      - add die to score
      - subtract die from debt
      - set streak to streak + 1
      - set mode to hard if debt < -30
      - add 1 to score if die == 1 or die == 2
      - add 1 to score if die >= 6 and die <= 6
      - add 1 to score if die != 1 and die != 2
      - add 1 to score if sum(pair) == 12
      - add 1 to score if count(pair) == 2 and alike(pair) == 2
      - add 1 to score if 0 - die == -6 and abs(0 - die) == 6
      - add 1 to score if (1 - die) / 2 == -3 and (1 - die) % 3 == 2
      - add 1 to score if players == 5 and seat == 5
      - add 1 to score if score > 5 and left.score < 5
      - add 1 to score if streak == 1000
      - add 1 to score if mode == hard
    next: turn for next player
end: {when: score >= 50, winner: you}
