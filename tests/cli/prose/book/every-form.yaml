# Not a game to play: it uses every rule of the grammar, every function and every built-in name.
game: Every form
summary: A little of everything.
players: {min: 2, max: 4, default: 3}

options:
  gentle: {default: false}
  mood: {default: calm, one_of: [calm, wild], help: How the table feels}

dice:
  die: 1..6
  coin: [heads, tails]
  d8: 1..8

cards:
  card: {each: {rank: 1..5, suit: [red, black]}}
  event:
    list:
      - {name: Storm, gems: 2, stars: 0, rare: true}
      - {name: Calm, gems: 0, stars: 1, rare: false, copies: 2}

tokens:
  chip: {help: Any small coins will do}

zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  events: {holds: event, stack: true, help: What may happen next}
  hand: {per: player, holds: card, seen_by: owner}
  cup: {per: player, holds: die}
  tray: {holds: die}
  purse: {per: player, holds: chip}
  pot: {index: 1..2, holds: chip}
  table: {holds: [card, event]}

values:
  points: {per: player}
  stake: {start: players * 2, seen_by: nobody}
  ready: {per: player, start: false}
  stormy: false
  leader: nobody
  prized: {one_of: [gems, stars]}

define:
  lucky: {1: true, 6: true, else: false}
  bonus: {red: 2, black: 1}
  is_rich: points > 10 and count(purse) >= 3 or count(hand) == 0 and points > 5 and not ready
  rivals: player where count(hand) > 2 and count(cup) > 1 and count(purse) > 0 and points > 0

setup:
  - put card in deck
  - put event in events
  - put 3 die in cup for each player
  - put players * 2 chip in pot[1]
  - shuffle deck
  - deal players from deck to hand for each player
  - start with seat(2) if not gentle

routing:
  spill: {1: tray, 2: right(2).cup, 3: (choose player).cup}
  paying: {heads: "pot[2]"}

phases:
  warm_up:
    help: Everyone gets ready
    do:
      - roll cup where face != 6
      - roll coin and d8
      - add 2 ^ count(cup) to stake if count(hand without first hand) > 9
      - route cup by spill
      - route purse by paying with coin
      - set ready to true if lucky[d8]
      - set ready to alike(cup) >= 2 for left
      - set stormy to top of events.rare
      - add -stake to points if mood == wild or stormy
      - add abs(points - left.points) to points
      - subtract abs(stake) from stake
      - add max(cup) - min(cup) to points if different(cup) == 3
      - add nth(cup, 2) + nth(cup, d8) to points if run(cup) >= 3
      - add max(points, stake, 3) to stake if sets(cup, 2) > 0
      - add sets(cup, 3) * alike(cup) + different(hand.suit) + run(hand.rank) to stake
      - add sum(bonus[suit] for each hand) to points if stake % 2 == 1
      - add max(count(purse) for each player) to stake if stake % 5 == 0
      - add (top of events)[prized] to points if routed != 0
      - add sum(events.gems) to stake if seat != 1
      - set leader to you if is_rich
      - set leader to highest points if count(highest points) == 1
      - set leader to nobody if leader != nobody and leader not in rivals
      - set prized to choose prize in [gems, stars]
      - let middling = if points in 3..7 then true else ready
      - move bottom of deck to top of deck if middling
      - move first hand from hand to table if any hand where rank > 3
      - deal 1 from pot[1] to purse for each player where count(purse) < count(you.purse)
      - reveal stake to leader if count(cup) != 2
      - penalty fine for each everyone where out
    next: contest
  contest:
    do:
      - while: stake > 20
        do:
          - subtract sum(roll 2 die) from stake
          - reverse
      - if: count(rivals) > 1
        do: race claim or wait among rivals
        else: secretly choose pay or else wait
      - if: stormy
        do:
          - if: ready
            do: [skip next player, bench previous player]
        else: eliminate lowest points
      - choose swap or wait for right
    next:
      - truce if no player where points > 0
      - warm_up for next player where not ready if any player where not ready
      - contest for highest roll d8 if stormy
      - contest for random player

moves:
  claim:
    when: no table where kind == event
    pick: card in table where card.kind == card
    right: card.rank == d8
    do: [move card to hand, stop race]
  swap:
    pick: [mine in hand, target in players where target != you, some dice in cup]
    do:
      - move mine to target.hand
      - roll cup without dice
      - move dice to target.cup
    next: contest for target if mine.suit == red
  pay: {when: points > 0, do: penalty fine}
  wait: {on_timeout: true, help: Let the others go ahead}

penalties:
  fine:
    - subtract 1 from points
    - deal min(2, points) from purse to pot[2]

end:
  when: points >= 50
  winner: highest points among player where ready
  truce: {draw: true}

tiebreaks:
  - lowest count(hand)
  - player where player == leader

strategies:
  plain:
    - claim highest card.rank where card.suit == red if ready
    - wait one time in 3
    - pay 2 times in 5
    - choose prize

measures:
  contests: times(contest)
