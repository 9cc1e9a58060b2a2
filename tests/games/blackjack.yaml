game: Blackjack
summary: Get nearer to 21 than the dealer, without passing it.
players: {min: 1, max: 4, default: 2}

cards:
  card: {each: {rank: [A, 2, 5, 9, K]}}

zones:
  shoe: {holds: card, seen_by: nobody}
  hand: {per: player, holds: card}
  dealer: {holds: card}
  hole: {holds: card, seen_by: nobody}

define:
  pips: {A: 1, 2: 2, 5: 5, 9: 9, K: 10}
  hard(cards): sum(pips[rank] for each cards)
  total(cards): hard(cards) + (if A in cards.rank and hard(cards) <= 11 then 10 else 0)

setup:
  - put 8 card in shoe
  - deal 2 from shoe to hand for each player
  - deal 1 from shoe to dealer
  - deal 1 from shoe to hole

phases:
  turn:
    do:
      - while: total(hand) < 21
        do: choose hit or stand
    next: stood
  stood:
    do: eliminate you if total(hand) > 21
    next:
      - showdown if seat == players
      - turn for next player
  showdown:
    do:
      - move hole to dealer
      - while: total(dealer) < 17
        do: deal 1 from shoe to dealer
    next: end

moves:
  hit: {do: deal 1 from shoe to hand}
  stand: {next: stood}

end:
  winner: player where total(hand) > total(dealer) or total(dealer) > 21

strategies:
  basic:
    - hit if total(hand) < (if total(dealer) < 7 then 12 else 17)
    - stand

measures:
  dealer_busts: total(dealer) > 21
