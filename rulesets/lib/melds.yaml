summary: Sets and runs, as in rummy, and the least that a hand can leave outside them.

# For cards with a `rank` and a `suit`. Runs follow the order of the ranks, so for aces low, define
# `ranks: [A, 2..10, J, Q, K]`. To count cards in another way, define `pips` again.

define:
  pips: {A: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, else: 10}
  points(cards): sum(pips[rank] for each cards)
  is_set(cards): different(cards.rank) == 1
  is_run(cards): different(cards.suit) == 1 and run(cards.rank) == count(cards)
  is_meld(cards): count(cards) >= 3 and (is_set(cards) or is_run(cards))
  melded(cards): best_split(points(meld) for each some meld in cards where is_meld(meld))
  deadwood(cards): points(cards) - melded(cards)
  # A meld that belongs in a best split of the cards, and the longest such. There must be one.
  best_meld(cards):
    first highest points(meld) + melded(cards without meld), then count(meld)
    among some meld in cards where is_meld(meld)
