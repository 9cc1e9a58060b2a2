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
  faces_for(pips): if wild_ones and pips > 1 then 2 else 1
  likely(pips): showing(pips) + (in_play - count(cup)) * faces_for(pips) / 6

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

words:
  labels: {box: lost dice, bid_count: dice bid, bid_face: face bid}
  how to play:
    secret:
      You see only your own dice. A bid says how many of everyone's dice show a face, at least.
    turn:
      On your turn, bid more dice, or as many of a higher face. Or tap Call, if you doubt the last
      bid.
    sample: {example: "Three {die 4} is beaten by three {die 5}, or by four of anything."}
    wild: {if: wild_ones, say: "{die 1} counts as any face."}
    call: {about: call, say: "On a call all cups are lifted. Whoever was wrong loses a die."}
    aim: {about: end, say: "The last player who has dice wins."}
  define:
    found: sum(showing(bid_face) for each player)
  moves:
    bid:
      ask:
        - if: bid_count > 0
          say: "{bidder} bids {bid_count} {die|dice} showing {bid_face}. Go higher, or call?"
        - "Open the bidding. There are {in_play} dice."
      picks: {dice: "How many dice?", pips: "Of which face?"}
      say: "{you} bids {dice} {die|dice} showing {pips}."
    call: {say: "{you} calls {bidder} a liar!"}
  lines:
    count: {instead of: set bid_count to dice}
    face: {instead of: set bid_face}
    bidder: {instead of: set bidder}
    verdict:
      after: let loser
      say:
        - if: found >= bid_count
          say: "The bid was {bid_count} {die|dice} showing {bid_face}, and the cups hold {found}. It
            stands, so {loser} loses a die."
        - if: found == 0
          say: "No die shows {bid_face}, so {loser} loses a die."
        - "The bid was {bid_count} dice showing {bid_face}, but the cups hold only {found}. So
          {loser} loses a die."
      hold: true
  endings:
    end: "Only {winners} has any dice left."
  show:
    empty: {bid_count: 0, bid_face: 0}

variants:
  wild-ones:
    help: 1s count as any face
    options: {wild_ones: {default: true}}

examples:
  a higher bid names more dice, or as many of a higher face:
    given: {phase: bidding, 1.cup: 1, 2.cup: 1, 3.cup: 1, bid_count: 3, bid_face: 4}
    expect: {legal: [bid 3 5, bid 3 6, call]}
  a true bid costs the caller a die:
    given: {phase: bidding, 1.cup: [4, 4], 2.cup: [2, 3], 3.cup: [4, 6]}
    moves: [bid 3 4, call]
    expect: {1.cup: 2, 2.cup: 1, you: 2, phase: round}
  a false bid costs the bidder a die, and without dice you are out:
    variants: []
    given: {phase: bidding, 1.cup: [4], 2.cup: [1, 3], 3.cup: [2, 6]}
    moves: [bid 2 4, call]
    expect: {1.out: true, you: 2}
  wild 1s make the same bid true:
    variants: [wild-ones]
    given: {phase: bidding, 1.cup: [4], 2.cup: [1, 3], 3.cup: [2, 6]}
    moves: [bid 2 4, call]
    expect: {1.cup: 1, 2.cup: 1}
  the last one in wins:
    given: {phase: bidding, 1.cup: [4], 2.cup: [3], 3.cup: [], 3.out: true}
    moves: [bid 2 4, call]
    expect: {winners: [2]}
