summary: What five cards make in poker, which hand beats which, and the best five of more.

# For cards with a `rank` and a `suit`, aces high. Hands rank in the order of `categories`. For a
# shorter deck, define that and `wheel` again.

define:
  categories: [high_card, pair, two_pair, three_of_a_kind, straight, flush, full_house,
    four_of_a_kind, straight_flush]
  wheel: [A, 2, 3, 4, 5]  # The one straight in which an ace is low.
  is_wheel(five): (no five where rank not in wheel) and different(five.rank) == 5
  is_straight(five): run(five.rank) == 5 or is_wheel(five)
  is_flush(five): different(five.suit) == 1
  category(five):
    if is_flush(five) and is_straight(five) then straight_flush
    else if alike(five.rank) == 4 then four_of_a_kind
    else if different(five.rank) == 2 then full_house
    else if is_flush(five) then flush
    else if is_straight(five) then straight
    else if alike(five.rank) == 3 then three_of_a_kind
    else if different(five.rank) == 3 then two_pair
    else if different(five.rank) == 4 then pair
    else high_card
  held(five, times): (c.rank for each c in five where count(five where rank == c.rank) >= times)
  high_cards(five): (rank for each five where not (rank == A and is_wheel(five)))
  # Within a category, three or four alike decide first, then pairs, then the highest cards.
  strength(five): category(five), then held(five, 3), then held(five, 2), then high_cards(five)
  best_strength(cards): max(strength(five) for each 5 five in cards)
  best_five(cards): first highest strength(five) among 5 five in cards
