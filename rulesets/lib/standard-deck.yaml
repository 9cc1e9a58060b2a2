summary: The 52 cards, a hidden deck, and a hand for each player.

# For a shorter deck, or for aces low, define `ranks` again. The deck starts unshuffled.

cards:
  card:
    each: {rank: ranks, suit: suits}
    called: "{rank_names[rank]} of {suit}"

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  hand: {per: player, holds: card, seen_by: owner, lasts: deal}

define:
  ranks: [2..10, J, Q, K, A]
  suits: [clubs, diamonds, hearts, spades]
  rank_names: {J: jack, Q: queen, K: king, A: ace}

setup:
  - put card in deck
