game: Conditions that always come out the same way
players: {min: 3, max: 5}
options:
  goal: {default: 20, min: 10}
dice:
  die: 1..6
  even: [2, 4, 6]
  pair: 1..6
values:
  score: {per: player}
  mode: {one_of: [easy, hard], start: easy}
  doubled: false
define:
  lucky: die > 6
phases:
  turn:
    do:
      - roll die and even and 2 pair
      - add die to score
      - add 1 to score if die == 0  # warning: `die` is at least 1 and at most 6
      - add 1 to score if even == 3  # warning: `even` can only be `2`, `4` or `6`
      - add 1 to score if sum(pair) > 12  # warning: at most 12
      - add 1 to score if die * 2 + 1 > 13  # warning: at least 3 and at most 13
      - add 1 to score if die % 3 == 3  # warning: at most 2
      - add 1 to score if die in [7, 11]  # warning: `die in [7, 11]` is never true
      - add 1 to score if die == 1 and die == 2  # warning: `die` cannot be all of that at once
      - add 1 to score if score > 5 and score <= 5  # warning: Is `or` meant?
      - add 1 to score if players == 2  # warning: `players` is at least 3 and at most 5
      - add 1 to score if seat == 6  # warning: `seat` is at least 1 and at most 5
      - add 1 to score if goal < 10  # warning: `goal` is at least 10
      - add 1 to score if score < 0  # warning: `score` is at least 0
      - add 1 to score if mode == hard  # warning: No step changes `mode`, so it stays `easy`
      - add 1 to score if doubled  # warning: No step changes `doubled`, so it stays `false`
      - add 1 to score if lucky  # warning: `lucky` is never true, so this step is never done. `die`
      - add 1 to score if any pair where face == 9  # warning: `face` is at least 1 and at most 6
      - add 1 to score if not (die <= 6)  # warning: `die` is at least 1 and at most 6
      - add 1 to score if 1 > 2  # warning: Correct the condition
      - add 1 to score if n == 4 for each n in 1..3  # warning: `n` is at least 1 and at most 3
      - while: die > 8  # warning: so these steps are never done
        do: roll die
      - if: die != 1 or die > 0  # warning: is always true, so its `else` is never done
        do: add 1 to score
        else: add 2 to score
    next: turn for next player
end: {when: score >= goal, winner: you}
