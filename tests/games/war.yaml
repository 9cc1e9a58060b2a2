game: War
summary: The higher card takes both, and equal cards go to war.
players: 2

options:
  ranks: {default: 3, min: 1, max: 13}
  battles: {default: 12, min: 1, help: After this many the larger stack wins}

cards:
  card: {each: {rank: 1..ranks, colour: [red, black]}}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  stock: {per: player, holds: card, stack: true, seen_by: nobody}
  field: {per: player, holds: card, stack: true, shows: top}

values:
  fought: 0

define:
  ahead: highest top of field.rank

setup:
  - put card in deck
  - shuffle deck
  - deal ranks from deck to stock for each player

phases:
  battle:
    do:
      - move top of stock to field for each player
      - while: count(ahead) > 1 and no player where no stock
        do: deal 2 from stock to field for each player
      - if: count(ahead) == 1
        do:
          - let victor = ahead
          - move field to bottom of victor.stock for each player
      - add 1 to fought
    next:
      - drawn if no player where any stock
      - end if fought == battles or any player where no stock
      - battle

end:
  winner: highest count(stock)
  drawn: {draw: true}
