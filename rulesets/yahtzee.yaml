game: Yahtzee
summary: Roll five dice up to three times, and fill one of your thirteen boxes.
players: {min: 1, default: 2}
play_for: score

options:
  further_yahtzees: {default: true, help: Whether they earn 100 and serve as jokers}

dice:
  die: 1..6

zones:
  cup: {holds: die}

values:
  score: {per: player}
  open: {per: player, index: boxes, start: true}
  upper: {per: player, help: "The total of your upper six boxes, counted as far as 63"}
  has_fifty: {per: player, start: false, help: Whether your Yahtzee box holds 50}

define:
  boxes: [ones, twos, threes, fours, fives, sixes, three_of_a_kind, four_of_a_kind, full_house,
    small_straight, large_straight, yahtzee, chance]
  upper_box: {1: ones, 2: twos, 3: threes, 4: fours, 5: fives, 6: sixes}
  is_upper(box): box <= sixes
  further_yahtzee: further_yahtzees and alike(cup) == 5 and not open[yahtzee]
  # Ruling: a further Yahtzee may go in any open box, and is a joker once its upper box is filled.
  joker: further_yahtzee and not open[upper_box[max(cup)]]
  worth(box):
    if is_upper(box) then sum(cup where upper_box[face] == box)
    else if box == three_of_a_kind and alike(cup) >= 3 then sum(cup)
    else if box == four_of_a_kind and alike(cup) >= 4 then sum(cup)
    else if box == full_house and (alike(cup) == 3 and different(cup) == 2 or joker) then 25
    else if box == small_straight and (run(cup) >= 4 or joker) then 30
    else if box == large_straight and (run(cup) == 5 or joker) then 40
    else if box == yahtzee and alike(cup) == 5 then 50
    else if box == chance then sum(cup)
    else 0
  # Only for the strategy: what a box is worth saving for.
  par: {ones: 2, twos: 5, threes: 8, fours: 10, fives: 12, sixes: 15, three_of_a_kind: 17,
    four_of_a_kind: 10, yahtzee: 9, chance: 22, else: 14}

setup:
  - put 5 die in cup

phases:
  rolling:
    do:
      - roll cup
      - choose reroll or stand
      - choose reroll or stand
    next: scoring
  scoring:
    do: choose fill
    next:
      - end if no player where any box in boxes where open[box]
      - rolling for next player

moves:
  reroll: {pick: some dice in cup, do: roll dice}
  stand: {next: scoring}
  fill:
    pick: box in boxes where open[box]
    do:
      - add worth(box) to score
      - add 100 to score if further_yahtzee and has_fifty
      - name: upper bonus
        if: is_upper(box) and upper < 63
        do:
          - set upper to min(upper + worth(box), 63)
          - add 35 to score if upper == 63
      - set has_fifty to true if box == yahtzee and alike(cup) == 5
      - set open[box] to false

end:
  winner: highest score

strategies:
  collector:
    - stand if alike(cup) == 5
    - stand if any box in [full_house, large_straight] where open[box] and worth(box) > 0
    - reroll where count(dice) == 1 and run(cup without dice) == 4
      if open[small_straight] or open[large_straight]
    - reroll highest alike(cup without dice), then count(dice), then sum(cup without dice)
    - fill highest worth(box) - par[box]

bot: collector

measures:
  rerolls: times(reroll)
  winning_score: max(players.score)

words:
  labels: {stand: score now, upper: upper total, further_yahtzees: further Yahtzees}
  how to play:
    roll: Roll five dice. Up to twice, tap any of them and roll those again.
    fill: Then fill one of your open boxes. Each shows what it would score.
    boxes:
      Ones to sixes add up the dice of that face. Three or four of a kind, and chance, add up all
      five.
    sample:
      about: worth
      example:
        "{die 2} {die 2} {die 5} {die 5} {die 5} is a full house, for 25. Four in a row score 30,
        five 40, and five alike 50."
    bonus: With 63 in ones to sixes, you get a bonus of 35.
    aim: {about: end, say: "When all thirteen boxes are filled, the highest score wins."}
  moves:
    reroll: {ask: "Which dice do you roll again?", say: "{you} picks up {dice}."}
    stand: {say: "{you} keeps these dice."}
    fill:
      ask: Which box do you fill?
      note: "{worth(box)}"
      say: "{you} scores {worth(box)} for {box}."
  lines:
    rolled: {after: roll dice, say: "{you} now has {cup}."}
    bonus: {before: add 35 to score, say: "The upper boxes have reached 63: a bonus of 35."}
    further: {before: add 100 to score, say: "Another Yahtzee: a bonus of 100."}
  endings:
    end: "All the boxes are filled, and the best score is {max(players.score)}."
  show:
    hide: [open, has_fifty]
    sheet:
      rows: [boxes, bonus]
      entries:
        - {after: add worth(box) to score, row: box, add: worth(box)}
        - {after: add 35 to score, row: bonus, add: 35}
        - {after: add 100 to score, row: bonus, add: 100}

variants:
  no-bonuses:
    help: No bonus for the upper boxes, and nothing for further Yahtzees
    options: {further_yahtzees: {default: false}}
    values: {upper: null}
    moves: {fill: {do: {replace: {upper bonus: []}}}}
    words:
      how to play:
        bonus: null

examples:
  you roll at most three times:
    rolls: 1 2 3 4 6, 6, 5
    moves: [reroll 6, reroll 6, fill large_straight]
    expect: {1.score: 40, you: 2}
  five alike are no full house:
    rolls: 4 4 4 4 4
    moves: [stand, fill full_house]
    expect: {1.score: 0}
  63 in the upper boxes earn 35:
    variants: []
    given: {1.upper: 45, 1.score: 45}
    rolls: 6 6 6 6 2
    moves: [stand, fill sixes]
    expect: {1.score: 104, 1.upper: 63}
  a further Yahtzee earns 100, and is a joker once its upper box is filled:
    variants: []
    players: 1
    rolls: 2 2 2 2 2, 2 2 2 2 2, 2 2 2 2 2
    moves: [stand, fill yahtzee, stand, fill twos, stand, fill large_straight]
    expect: {score: 300}
  without bonuses it is just five dice:
    variants: [no-bonuses]
    players: 1
    rolls: 2 2 2 2 2, 2 2 2 2 2, 2 2 2 2 2
    moves: [stand, fill yahtzee, stand, fill twos, stand, fill large_straight]
    expect: {score: 60}
