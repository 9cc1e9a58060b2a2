game: Liar's Dice
summary: Bid on everyone's hidden dice, and call the bid that goes too far.
players: {min: 2, max: 8, default: 3}

# The rule set: a bid says that at least so many of all the dice show a face. A higher bid names
# more dice, or as many of a higher face. On a call all dice are shown, and whoever was wrong loses
# a die and opens the next round. A player without dice is out, and the last one in wins.

options:
  dice_each: {default: 5, min: 1, max: 20, help: Dice that each player starts with}
  wild_ones: {default: false, help: Whether 1s count as any face}

dice:
  die: 1..6

zones:
  cup: {per: player, holds: die, seen_by: owner}
  box: {holds: die}

values:
  bid_count: {help: How many dice the standing bid names}
  bid_face: {help: The face that it names}
  bidder: nobody

define:
  in_play: sum(count(cup) for each player)
  showing(pips): count(cup where face == pips or wild_ones and face == 1)
  likely(pips): showing(pips) + (in_play - count(cup)) * (if wild_ones and pips > 1 then 2 else 1) / 6

setup:
  - put dice_each die in cup for each player

phases:
  round:
    do:
      - roll cup for each player
      - set bid_count to 0
    next: bidding
  bidding:
    do: choose bid or call
    next: bidding for next player

moves:
  bid:
    pick:
      - dice in max(bid_count, 1)..in_play
      - pips in 1..6 where dice > bid_count or pips > bid_face
    do:
      - set bid_count to dice
      - set bid_face to pips
      - set bidder to you
  call:
    when: bid_count > 0
    do:
      - reveal cup for each player
      - let loser = if sum(showing(bid_face) for each player) >= bid_count then you else bidder
      - deal 1 from loser.cup to box
      - eliminate loser if count(loser.cup) == 0
    next:
      - round for loser.left if loser.out  # Ruling: a loser who is out hands the opening on.
      - round for loser

end:
  when: count(players) == 1
  winner: players

strategies:
  cautious:
    - call if bid_count > likely(bid_face) + 1
    - bid highest likely(pips) - dice

bot: cautious

measures:
  rounds: times(round)
  bids: times(bid)

variants:
  wild-ones:
    help: 1s count as any face
    options: {wild_ones: {default: true}}
