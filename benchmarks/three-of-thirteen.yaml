game: Three of thirteen
summary: Be dealt thirteen cards, and give back any three.
players: 1

cards:
  card: {each: {rank: 1..13, suit: [clubs, diamonds, hearts, spades]}}

zones:
  deck: {holds: card, stack: true}
  hand: {holds: card}

setup: [put card in deck, shuffle deck, deal 13 from deck to hand]

phases:
  giving: {do: choose give, next: end}

moves:
  give: {pick: 3 cards in hand, do: move cards to deck}

end: {draw: true}

measures:
  kept: sum(hand.rank)  # Or the choice would make no difference, and need not be worked out.

variants:
  counted:
    moves: {give: {pick: some cards in hand where count(cards) == 3}}
  singly:
    phases: {giving: {do: choose give for each 1..3}}
    moves: {give: {pick: card in hand, do: move card to deck}}
