game: Market Town
summary: Hire the townsfolk, fill your purse, and buy up the town.
players: {min: 2, max: 4, default: 2}

# The rule set: each day you have three hours in which to play cards. Then you add the coins in your
# hand to your purse, and buy as many cards as you can afford. The card list says what each card
# does: its `effect` on you, its `attack` on each rival, and its `reaction` when it stops an attack.

options:
  days: {default: 16, min: 1, help: Turns that each player has}

cards:
  card: {file: town-cards.csv}

zones:
  market: {holds: card}
  trash: {holds: card}
  deck: {per: player, holds: card, stack: true, seen_by: nobody}
  hand: {per: player, holds: card, seen_by: owner}
  table: {per: player, holds: card}
  discard: {per: player, holds: card}

values:
  day: 0
  time: {help: Hours left in this turn}
  purse: {help: Coins left in this turn}
  favour: {per: player, help: Points that you have gained by playing cards}

define:
  owned: deck + hand + table + discard
  score: sum(owned.points) + favour
  rivals: players without you

actions:
  draw(n):
    - for each: 1..n
      do:
        - if: no deck
          do: [move discard to deck, shuffle deck]
        - deal 1 from deck to hand
  resolve(card):
    - do card.effect
    - if: card.type == rogue
      do:
        - let attacker = card
        - choose defend or suffer for each rivals

setup:
  - put card in market
  - deal 7 from market where name == Penny to discard for each player
  - deal 2 from market where name == Shed to discard for each player
  - draw 5 for each player

phases:
  morning:
    do:
      - add 1 to day if seat == 1
      - set time to 3
      - set purse to 0
    next: work
  work: {do: choose play or shop, next: work}
  shopping: {do: choose buy or go_home, next: shopping}
  evening:
    do: [move table to discard, draw 5]
    next:
      - end if day == days and seat == players
      - morning for next player

moves:
  play:
    pick: card in hand where hours > 0 and hours <= time
    do: [subtract card.hours from time, move card to table, resolve card]
  shop:
    help: Stop playing cards and start buying
    do: [add sum(hand.coins) to purse, move hand to table]
    next: shopping
  buy:
    pick: card in market where cost <= purse and type != pest
    do: [subtract card.cost from purse, move card to discard]
  go_home: {next: evening}
  defend:
    pick: card in hand where type == guard
    do: [move card to discard, do card.reaction]
  suffer: {help: Let the attack happen, do: do attacker.attack}
  # Cards offer the rest.
  overtime:
    pick: card in hand where hours > 0
    do: [move card to table, resolve card, resolve card]
  scrap: {pick: card in hand, do: move card to trash}
  pawn: {pick: card in hand, do: [move card to trash, add card.cost + 2 to purse]}
  pass: {}

end:
  winner: highest score

tiebreaks:
  - lowest count(owned)

strategies:
  money:
    - shop
    - buy highest points where points > 0 if day > days - 5
    - buy highest cost where name in [Guildhall, Sovereign, Groat]
    - go_home
  employer:
    - defend
    - play where name in [Lamplighter, Foreman]
    - play highest cost
    - overtime highest cost
    - scrap where name in [Rats, Shed] if day <= days - 5
    - pawn lowest points where cost <= 2
    - pass
    - buy highest points where points > 0 if day > days - 5
    - buy highest cost where name in [Guildhall, Sovereign]
    - buy where hours > 0 and cost >= purse - 1 if day <= days / 2
    - buy where name == Groat
    - go_home

bot: employer

measures:
  winning_score: max(players.score)
  attacks: times(defend) + times(suffer)
  stopped: times(defend)

words:
  labels:
    time: hours
    favour: bonus points
    zones.table: cards in play
    shop: go shopping
    suffer: let it happen
    lowest count(owned): fewest cards
  how to play:
    work: Each day you have three hours. Tap cards in your hand to play them; each takes some hours.
    shop:
      Then go shopping. The coins in your hand join your purse. Tap cards in the market to buy them.
    deck: What you buy goes to your discards, and comes round when your deck is shuffled.
    sample: {example: "{Groat} brings coins, {Runner} draws cards, and {Townhouse} scores points."}
    attacks: A rogue attacks your rivals, and a guard in the hand stops that.
    aim: {about: end, say: "After {days} days, the most points win."}
  moves:
    play:
      ask: "You have {time} {hour|hours} left."
      refused:
        - {if: card.hours == 0, say: "{card} is not played. Coins count when you go shopping."}
        - "{card} takes {card.hours} {hour|hours}, and you have {time}."
      say: "{you} plays {card}."
    shop:
      ask: No card in your hand can be played now. Go shopping.
      note: "{purse + sum(hand.coins)} {coin|coins}"
      say: "{you} goes shopping."
    buy:
      ask: "You have {purse} {coin|coins} to spend."
      refused:
        - {if: card.type == pest, say: "{card} cannot be bought."}
        - "{card} costs {card.cost}, and you have {purse}."
      say: "{you} buys {card}."
    go_home: {ask: You can afford nothing more., say: "{you} goes home."}
    defend: {ask: "{attacker} attacks you!", say: "{you} stops the attack with {card}."}
    suffer: {ask: "{attacker} attacks you!", say: "{you} is hit by the attack."}
    overtime: {ask: "Which card do you play twice?", say: "{you} plays {card} twice."}
    scrap: {ask: "Which card do you trash?", say: "{you} trashes {card}."}
    pawn:
      ask: Which card do you pawn?
      note: "{card.cost + 2} coins"
      say: "{you} pawns {card} for {card.cost + 2}."
  lines:
    morning: {instead of: morning, say: "Day {day} of {days}: {you} has {time} hours."}
    purse: {instead of: add sum(hand.coins), say: "{you} has {purse} {coin|coins} to spend."}
    paid: {instead of: subtract card.cost, if: purse > 0, say: "That leaves {purse}."}
  endings:
    end: "The last of the {days} days is over, and the points are counted."
  show:
    totals: {points: score}

variants:
  catch-up:
    help: Rogues attack only those who have more points than you
    define:
      rivals: player where score > you.score
    words:
      how to play:
        attacks:
          A rogue attacks those who have more points than you, and a guard in the hand stops that.
  half-closed:
    help: Four of the workers, drawn by lot, are not for hire
    zones: {box: {holds: card}}
    setup:
      append:
        - for each: 1..4
          do:
            - let absent = random market where type == worker
            - move market where name == absent.name to box
    words:
      how to play:
        closed: Four of the workers are not for hire.

examples:
  everyone starts with seven Pennies and two Sheds:
    expect: {1.hand: 5, 1.deck: 4, 2.hand: 5, 1.score: 2, time: 3}
  a card takes time, and an empty deck is refilled from the discards:
    given: {1.hand: [Carter, Alderman, Runner], 1.deck: [Groat], 1.discard: [Inn, Inn, Inn]}
    moves: play Carter
    expect: {1.hand: [Alderman, Runner, Groat, Inn, Inn], 1.deck: [Inn], legal: [play Runner, shop]}
  you buy as much as you can afford:
    given: {1.hand: [Sovereign, Groat, Inn, Shed]}
    moves: [shop, buy Groat, buy Shed]
    expect: {1.discard: [Groat, Shed], purse: 1, legal: [buy Penny, go_home]}
  the Pawnbroker pays for what you trash:
    given: {1.hand: [Pawnbroker, Inn]}
    moves: [play Pawnbroker, pawn Inn]
    expect: {trash: [Inn], purse: 7}
  the Foreman plays a card twice, in no time:
    given: {1.hand: [Foreman, Alderman]}
    moves: [play Foreman, overtime Alderman]
    expect: {1.favour: 2, purse: 4, time: 2}
  a Foreman on a Foreman plays two cards twice each:
    given: {1.hand: [Foreman, Foreman, Alderman, Constable], 1.deck: [Shed, Shed, Shed, Inn]}
    moves: [play Foreman, overtime Foreman, overtime Alderman, overtime Constable]
    expect: {1.favour: 2, purse: 10, time: 2, 1.hand: [Shed, Shed, Shed]}
  Rats trash themselves, and only once:
    given: {1.hand: [Foreman, Rats]}
    moves: [play Foreman, overtime Rats]
    expect: {trash: [Rats], 1.table: [Foreman]}
  an attack hits each rival who does not stop it:
    variants: []
    players: 3
    given: {1.hand: [Piper], 2.hand: [Constable], 3.hand: [Penny]}
    moves: [play Piper, 2 defend Constable, 3 suffer]
    expect: {2.discard: [Constable], 2.favour: 2, 3.discard: [Rats], 1.discard: [], waiting: [1]}
  a guard stops one attack, and its reaction is for its owner:
    variants: []
    given: {1.hand: [Foreman, Pickpocket], 2.hand: [Goose], 2.deck: [Groat, Shed]}
    moves: [play Foreman, overtime Pickpocket, 2 defend Goose, 2 suffer]
    expect: {2.hand: [Shed], 2.discard: [Goose, Groat], purse: 4}
  after the last day all your cards count, and favour too:
    given: {day: 16, you: 2, 1.discard: [Townhouse], 2.discard: [Guildhall, Rats], 1.favour: 4}
    moves: [shop, go_home]
    expect: {1.score: 10, 2.score: 9, winners: [1]}
  to catch up, you attack only those ahead of you:
    variants: [catch-up]
    players: 3
    given: {1.hand: [Piper], 1.favour: 5, 3.favour: 9}
    moves: [play Piper, 3 suffer]
    expect: {2.discard: [], 3.discard: [Rats], waiting: [1]}
  a half-closed town lacks four of its nine workers:
    variants: [half-closed]
    expect: {box: 24}
