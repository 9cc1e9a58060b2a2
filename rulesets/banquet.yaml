game: Banquet
summary: Take a card, pass the rest on, and lay the finest table in three rounds.
players: {min: 2, max: 5, default: 4}

# The rule set: in each round a dish scores its points, and once more for each of your cooks of its
# course. Each menu of a soup, a roast and a pudding scores 4, and the most wine scores 12. Then the
# tables are cleared. Musicians stay in your band, which scores at the end.

options:
  rounds: {default: 3, min: 1, max: 5, help: Rounds in a game}

cards:
  card: {file: banquet-cards.csv}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  hand: {per: player, holds: card, seen_by: owner}
  table: {per: player, holds: card, lasts: deal}
  band: {per: player, holds: card}

values:
  round: 0
  score: {per: player}

define:
  courses: [soup, roast, pudding]
  cooks(cards, dish): count(cards where type == cook and course == dish.course)
  food(cards): sum(dish.points * (1 + cooks(cards, dish)) for each dish in cards)
  menus(cards): min(count(cards where type == dish and course == c) for each c in courses)
  meal(cards): food(cards) + 4 * menus(cards)
  wine: sum(table.glasses)
  toasted: highest wine where wine > 0
  applause: {0: 0, 1: 2, 2: 6, 3: 12, 4: 20}
  music: applause[different(band.name)]

setup:
  - put card in deck

phases:
  serving:
    do:
      - add 1 to round
      - shuffle deck
      - deal 8 from deck to hand for each player
    next: picking
  picking:
    do:
      - secretly choose take
      - name: passing
        do: move hand to left.hand for each player at once
    next:
      - picking if any hand
      - scoring
  scoring:
    do:
      - add meal(table) to score for each player
      # Ruling: those tied for the most wine share the 12 points, rounded down.
      - add 12 / count(toasted) to score for each toasted
      - add music to score for each player if round == rounds
      - new deal
    next:
      - end if round == rounds
      - serving

moves:
  take:
    pick: card in hand
    do:
      - if: card.type == musician
        do: move card to band
        else: move card to table

end:
  winner: highest score

tiebreaks:
  - highest count(band)

strategies:
  glutton: take highest meal(table + card)
  gourmet:
    - take highest meal(table + card) where meal(table + card) >= meal(table) + 4
    - take where type == musician and name not in band.name
    - take highest glasses where wine + glasses > max(players.wine) and you not in toasted
    - take highest meal(table + card), then glasses

bot: gourmet

measures:
  winning_score: max(players.score)
  best_band: max(players.music)

pace: {decision: 8}

words:
  labels: {highest count(band): most musicians}
  how to play:
    turn: Everyone taps one card to keep, and passes the rest on, until the hands are empty.
    dishes:
      example:
        "{Chowder} {Soup Cook} A dish scores its points, and once more for each of your cooks of its
        course."
    menus: Each menu of a soup, a roast and a pudding scores 4. The most glasses of wine score 12.
    music:
      Then the tables are cleared. Musicians stay, and different ones score 2, 6, 12 or 20 at the
      end.
    aim: {about: end, say: "After {rounds} rounds, the highest score wins."}
  moves:
    take:
      ask: Which card do you keep?
      note: [{if: meal(table + card) > meal(table), say: "+{meal(table + card) - meal(table)}"}]
      say: "{you} keeps {card}."
  lines:
    meal: {before: add meal(table), say: "{player}'s meal scores {meal(table)}."}
    toast: {before: add 12, say: "{player} has the most wine, and scores {12 / count(toasted)}."}
    music: {before: add music, say: "{player}'s band scores {music}."}
    cleared: {before: new deal, say: "Round {round} of {rounds} is over.", hold: true}
  endings:
    end: The last round is over, and the bands have played.
  show:
    totals: {this meal: meal(table), glasses: wine}

variants:
  to-and-fro:
    help: In every second round the hands go to the right
    define:
      neighbour: if round % 2 == 0 then right else left
    phases:
      picking:
        do: {replace: {passing: move hand to neighbour.hand for each player at once}}
    words:
      how to play:
        direction: In every second round the hands go the other way.
  potluck:
    help: Everyone starts each round with one card from the deck
    phases:
      serving:
        do:
          append:
            - deal 1 from deck to table for each player
            - move table where type == musician to band for each player
    words:
      how to play:
        potluck: Each round starts with one card from the deck.

examples:
  nothing shows until all have picked:
    given: {phase: picking, 1.hand: [Pie, Cup], 2.hand: 2, 3.hand: 2, 4.hand: 2}
    moves: 1 take Pie
    expect: {1.table: [], waiting: [2, 3, 4]}
  the hands go to the left all at once:
    players: 3
    given: {phase: picking, round: 1, 1.hand: [Pie, Cup], 2.hand: [Jug, Pie], 3.hand: [Singer, Pie]}
    moves: [1 take Pie, 2 take Pie, 3 take Singer]
    expect: {1.hand: [Pie], 2.hand: [Cup], 3.hand: [Jug], 1.table: [Pie], 3.band: [Singer]}
  each cook scores the dishes of its course once more:
    given: {phase: scoring, round: 1, 1.table: [Venison, Pie, Broth, Roast Cook, Roast Cook]}
    expect: {1.score: 19}
  each full menu scores 4, and a cook is no dish:
    given:
      phase: scoring
      round: 1
      1.table: [Broth, Broth, Pie, Pie, Jelly, Jelly, Jelly]
      2.table: [Broth, Pie, Pastry Cook]
    expect: {1.score: 17, 2.score: 3}
  the most glasses score 12:
    given: {phase: scoring, round: 1, 1.table: [Cup, Cup], 2.table: [Cask]}
    expect: {1.score: 0, 2.score: 12}
  a tie for wine is shared:
    given: {phase: scoring, round: 1, 1.table: [Cup, Cup], 2.table: [Jug], 3.table: [Jug]}
    expect: {1.score: 4, 2.score: 4, 3.score: 4, 4.score: 0}
  the tables are cleared for the next round, but a band stays:
    variants: []
    given: {phase: scoring, round: 1, 1.table: [Pie], 1.band: [Singer]}
    expect: {round: 2, 1.hand: 8, 1.table: [], 1.band: [Singer], 1.score: 2}
  different musicians score at the end:
    given: {phase: scoring, round: 3, 1.score: 8, 2.band: [Singer, Singer, Harpist, Drummer]}
    expect: {2.score: 12, winners: [2]}
  in the second round the hands can go to the right:
    variants: [to-and-fro]
    players: 3
    given: {phase: picking, round: 2, 1.hand: [Pie, Cup], 2.hand: [Pie, Jug], 3.hand: [Pie, Cask]}
    moves: [1 take Pie, 2 take Pie, 3 take Pie]
    expect: {1.hand: [Jug], 2.hand: [Cask], 3.hand: [Cup]}
  at a potluck you start with a card:
    variants: [potluck]
    expect: {1.hand: 8, deck: 34}
