game: Hiyaloo
summary: Be first to spot a monster that matches the dice, and collect the most donuts.
players: {min: 2, max: 6, default: 3}

dice:
  number: [0, 1, 2, 3, 4, 5]
  part: [eyes, eyes, arms, arms, legs, legs]  # Ruling: each part is on two faces.

cards:
  monster: {file: hiyaloo-cards.csv}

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
      # Ruling: everyone has one move, right or wrong. Reaching for a card that has gone is none.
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
      - stop race  # Ruling: a right zilch ends the round.
    wrong: mistake
  pass: {on_timeout: true}

penalties:
  mistake: move top of pile to bottom of deck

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

variants:
  monster-match:
    help: The English edition, in which a forfeited card goes face up on the table
    penalties: {mistake: move top of pile to table}
  kids:
    help: Mistakes cost nothing
    penalties: {mistake: []}
