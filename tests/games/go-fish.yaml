game: Go Fish
summary: Ask for ranks that you hold, and lay down the most books of four.
players: {min: 2, max: 4, default: 3}

cards:
  card: {each: {rank: [7, 8, 9, J, Q, K], suit: [clubs, diamonds, hearts, spades]}}

zones:
  pond: {holds: card, seen_by: nobody}
  hand: {per: player, holds: card, seen_by: owner}
  books: {per: player, holds: card}

values:
  lucky: false

setup:
  - put card in pond
  - deal 4 from pond to hand for each player

phases:
  turn:
    do:
      - deal 1 from pond to hand if no hand
      - choose ask
      - for each: r in card.rank where count(hand where rank == r) == 4
        do: move hand where rank == r to books
    next:
      - turn if lucky and (any hand or any pond)
      - turn for next player where any hand or any pond

moves:
  ask:
    pick:
      - player where player != you
      - wanted in hand.rank
    do:
      - set lucky to wanted in player.hand.rank
      - move player.hand where rank == wanted to hand
      - if: not lucky and any pond
        do:
          - let caught = random pond
          - move caught to hand
          - set lucky to caught.rank == wanted
          - reveal caught if lucky

end:
  when: sum(count(books) for each player) == 24
  winner: highest count(books)

strategies:
  keen: ask highest count(hand where rank == wanted)
