game: Hiyaloo
summary: Be first to spot a monster that matches the dice, and collect the most donuts.
players: {min: 2, max: 6, default: 3}

dice:
  number: [0, 1, 2, 3, 4, 5]
  # Ruling: each body part is on two faces.
  part: {faces: [eyes, eyes, arms, arms, legs, legs], pictures: hiyaloo-pictures}

cards:
  monster: {file: hiyaloo-cards.csv, pictures: hiyaloo-pictures}

zones:
  deck: {holds: monster, stack: true, seen_by: nobody}
  table: {holds: monster}
  pile: {per: player, holds: monster, stack: true}

define:
  matches(card): card[part] == number

setup:
  - put monster in deck
  - shuffle deck
  - deal 10 from deck to table

phases:
  round:
    do:
      - roll number and part
      # Ruling: the zilch token is right only if nothing matched when the dice landed.
      - let nothing_matches = no card in table where matches(card)
      # Ruling: a wrong card or token uses up your move; reaching for a card that has gone does not.
      - race grab or zilch or pass
    next: round for next player  # Ruling: the dice pass to the left.

moves:
  grab:
    pick: card in table
    right: matches(card)
    do: move card to pile
    wrong: mistake  # Ruling: a wrongly taken card stays on the table.
  zilch:
    right: nothing_matches
    do:
      - deal 1 from deck to pile
      - name: refill  # Ruling: only a zilch refills the table.
        do: deal 10 from deck to table
      - stop race  # Ruling: a round ends on a right zilch, or when all have moved or passed.
    wrong: mistake
  pass: {on_timeout: true}

penalties:
  mistake:
    - name: forfeit
      do: move top of pile to bottom of deck

end:
  when: count(deck) == 0
  winner: highest sum(pile.donuts)

tiebreaks:
  - highest count(pile)

strategies:
  sharp:  # The first line that applies. Equal picks are drawn at random.
    - grab highest card.donuts where matches(card)
    - zilch if nothing_matches
    - pass

bot: sharp,slip=0.1

measures:
  rounds: times(round)
  mistakes: times(mistake)

pace: {roll: 4, decision: 2}

words:
  labels:
    monster: monster | monsters
    eyes: eye | eyes
    arms: arm | arms
    legs: leg | legs
    donuts: donut | donuts
    number: number die
    part: body die
    highest sum(pile.donuts): most donuts
    highest count(pile): most monsters
  how to play:
    dice: Ten monsters lie on the table. Roll the dice. They show a number and a body part.
    grab: {about: grab, say: "Be quick! Tap a monster that has just that many, and it is yours."}
    sample:
      about: matches
      example: "{number 4} {part eyes} {Blobbo} Blobbo has 4 eyes. Tap Blobbo!"
    zilch: No monster fits? Tap {zilch}. You win one from the deck, and ten more come out.
    once: You get one tap for each roll, so look well.
    mistake: {about: mistake, say: "A wrong tap costs you your top monster."}
    aim: {about: end, say: "When the deck is empty, whoever has the most donuts wins."}
  remember:
    match: {after: roll number, as: first card in table where matches(card)}
  moves:
    grab:
      picks: {card: "Tap a monster that matches the dice. None? Tap Zilch."}
      say: "{you} grabs {card}."
      wrong: "This one has {card[part]} {part}, not {number}."
    zilch:
      token: table
      say: "{you} grabs the zilch token."
      wrong: "Not zilch! {match} has {number} {part}."
    pass: {say: "{you} passes."}
  lines:
    zilch: {before: deal 1 from deck to pile, say: "Zilch is right! None had {number} {part}."}
    refill: {instead of: refill, say: New monsters come out.}
    forfeit: {before: move top of pile, if: any pile, say: "{you} loses a monster."}
  endings:
    end: The deck is empty, so the donuts are counted.
  show:
    totals: {donuts: sum(pile.donuts)}

variants:
  monster-match:
    help: The English edition, in which a forfeited card goes face up on the table
    penalties: {mistake: {replace: {forfeit: move top of pile to table}}}
    words:
      how to play:
        mistake: A wrong tap puts your top monster back on the table.
  kids:
    help: Mistakes cost nothing
    penalties: {mistake: {replace: {forfeit: []}}}
    words:
      how to play:
        mistake: A wrong tap costs nothing.

examples:  # Blobbo and Bleeba have 4 eyes; Blimble and Creeba have 2.
  ten cards start on the table:
    expect: {table: 10, deck: 45}
  a right card goes on top of your pile, and the dice pass to the left:
    given: {table: [Blobbo, Bleeba, Blimble], 3.pile: [Creeba]}
    rolls: 4 eyes
    moves: [3 grab Blobbo, 1 grab Bleeba, 2 pass]
    expect: {3.pile: [Blobbo, Creeba], 1.pile: [Bleeba], table: [Blimble], you: 2, rounds: 2}
  you take one card in a round:
    given: {table: [Blobbo, Bleeba]}
    rolls: 4 eyes
    moves: 1 grab Blobbo
    expect: {waiting: [2, 3]}
  a wrong card stays, and your top card goes under the deck:
    variants: []
    given: {table: [Blobbo, Blimble], deck: [Blungo], 1.pile: [Creeba, Bleeba]}
    rolls: 4 eyes
    moves: 1 grab Blimble
    expect: {table: [Blobbo, Blimble], deck: [Blungo, Creeba], 1.pile: [Bleeba]}
  with an empty pile a mistake costs only your move:
    given: {table: [Blobbo, Blimble]}
    rolls: 4 eyes
    moves: [1 grab Blimble, 2 zilch]
    expect: {table: 2, deck: 45, mistakes: 2, waiting: [3]}
  reaching for a card that has just gone costs nothing:
    given: {table: [Blobbo, Bleeba], 2.pile: [Creeba]}
    rolls: 4 eyes
    moves: [1 grab Blobbo, 2 grab Blobbo, 2 grab Bleeba]
    expect: {2.pile: [Bleeba, Creeba], mistakes: 0}
  a right zilch wins a card, adds ten to the table and ends the round:
    given: {table: [Blimble], deck: 20}
    rolls: 4 eyes
    moves: 3 zilch
    expect: {3.pile: 1, table: 11, deck: 9, you: 2, rounds: 2}
  a zilch is wrong even after the last match has been taken:
    variants: []
    given: {table: [Blobbo], deck: [Blungo], 2.pile: [Creeba]}
    rolls: 4 eyes
    moves: [1 grab Blobbo, 2 zilch]
    expect: {2.pile: [], deck: [Blungo, Creeba], table: [], waiting: [3]}
  the game ends the moment the deck is empty, and most donuts wins:
    given: {table: [Blimble], deck: [Blobbo], 2.pile: [Bleeba, Blungo]}
    rolls: 4 eyes
    moves: 1 zilch
    expect: {1.pile: [Blobbo], winners: [1], tiebreak: none}
  on a tie most cards wins:
    given: {table: [Blimble], deck: [Blobbo], 2.pile: [Bleeba, Creeba]}
    rolls: 4 eyes
    moves: 1 zilch
    expect: {winners: [2], tiebreak: highest count(pile)}
  if still tied the win is shared:
    given: {table: [Blimble], deck: [Bleeba], 2.pile: [Blungo]}
    rolls: 4 eyes
    moves: 1 zilch
    expect: {winners: [1, 2], losers: [3]}
  in Monster Match the forfeited card goes on the table:
    variants: [monster-match]
    given: {table: [Blimble], deck: [Blungo], 1.pile: [Creeba]}
    rolls: 4 eyes
    moves: 1 grab Blimble
    expect: {table: [Blimble, Creeba], deck: [Blungo], 1.pile: []}
  kids keep their cards:
    variants: [kids]
    given: {table: [Blimble], 1.pile: [Creeba]}
    rolls: 4 eyes
    moves: 1 grab Blimble
    expect: {1.pile: [Creeba], mistakes: 1, waiting: [2, 3]}
