game: Mistakes of name and type
players: 3
options: {goal: {default: 3}}
dice: {die: 1..6}
cards:
  card: {each: {rank: 1..3, suit: [red, blue]}}
zones:
  cup: {holds: die}
  deck: {holds: card, stack: true}
  hand: {holds: card, per: player}
values:
  score: {per: player}
  mood: {one_of: [red, blue]}
  box: {index: 1..3}
define:
  wild: card.rank == 3
moves:
  pass: {}
end: {winner: you}
phases:
  turn:
    next: end
    do:
      - add card.rank to score
      - move hand where card.suit == red to deck
      - move card to deck
      - move 2 from deck to hand
      - deal 1 from deck to left
      - move hand and deck to deck
      - deal all from deck to hand for each player
      - move hand to opposite.hand
      - add 1 to hand
      - add 1 to players.score
      - add 1 to box
      - add true to score
      - set goal to 4
      - set you to left
      - add die to score
      - roll 2 dice
      - roll 2
      - roll hand
      - roll cup where die == 6
      - shuffle hand
      - reverse if hand
      - reverse if hand > 0
      - reverse if score
      - reverse if you == 1
      - reverse if top of deck == red
      - reverse if top of deck > 1
      - reverse if top of hand.rank > 1
      - reverse if hand.suit == red
      - reverse if mood == red or blue
      - reverse if mood > 1
      - reverse if score == highest score
      - reveal rank for each c in hand
      - add highest face among cup to score
      - add highest rank to score
      - add highest(cup) to score
      - add max(score) to score
      - add size(hand) to score
      - add count(players.hand) to score
      - add count(cup, 1) to score
      - add deck[1].rank to score
      - add random(1, 6) to score
      - add 1 to score for n in 1..3
      - let n = choose 1..3
      - let card = top of deck
      - choose pas
      - choose player
      - eliminate player
      - skip turn
      - reveal hand to everyone
      - reverse if score == 30 or 31
      - roll the cup
      - move 1 card from deck to hand
      - eliminate most score
      - eliminate max(players.score)
      - eliminate min(count(hand) for each player)
      - reverse if cup is empty
      - reverse if cup is not empty
      - reverse if left == none
