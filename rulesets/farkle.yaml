game: Farkle
summary: Set scoring dice aside and roll the rest, until you bank or a roll scores nothing.
players: {min: 2, default: 3}

# The rule set: six dice. A single 1 scores 100 and a single 5 scores 50. Three alike score 100
# times the face, or 1,000 for 1s, and each further die alike adds that much again. A run of six
# or three pairs score 1,500. Dice score only with others of the same roll. There is no least
# score to get on the board. Once someone has reached the goal, everyone else has one more turn.

options:
  goal: {default: 10000, min: 1, help: The score that starts the last round}

dice:
  die: 1..6

zones:
  cup: {holds: die}
  aside: {holds: die}

values:
  score: {per: player}
  total: {help: What you have set aside in this turn}
  closer: {start: nobody, help: The first to reach the goal}

define:
  single: {1: 100, 5: 50, else: 0}
  triple: {1: 1000, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}
  worth(pips, n): if n >= 3 then triple[pips] * (n - 2) else single[pips] * n
  face_points(dice, pips): worth(pips, count(dice where face == pips))
  full_set(dice): count(dice) == 6 and (run(dice) == 6 or sets(dice, 2) == 3)
  all_score(dice): full_set(dice) or no d in dice where face_points(dice, d) == 0
  points(dice): if full_set(dice) then 1500 else sum(face_points(dice, f) for each f in 1..6)

setup:
  - put 6 die in cup

phases:
  throw:
    do:
      - roll cup
      - choose keep or else farkle
      - move aside to cup if count(cup) == 0  # Hot dice: all six have scored, and may go again.
      - choose roll or bank
    next: throw
  handover:
    do:
      - set total to 0
      - move aside to cup
      - set closer to you if closer == nobody and score >= goal
    next:
      - end if next player == closer
      - throw for next player

moves:
  keep:
    pick: some dice in cup where all_score(dice)
    do:
      - add points(dice) to total
      - move dice to aside
  farkle: {next: handover, help: Nothing scores and the turn's total is lost}
  roll: {}
  bank: {do: add total to score, next: handover}

end:
  winner: highest score

strategies:
  steady:
    - keep highest points(dice)
    - roll if closer != nobody and score + total <= max(players.score)
    - bank if total >= 300 and count(cup) < 4
    - bank if total >= 3000
    - roll

bot: steady

measures:
  turns: times(handover)
  farkles: times(farkle)
  winning_score: max(players.score)

words:
  labels: {total: turn total, aside: dice set aside, closer: first to the goal}
  how to play:
    turn:
      Roll, and tap the scoring dice that you want to keep. Then roll the rest, or bank your total.
    singles: {about: single, example: "{die 1} scores 100, and {die 5} scores 50."}
    triples:
      about: triple
      example:
        "{die 4} {die 4} {die 4} score 400, and three 1s 1000. Each further one adds as much
        again."
    sets:
      about: points
      say:
        A run of six, or three pairs, score 1500. Once all six have scored, you may roll them all
        again.
    farkle: A roll in which nothing scores is a farkle, and loses the turn's total.
    aim:
      about: end
      say: When someone has banked {goal}, the others get one more turn. The highest score wins.
  moves:
    keep:
      ask: Which scoring dice do you keep?
      note: "{points(dice)} points"
      say: "{you} keeps {dice}, for {points(dice)}."
    farkle:
      ask: Nothing scores.
      say:
        - {if: total > 0, say: "Farkle! Nothing scores, and {you} loses {total}."}
        - Farkle! Nothing scores.
    roll:
      ask: "Roll {count(cup)} {die|dice}, or bank {total}?"
      say: "{you} goes on."
    bank: {note: "makes {score + total}", say: "{you} banks {total}."}
  lines:
    hot_dice: {instead of: move aside to cup, in: throw, say: "Hot dice! All six have scored."}
    last_round:
      instead of: set closer to you
      say: "{you} has reached {goal}. Everyone else gets one more turn."
  endings:
    end: "{closer} reached {goal}, and everyone else has had a last turn."
  show:
    hide: [closer]

examples:
  only scoring dice can be kept:
    rolls: 1 5 2 2 3 4
    expect: {legal: [keep 1, keep 5, keep 1 5]}
  each die past three alike adds as much again:
    rolls: 4 4 4 4 1 2
    moves: [keep 4 4 4 4 1, bank]
    expect: {1.score: 900, you: 2}
  a run scores 1,500, and all six dice may go again:
    rolls: 1 2 3 4 5 6, 2 2 3 3 4 4
    moves: [keep 1 2 3 4 5 6, roll, keep 2 2 3 3 4 4]
    expect: {total: 3000, cup: 6}
  a roll that scores nothing loses the total:
    rolls: 1 1 1 2 3 4, 2 3 4
    moves: [keep 1 1 1, roll, farkle]
    expect: {1.score: 0, you: 2}
  after the goal everyone else has one more turn:
    players: 2
    given: {1.score: 9900, 2.score: 9500}
    rolls: 1 2 2 3 3 4, 6 6 6 2 3 4
    moves: [keep 1, bank, keep 6 6 6, bank]
    expect: {1.score: 10000, winners: [2]}
