game: Auction
summary: Pass cards in secret, bid chips for each lot, and race for the change.
players: {min: 2, max: 4, default: 3}

cards:
  lot: {each: {worth: [-3, 1..3], sort: [art, land]}}

tokens:
  chip: {}

zones:
  deck: {holds: lot, stack: true, seen_by: nobody}
  block: {holds: lot, stack: true}
  estate: {per: player, holds: lot, seen_by: owner}
  purse: {per: player, holds: chip}
  bank: {holds: chip}

values:
  offer: {per: player, seen_by: owner}
  sales: 0

define:
  wealth: sum(estate.worth) * 3 / 2 + count(purse) % -4 + run(estate.worth) + alike(estate.sort)

setup:
  - put lot in deck
  - shuffle deck
  - put 3 chip in purse for each player
  - deal 1 from deck to estate for each player
  - secretly choose give or keep

phases:
  sale:
    do:
      - deal 2 from deck where worth > 0 to block
      - move deck where worth < 0 and sort == art to bottom of block
      - secretly choose bid among player where any purse
      - let buyer = first highest offer
      - move bottom of block to buyer.estate
      - move random block to left(sales).estate if any block
      - move block to deck
      - deal buyer.offer from buyer.purse to bank
      - set offer to 0 for each player
      - race snatch or shout or wait among player where player != buyer
      - add 1 to sales
    next:
      - end if sales == 3
      - sale for buyer

moves:
  give:
    pick: some lots in estate
    do: move lots to left.estate
  keep: {}
  bid:
    pick: n in 0..min(count(purse), 2)
    do: set offer to n
  snatch:
    pick: c in bank
    right: count(purse) < 4
    do: move c to purse
    wrong: greed
  shout:
    when: sales == 1
    do: stop race
  wait: {when: no bank, on_timeout: true}

penalties:
  greed: deal count(purse) - 5 from purse to bank

end:
  winner: highest wealth

tiebreaks:
  - lowest count(estate)
  - player where any estate where sort == art

strategies:
  thrifty:
    - give lowest sum(lots.worth) if min(estate.worth) < 0
    - bid lowest abs(n - count(block))
    - snatch if count(purse) < 4

measures:
  greedy: times(greed)
  spread: max(players.wealth) - min(players.wealth)
